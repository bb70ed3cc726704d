sim_sources += files('components.c', 'footway.c', 'graph.c', 'roadmap.c', 'search.c', 'watershed.c')
