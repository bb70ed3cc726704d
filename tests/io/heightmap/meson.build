suites += {'heightmap': files('damage.c', 'formats.c', 'public.c', 'shaping.c', 'support.c')}
