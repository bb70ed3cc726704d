project('islesim', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')

# Same bits everywhere: no fused multiply-add, which gcc's vectoriser emits even with
# contraction off. Without errno, sqrtf is one instruction and needs no libm.
plain_math = ['-ffp-contract=off', '-fno-tree-vectorize', '-fno-math-errno']
add_project_arguments(plain_math, '-Wconversion', '-Wshadow', language: 'c')

# These undo whatever else could change a result.
overruling_args = ['-fno-fast-math'] + plain_math + cc.get_supported_arguments(
  '-fno-tree-loop-vectorize', '-fno-tree-slp-vectorize', '-fno-allow-store-data-races',
  '-Wno-overriding-t-option', '-Wno-overriding-option')
if cc.get_id() == 'gcc'
  overruling_args += '-fno-single-precision-constant'
endif
if host_machine.cpu_family() in ['x86', 'x86_64']
  overruling_args += ['-msse2', '-mfpmath=sse']
endif

# CFLAGS and a parent's global arguments come after a project's, but before a target's. So targets
# that decide a result take these. A plain build does without, as clang's tools refuse some of gcc's.
same_bits_args = []
if meson.is_subproject()
  same_bits_args = overruling_args + '-fno-lto' # or we could be inlined under the parent's rules
elif get_option('c_args') != [] or host_machine.cpu_family() == 'x86'
  same_bits_args = overruling_args
endif

data_folder = get_option('datadir') / 'islesim'

# Undefined behaviour traps, and ASan shows the stack. Tracing comparisons would slow the simulation
# several times over, and the harnesses' mutators supply the values that it would find.
if get_option('fuzz')
  sanitizers = '-fsanitize=address,undefined,float-cast-overflow'
  add_project_arguments(sanitizers, '-fsanitize-undefined-trap-on-error', '-gline-tables-only',
    '-fsanitize-coverage=inline-8bit-counters,pc-table', language: 'c')
  add_project_link_arguments('-fsanitize=address', language: 'c')
endif

math_dep = cc.find_library('m', required: false)
png_dep = dependency('libpng', include_type: 'system')
zlib_dep = dependency('zlib', include_type: 'system')
cjson_dep = dependency('libcjson', include_type: 'system')
openmp_dep = dependency('openmp', language: 'c', required: get_option('openmp'))

subdir('scenarios')
subdir('libsim')
if meson.is_subproject()
  subdir_done()
endif

subdir('cli')
subdir('examples')
subdir('fuzz')

display_deps = []
has_viewer = true
foreach name : ['sdl2', 'SDL2_ttf', 'epoxy']
  display_deps += dependency(name, include_type: 'system',
    required: get_option('viewer').disable_auto_if(meson.is_cross_build()))
  has_viewer = has_viewer and display_deps[-1].found()
endforeach
if has_viewer
  subdir('viewer')
endif

if get_option('bench')
  subdir('bench')
endif

subdir('share')

criterion_dep = dependency('criterion', include_type: 'system', required: get_option('tests'))
if criterion_dep.found()
  subdir('tests')
endif
