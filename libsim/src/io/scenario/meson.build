sim_sources += library_source
sim_sources += files(
  'check.c', 'keys.c', 'layers.c', 'load.c', 'read_brains.c', 'read_groups.c', 'read_scenery.c',
  'read_species.c', 'read_terrain.c', 'read_watches.c', 'reader.c', 'resolve.c', 'settings.c',
  'suggest.c')
sim_sources += files('read_triggers.c', 'read_words.c')
sim_sources += files('read_sound.c')
sim_sources += files('read_packs.c')
sim_sources += files('assets.c', 'read_meshes.c', 'read_models.c', 'read_skeleton.c')
sim_sources += files('read_navigation.c', 'read_partition.c')
sim_sources += files('bake.c', 'read_charts.c')
sim_sources += files('lexicon.c')
