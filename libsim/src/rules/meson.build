sim_sources += files('body.c', 'cameras.c', 'damage.c', 'deeds.c', 'fire.c', 'footsteps.c',
  'impacts.c', 'kick.c', 'life.c', 'melee.c', 'pickups.c', 'shots.c', 'shove.c', 'spawners.c',
  'story.c', 'targets.c', 'triggers.c', 'weapons.c')
subdir('machinery')
subdir('ragdolls')
