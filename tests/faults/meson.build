suites += {'faults': files('memory.c', 'shortage.c', 'writes.c') + program_helper}

# For scripts/accept.
shared_module('scarce_malloc', 'scarce_malloc.c', c_args: '-D_GNU_SOURCE', name_prefix: '',
  override_options: ['b_sanitize=none'], build_by_default: false)
