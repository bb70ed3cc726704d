sim_sources += files('column.c', 'gait.c', 'leap.c', 'mover.c', 'outline.c', 'spacing.c', 'survey.c')
sim_sources += files('camera.c', 'tumble.c')
subdir('ballistics')
subdir('rigid')
