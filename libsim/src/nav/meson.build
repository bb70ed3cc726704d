sim_sources += files('marker_plan.c', 'waymarkers.c', 'bake.c', 'bake_markers.c', 'bake_trials.c',
  'bake_placed.c', 'bake_borders.c', 'bake_links.c', 'bake_components.c', 'bake_tags.c')
sim_sources += files('marker_graph.c')

foreach part : ['graph', 'tables', 'mesh', 'anyangle', 'import', 'leaps', 'guide']
  subdir(part)
endforeach
sim_sources += files('bake_cells.c', 'bake_gaps.c', 'bake_solids.c', 'bake_proofs.c', 'clearance.c', 'signposts.c')
sim_sources += files('refuge.c')
