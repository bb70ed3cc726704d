viewer_core_sources += files('charts.c', 'minds.c', 'overlays.c', 'pen.c', 'pen_volumes.c',
  'pen_zones.c', 'senses.c', 'space.c')
viewer_sources += files('easel.c', 'legends.c')
viewer_shaders += files('pen.glsl')
