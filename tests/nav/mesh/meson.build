# The bake.
suites += {'nav_bake': files('bake.c', 'bakes.c')}

# The queries.
suites += {'nav_mesh_queries': files('patchwork.c', 'places.c', 'routes.c')}
