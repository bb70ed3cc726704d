sim_sources += files('encode.c', 'inputs.c', 'recorder.c', 'sink.c', 'ticks.c')
