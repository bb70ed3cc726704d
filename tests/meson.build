# Each folder adds its suites here: a name and the Criterion sources of one executable.
suites = {}
test_programs = [] # what the suites run

foreach folder : ['base', 'geometry', 'space', 'physics', 'nav', 'entity', 'ai', 'rules', 'world',
                  'io', 'cli', 'project']
  subdir(folder)
endforeach

test_deps = [islesim_private_dep, criterion_dep]
test_args = [
  '-D_GNU_SOURCE',
  '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
]
support = static_library('test_support', 'support/files.c', 'support/worlds.c', c_args: test_args,
  dependencies: test_deps)

# Without these, a leak or undefined behaviour inside a Criterion test still passes.
test_environment = {
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
}

# Criterion's macros take long to optimise fully.
foreach name, sources : suites
  test(name,
    executable('test_' + name, sources, c_args: test_args, link_with: support,
      dependencies: test_deps, override_options: ['optimization=1']),
    args: ['--tap', '--jobs=2'],
    protocol: 'tap',
    env: test_environment,
    depends: test_programs,
    timeout: 600)
endforeach
