viewer_core_sources += files('designer.c', 'grips.c', 'markup.c', 'orbit.c', 'palette.c',
  'properties.c', 'saving.c', 'tools.c', 'widgets.c', 'widgets_paint.c')
viewer_core_sources += files('bars.c', 'findings.c')
