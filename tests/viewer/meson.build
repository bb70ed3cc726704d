viewer_tests = files('devices.c', 'play.c', 'window.c')

suites += {'viewer': viewer_tests + device_sources + program_helper + trace_reading}
suite_deps += {'viewer': [viewer_core_dep] + display_deps}
test_programs += islesim_view
