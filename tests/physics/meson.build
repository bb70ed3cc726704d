suites += {'physics': files('ballistics.c', 'gait.c', 'leap.c', 'mover.c', 'grades.c')}
suites += {'camera': files('camera.c')}
suites += {'rigid': files('machinery.c', 'rigid.c')}
