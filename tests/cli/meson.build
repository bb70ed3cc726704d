# Add these to any suite that runs the program.
program_helper = files('program.c')
test_programs += islesim

suites += {
  'cli': program_helper + trace_reading + files(
    'check.c', 'outputs.c', 'pieces.c', 'probe.c', 'run.c', 'usage.c',
    '../../cli/histogram.c', '../../cli/json.c', '../../cli/text.c'),
}

suites += {'cli_new': files('generate.c', 'new.c', 'new_level.c') + program_helper}

suites += {
  'cli_control': program_helper + trace_reading + files(
    'control/agent.c', 'control/requests.c', 'control/talk.c', 'control/time.c', 'json_read.c',
    '../../cli/json_read.c', '../../cli/text.c'),
}
