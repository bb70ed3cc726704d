bench_sources = files('main.c', 'race.c', 'world.c', 'peers/faces.c',
  'workloads/broadphase.c', 'workloads/sight.c', 'workloads/mover.c', 'workloads/snapshot.c')
bench_sources += files('workloads/boxes.c', 'workloads/raybox.c')
bench_sources += files('workloads/partitions.c', 'workloads/paths.c', 'workloads/bake.c')
bench_sources += files('workloads/tables.c', 'workloads/crowd.c', 'odometer.c')
bench_sources += files('workloads/colony.c', 'workloads/trace.c', 'peak.c')
bench_args = []
bench_deps = [islesim_private_dep]

peers = get_option('peers')
peer_libraries = {
  'embree.c': cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: peers),
  'ode.c': dependency('ode', include_type: 'system', required: peers),
}
if add_languages('cpp', native: false, required: peers)
  peer_libraries += {'bullet.cpp': dependency('bullet', include_type: 'system', required: peers)}
  recast = cc.find_library('Recast', required: peers)
  detour = cc.find_library('Detour', required: peers)
  detour_crowd = cc.find_library('DetourCrowd', required: peers)
  if detour.found() and recast.found() and detour_crowd.found()
    peer_libraries += {'recast.cpp': declare_dependency(dependencies: [recast, detour])}
    peer_libraries += {'detour_crowd.cpp': detour_crowd}
    bench_sources += files('rivals.c')
  endif
endif
foreach adapter, library : peer_libraries
  if library.found()
    bench_sources += files('peers' / adapter)
    bench_args += '-DHAVE_' + adapter.split('.')[0].to_upper()
    bench_deps += library
  endif
endforeach
if '-DHAVE_DETOUR_CROWD' in bench_args and '-DHAVE_EMBREE' in bench_args
  bench_sources += files('stack.c')
endif

islesim_bench = executable('islesim-bench', bench_sources,
  c_args: cli_args + bench_args,
  include_directories: include_directories('../cli'),
  link_with: cli_support,
  dependencies: bench_deps,
  install: true)
