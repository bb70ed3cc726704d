sim_sources += files('body.c', 'cameras.c', 'damage.c', 'deeds.c', 'fire.c', 'footsteps.c', 'life.c',
  'spawners.c', 'triggers.c', 'weapons.c')
sim_sources += files('story.c')
sim_sources += files('impacts.c', 'melee.c', 'shots.c', 'targets.c')
sim_sources += files('kick.c', 'pickups.c', 'shove.c')
subdir('machinery')
subdir('ragdolls')
