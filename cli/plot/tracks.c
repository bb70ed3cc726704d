/* Where creatures and players went. Memory is fixed: each series follows a fair sample of its
 * members, and a long track is simplified as it grows. */
#include "cast.h"
#include "kinds.h"
#include "recording.h"
#include "report.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_TRACKS = 50, MOST_POINTS = 1024 };

typedef struct track {
    sim_id id;
    double tolerance; /* m that it may stray from the frames in one simplification */
    size_t count;
    sim_map_point points[MOST_POINTS];
} track;

/* Follows the members whose ids rank lowest. One that is dropped can never qualify again. */
typedef struct sample {
    size_t count;
    bool partial;
    uint32_t highest_rank;
    track tracks[MOST_TRACKS];
} sample;

/* One to one, and it spreads any run of ids evenly (Fibonacci hashing). */
static uint32_t rank_of(sim_id id) {
    return (uint32_t)(id * UINT64_C(2654435769));
}

/* NULL if the sample leaves that id out. */
static track *track_of(sample *series, sim_id id, double tolerance) {
    bool full = series->count == MOST_TRACKS;
    if (full && rank_of(id) > series->highest_rank) {
        series->partial = true;
        return NULL;
    }
    track *place = &series->tracks[full ? 0 : series->count];
    for (track *each = series->tracks; each < series->tracks + series->count; each++) {
        if (each->id == id) return each;
        if (full && rank_of(each->id) == series->highest_rank) place = each;
    }
    series->partial |= full;
    series->count += !full;
    place->id = id;
    place->tolerance = tolerance;
    place->count = 0;
    series->highest_rank = 0;
    for (size_t i = 0; i < series->count; i++)
        if (rank_of(series->tracks[i].id) > series->highest_rank)
            series->highest_rank = rank_of(series->tracks[i].id);
    return place;
}

static double distance_to_segment(sim_map_point point, sim_map_point from, sim_map_point to) {
    double x = (double)to.x - from.x, z = (double)to.z - from.z;
    double across = (double)point.x - from.x, down = (double)point.z - from.z;
    double share = fmin(fmax((across * x + down * z) / fmax(x * x + z * z, 1e-12), 0), 1);
    return hypot(across - share * x, down - share * z);
}

/* Douglas and Peucker's, with a stack of the ends yet to reach. */
static void simplify(track *path) {
    sim_map_point *points = path->points;
    size_t ends[MOST_POINTS] = {path->count - 1}, pending = path->count > 1, from = 0, kept = 1;
    while (pending > 0) {
        size_t to = ends[pending - 1], farthest = from;
        double worst = path->tolerance;
        for (size_t i = from + 1; i < to; i++) {
            double distance = distance_to_segment(points[i], points[kept - 1], points[to]);
            if (distance <= worst) continue;
            worst = distance;
            farthest = i;
        }
        if (farthest != from) {
            ends[pending++] = farthest;
        } else {
            points[kept++] = points[to];
            from = to;
            pending--;
        }
    }
    path->count = kept;
}

static void shorten(track *path, size_t most) {
    for (simplify(path); path->count > most; simplify(path)) path->tolerance *= 1.5;
}

static void follow(recording *run, cast *names, sample *samples, double tolerance) {
    sim_entity entity;
    while (recording_next_frame(run))
        for (size_t i = 0; recording_entity(run, i, &entity); i++) {
            if (entity.role == SIM_ROLE_THING) continue;
            size_t series = cast_series(names, &entity);
            track *path =
                series == CAST_FOOD ? NULL : track_of(&samples[series], entity.id, tolerance);
            if (!path) continue;
            if (path->count == MOST_POINTS) shorten(path, MOST_POINTS * 3 / 4);
            path->points[path->count++] = (sim_map_point){entity.position.x, entity.position.z};
        }
}

static void write_tracks(sample *series, figure *drawing, const char *lines, const char *ends) {
    for (track *path = series->tracks; path < series->tracks + series->count; path++) {
        simplify(path);
        for (size_t i = 0; i < path->count; i++)
            figure_data(drawing, lines, "%.3f %.3f %" PRIu32 "\n", path->points[i].x,
                        path->points[i].z, path->id);
        figure_data(drawing, lines, "\n");
        sim_map_point last = path->points[path->count - 1];
        figure_data(drawing, ends, "%.3f %.3f %" PRIu32 "\n", last.x, last.z, path->id);
    }
}

static void plot_series(figure *drawing, size_t series, size_t count, const char *lines,
                        const char *ends) {
    style look = cast_style(series);
    bool many = count > 5;
    figure_plot(drawing, "\"%s\" with lines lw %g lc rgb \"#%02x%06x\"", lines, many ? 0.9 : 2,
                many ? 0x50 : 0, look.colour);
    char source[80];
    snprintf(source, sizeof source, "\"%.63s\"", ends);
    figure_plot_points(drawing, source, look, series == CAST_PLAYERS ? 1.7 : many ? 0.85 : 1.2);
}

static void write_plot(const recording *run, map *chart, const cast *names, sample *samples) {
    figure *drawing = chart->drawing;
    map_begin(chart, "Tracks", recording_caption(run, "A symbol marks where each ends.").text,
              names->species_count + 2);
    cast_text lines[CAST_FOOD], ends[CAST_FOOD];
    bool any = false;
    for (size_t series = 0; series < CAST_FOOD; series++) {
        if (!samples[series].count) continue;
        any = true;
        lines[series] = cast_file(names, series, drawing, "tracks", "x z id");
        ends[series] = cast_file(names, series, drawing, "ends", "x z id");
        write_tracks(&samples[series], drawing, lines[series].text, ends[series].text);
        char note[32];
        snprintf(note, sizeof note, samples[series].partial ? "sample of %zu" : "%zu",
                 samples[series].count);
        legend_trail(drawing, cast_style(series), cast_label(names, series, note).text);
    }
    if (!any) figure_notice(drawing, "No creature or player is in this trace");
    map_plot(chart);
    /* The rarer a series, the higher it lies. */
    for (size_t count = MOST_TRACKS; count > 0; count--)
        for (size_t series = 0; series < CAST_FOOD; series++)
            if (samples[series].count == count)
                plot_series(drawing, series, count, lines[series].text, ends[series].text);
}

static exit_status draw_tracks(recording *run, figure *drawing) {
    map chart;
    TRY(recording_map(run, &chart, drawing, true));
    sample *samples = calloc(CAST_FOOD, sizeof *samples);
    cast names = {0};
    if (samples) follow(run, &names, samples, 0.2 * drawing->scale / chart.paper.pixels_per_metre);
    exit_status status = samples ? run->status : fail_memory();
    if (samples && status == EXIT_DONE) write_plot(run, &chart, &names, samples);
    map_end(&chart);
    free(samples);
    return status;
}

exit_status plot_tracks(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_tracks);
}
