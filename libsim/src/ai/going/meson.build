sim_sources += files(
  'avoidance.c',
  'detours.c',
  'leaping.c',
  'progress.c',
  'replanning.c',
  'routes.c',
  'steering.c',
  'straying.c',
  'traffic.c',
  'visits.c',
)
