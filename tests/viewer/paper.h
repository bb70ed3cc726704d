/* A canvas for tests with no OpenGL. It keeps the texts that are drawn on it. */
#ifndef TESTS_VIEWER_PAPER_H
#define TESTS_VIEWER_PAPER_H

#include "core/mode.h"

/* What a mode paints, a text to a line. Valid until the next call. */
const char *painted_by(mode *viewer, const show *frame);
/* Where the last of those texts that equals this one was put: its anchor, halfway down. */
bool painted_where(const char *text, float *x, float *y);

#endif
