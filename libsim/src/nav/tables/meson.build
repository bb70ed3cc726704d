sim_sources += files('atlas.c', 'cut.c', 'detours.c', 'flood.c', 'itinerary.c', 'overlay.c',
  'pieces.c', 'port_search.c', 'reader.c', 'regions.c', 'tables.c')
