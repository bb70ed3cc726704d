sim_sources += files('eyes.c', 'fires.c', 'hearing.c', 'hearing_fix.c', 'hearing_gather.c',
  'hearing_tree.c', 'hearing_witness.c', 'herd.c', 'news.c', 'scent.c', 'scent_spread.c',
  'senses.c', 'sight.c', 'sight_memory.c', 'sight_options.c', 'sight_witness.c', 'sightlines.c',
  'smell.c', 'smell_sniff.c', 'smell_witness.c', 'touch.c')
