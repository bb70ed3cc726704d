viewer_sources += files('terrain.c')
