sim_sources += files('cells.c', 'chart.c', 'cones.c', 'leads.c', 'search.c')
