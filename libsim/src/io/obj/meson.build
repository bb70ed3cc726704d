sim_sources += files('obj.c', 'polygon.c')
