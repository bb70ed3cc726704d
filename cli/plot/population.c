/* Creatures, players and food over time. */
#include "cast.h"
#include "kinds.h"
#include "recording.h"
#include "report.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_ROWS = 2048, PLOT_WIDTH = 680, UPPER_HEIGHT = 320, LOWER_HEIGHT = 140, GAP = 46 };

typedef struct count_row {
    double seconds;
    uint32_t alive[CAST_SERIES];
} count_row;

/* Every `stride`th frame, the last one and the end. The stride doubles whenever the rows fill. */
typedef struct history {
    cast names;
    uint32_t peaks[CAST_SERIES];
    size_t count;
    count_row rows[MOST_ROWS + 1];
} history;

/* The end line's counts take the place of a frame of the same tick, since commands may follow it.
 */
static void read_end(history *past, const recording *run) {
    if (run->status != EXIT_DONE || !run->record.counted) return;
    double seconds = recording_seconds(run);
    if (past->count == 0 || past->rows[past->count - 1].seconds < seconds) past->count++;
    count_row *row = &past->rows[past->count - 1];
    *row = (count_row){.seconds = seconds};
    sim_census left = {.size = sizeof left};
    for (size_t i = 0; sim_trace_census(run->trace, i, &left); i++) {
        if (left.role == SIM_ROLE_THING) continue;
        size_t series =
            cast_series(&past->names, &(sim_entity){.role = left.role, .species = left.species});
        row->alive[series] += left.alive;
        if (row->alive[series] > past->peaks[series]) past->peaks[series] = row->alive[series];
    }
}

static void read_history(history *past, recording *run) {
    size_t settled = 0;
    for (uint64_t frame = 0, stride = 1; recording_next_frame(run); frame++) {
        if (settled == MOST_ROWS) {
            settled /= 2;
            stride *= 2;
            for (size_t i = 0; i < settled; i++) past->rows[i] = past->rows[2 * i];
        }
        count_row *row = &past->rows[settled];
        *row = (count_row){.seconds = recording_seconds(run)};
        sim_entity entity;
        for (size_t i = 0; recording_entity(run, i, &entity); i++) {
            if (entity.role == SIM_ROLE_THING) continue;
            size_t series = cast_series(&past->names, &entity);
            if (++row->alive[series] > past->peaks[series]) past->peaks[series]++;
        }
        past->count = settled + 1;
        settled += frame % stride == 0;
    }
    read_end(past, run);
}

typedef struct panel {
    size_t first, end; /* series */
    box area;
    const char *x_label, *y_label;
    double seconds_per_unit;
} panel;

static void write_panel(const history *past, figure *drawing, panel part) {
    figure_axes(drawing, part.area, part.x_label, part.y_label);
    cast_text files[CAST_SERIES];
    double peak = 0;
    for (size_t series = part.first; series < part.end; series++) {
        if (!past->peaks[series]) continue;
        peak = fmax(peak, past->peaks[series]);
        files[series] = cast_file(&past->names, series, drawing, "population", "seconds count");
        for (const count_row *row = past->rows; row < past->rows + past->count; row++)
            figure_data(drawing, files[series].text, "%.10g %" PRIu32 "\n", row->seconds,
                        row->alive[series]);
        short_text last = text_count(past->rows[past->count - 1].alive[series]);
        legend_trail(drawing, cast_style(series), cast_label(&past->names, series, last.text).text);
    }
    if (peak == 0) figure_notice(drawing, "No creature or player is in this trace");
    double step = round_step(fmax(peak / (part.area.height / 40), 1));
    figure_write(drawing, "set yrange [0:%.10g]\nset ytics %g\n", step * (floor(peak / step) + 1),
                 step);
    for (size_t series = part.first; series < part.end; series++) {
        if (!past->peaks[series]) continue;
        figure_plot(drawing, "\"%s\" using ($1/%g):2 with lines lw 1.8 lc rgb \"#%06x\"",
                    files[series].text, part.seconds_per_unit, cast_style(series).colour);
    }
    /* Symbols tell the lines apart without colour. Each series has its own places for them. */
    for (size_t series = part.first; series < part.end; series++) {
        if (!past->peaks[series]) continue;
        size_t gap = past->count / 8 + 1;
        char source[160];
        snprintf(source, sizeof source, "\"%.63s\" every %zu::%zu using ($1/%g):2",
                 files[series].text, gap, gap * (series + 1) / (CAST_SERIES + 1),
                 part.seconds_per_unit);
        figure_plot_points(drawing, source, cast_style(series), 1);
    }
    figure_end_plot(drawing);
}

static void write_plot(const history *past, const recording *run, figure *drawing) {
    bool food = past->peaks[CAST_FOOD] > 0;
    double seconds = past->count ? past->rows[past->count - 1].seconds : 0;
    double unit = seconds > 300 ? 60 : 1;
    const char *time = unit > 1 ? "Time (min)" : "Time (s)";
    box upper = {FIGURE_LEFT + 10, FIGURE_TOP + 8, PLOT_WIDTH, UPPER_HEIGHT};
    box lower = {upper.left, upper.top + upper.height + GAP, upper.width, LOWER_HEIGHT};
    figure_begin(drawing, upper.left + upper.width + LEGEND_WIDTH,
                 (food ? lower.top + lower.height : upper.top + upper.height) + FIGURE_BOTTOM,
                 food ? "Population and food" : "Population",
                 recording_caption(run, run->record.counted ? "The legend counts the end."
                                                            : "The legend counts the last frame.")
                     .text);
    figure_write(drawing, "set grid ytics ls 100\nset xrange [%d:%.10g]\nset multiplot\n",
                 seconds > 0 ? 0 : -1, seconds > 0 ? seconds / unit : 1);
    if (seconds == 0) figure_write(drawing, "set xtics (0)\n");
    write_panel(past, drawing, (panel){0, CAST_FOOD, upper, food ? NULL : time, "Alive", unit});
    figure_write(drawing, "unset label\nunset arrow\n");
    if (food)
        write_panel(past, drawing,
                    (panel){CAST_FOOD, CAST_SERIES, lower, time, "Food items", unit});
    figure_write(drawing, "unset multiplot\n");
}

static exit_status draw_population(recording *run, figure *drawing) {
    history *past = calloc(1, sizeof *past);
    if (!past) return fail_memory();
    read_history(past, run);
    if (run->status == EXIT_DONE) write_plot(past, run, drawing);
    free(past);
    return run->status;
}

exit_status plot_population(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_population);
}
