sim_sources += files('ai.c', 'memory.c', 'mind.c', 'witness.c')

foreach part : ['senses', 'words', 'brains', 'going', 'detail']
  subdir(part)
endforeach
