sim_sources += files('deeds.c', 'life.c', 'weapons.c')
