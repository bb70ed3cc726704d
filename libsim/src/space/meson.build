sim_sources += files('scene.c', 'terrain.c')
