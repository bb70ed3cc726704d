test_programs += [example_programs, libislesim.get_shared_lib()]
suites += {'api': program_helper + files('examples.c', 'sizes.c', 'surface.c', 'threads.c')}
