sim_sources += files(
  'dossier.c', 'prose.c', 'recorded.c', 'retell.c', 'retell_brain.c', 'retell_senses.c',
  'simulated.c', 'vigil.c', 'witnessed.c', 'why.c')
