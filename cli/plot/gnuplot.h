/* Turning a finished figure into files that the user keeps. */
#ifndef CLI_PLOT_GNUPLOT_H
#define CLI_PLOT_GNUPLOT_H

#include "figure.h"

/* Replaces `out` only with a whole picture. If there is no gnuplot it sets *missing and fails
 * without a word. */
exit_status gnuplot_draw(const figure *drawing, const char *out, bool *missing);
/* Copies the script and its data into a folder, which it makes if need be. */
exit_status gnuplot_keep(const figure *drawing, const char *folder);

#endif
