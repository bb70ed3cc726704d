sim_sources += files('detours.c', 'leaping.c', 'replanning.c', 'routes.c', 'steering.c',
  'traffic.c', 'visits.c')
