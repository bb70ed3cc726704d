sim_sources += files('deeds.c', 'life.c', 'weapons.c')
sim_sources += files('cameras.c', 'triggers.c')
