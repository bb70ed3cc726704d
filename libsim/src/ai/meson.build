sim_sources += files('ai.c', 'memory.c', 'mind.c', 'witness.c')

foreach part : ['agenda', 'senses', 'words', 'brains', 'going', 'helm', 'detail']
  subdir(part)
endforeach
