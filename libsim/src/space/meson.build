sim_sources += files('broadphase.c', 'point_grid.c', 'rays.c', 'scene.c', 'terrain.c')
