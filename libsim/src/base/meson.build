sim_sources += files('error.c', 'hash.c', 'math.c', 'os.c', 'parallel.c', 'pool.c', 'simd.c',
  'state.c', 'version.c')
sim_sources += files('crew.c', 'ledger.c', 'turnstile.c')
