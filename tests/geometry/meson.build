suites += {'geometry': files('cast.c', 'solid.c')}
suites += {'bvh': files('bvh.c')}
suites += {'pairs': files('oracle.c', 'pairs.c', 'specimens.c')}
suites += {'compound': files('compound.c')}
suites += {'shapes': files('oracle.c', 'public_shapes.c', 'shapes.c', 'specimens.c')}
