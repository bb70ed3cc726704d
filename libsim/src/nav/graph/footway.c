#include "nav/graph/roadmap.h"

/* In cells. It makes a line through a corner touch all four, however it is rounded. */
#define GRAZE 1e-7

static bool is_over(const sim_cells *cells, sim_vec3 at) {
    return at.x > -0.5f && at.z > -0.5f && at.x < (float)cells->columns - 0.5f &&
           at.z < (float)cells->rows - 0.5f;
}

static int32_t cell_at(double coordinate) {
    return (int32_t)floor(coordinate + 0.5);
}

/* Column by column, from the left whichever way it was asked, so that both ways agree. */
static bool crosses_open_cells(const sim_cells *cells, sim_vec3 from, sim_vec3 to) {
    if (!is_over(cells, from) || !is_over(cells, to)) return false;
    sim_vec3 a = from.x <= to.x ? from : to, b = from.x <= to.x ? to : from;
    double left = (double)a.x, right = (double)b.x, rise = (double)b.z - (double)a.z;
    for (int32_t column = cell_at(left - GRAZE); column <= cell_at(right + GRAZE); column++) {
        double enters = (double)a.z, leaves = (double)b.z;
        if (right > left) {
            if (column - 0.5 > left) enters += rise * (column - 0.5 - left) / (right - left);
            if (column + 0.5 < right) leaves -= rise * (right - column - 0.5) / (right - left);
        }
        int32_t last = cell_at((enters < leaves ? leaves : enters) + GRAZE);
        for (int32_t row = cell_at((enters < leaves ? enters : leaves) - GRAZE); row <= last; row++)
            if (!sim_cells_open(cells, (uint32_t)column, (uint32_t)row)) return false;
    }
    return true;
}

bool sim_footway_clear(const sim_footway *ground, sim_vec3 from, sim_vec3 to, float within) {
    if (!ground->cells) return sim_mover_reaches(ground->scene, ground->profile, from, to, within);
    if (within > 0) {
        float length = sqrtf(sim_xz_distance2(from, to));
        to = length > within ? sim_vec3_mix(to, from, within / length) : from;
    }
    return crosses_open_cells(ground->cells, from, to);
}
