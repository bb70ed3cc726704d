sim_sources += files('atlas.c', 'cache.c', 'cache_key.c', 'carve.c', 'corridor.c', 'cut.c', 'navigator.c',
  'route.c', 'route_markers.c', 'route_mesh.c', 'route_nodes.c', 'route_pull.c', 'route_round.c', 'turns.c')
