suites += {'entity': files('entities.c')}
