/* Turning a finished figure into files that the user keeps. */
#ifndef CLI_PLOT_GNUPLOT_H
#define CLI_PLOT_GNUPLOT_H

#include "figure.h"

typedef struct data_folder {
    char text[PATH_MAX + sizeof ".data"];
} data_folder;

data_folder gnuplot_folder_of(const char *out);
/* Replaces `out` only with a whole picture. The script and its data go to their folder if
 * `keep_data` is set, or if there is no gnuplot. */
exit_status gnuplot_deliver(figure *drawing, const char *out, bool keep_data);

#endif
