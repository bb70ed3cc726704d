sim_sources += files('hops.c', 'levels.c', 'parting.c', 'travel.c')
