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

# A parent's choices would otherwise apply.
library_options = ['c_std=c17', 'unity=off']

kernel_objects = []
foreach name, flags : instruction_sets
  if kernel_sources.length() > 0
    kernel_objects += static_library('kernels_' + name, kernel_sources,
      c_args: same_bits_args + flags + ['-DSIM_ISA=' + name, '-DSIM_ISA_' + name.to_upper()],
      include_directories: private_includes,
      dependencies: header_only_deps,
      gnu_symbol_visibility: 'hidden',
      override_options: library_options,
      pic: true).extract_all_objects(recursive: false)
  endif
endforeach

library_settings = {
  'objects': kernel_objects,
  'c_args': same_bits_args + ['-DSIM_VERSION_TEXT="@0@"'.format(meson.project_version())],
  'include_directories': private_includes,
  'dependencies': sim_deps,
  'gnu_symbol_visibility': 'hidden',
  'override_options': library_options,
  'version': meson.project_version(),
}

if meson.is_subproject()
  # The parent chooses the kind of library, and installs only what its own programs load.
  libislesim = library('islesim', sim_sources, kwargs: library_settings,
    install: get_option('default_library') != 'static')
  islesim_dep = declare_dependency(include_directories: public_includes, link_with: libislesim)
  meson.override_dependency('islesim', islesim_dep)
  subdir_done()
endif

libislesim = both_libraries('islesim', sim_sources, kwargs: library_settings, install: true)
install_subdir('include/islesim', install_dir: get_option('includedir'))
# Given the library itself, Meson would also require those that are used for their headers alone.
import('pkgconfig').generate(name: 'islesim',
  description: 'Deterministic 3D game-world simulation',
  libraries: ['-L${libdir}', '-lislesim'],
  libraries_private: [math_dep, openmp_dep],
  requires_private: [png_dep, zlib_dep, cjson_dep],
  variables: {
    'scenarios': '${prefix}' / data_folder / 'scenarios',
    'schema': '${prefix}' / data_folder / 'scenario.schema.json',
  })

islesim_dep = declare_dependency(
  include_directories: public_includes,
  link_with: libislesim.get_static_lib(),
  dependencies: [math_dep, openmp_dep])

# For the tests and the benchmark, which also reach private functions.
islesim_private_dep = declare_dependency(
  include_directories: private_includes,
  link_with: libislesim.get_static_lib(),
  dependencies: sim_deps)
