suites += {'rules': files('colony.c', 'shots.c', 'triggers.c', 'weapons.c')}
suites += {'perils': files('fire.c', 'hunter.c', 'kick.c', 'spawners.c', 'story.c', 'zombie.c')}
suites += {'ragdolls': files('ragdolls.c', '../physics/ragdoll.c')}
