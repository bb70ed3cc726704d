sim_sources += files('solid.c')
