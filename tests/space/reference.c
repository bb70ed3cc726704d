#include "reference.h"

typedef struct point {
    double x, y, z;
} point;

static point point_at(sim_segment segment, double t) {
    return (point){segment.from.x + t * ((double)segment.to.x - segment.from.x),
                   segment.from.y + t * ((double)segment.to.y - segment.from.y),
                   segment.from.z + t * ((double)segment.to.z - segment.from.z)};
}

/* Each face's function is at most 0 inside the body, and is given at both ends of the segment. */
static double enter_convex(const double *at_from, const double *at_to, int faces) {
    double enter = 0, leave = 1;
    for (int i = 0; i < faces; i++) {
        if (at_from[i] > 0 && at_to[i] > 0) return MISS;
        if (at_from[i] > 0) enter = fmax(enter, at_from[i] / (at_from[i] - at_to[i]));
        if (at_to[i] > 0) leave = fmin(leave, at_from[i] / (at_from[i] - at_to[i]));
    }
    return enter <= leave ? enter : MISS;
}

/* The faces of the prism under a triangle whose square corner is at (1, 0), or else at (0, 1). */
static void prism_faces(const sim_terrain *terrain, uint32_t column, uint32_t row, bool other,
                        point at, double swell, double faces[4]) {
    const float *heights = terrain->heights + (size_t)row * terrain->columns + column;
    double u = at.x / terrain->extent.x * (terrain->columns - 1) - column;
    double v = at.z / terrain->extent.z * (terrain->rows - 1) - row;
    double major = other ? v : u, minor = other ? u : v;
    double weights[3] = {1 - major, major - minor, minor};
    for (int i = 0; i < 3; i++) faces[i] = -weights[i] - 1e-9;
    faces[3] = at.y - swell - weights[0] * heights[0] -
               weights[1] * heights[other ? terrain->columns : 1] -
               weights[2] * heights[terrain->columns + 1];
}

static double cast_terrain(const sim_terrain *terrain, sim_segment segment, double swell) {
    double first = MISS, at_from[4], at_to[4];
    double width = (double)terrain->extent.x / (terrain->columns - 1);
    for (uint32_t column = 0; column + 1 < terrain->columns; column++) {
        if ((column + 2) * width < sim_min(segment.from.x, segment.to.x) ||
            (column - 1.0) * width > sim_max(segment.from.x, segment.to.x))
            continue;
        for (uint32_t half = 0; half < 2 * (terrain->rows - 1); half++) {
            prism_faces(terrain, column, half / 2, half % 2, point_at(segment, 0), swell, at_from);
            prism_faces(terrain, column, half / 2, half % 2, point_at(segment, 1), swell, at_to);
            first = fmin(first, enter_convex(at_from, at_to, 4));
        }
    }
    return first;
}

/* Negative inside, and convex. */
static double outside(const sim_solid *solid, point at) {
    double x = at.x - solid->centre.x, y = at.y - solid->centre.y, z = at.z - solid->centre.z;
    if (solid->shape == SIM_SOLID_SPHERE) return sqrt(x * x + y * y + z * z) - solid->half.x;
    if (solid->shape == SIM_SOLID_CYLINDER)
        return fmax(sqrt(x * x + z * z) - solid->half.x, fabs(y) - solid->half.y);
    double ahead = x * solid->forward.x + z * solid->forward.z;
    double aside = z * solid->forward.x - x * solid->forward.z;
    return fmax(fmax(fabs(aside) - solid->half.x, fabs(ahead) - solid->half.z),
                fabs(y - solid->rise * ahead) - solid->half.y);
}

/* Searches for the deepest point, then for the surface before it. */
static double cast_solid(const sim_solid *solid, sim_segment segment, double swell) {
    double reach = solid->half.x + solid->half.z + 1;
    if (solid->centre.x + reach < sim_min(segment.from.x, segment.to.x) ||
        solid->centre.x - reach > sim_max(segment.from.x, segment.to.x) ||
        solid->centre.z + reach < sim_min(segment.from.z, segment.to.z) ||
        solid->centre.z - reach > sim_max(segment.from.z, segment.to.z))
        return MISS;
    double low = 0, high = 1;
    while (high - low > 1e-9) {
        double a = low + (high - low) * 0.49, b = low + (high - low) * 0.51;
        if (outside(solid, point_at(segment, a)) < outside(solid, point_at(segment, b)))
            high = b;
        else
            low = a;
    }
    if (outside(solid, point_at(segment, high)) > swell) return MISS;
    for (low = 0; high - low > 1e-9;) {
        double middle = (low + high) / 2;
        *(outside(solid, point_at(segment, middle)) > swell ? &low : &high) = middle;
    }
    return low;
}

double reference_cast(const sim_scene *scene, sim_segment segment, double swell) {
    double first = scene->terrain.heights ? cast_terrain(&scene->terrain, segment, swell) : MISS;
    for (uint32_t i = 0; i < scene->solid_count; i++)
        first = fmin(first, cast_solid(&scene->solids[i], segment, swell));
    return first;
}
