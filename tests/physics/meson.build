suites += {'physics': files('mover.c')}
suites += {'camera': files('camera.c')}
