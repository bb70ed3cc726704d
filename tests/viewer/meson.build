viewer_tests = files('cast.c', 'devices.c', 'land.c', 'paper.c', 'play.c', 'replay.c', 'tape.c',
  'window.c')
viewer_tests += files('hud.c', 'sound.c')
viewer_tests += files('format1.c', 'overlays.c')

viewer_tests += files('scenery.c', 'scenery_fit.c')

viewer_tests += files('edit_text.c', 'edit_things.c')

viewer_tests += files('designer.c', 'workshop.c')

suites += {'viewer': viewer_tests + device_sources + program_helper + trace_reading}
suite_deps += {'viewer': [viewer_core_dep] + display_deps}
test_programs += islesim_view

# For scripts/accept.
executable('seek_times', 'seek_times.c', c_args: cli_args, dependencies: viewer_core_dep,
  build_by_default: false)
