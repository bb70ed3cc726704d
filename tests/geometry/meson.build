suites += {'geometry': files('cast.c', 'solid.c')}
suites += {'bvh': files('bvh.c')}
