sim_sources += files('compass.c', 'cut.c', 'detours.c', 'flood.c', 'hierarchy.c', 'itinerary.c',
  'overlay.c', 'pieces.c', 'port_search.c', 'reader.c', 'regions.c', 'sweep.c', 'tables.c')
kernel_sources += files('sweep_kernel.c')
