suites += {'ai': files('brains.c', 'senses.c', 'steering.c')}
