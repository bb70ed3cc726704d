sim_sources += files('ask_segments.c', 'ask_shapes.c', 'asking.c', 'blockade.c', 'charting.c',
  'command_phase.c', 'commands.c', 'compare.c', 'doors.c', 'focus.c', 'inspect.c', 'inspect_paths.c',
  'level.c', 'level_queries.c', 'lint.c', 'lint_brains.c', 'lint_charts.c', 'lint_groups.c',
  'lint_reach.c', 'lint_waymarkers.c', 'models.c', 'move.c', 'obstacles.c', 'pair_counts.c',
  'pathfinder.c', 'populate.c', 'queries.c', 'rescue.c', 'snapshot.c', 'spawning.c', 'verify.c',
  'view.c', 'watch.c', 'world.c')
sim_sources += files('metrics.c', 'tumbling.c')
sim_sources += files('narration.c')
subdir('bots')
sim_sources += files('inspect_arms.c', 'inspect_scenery.c')
sim_sources += files('inspect_machinery.c')
sim_sources += files('inspect_figures.c')
sim_sources += files('verify_ragdolls.c')
sim_sources += files('inspect_boom.c', 'inspect_progress.c')
sim_sources += files('inspect_going.c', 'inspect_partition.c', 'inspect_senses.c')
sim_sources += files('neighbours.c')
