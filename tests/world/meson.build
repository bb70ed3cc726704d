suites += {'world': files('lint.c', 'verify.c', 'world.c')}
