sim_sources += files('arms.c', 'catalog.c', 'entities.c', 'event_names.c', 'events.c')
sim_sources += files('roster.c', 'sounds.c')
sim_sources += files('tidying.c')
sim_sources += files('sensing_range.c')
