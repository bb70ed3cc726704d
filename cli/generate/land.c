#include "generate/land.h"

#include <stdlib.h>

enum { MOST_SITES = 100000, MOST_RECHECKED = 5000 };
static const double FINEST_SPACING = 2; /* m */

sim_probe land_probe(const land *ground, point at) {
    sim_probe probe = {.size = sizeof probe};
    if (sim_level_probe(ground->level, (sim_vec3){(float)at.x, 0, (float)at.z}, true, &probe,
                        NULL) != SIM_OK)
        return (sim_probe){.component = -1};
    return probe;
}

static bool is_on(const land *ground, sim_probe probe) {
    return probe.walkable && probe.component >= 0 && probe.component == ground->component;
}

bool land_holds(const land *ground, point at) {
    return is_on(ground, land_probe(ground, at));
}

double land_relief(const land *ground, point at, double radius) {
    sim_probe probe = land_probe(ground, at);
    if (!is_on(ground, probe)) return INFINITY;
    double low = probe.height, high = probe.height;
    /* The rim, and between its spokes a ring half as wide. */
    for (int spoke = 0; spoke < 24; spoke++) {
        probe =
            land_probe(ground, point_step(at, facing(15 * spoke), spoke % 2 ? radius / 2 : radius));
        if (!is_on(ground, probe)) return INFINITY;
        low = lesser(low, probe.height);
        high = greater(high, probe.height);
    }
    return high - low;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

/* No two sites compare equal, so every qsort agrees. */
static int by_component_then_place(const void *first, const void *second) {
    const site *a = first, *b = second;
    if (a->component != b->component) return compare(a->component, b->component);
    return a->at.z != b->at.z ? compare(a->at.z, b->at.z) : compare(a->at.x, b->at.x);
}

static void keep_largest_component(land *ground) {
    site *sites = ground->sites;
    qsort(sites, ground->site_count, sizeof *sites, by_component_then_place);
    uint32_t best = 0, best_count = 0;
    for (uint32_t start = 0, end = 0; start < ground->site_count; start = end) {
        while (end < ground->site_count && sites[end].component == sites[start].component) end++;
        if (end - start <= best_count) continue;
        best = start;
        best_count = end - start;
    }
    if (best_count) ground->component = sites[best].component;
    for (uint32_t i = 0; i < best_count; i++) sites[i] = sites[best + i];
    ground->site_count = best_count;
}

bool land_survey(const sim_level *level, land *out) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    point extent = {info.extent_x, info.extent_z};
    double spacing = greater(FINEST_SPACING, sqrt(extent.x * extent.z / MOST_SITES));
    uint32_t columns = (uint32_t)greater(1, extent.x / spacing);
    uint32_t rows = (uint32_t)greater(1, extent.z / spacing);
    *out = (land){.level = level,
                  .component = -1,
                  .sites = malloc((size_t)columns * rows * sizeof(site)),
                  .spacing = {extent.x / columns, extent.z / rows}};
    if (!out->sites) return false;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++) {
            point at = {(column + 0.5) * out->spacing.x, (row + 0.5) * out->spacing.z};
            sim_probe probe = land_probe(out, at);
            if (probe.walkable && probe.component >= 0)
                out->sites[out->site_count++] = (site){at, probe.height, probe.component};
        }
    keep_largest_component(out);
    return true;
}

double land_area(const land *ground) {
    return ground->site_count * ground->spacing.x * ground->spacing.z;
}

static bool in_square(point at, point centre, double half_side) {
    return greater(fabs(at.x - centre.x), fabs(at.z - centre.z)) <= half_side;
}

void land_narrow(land *ground, point centre, double area) {
    double wanted = area / (ground->spacing.x * ground->spacing.z);
    double too_small = 0, enough = 8192; /* m, half a side; no map is wider */
    while (enough - too_small > 1) {
        double middle = (too_small + enough) / 2;
        uint32_t count = 0;
        for (uint32_t i = 0; i < ground->site_count; i++)
            count += in_square(ground->sites[i].at, centre, middle);
        *(count < wanted ? &too_small : &enough) = middle;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ground->site_count; i++)
        if (in_square(ground->sites[i].at, centre, enough))
            ground->sites[kept++] = ground->sites[i];
    ground->site_count = kept;
}

double land_follow(land *ground, const sim_level *level, point anchor) {
    ground->level = level;
    ground->component = land_probe(ground, anchor).component;
    uint32_t stride = ground->site_count / MOST_RECHECKED + 1, cut_off = 0;
    for (uint32_t i = 0; i < ground->site_count; i += stride) {
        sim_probe probe = land_probe(ground, ground->sites[i].at);
        cut_off += probe.walkable && !is_on(ground, probe);
    }
    return (double)cut_off * stride / ground->site_count;
}

point land_pick(const land *ground, dice *stream) {
    point at = ground->sites[dice_below(stream, ground->site_count)].at;
    at.x += ground->spacing.x * dice_between(stream, -0.5, 0.5);
    at.z += ground->spacing.z * dice_between(stream, -0.5, 0.5);
    return point_rounded(at);
}
