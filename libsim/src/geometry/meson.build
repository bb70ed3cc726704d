sim_sources += files('bvh.c', 'cast.c', 'frame.c', 'mesh.c', 'solid.c')
