/* Samples of the public benchmarks. `scripts/accept movingai` runs every row. */
#include "grounds.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 160, SMALL_MAPS = 2 };

static const char *const maps[] = {"arena",       "AR0500SR", "brc202d",     "16room_000",
                                   "maze512-2-5", "Aurora",   "Milan_1_1024"};

typedef struct sample {
    const char *map, *queries;
    double lengths[MOST_ROWS];
    int count;
} sample;

/* Evenly spaced rows under the file's first line. Each ends in its length. */
static sample sample_of(const char *map, const char *file, int count) {
    const char *text = read_file(data_path(file), NULL);
    sample rows = {data_path(formatted("movingai/%s.map", map)), strrchr(file, '/') + 1, {0}, 0};
    int total = -1;
    for (const char *at = text; *at; at += strspn(at, "\r\n"), total++) at += strcspn(at, "\r\n");
    FILE *kept = fopen(scratch_path(rows.queries), "w");
    cr_assert_not_null(kept);
    for (int row = -1; *text; row++, text += strspn(text, "\r\n")) {
        const char *line = text, *last = text += strcspn(text, "\r\n");
        if (row >= 0 && row != (2 * rows.count + 1) * total / (2 * count)) continue;
        fprintf(kept, "%.*s\n", (int)(text - line), line);
        while (row >= 0 && !strchr("\t,", last[-1])) last--;
        if (row >= 0) rows.lengths[rows.count++] = strtod(last, NULL);
    }
    fclose(kept);
    cr_assert_eq(rows.count, count);
    return rows;
}

static sample scen_of(const char *map, int count) {
    return sample_of(map, formatted("movingai/%s.map.scen", map), count);
}

/* Returns the nodes expanded. Most of the published lengths have 6 significant digits. */
static double assert_within(const sample *rows, const char *option, double bound) {
    const cJSON *found = PATHS(rows->map, "--queries", rows->queries, option);
    cr_assert_eq(count_at(found, "paths"), rows->count);
    double expanded = 0;
    for (int i = 0; i < rows->count; i++) {
        const cJSON *path = cJSON_GetArrayItem(json_at(found, "paths"), i);
        double length = number_at(path, "length"), best = rows->lengths[i];
        double slack = best < 1000 ? 0.001 : 0.006;
        cr_assert_str_eq(string_at(path, "status"), "complete");
        cr_assert(length > best - slack && length < (best + slack) * bound,
                  "%s %s, row %d: %.6f for %.6f", rows->queries, option, i, length, best);
        expanded += number_at(path, "expanded");
    }
    return expanded;
}

Test(public_maps, searches_match_the_published_lengths_or_keep_their_bound) {
    double by_astar = 0, by_dijkstra = 0, by_weighted = 0;
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        sample rows = scen_of(maps[i], i < SMALL_MAPS ? 8 : 2);
        by_astar += assert_within(&rows, "--algo=astar", 1);
        by_dijkstra += assert_within(&rows, "--algo=dijkstra", 1);
        by_weighted += assert_within(&rows, "--epsilon=1.5", 1.5);
    }
    cr_assert(by_weighted < by_astar && by_astar < by_dijkstra);
}

Test(public_maps, borders_match_the_published_lengths) {
    for (size_t i = 0; i < SMALL_MAPS; i++) {
        sample rows = scen_of(maps[i], 40);
        assert_within(&rows, "--algo=borders", 1);
    }
}

Test(public_maps, a_table_matches_every_published_length_of_the_arena) {
    sample rows = scen_of("arena", MOST_ROWS);
    assert_within(&rows, "--algo=table", 1);
}

Test(public_maps, any_angle_matches_the_published_euclidean_lengths) {
    const char *const names[] = {"arena", "AR0500SR", "maze512-2-5", "Aurora", "Milan_1_1024"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        sample rows = sample_of(names[i], formatted("anyangle/%s.csv", names[i]), 8);
        assert_within(&rows, "--algo=anyangle", 1);
    }
}

Test(public_maps, a_graph_too_big_for_a_table_is_refused_with_the_estimate) {
    sample rows = scen_of("Aurora", 1);
    program_result result = ISLESIM("path", rows.map, "--queries", rows.queries, "--algo=table");
    assert_refused(result, 2, "nodes would take an estimated ");
}
