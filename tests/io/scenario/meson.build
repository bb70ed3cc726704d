suites += {'scenario': files('brains.c', 'content.c', 'layers.c', 'loading.c', 'reference.c')}
