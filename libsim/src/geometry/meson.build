sim_sources += files('bvh.c', 'cast.c', 'frame.c', 'mesh.c', 'solid.c')
sim_sources += files('compound.c', 'skeleton.c')
