viewer_core_sources += files('bank.c', 'cues.c', 'mixer.c', 'synth.c', 'tunes.c')
viewer_sources += files('speaker.c')
