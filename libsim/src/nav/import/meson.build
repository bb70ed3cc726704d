sim_sources += files('audit.c', 'cut.c', 'import.c', 'patchwork.c', 'reshape.c', 'stitch.c')
