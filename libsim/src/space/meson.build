sim_sources += files('broadphase.c', 'ground_rays.c', 'pieces.c', 'normal.c', 'point_grid.c', 'rays.c', 'scene.c',
  'solid_rays.c', 'terrain.c')
sim_sources += files('cells_flat.c', 'cells_tree.c', 'strips.c')
kernel_sources += files('ground_rays_kernel.c', 'nearest_kernel.c', 'solid_rays_kernel.c',
  'sweep_kernel.c')
sim_sources += files('point_index.c')
sim_sources += files('cell_outlines.c')
sim_sources += files('grades.c')
