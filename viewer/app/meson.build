viewer_sources += files('main.c', 'screen.c')
