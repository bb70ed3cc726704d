trace_reading = files('reading.c')
suites += {
  'trace': files('encode.c', 'files.c', 'lines.c', 'rig.c', '../../cli/program.c') + trace_reading,
  'replay': files('diff.c', 'reader.c', 'replay.c', 'rig.c', 'story.c', '../../cli/program.c')
    + trace_reading,
}
