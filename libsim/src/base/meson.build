sim_sources += files('crew.c', 'error.c', 'hash.c', 'ledger.c', 'math.c', 'os.c', 'parallel.c',
  'pool.c', 'simd.c', 'state.c', 'text.c', 'turnstile.c', 'version.c')
sim_sources += files('denormals.c', 'exponential.c')
kernel_sources += files('hash_kernel.c')
