viewer_core_sources += files('pilot.c', 'play.c', 'takes.c')
device_sources = files('devices.c', 'keys.c') # these need SDL, but no display
viewer_sources += device_sources
