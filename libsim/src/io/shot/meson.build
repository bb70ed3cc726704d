sim_sources += files('read_shot.c', 'shot_file.c')
