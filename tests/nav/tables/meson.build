suites += {'nav_tables': files('graphs.c', 'regions.c', 'tables.c', 'public_maps.c')}
