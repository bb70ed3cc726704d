sim_sources += files('asc.c', 'f32.c', 'heightmap.c', 'hgt.c', 'png.c', 'raster.c', 'raw.c',
  'scale.c', 'voids.c')
