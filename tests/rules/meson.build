suites += {'rules': files('colony.c', 'weapons.c')}
