public_includes = include_directories('include')
private_includes = include_directories('include', 'src')

# Both are used through their inline functions alone.
header_only_deps = [
  dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true),
  dependency('libxxhash', include_type: 'system').partial_dependency(
    compile_args: true, includes: true),
]
sim_deps = header_only_deps + [math_dep, png_dep, zlib_dep, cjson_dep, openmp_dep]

sim_sources = []
kernel_sources = [] # compiled once for each instruction set
foreach module : ['base', 'geometry', 'space', 'physics', 'nav', 'entity', 'ai', 'rules', 'world', 'io']
  subdir('src' / module)
endforeach

instruction_sets = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'sse2': [],
    'avx2': ['-mavx2', '-mbmi', '-mbmi2'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl', '-mbmi', '-mbmi2'],
  }
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': []}
endif

kernel_objects = []
foreach name, flags : instruction_sets
  if kernel_sources.length() > 0
    kernel_objects += static_library('kernels_' + name, kernel_sources,
      c_args: flags + ['-DSIM_ISA=' + name, '-DSIM_ISA_' + name.to_upper()],
      include_directories: private_includes,
      dependencies: header_only_deps,
      gnu_symbol_visibility: 'hidden',
      pic: true).extract_all_objects(recursive: false)
  endif
endforeach

libislesim = both_libraries('islesim', sim_sources,
  objects: kernel_objects,
  c_args: '-DSIM_VERSION_TEXT="@0@"'.format(meson.project_version()),
  include_directories: private_includes,
  dependencies: sim_deps,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

install_subdir('include/islesim', install_dir: get_option('includedir'))
import('pkgconfig').generate(libislesim,
  description: 'Deterministic 3D game-world simulation')

islesim_dep = declare_dependency(
  include_directories: public_includes,
  link_with: libislesim.get_static_lib(),
  dependencies: [math_dep, openmp_dep])

# For the tests and the benchmark, which also reach private functions.
islesim_private_dep = declare_dependency(
  include_directories: private_includes,
  link_with: libislesim.get_static_lib(),
  dependencies: sim_deps)
