suites += {'nav': files('routes.c')}
