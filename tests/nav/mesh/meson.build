# The bake.

# The queries.
suites += {'nav_mesh_queries': files('patchwork.c', 'places.c', 'routes.c')}
