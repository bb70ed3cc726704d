suites += {'space': files('broadphase.c', 'point_grid.c', 'point_index.c', 'rays.c', 'reference.c', 'samples.c',
  'scene.c', 'terrain.c')}

# Free of Criterion, so that it also runs cross-compiled under an emulator.
test('instruction_sets', executable('test_instruction_sets', 'instruction_sets.c', 'samples.c',
  dependencies: islesim_private_dep), timeout: 600)
suites += {'partitions': files('partitions.c', 'samples.c')}
