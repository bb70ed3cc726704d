suites += {'physics': files('gait.c', 'mover.c')}
suites += {'camera': files('camera.c')}
