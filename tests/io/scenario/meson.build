scenario_tests = files('brains.c', 'content.c', 'layers.c', 'loading.c', 'reference.c')
# Needs the loader in the library:
# suites += {'scenario': scenario_tests}
