viewer_sources += files('main.c', 'presenter.c', 'screen.c')
