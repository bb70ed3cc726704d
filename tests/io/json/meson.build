suites += {'json': files('json.c')}
