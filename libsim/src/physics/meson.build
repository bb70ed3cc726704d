sim_sources += files('mover.c', 'spacing.c', 'survey.c')
