sim_sources += files('cells.c', 'cones.c', 'layout.c', 'leads.c', 'search.c')
