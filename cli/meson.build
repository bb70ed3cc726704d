cli_args = same_bits_args + ['-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE']

# What the commands share.
cli_support = static_library('cli_support',
  'guard.c', 'histogram.c', 'interrupt.c', 'json.c', 'load.c', 'options.c', 'output.c',
  'progress.c', 'report.c', 'suggest.c', 'summary.c', 'text.c', 'text_stream.c', 'json_read.c', 'encoding.c',
  'address_space.c',
  c_args: cli_args,
  dependencies: cjson_dep,
  include_directories: public_includes)

cli_sources = files('check.c', 'fit.c', 'main.c', 'probe.c', 'run.c')
cli_deps = [islesim_dep, cjson_dep]

cli_control_sources = files('tick.c', 'control/clock.c', 'control/control.c', 'control/journal.c',
  'control/lines.c', 'control/orders.c', 'control/queries.c', 'control/request.c',
  'control/timeline.c')
cli_sources += cli_control_sources

cli_sources += files('plot.c', 'plot/bench.c', 'plot/canvas.c', 'plot/cast.c', 'plot/figure.c',
  'plot/gnuplot.c', 'plot/heat.c', 'plot/input.c', 'plot/level.c', 'plot/map.c', 'plot/phases.c',
  'plot/population.c', 'plot/recording.c', 'plot/relief.c', 'plot/rows.c', 'plot/script.c',
  'plot/sweep.c', 'plot/tracks.c',
  'plot/navigation.c', 'plot/navmesh.c', 'plot/path.c', 'plot/regions.c',
  'plot/brain.c', 'plot/brain/dot.c', 'plot/brain/draw.c', 'plot/brain/layout.c',
  'plot/brain/outline.c', 'plot/brain/wording.c')

cli_sources += files('new.c', 'generate/arithmetic.c', 'generate/compose.c', 'generate/crag.c',
  'generate/island.c', 'generate/land.c', 'generate/place.c', 'generate/plan.c', 'generate/save.c')
cli_deps += [png_dep, math_dep]

cli_path_sources = files('paths/answers.c', 'paths/atlas.c', 'paths/cells.c',
  'paths/grid.c', 'paths/queries.c', 'paths/queries_csv.c', 'paths/queries_scen.c',
  'paths/text_file.c')
cli_sources += files('bake.c', 'path.c') + cli_path_sources

cli_sources += files('range_table.c', 'shoot.c', 'plot/trajectory.c')

cli_sources += files('diff.c', 'replay.c', 'why.c')

cli_sources += files('batch.c', 'batch/columns.c', 'batch/crew.c', 'batch/csv.c',
  'batch/digest.c', 'batch/dispatch.c', 'batch/findings_json.c', 'batch/findings_table.c',
  'batch/journal.c', 'batch/plan.c', 'batch/results.c', 'batch/statistics.c', 'batch/tally.c',
  'batch/roll_call.c', 'batch/variants.c')
cli_deps += [dependency('threads'), header_only_deps]
# In a cross build, the search would find the build machine's MPI.
mpi_dep = dependency('mpi', language: 'c', include_type: 'system',
  required: get_option('mpi').disable_auto_if(meson.is_cross_build()))
cluster_source = files('batch/cluster.c')
cluster = static_library('cluster', cluster_source,
  c_args: cli_args + (mpi_dep.found() ? ['-DISLESIM_MPI'] : []),
  dependencies: mpi_dep,
  include_directories: public_includes)

islesim = executable('islesim', cli_sources,
  c_args: cli_args,
  link_with: [cli_support, cluster],
  dependencies: cli_deps,
  install: true)
