# These are about files and the build, which the sanitizers have nothing to say about.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

suites += {
  'install': program_helper + files(
    'completion.c', 'installed.c', 'interface.c', 'manual.c', 'schema.c', 'shell.c'),
}
test_programs += [libislesim.get_shared_lib(), key_table]
if get_option('bench')
  test_programs += islesim_bench
endif

# The same caller twice. In the second, the code that fills matrices is built for wide vectors and
# after the worst that a parent could ask for, and is linked ahead of the library's own.
caller = executable('caller', 'caller.c', dependencies: islesim_dep, build_by_default: false)
test_programs += caller
if host_machine.cpu_family() == 'x86_64'
  test_programs += executable('caller_of_wide',
    objects: caller.extract_all_objects(recursive: false),
    link_whole: static_library('wide', '../../libsim/src/world/view.c',
      '../../libsim/src/world/inspect_figures.c', '../../libsim/src/geometry/skeleton.c',
      c_args: ['-O3', '-mavx2', '-mfma', '-ffast-math'] + overruling_args,
      dependencies: islesim_private_dep,
      build_by_default: false),
    dependencies: islesim_dep,
    build_by_default: false)
endif
