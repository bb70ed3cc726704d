viewer_core_sources += files('carve.c', 'design.c', 'finish.c', 'fixtures.c', 'items.c', 'kit.c',
  'meadow.c', 'movables.c', 'nature.c', 'scenery.c', 'tiles.c', 'trim.c')
viewer_sources += files('kit_draw.c', 'layer.c')
viewer_shaders += files('kit.glsl')
