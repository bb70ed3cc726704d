sim_sources += files('bake_links.c', 'bake_markers.c', 'bake_regions.c', 'search.c', 'waymarkers.c')
sim_sources += files('marker_graph.c')

foreach part : ['graph', 'tables', 'mesh', 'anyangle', 'import', 'leaps']
  subdir(part)
endforeach
