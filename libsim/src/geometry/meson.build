sim_sources += files('cast.c', 'solid.c')
