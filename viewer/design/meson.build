viewer_core_sources += files('orbit.c', 'saving.c', 'widgets.c', 'widgets_paint.c')
