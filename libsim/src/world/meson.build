sim_sources += files('command_phase.c', 'commands.c', 'compare.c', 'snapshot.c',
  'inspect.c', 'level.c', 'level_queries.c', 'lint.c', 'move.c', 'populate.c',
  'queries.c', 'verify.c', 'watch.c', 'world.c')
sim_sources += files('doors.c', 'view.c')
sim_sources += files('pair_counts.c', 'rescue.c')
sim_sources += files('models.c')
sim_sources += files('ask_segments.c', 'ask_shapes.c', 'asking.c')
sim_sources += files('obstacles.c')
sim_sources += files('blockade.c', 'charting.c', 'inspect_paths.c', 'pathfinder.c')
sim_sources += files('lint_groups.c', 'lint_reach.c', 'lint_waymarkers.c')
sim_sources += files('lint_brains.c', 'lint_charts.c')
sim_sources += files('spawning.c')
