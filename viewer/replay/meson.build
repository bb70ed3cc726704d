viewer_core_sources += files('spectator.c')
