suites += {'rules': files('colony.c', 'triggers.c', 'weapons.c')}
