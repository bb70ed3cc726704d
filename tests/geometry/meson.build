suites += {'geometry': files('cast.c', 'solid.c')}
