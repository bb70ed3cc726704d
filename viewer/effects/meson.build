viewer_core_sources += files('effects.c', 'particles.c')
viewer_sources += files('layer.c')
