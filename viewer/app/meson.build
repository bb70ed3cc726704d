viewer_sources += files('main.c', 'presenter.c', 'shell.c', 'screen.c')
