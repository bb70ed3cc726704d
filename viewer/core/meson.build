viewer_core_sources += files('history.c', 'lens.c', 'list.c', 'sculpt.c', 'show.c', 'stage.c')
