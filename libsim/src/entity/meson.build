sim_sources += files('arms.c', 'catalog.c', 'entities.c', 'event_names.c', 'events.c', 'roster.c',
  'sensing_range.c', 'sounds.c', 'tidying.c')
