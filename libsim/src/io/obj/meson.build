sim_sources += files('fit_file.c', 'obj.c', 'polygon.c')
