viewer_core_sources += files('light.c', 'survey.c')
viewer_sources += files('terrain.c')
