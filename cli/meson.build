cli_args = ['-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE']

# What the commands share.
cli_support = static_library('cli_support',
  'guard.c', 'histogram.c', 'interrupt.c', 'json.c', 'load.c', 'options.c', 'output.c',
  'progress.c', 'report.c', 'suggest.c', 'summary.c', 'text.c', 'json_read.c',
  c_args: cli_args,
  dependencies: cjson_dep,
  include_directories: public_includes)

cli_sources = files('check.c', 'main.c', 'probe.c', 'run.c')
cli_deps = [islesim_dep, cjson_dep]

cli_sources += files('tick.c', 'control/clock.c', 'control/control.c', 'control/journal.c',
  'control/lines.c', 'control/orders.c', 'control/queries.c', 'control/request.c',
  'control/timeline.c')

cli_sources += files('new.c', 'generate/arithmetic.c', 'generate/compose.c', 'generate/crag.c',
  'generate/island.c', 'generate/land.c', 'generate/place.c', 'generate/plan.c', 'generate/save.c')
cli_deps += [png_dep, math_dep]

cli_sources += files('diff.c', 'replay.c')

islesim = executable('islesim', cli_sources,
  c_args: cli_args,
  link_with: cli_support,
  dependencies: cli_deps,
  install: true)
