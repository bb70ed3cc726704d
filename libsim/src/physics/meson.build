sim_sources += files('mover.c', 'spacing.c', 'survey.c')
sim_sources += files('camera.c')
