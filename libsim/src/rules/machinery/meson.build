sim_sources += files('machinery.c', 'meeting.c')
