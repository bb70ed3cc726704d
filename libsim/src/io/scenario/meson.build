sim_sources += library_source
sim_sources += files('assets.c', 'bake.c', 'check.c', 'keys.c', 'keys_brains.c', 'keys_species.c',
  'layers.c', 'lexicon.c', 'load.c', 'names.c', 'read_bots.c', 'read_brains.c', 'read_charts.c', 'read_detail.c', 'read_groups.c',
  'read_meshes.c', 'read_models.c', 'read_navigation.c', 'read_packs.c', 'read_partition.c',
  'read_scenery.c', 'read_skeleton.c', 'read_sound.c', 'read_species.c', 'read_terrain.c',
  'read_triggers.c', 'read_watches.c', 'read_words.c', 'reader.c', 'resolve.c', 'settings.c',
  'read_steering.c', 'suggest.c')
sim_sources += files('read_story.c')
sim_sources += files('keys_weapons.c', 'read_weapons.c')
sim_sources += files('read_round.c')
sim_sources += files('keys_machinery.c', 'read_machinery.c')
sim_sources += files('inspect_keys.c')
