suites += {'base': files('math.c', 'parallel.c', 'pool.c', 'state.c')}
