/* Heat maps: how much happened in each square of a grid. */
#include "kinds.h"
#include "recording.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Its lightness falls steadily, so it reads in grey too. */
static const ramp heat_colours = {6, {0xfde27a, 0xfdbb45, 0xf58233, 0xd13f52, 0x7f1d7e, 0x1a0c40}};

typedef struct subject {
    const char *title, *unit;
    const char *event; /* NULL for the time spent */
    const char *remark, *if_empty;
    int most_cells; /* along the longer side */
} subject;

typedef struct grid {
    double west, north, side; /* m */
    size_t columns, rows;
    double *cells;
    double least, most, total; /* of the cells that are not empty */
} grid;

static grid grid_over(bounds view, int most_cells) {
    double side = round_step(fmax(view.east - view.west, view.south - view.north) / most_cells);
    grid heat = {.west = side * floor(view.west / side + 1e-9),
                 .north = side * floor(view.north / side + 1e-9),
                 .side = side,
                 .least = INFINITY};
    heat.columns = (size_t)fmax(1, ceil((view.east - heat.west) / side - 1e-9));
    heat.rows = (size_t)fmax(1, ceil((view.south - heat.north) / side - 1e-9));
    heat.cells = calloc(heat.columns * heat.rows, sizeof *heat.cells);
    return heat;
}

/* What is off the grid counts in the nearest cell. */
static void add(grid *heat, sim_vec3 at, double amount) {
    double column = fmin(fmax((at.x - heat->west) / heat->side, 0), (double)heat->columns - 1);
    double row = fmin(fmax((at.z - heat->north) / heat->side, 0), (double)heat->rows - 1);
    heat->cells[(size_t)row * heat->columns + (size_t)column] += amount;
}

static void count(grid *heat, recording *run, const char *event) {
    double frame_seconds = (double)run->info.frame_every / run->info.tick_rate;
    while (recording_next(run)) {
        const sim_record *record = &run->record;
        if (event && record->kind == SIM_RECORD_EVENT && strcmp(record->event->event, event) == 0)
            add(heat, record->event->position, 1);
        sim_entity entity;
        for (size_t i = 0; !event && recording_entity(run, i, &entity); i++)
            if (entity.role == SIM_ROLE_CREATURE || entity.role == SIM_ROLE_PLAYER)
                add(heat, entity.position, frame_seconds);
    }
    for (size_t i = 0; i < heat->columns * heat->rows; i++) {
        if (heat->cells[i] == 0) continue;
        heat->least = fmin(heat->least, heat->cells[i]);
        heat->most = fmax(heat->most, heat->cells[i]);
        heat->total += heat->cells[i];
    }
}

typedef struct scale {
    double low, high;
    bool logarithmic;
} scale;

static scale scale_of(const grid *heat, bool counts) {
    if (heat->most > 20 * heat->least) return (scale){heat->least, heat->most, true};
    return (scale){0, counts ? fmax(heat->most, 2) : heat->most, false};
}

static void paint(const grid *heat, scale range, map *chart) {
    figure_data(chart->drawing, "heat.dat", "# x z value, at the middle of each %g m square\n",
                heat->side);
    for (size_t row = 0; row < heat->rows; row++)
        for (size_t column = 0; column < heat->columns; column++) {
            double value = heat->cells[row * heat->columns + column], side = heat->side;
            if (value == 0) continue;
            double x = heat->west + (double)column * side, z = heat->north + (double)row * side;
            double share = range.logarithmic ? log(value / range.low) / log(range.high / range.low)
                                             : (value - range.low) / (range.high - range.low);
            canvas_rectangle(&chart->paper, (bounds){x, z, x + side, z + side},
                             ramp_at(&heat_colours, share), 1);
            figure_data(chart->drawing, "heat.dat", "%.10g %.10g %.10g\n", x + side / 2,
                        z + side / 2, value);
        }
}

static void write_plot(const grid *heat, const recording *run, const subject *about, map *chart) {
    figure *drawing = chart->drawing;
    scale range = scale_of(heat, about->event != NULL);
    paint(heat, range, chart);
    char title[96], unit[64];
    snprintf(title, sizeof title, "%s", about->title);
    if (about->event)
        snprintf(title, sizeof title, "%s: %s", about->title,
                 text_count((uint64_t)heat->total).text);
    snprintf(unit, sizeof unit, "%s per %g m square", about->unit, heat->side);
    map_begin(chart, title, recording_caption(run, about->remark).text, 0);
    if (heat->total == 0) {
        figure_notice(drawing, about->if_empty);
    } else {
        map_colour_bar(chart, &heat_colours, range.low, range.high, unit);
        double step = round_step((range.high - range.low) / 5);
        if (range.logarithmic)
            figure_log_axis(drawing, "cb", range.low, range.high, 7);
        else
            figure_write(drawing, "set cbtics %g\n", about->event ? fmax(step, 1) : step);
    }
    map_plot(chart);
}

static exit_status draw(recording *run, figure *drawing, subject about) {
    map chart;
    TRY(recording_map(run, &chart, drawing, true));
    grid heat = grid_over(chart.paper.view, about.most_cells);
    if (heat.cells) count(&heat, run, about.event);
    exit_status status = heat.cells ? run->status : fail_memory();
    if (heat.cells && status == EXIT_DONE) write_plot(&heat, run, &about, &chart);
    map_end(&chart);
    free(heat.cells);
    return status;
}

static exit_status draw_visits(recording *run, figure *drawing) {
    return draw(run, drawing,
                (subject){"Visits", "Seconds", NULL, "Time summed over creatures and players.",
                          "No creature or player is in this trace", 160});
}

static exit_status draw_deaths(recording *run, figure *drawing) {
    return draw(
        run, drawing,
        (subject){"Deaths", "Deaths", "died", "Counted where each died.", "Nobody died", 80});
}

static exit_status draw_sightings(recording *run, figure *drawing) {
    return draw(run, drawing,
                (subject){"Sightings", "Sightings", "saw", "Counted where the one who saw stood.",
                          "Nobody saw anybody", 120});
}

exit_status plot_visits(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_visits);
}

exit_status plot_deaths(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_deaths);
}

exit_status plot_sightings(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_sightings);
}
