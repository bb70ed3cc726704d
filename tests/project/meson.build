suites += {'project': files('assertions.c', 'binary.c', 'includes.c', 'links.c', 'sources.c',
  'species.c')}

# Breaks each rule on the library's machine code, to show that the checks can fail.
test_programs += static_library('offender', 'offender.c')
