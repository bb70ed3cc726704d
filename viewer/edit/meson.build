viewer_core_sources += files('disk.c', 'document.c', 'editor.c', 'filing.c', 'geometry.c', 'layout.c',
  'picking.c', 'placing.c', 'properties.c', 'references.c', 'reviewer.c', 'splices.c', 'values.c',
  'views.c', 'volumes.c', 'waymarkers.c')
viewer_deps += dependency('threads')
