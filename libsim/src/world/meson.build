sim_sources += files('commands.c', 'level.c', 'level_queries.c', 'lint.c', 'move.c', 'populate.c',
  'queries.c', 'verify.c', 'watch.c', 'world.c')
