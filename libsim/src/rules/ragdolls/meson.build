sim_sources += files('advance.c', 'falls.c', 'plan.c', 'pool.c', 'rising.c')
