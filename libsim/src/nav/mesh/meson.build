# The bake.
sim_sources += files()

# The queries.
sim_sources += files('funnel.c', 'index.c', 'landmarks.c', 'navmesh.c', 'search.c', 'sight.c',
  'signposts.c')
