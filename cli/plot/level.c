/* The level as a run starts, with or without its waymarkers. */
#include "cast.h"
#include "kinds.h"
#include "recording.h"
#include "text.h"

#include <inttypes.h>

enum { MOST_SYMBOLS = 600, MOST_LINES = 6000 }; /* of one series; more are painted */

typedef struct crowd {
    cast names;
    size_t counts[CAST_SERIES];
    cast_text files[CAST_SERIES];
} crowd;

static void gather(crowd *all, const recording *run, map *chart) {
    sim_entity entity;
    for (size_t i = 0; recording_entity(run, i, &entity); i++)
        all->counts[cast_series(&all->names, &entity)]++;
    for (size_t series = 0; series < CAST_SERIES; series++)
        if (all->counts[series])
            all->files[series] = cast_file(&all->names, series, chart->drawing, "start", "x z id");
    for (size_t i = 0; recording_entity(run, i, &entity); i++) {
        size_t series = cast_series(&all->names, &entity), count = all->counts[series];
        sim_map_point at = {entity.position.x, entity.position.z};
        figure_data(chart->drawing, all->files[series].text, "%.3f %.3f %" PRIu32 "\n", at.x, at.z,
                    entity.id);
        if (count > MOST_SYMBOLS)
            canvas_dot(&chart->paper, at,
                       chart->drawing->scale * fmax(0.45, fmin(2, 110 / sqrt((double)count))),
                       cast_style(series).colour);
    }
}

static void list_crowd(const crowd *all, figure *drawing) {
    for (size_t series = 0; series < CAST_SERIES; series++) {
        size_t count = all->counts[series];
        style look = cast_style(series);
        if (count > MOST_SYMBOLS) look.symbol = CIRCLE;
        if (count)
            legend_point(drawing, look,
                         cast_label(&all->names, series, text_count(count).text).text);
    }
}

/* The rarer a series, the higher it lies. */
static void plot_crowd(const crowd *all, figure *drawing) {
    for (size_t count = MOST_SYMBOLS; count > 0; count--)
        for (size_t series = 0; series < CAST_SERIES; series++) {
            if (all->counts[series] != count) continue;
            char source[80];
            snprintf(source, sizeof source, "\"%.63s\"", all->files[series].text);
            double size = series == CAST_PLAYERS               ? 1.8
                          : series == CAST_FOOD || count > 100 ? 0.85
                                                               : 1.1;
            figure_plot_points(drawing, source, cast_style(series), size);
        }
}

/* Waymarkers and their links, by who can get there. */
typedef enum reach { MAINLAND, CUT_OFF, SMALL_ONLY, REACHES } reach;

static const struct {
    const char *name, *markers, *links;
    uint32_t colour;
} reaches[REACHES] = {
    {"largest component", "markers-main.dat", "links-main.dat", 0x4a6fa5},
    {"cut off from it", "markers-cut-off.dat", "links-cut-off.dat", VERMILION},
    {"small species only", "markers-small.dat", "links-small.dat", 0x111111},
};

typedef struct network {
    size_t markers[REACHES], links[REACHES];
} network;

static reach reach_of(const sim_waymarker *marker) {
    return marker->component == 0 ? MAINLAND : marker->component > 0 ? CUT_OFF : SMALL_ONLY;
}

static sim_map_point on_map(const sim_waymarker *marker) {
    return (sim_map_point){marker->position.x, marker->position.z};
}

/* Only the links to later markers, so that each comes once. `cursor` starts at 0. */
static bool next_link(const sim_level *level, size_t from, size_t *cursor, sim_waymarker *end) {
    for (size_t to; sim_inspect_link(level, from, (*cursor)++, &to);)
        if (to > from) return sim_inspect_waymarker(level, to, end);
    return false;
}

static reach link_reach(const sim_waymarker *a, const sim_waymarker *b) {
    return a->component == b->component ? reach_of(a) : SMALL_ONLY;
}

static network count_network(const sim_level *level) {
    network all = {0};
    sim_waymarker marker, end;
    for (size_t i = 0; sim_inspect_waymarker(level, i, &marker); i++) {
        all.markers[reach_of(&marker)]++;
        for (size_t cursor = 0; next_link(level, i, &cursor, &end);)
            all.links[link_reach(&marker, &end)]++;
    }
    return all;
}

