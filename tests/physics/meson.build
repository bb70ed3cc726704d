suites += {'physics': files('mover.c')}
