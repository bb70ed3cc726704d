sim_sources += files('aim.c', 'air.c', 'drag.c', 'flight.c', 'impact.c', 'range.c', 'round.c')
