# `ninja fuzzers` builds these. Without -Dfuzz=true, each runs the files that it is given, once.
fuzz_args = cli_args + ['-DSOURCE_DIR="@0@"'.format(meson.project_source_root())]
if get_option('fuzz')
  fuzz_args += '-fno-sanitize-coverage=inline-8bit-counters,pc-table' # edges are the product's alone
endif

fuzz_support = static_library('fuzz_support',
  'exercise.c', 'harness.c', 'mutate_scenario.c', 'mutate_text.c', get_option('fuzz') ? [] : 'main.c',
  c_args: fuzz_args,
  dependencies: islesim_private_dep,
  build_by_default: false)

# Each harness, and what it needs of the islesim program.
harnesses = {
  'scenario': [], 'heightmap': [], 'obj': [], 'cache': [], 'trace': [], 'snapshot': [],
  'map': cli_path_sources, 'control': cli_control_sources, 'record': [],
}
fuzzers = []
foreach name, borrowed : harnesses
  fuzzers += executable(name, name + '.c',
    objects: borrowed.length() > 0 ? islesim.extract_objects(borrowed) : [],
    c_args: fuzz_args,
    link_args: get_option('fuzz') and name != 'record' ? '-fsanitize=fuzzer' : [],
    link_with: [fuzz_support, cli_support],
    include_directories: include_directories('../cli'),
    dependencies: islesim_private_dep,
    build_by_default: false)
endforeach
alias_target('fuzzers', fuzzers)
