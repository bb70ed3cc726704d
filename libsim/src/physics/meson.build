sim_sources += files('column.c', 'gait.c', 'mover.c', 'outline.c', 'spacing.c', 'survey.c')
sim_sources += files('camera.c')
