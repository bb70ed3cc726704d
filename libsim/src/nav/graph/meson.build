sim_sources += files('components.c', 'graph.c')
