viewer_sources += files('main.c', 'presenter.c', 'request.c', 'screen.c', 'shell.c')
