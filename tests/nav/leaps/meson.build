suites += {'leaps': files('leaps.c')}
