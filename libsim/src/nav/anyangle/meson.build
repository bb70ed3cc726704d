sim_sources += files('cells.c')
