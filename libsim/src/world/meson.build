sim_sources += files('ask_segments.c', 'ask_shapes.c', 'asking.c', 'blockade.c', 'charting.c',
  'command_phase.c', 'commands.c', 'compare.c', 'doors.c', 'focus.c', 'inspect.c', 'inspect_arms.c',
  'inspect_boom.c', 'inspect_figures.c', 'inspect_going.c', 'inspect_machinery.c',
  'inspect_partition.c', 'inspect_paths.c', 'inspect_progress.c', 'inspect_scenery.c',
  'inspect_senses.c', 'level.c', 'level_queries.c', 'lint.c', 'lint_brains.c', 'lint_charts.c',
  'lint_groups.c', 'lint_reach.c', 'lint_waymarkers.c', 'metrics.c', 'models.c', 'move.c',
  'narration.c', 'neighbours.c', 'obstacles.c', 'pair_counts.c', 'pathfinder.c', 'populate.c',
  'queries.c', 'rescue.c', 'snapshot.c', 'spawning.c', 'tumbling.c', 'verify.c',
  'verify_ragdolls.c', 'view.c', 'watch.c', 'world.c')
subdir('bots')
