#include "progress.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { BAR_CELLS = 20 };
static const double first_draw = 0.3, between_draws = 0.1; /* s */

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress_bar progress_start(const char *unit, uint64_t total) {
    const char *terminal = getenv("TERM");
    bool dumb = terminal && strcmp(terminal, "dumb") == 0;
    double now = clock_seconds();
    return (progress_bar){.unit = unit,
                          .total = total,
                          .started = now,
                          .next_draw = now + first_draw,
                          .enabled = total > 0 && !dumb && isatty(STDERR_FILENO)};
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void progress_update(progress_bar *bar, uint64_t done) {
    if (!bar->enabled || done == 0 || done > bar->total) return;
    double now = clock_seconds();
    if (now < bar->next_draw) return;
    bar->next_draw = now + between_draws;
    bar->drawn = true;

    double share = (double)done / (double)bar->total;
    double seconds_left = (now - bar->started) * (1 - share) / share;
    char cells[BAR_CELLS + 1] = {0}, line[160];
    for (int i = 0; i < BAR_CELLS; i++) cells[i] = i + 1 <= share * BAR_CELLS ? '#' : '-';
    snprintf(line, sizeof line, "[%s] %s of %s %s, %s left", cells, text_count(done).text,
             text_count(bar->total).text, bar->unit,
             text_duration((double)(uint64_t)(seconds_left + 1)).text);
    /* A line that wrapped could not be drawn over. */
    fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
}

void progress_clear(progress_bar *bar) {
    if (bar->drawn) fputs("\r\033[K", stderr);
    bar->drawn = false;
}
