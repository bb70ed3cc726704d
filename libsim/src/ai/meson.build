sim_sources += files('actions.c', 'actions_errands.c', 'actions_walking.c', 'ai.c', 'conditions.c',
  'leaping.c', 'memory.c', 'mind.c', 'routes.c', 'senses.c', 'steering.c', 'think.c')
sim_sources += files('replanning.c', 'traffic.c')
sim_sources += files('actions_waymarkers.c', 'visits.c')
sim_sources += files('witness.c', 'words.c')

# Sight.
sim_sources += files('eyes.c', 'sight.c', 'sight_memory.c', 'sight_options.c', 'sight_witness.c',
  'sightlines.c', 'memory_words.c')

# Hearing.
sim_sources += files('hearing.c', 'hearing_fix.c', 'hearing_gather.c', 'hearing_tree.c',
  'hearing_witness.c')

# Smell.
sim_sources += files('scent.c', 'scent_spread.c', 'smell.c', 'smell_sniff.c', 'smell_witness.c',
  'smell_words.c')

# Packs.
sim_sources += files('herd.c', 'news.c', 'touch.c', 'words_packs.c')
sim_sources += files('actions_escape.c', 'actions_surround.c')

# Fire.
sim_sources += files('detours.c', 'fires.c', 'words_fire.c', 'words_searching.c')

# Brains.
sim_sources += files('frames.c', 'grounds.c', 'measures.c', 'nodes.c', 'nodes_machine.c',
  'nodes_scored.c', 'nodes_tree.c', 'wishes.c')

# A host's words.
sim_sources += files('host_words.c')
