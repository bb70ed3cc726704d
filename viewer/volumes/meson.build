viewer_core_sources += files('exhibit.c', 'gizmo.c', 'gizmo_paint.c', 'handover.c', 'shaping.c',
  'sidebars.c', 'sidebars_paint.c', 'sketch.c', 'workshop.c')
viewer_sources += files('layer.c')
viewer_shaders += files('exhibit.glsl')
