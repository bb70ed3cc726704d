sim_sources += files('agenda.c', 'alerts.c', 'finders.c', 'heed.c')
