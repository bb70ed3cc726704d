scenario_tests = files('brains.c', 'content.c', 'layers.c', 'loading.c', 'reference.c')
suites += {'scenario': scenario_tests}
