sim_sources += files('ai.c', 'memory.c', 'mind.c', 'witness.c')

foreach part : ['senses', 'words', 'brains', 'going', 'helm', 'detail']
  subdir(part)
endforeach
