sim_sources += files(
  'command_lines.c', 'counts.c', 'diff.c', 'diff_inputs.c', 'diff_records.c', 'digest.c',
  'encode.c', 'inputs.c', 'order.c', 'read_inputs.c', 'reader.c', 'recorder.c', 'records.c',
  'replay.c', 'scan.c', 'sink.c', 'source.c', 'ticks.c', 'trace.c', 'words.c')
sim_sources += files('ragdoll_lines.c')
