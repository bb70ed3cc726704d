sim_sources += files('encode.c', 'sink.c')
