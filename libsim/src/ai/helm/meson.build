sim_sources += files('behaviours.c', 'clearance.c', 'flock.c', 'helm.c', 'path.c')
