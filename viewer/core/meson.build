viewer_core_sources += files('actions.c', 'chase.c', 'history.c', 'lens.c', 'list.c', 'motion.c',
  'sculpt.c', 'show.c', 'stage.c')
