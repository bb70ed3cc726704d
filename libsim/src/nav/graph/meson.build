sim_sources += files('components.c', 'graph.c', 'search.c')
