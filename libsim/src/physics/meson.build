sim_sources += files('camera.c', 'column.c', 'gait.c', 'leap.c', 'mover.c', 'outline.c', 'patch.c',
  'spacing.c', 'strolls.c', 'survey.c', 'tumble.c')
kernel_sources += files('strolls_kernel.c')
subdir('ballistics')
subdir('rigid')
subdir('ragdoll')
