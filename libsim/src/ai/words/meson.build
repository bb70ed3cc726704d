sim_sources += files('conditions.c', 'errands.c', 'escape.c', 'fire.c', 'host_words.c', 'lasting.c',
  'measures.c', 'memory.c', 'packs.c', 'pursuit.c', 'searching.c', 'smell.c', 'standing.c',
  'surround.c', 'walking.c', 'waymarkers.c', 'words.c')
