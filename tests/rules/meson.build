suites += {'rules': files('colony.c', 'triggers.c', 'weapons.c')}
suites += {'perils': files('fire.c', 'spawners.c', 'story.c', 'zombie.c')}
