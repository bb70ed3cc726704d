viewer_core_sources += files('chart.c', 'tally.c')
viewer_sources += files('blows.c', 'canvas.c', 'comic.c', 'font.c', 'hud.c', 'lettering.c', 'map.c',
  'screens.c', 'status.c', 'words.c')
viewer_shaders += files('canvas.glsl')
