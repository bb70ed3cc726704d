suites += {'nav_graph': files('components.c', 'grids.c', 'random_graphs.c', 'roadmap.c', 'search.c')}
