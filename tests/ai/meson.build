suites += {'ai': files('brains.c', 'leaping.c', 'senses.c', 'steering.c', 'visits.c')}
