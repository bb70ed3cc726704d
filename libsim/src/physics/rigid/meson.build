sim_sources += files('body.c', 'exact.c', 'footing.c', 'island.c', 'joint.c', 'manifold.c', 'quat.c', 'rows.c', 'step.c', 'sweeps.c')
