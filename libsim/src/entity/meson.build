sim_sources += files('event_names.c')
