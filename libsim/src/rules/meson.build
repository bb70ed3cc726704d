sim_sources += files('body.c', 'deeds.c', 'life.c', 'weapons.c')
sim_sources += files('footsteps.c')
sim_sources += files('cameras.c', 'triggers.c')
sim_sources += files('fire.c', 'spawners.c')
