sim_sources += files('ragdoll.c', 'rig.c', 'step.c')
