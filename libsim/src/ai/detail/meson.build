sim_sources += files('travel.c')
