sim_sources += files('command_lines.c', 'digest.c', 'encode.c', 'inputs.c', 'order.c',
  'read_inputs.c', 'reader.c', 'recorder.c', 'records.c', 'scan.c', 'sink.c',
  'source.c', 'ticks.c', 'trace.c')
