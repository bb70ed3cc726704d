# Each folder adds its suites here: a name and the Criterion sources of one executable.
suites = {}
test_programs = [] # what the suites run

foreach folder : ['base', 'geometry', 'space', 'physics', 'nav', 'entity', 'ai', 'rules', 'world',
                  'io', 'cli', 'faults', 'fixtures', 'api', 'project', 'install']
  subdir(folder)
endforeach
suite_deps = {} # what a suite needs besides
if has_viewer
  subdir('viewer')
endif

test_deps = [islesim_private_dep, criterion_dep]
test_args = [
  '-D_GNU_SOURCE',
  '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
  '-include' + meson.current_source_dir() / 'support/assertions.h',
]
support = static_library('test_support', 'support/assertions.c', 'support/files.c',
  'support/quick_start.c', 'support/worlds.c', c_args: test_args, dependencies: test_deps)

# Fails every assertion on purpose, for the `project` suite.
test_programs += executable('failing', 'project/failing.c', c_args: test_args, link_whole: support,
  dependencies: test_deps, override_options: ['optimization=0'])

test_environment = {
  # Suites share the cores, so a thread that spins keeps the one that it waits for from running.
  'OMP_WAIT_POLICY': 'passive',
  # Without these, a leak or undefined behaviour inside a Criterion test still passes.
  'ASAN_OPTIONS': 'abort_on_error=1:handle_sigill=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
}

# Optimising the tests further takes longer than it saves.
foreach name, sources : suites
  test(name,
    executable('test_' + name, sources, c_args: test_args, link_whole: support,
      dependencies: test_deps + suite_deps.get(name, []), override_options: ['optimization=1']),
    args: ['--tap', '--jobs=2'],
    protocol: 'tap',
    env: test_environment,
    depends: test_programs,
    timeout: 600)
endforeach
