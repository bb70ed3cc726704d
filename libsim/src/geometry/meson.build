sim_sources += files('bvh.c', 'cast.c', 'frame.c', 'mesh.c', 'solid.c')
sim_sources += files('compound.c', 'skeleton.c')
sim_sources += files('convex.c', 'convex_cast.c', 'convex_sweep.c', 'core.c', 'epa.c', 'gap.c',
  'forms_box.c', 'forms_round.c', 'forms_upright.c', 'gjk.c', 'pluecker.c', 'polytope.c',
  'quickhull.c', 'shapes.c')
sim_sources += files('fit.c', 'fit_cut.c', 'fit_field.c', 'fit_join.c', 'fit_measure.c',
  'fit_wrap.c')
kernel_sources += files('box_batch_kernel.c')
sim_sources += files('box_batch.c')
