sim_sources += files('broadphase.c', 'cell_outlines.c', 'cells_flat.c', 'cells_tree.c', 'grades.c',
  'ground_rays.c', 'normal.c', 'pieces.c', 'point_grid.c', 'point_index.c', 'rays.c', 'scene.c',
  'solid_rays.c', 'strips.c', 'terrain.c')
kernel_sources += files('ground_rays_kernel.c', 'nearest_kernel.c', 'solid_rays_kernel.c',
  'sweep_kernel.c')
