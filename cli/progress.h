/* A progress bar on stderr. It shows only on a terminal, and only for work that takes a while. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress_bar {
    const char *unit; /* such as "ticks" */
    uint64_t total;
    double started, next_draw; /* s */
    bool enabled, drawn;
} progress_bar;

/* A monotonic clock. */
double clock_seconds(void);

progress_bar progress_start(const char *unit, uint64_t total);
/* Cheap enough to call for every unit. */
void progress_update(progress_bar *bar, uint64_t done);
/* Erases the bar. Call it before printing anything else; an update draws it again. */
void progress_clear(progress_bar *bar);

#endif
