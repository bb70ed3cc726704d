suites += {'physics': files('gait.c', 'leap.c', 'mover.c')}
suites += {'camera': files('camera.c')}
