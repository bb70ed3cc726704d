suites += {
  'world': files('bots.c', 'commands.c', 'denormals.c', 'inspect.c', 'lint.c', 'metrics.c', 'tidying.c', 'verify.c',
    'world.c'),
  'partition_key': files('partitions.c'),
  'snapshot': files('snapshot.c'),
  'goldens': files('goldens.c', 'allocations.c'),
}
test_programs += executable('resume', 'resume.c', dependencies: islesim_dep)
suites += {'models': files('models.c', 'props.c')}
suites += {'scene_queries': files('scene_queries.c')}
suites += {'obstacles': files('obstacles.c')}
suites += {'showcases': files('showcases.c')}
