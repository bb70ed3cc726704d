viewer_core_sources += files('actions.c', 'chase.c', 'history.c', 'lens.c', 'list.c', 'sculpt.c', 'show.c', 'stage.c')
viewer_core_sources += files('motion.c')
