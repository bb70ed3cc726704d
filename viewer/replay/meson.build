viewer_core_sources += files(
  'film.c', 'inquest.c', 'marks.c', 'panels.c', 'reel.c', 'replay.c', 'shelf.c', 'spectator.c',
  'tape.c', 'timeline.c')
