sim_sources += files('crew.c', 'denormals.c', 'error.c', 'exponential.c', 'hash.c', 'ledger.c',
  'math.c', 'os.c', 'parallel.c', 'pool.c', 'simd.c', 'state.c', 'text.c', 'turnstile.c',
  'version.c')
kernel_sources += files('hash_kernel.c')
