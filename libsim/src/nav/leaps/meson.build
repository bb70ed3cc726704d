sim_sources += files('changes.c', 'leaps.c', 'plot.c', 'vicinity.c')