static void add_network(const network *all, const sim_level *level, map *chart) {
    double total = (double)(all->markers[0] + all->markers[1] + all->markers[2]);
    double fullness = fmin(1, 110 / sqrt(fmax(total, 1))); /* fainter as they crowd */
    sim_waymarker marker, end;
    for (size_t i = 0; sim_inspect_waymarker(level, i, &marker); i++) {
        sim_map_point at = on_map(&marker);
        for (size_t cursor = 0; next_link(level, i, &cursor, &end);) {
            reach kind = link_reach(&marker, &end);
            figure_data(chart->drawing, reaches[kind].links, "%.2f %.2f\n%.2f %.2f\n\n", at.x, at.z,
                        end.position.x, end.position.z);
            if (all->links[kind] > MOST_LINES)
                canvas_line(&chart->paper, at, on_map(&end), reaches[kind].colour,
                            0.3 * fullness * chart->drawing->scale);
        }
        reach kind = reach_of(&marker);
        figure_data(chart->drawing, reaches[kind].markers, "%.2f %.2f %" PRId32 "\n", at.x, at.z,
                    marker.component);
        if (all->markers[kind] > 3 * MOST_SYMBOLS)
            canvas_dot(&chart->paper, at, fullness * chart->drawing->scale, reaches[kind].colour);
    }
}

static void plot_network(const network *all, figure *drawing) {
    for (reach kind = 0; kind < REACHES; kind++) {
        if (all->links[kind] > 0 && all->links[kind] <= MOST_LINES)
            figure_plot(drawing, "\"%s\" with lines lw 0.6 lc rgb \"#70%06x\"", reaches[kind].links,
                        reaches[kind].colour);
        if (all->markers[kind] > 0 && all->markers[kind] <= 3 * MOST_SYMBOLS)
            figure_plot(drawing, "\"%s\" with points pt 7 ps 0.3*dot lc rgb \"#%06x\"",
                        reaches[kind].markers, reaches[kind].colour);
    }
}

static caption describe(const recording *run, const map *chart, const network *net) {
    const sim_level_info *info = &chart->ground.info;
    char size[48] = "No terrain", markers[96] = "";
    if (info->has_terrain)
        snprintf(size, sizeof size, "%.6g \xc3\x97 %.6g m", info->extent_x, info->extent_z);
    if (net)
        snprintf(markers, sizeof markers, ", with %s waymarkers and %s links",
                 text_count(info->waymarker_count).text,
                 text_count(net->links[0] + net->links[1] + net->links[2]).text);
    caption line;
    snprintf(line.text, sizeof line.text, "%s, seed %" PRIu64 ". %s%s. North is up.",
             run->input->name, run->info.seed, size, markers);
    return line;
}

/* `net` is NULL to leave the waymarkers out. */
static exit_status draw(recording *run, figure *drawing, const network *net) {
    recording_next_frame(run);
    TRY(run->status);
    map chart;
    TRY(recording_map(run, &chart, drawing, net != NULL));
    crowd all = {0};
    if (net) add_network(net, run->level, &chart);
    gather(&all, run, &chart);

    map_begin(&chart, net ? "Waymarkers and their links" : "The level at the start",
              describe(run, &chart, net).text,
              all.names.species_count + (CAST_SERIES - CAST_OTHERS) + (net ? REACHES : 0));
    for (reach kind = 0; net && kind < REACHES; kind++)
        if (net->markers[kind] || net->links[kind])
            legend_line(drawing, reaches[kind].colour, reaches[kind].name);
    list_crowd(&all, drawing);
    map_plot(&chart);
    if (net) plot_network(net, drawing);
    plot_crowd(&all, drawing);
    map_end(&chart);
    return EXIT_DONE;
}

static exit_status draw_level(recording *run, figure *drawing) {
    return draw(run, drawing, NULL);
}

static exit_status draw_waymarkers(recording *run, figure *drawing) {
    network net = count_network(run->level);
    return draw(run, drawing, &net);
}

exit_status plot_level(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_level);
}

exit_status plot_waymarkers(const plot_input *input, figure *drawing) {
    return recording_draw(input, drawing, draw_waymarkers);
}
