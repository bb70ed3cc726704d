#include "nav/markers/waymarkers.h"

#include "base/heap.h"

static const float SAME_SPOT = 0.01f, SAME_FLOOR = 0.5f; /* m */

uint32_t sim_waymarkers_around(const sim_waymarkers *markers, sim_xz at,
                               sim_marker_range ranges[3]) {
    uint32_t column = sim_waymarkers_column(markers, at.x), row = sim_waymarkers_row(markers, at.z);
    uint32_t first = column - (column > 0), past = sim_min_u32(column + 2, markers->columns);
    uint32_t count = 0;
    for (uint32_t z = row - (row > 0); z < sim_min_u32(row + 2, markers->rows); z++) {
        const uint32_t *start = markers->cell_start + (size_t)z * markers->columns;
        ranges[count++] = (sim_marker_range){start[first], start[past]};
    }
    return count;
}

/* A heap of the nearest markers offered. While it is filled its keys are inverted, so that the
 * farthest is the one to go. */
typedef struct shortlist {
    uint64_t keys[SIM_MAX_NEAR_MARKERS + 1];
    size_t count;
} shortlist;

static uint64_t key_of(const sim_waymarkers *markers, sim_vec3 at, uint32_t marker) {
    return sim_float_key(sim_vec3_distance2(at, markers->at[marker]), marker);
}

static void offer(shortlist *list, uint64_t key) {
    if (list->count == SIM_MAX_NEAR_MARKERS && ~key < list->keys[0]) return;
    sim_heap_push(list->keys, &list->count, ~key);
    if (list->count > SIM_MAX_NEAR_MARKERS) sim_heap_pop(list->keys, &list->count);
}

/* The outer cells also hold all markers beyond the map, as on a bridge, which may be kilometres
 * away. To prove walks to those would take minutes. */
static float reach_from(const sim_waymarkers *markers, sim_vec3 at) {
    enum { MOST_SPACINGS = 8 }; /* any marker of the next cell is within 3 */
    const sim_scene *scene = markers->scene;
    sim_vec3 on_map = {sim_clamp(at.x, scene->low.x, scene->high.x), 0,
                       sim_clamp(at.z, scene->low.z, scene->high.z)};
    return MOST_SPACINGS * markers->spacing + sqrtf(sim_xz_distance2(at, on_map));
}

static void list_near(const sim_waymarkers *markers, sim_vec3 at, shortlist *list) {
    sim_marker_range ranges[3];
    uint32_t rows = sim_waymarkers_around(markers, sim_xz_of(at), ranges), total = 0;
    for (uint32_t row = 0; row < rows; row++) total += ranges[row].end - ranges[row].begin;
    bool sparse = total == 0 || !markers->plan->generate;
    list->count = 0;
    if (sparse) {
        for (uint32_t i = 0; i < markers->placed_count; i++)
            offer(list, key_of(markers, at, markers->placings[i].marker));
    } else {
        float reach = reach_from(markers, at);
        for (uint32_t row = 0; row < rows; row++) {
            for (uint32_t i = ranges[row].begin; i < ranges[row].end; i++) {
                if (sim_xz_distance2(at, markers->at[i]) > reach * reach) continue;
                if (total > SIM_MAX_NEAR_MARKERS)
                    offer(list, key_of(markers, at, i));
                else
                    list->keys[list->count++] = ~key_of(markers, at, i);
            }
        }
    }
    size_t count = list->count;
    for (list->count = 0; list->count < count;)
        sim_heap_push(list->keys, &list->count, ~list->keys[list->count]);
}

uint32_t sim_waymarkers_near(const sim_waymarkers *markers, sim_vec3 at, uint32_t *out,
                             uint32_t capacity) {
    shortlist list;
    list_near(markers, at, &list);
    uint32_t count = 0;
    while (count < capacity && list.count > 0)
        out[count++] = (uint32_t)sim_heap_pop(list.keys, &list.count);
    return count;
}

uint32_t sim_waymarkers_anchor(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                               float within) {
    const uint32_t *components = markers->components[profile];
    shortlist list;
    list_near(markers, at, &list);
    uint32_t best = SIM_NO_MARKER, best_component = SIM_NO_MARKER;
    while (list.count > 0 && best_component > 0) {
        uint32_t marker = (uint32_t)sim_heap_pop(list.keys, &list.count);
        if (components[marker] < best_component &&
            sim_mover_reaches(markers->scene, &markers->profiles[profile], markers->at[marker], at,
                              within)) {
            best = marker;
            best_component = components[marker];
        }
    }
    return best;
}

uint32_t sim_waymarkers_component(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                                  float within) {
    uint32_t anchor = sim_waymarkers_anchor(markers, profile, at, within);
    return anchor == SIM_NO_MARKER ? SIM_NO_MARKER : markers->components[profile][anchor];
}

const sim_link *sim_waymarkers_link(const sim_waymarkers *markers, uint32_t from, uint32_t to) {
    for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++)
        if (markers->links[i].to == to) return &markers->links[i];
    return NULL;
}

uint32_t sim_waymarkers_placed_at(const sim_waymarkers *markers, sim_vec3 at) {
    if (markers->placed_count == 0) return SIM_NO_MARKER;
    const uint32_t *start = markers->cell_start + sim_waymarkers_cell(markers, at);
    for (uint32_t i = start[0]; i < start[1] && markers->placed_as[i]; i++)
        if (sim_xz_distance2(at, markers->at[i]) <= SAME_SPOT * SAME_SPOT &&
            fabsf(at.y - markers->at[i].y) <= SAME_FLOOR)
            return i;
    return SIM_NO_MARKER;
}

sim_vec3 sim_waymarkers_resolve(const sim_waymarkers *markers, sim_place place) {
    return place.waymarker ? markers->at[markers->placings[place.waymarker - 1].marker]
                           : sim_place_resolve(&markers->scene->terrain, place);
}
