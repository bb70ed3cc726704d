viewer_sources += files('canvas.c', 'font.c', 'lettering.c')
viewer_shaders += files('canvas.glsl')
