# The bake.
sim_sources += files()

# The queries.
sim_sources += files('index.c', 'navmesh.c', 'sight.c')
