viewer_sources += files('main.c', 'presenter.c', 'shell.c', 'screen.c')
viewer_sources += files('request.c')
