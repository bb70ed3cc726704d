sim_sources += files('bake.c', 'bake_borders.c', 'bake_cells.c', 'bake_components.c', 'bake_gaps.c',
  'bake_links.c', 'bake_markers.c', 'bake_placed.c', 'bake_proofs.c', 'bake_solids.c',
  'bake_tags.c', 'bake_trials.c', 'marker_graph.c', 'marker_plan.c', 'refuge.c',
  'signposts.c', 'stored.c', 'waymarkers.c')
