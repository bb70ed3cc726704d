viewer_core_sources += files('drape.c', 'ground.c', 'light.c', 'survey.c')
viewer_sources += files('land.c', 'sea.c', 'sky.c', 'terrain.c')
viewer_shaders += files('shaders/sea.glsl', 'shaders/sky.glsl', 'shaders/terrain.glsl')
