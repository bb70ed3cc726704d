# Add these to any suite that runs the program.
program_helper = files('program.c')
test_programs += islesim

suites += {
  'cli': program_helper + trace_reading + files(
    'check.c', 'foreign_files.c', 'limits.c', 'outputs.c', 'pieces.c', 'probe.c', 'run.c', 'usage.c',
    '../../cli/histogram.c', '../../cli/json.c', '../../cli/text.c'),
}

suites += {'cli_files': files('control_characters.c', 'saved_files.c') + program_helper}

suites += {'cli_new': files('generate.c', 'new.c', 'new_level.c') + program_helper}

suites += {
  'cli_control': program_helper + trace_reading + files(
    'control/agent.c', 'control/requests.c', 'control/talk.c', 'control/time.c', 'json_read.c',
    '../../cli/encoding.c', '../../cli/json_read.c', '../../cli/text.c'),
}

batch_helper = program_helper + files('batches.c')
suites += {
  'cli_batch': batch_helper + files(
    'batch.c', 'batch_crowds.c', 'batch_folders.c',
    'batch_statistics.c', '../../cli/batch/statistics.c'),
}
if mpi_dep.found()
  suites += {'cli_batch_mpi': batch_helper + files('batch_mpi.c')}
endif
test_programs += executable('islesim-without-mpi', cluster_source,
  objects: islesim.extract_all_objects(recursive: false),
  c_args: cli_args,
  include_directories: include_directories('../../cli'),
  link_with: cli_support,
  dependencies: cli_deps,
  build_by_default: false)

suites += {
  'host': program_helper + files('../ai/host/host.c', '../ai/host/refusals.c',
    '../ai/host/running.c', '../ai/host/traces.c'),
}

suites += {'manual': files('manual.c') + program_helper}

suites += {'cli_why': files('why.c', 'why_edges.c', 'whys.c') + program_helper}

suites += {'cli_plot': files('plot.c', 'plot_brain.c', 'plot_safety.c', 'plots.c', 'shoot.c') + program_helper}

suites += {
  'cli_paths': program_helper + files('plots.c',
    'paths/bake.c', 'paths/path.c', 'paths/pictures.c', 'paths/public_maps.c', 'paths/readers.c'),
}
