sim_sources += files('box_batch.c', 'bvh.c', 'cast.c', 'compound.c', 'convex.c', 'convex_cast.c',
  'convex_sweep.c', 'core.c', 'epa.c', 'fit.c', 'fit_cut.c', 'fit_field.c', 'fit_join.c',
  'fit_measure.c', 'fit_wrap.c', 'forms_box.c', 'forms_round.c', 'forms_upright.c', 'frame.c',
  'gap.c', 'gjk.c', 'mesh.c', 'pluecker.c', 'polytope.c', 'quickhull.c', 'shapes.c', 'skeleton.c',
  'solid.c')
kernel_sources += files('box_batch_kernel.c')
