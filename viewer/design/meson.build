viewer_core_sources += files('bars.c', 'designer.c', 'findings.c', 'grips.c', 'markup.c', 'orbit.c',
  'palette.c', 'properties.c', 'saving.c', 'tools.c', 'widgets.c', 'widgets_paint.c')
