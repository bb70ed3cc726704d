viewer_core_sources += files('acting.c', 'art.c', 'art_colony.c', 'art_gear.c', 'art_others.c',
  'art_parts.c', 'art_people.c', 'clay.c', 'likeness.c', 'lineup.c', 'rig.c',
  'troupe.c', 'wielding.c')
viewer_sources += files('layer.c')
viewer_shaders += files('shaders/figure.glsl', 'shaders/marks.glsl')
