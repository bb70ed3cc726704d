sim_sources += files('encoding.c', 'integer.c', 'parse.c', 'place.c', 'print.c', 'tree.c')
