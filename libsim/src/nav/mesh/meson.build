# The bake.
sim_sources += files(
  'bake.c',
  'bake_floors.c',
  'bake_ground.c',
  'bake_join.c',
  'bake_judge.c',
  'bake_outlines.c',
  'bake_polygons.c',
  'bake_seams.c',
  'bake_sheets.c',
  'bake_simplify.c',
  'bake_triangles.c',
  'stored.c',
)

# The queries.
sim_sources += files('funnel.c', 'index.c', 'landmarks.c', 'navmesh.c', 'search.c', 'sight.c',
  'signposts.c', 'straighten.c')
