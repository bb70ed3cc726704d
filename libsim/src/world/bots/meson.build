sim_sources += files('aim.c', 'bots.c', 'contacts.c', 'explore.c', 'footwork.c', 'gather.c', 'hands.c',
  'jumps.c', 'legs.c', 'stalls.c', 'stealth.c', 'think.c')
