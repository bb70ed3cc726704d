#include "generate/crag.h"

/* Slopes are metres of rise a metre; a walker climbs at most 1. */
static const double PATH_SLOPE = 0.33, FLANK_SLOPE = 1.5, CLIFF_SLOPE = 3;
static const double RIM_HEIGHT = 8;  /* m of sheer cliff under the plateau's edge */
static const double LEVEL_LEAD = 14; /* m of path that lie on the plateau */
/* m. The triangles at each edge tilt, which leaves about 4.5 m to walk on. */
static const double PATH_WIDTH = 4.9;

static double path_length(const crag *rock) {
    return LEVEL_LEAD + rock->drop / PATH_SLOPE;
}

/* `along` is in metres from the top of the path. */
static double path_descent(double along) {
    return greater(0, along - LEVEL_LEAD) * PATH_SLOPE;
}

static double path_radius(double along) {
    double inset = 1 - lesser(1, along / (2 * LEVEL_LEAD));
    return CRAG_PLATEAU_RADIUS - 9 * inset * inset + path_descent(along) / FLANK_SLOPE;
}

crag crag_make(uint64_t seed, point centre, double drop, double foot_yaw) {
    crag rock = {.seed = seed, .centre = centre, .drop = drop};
    double step = path_length(&rock) / (CRAG_PATH_POINTS - 1), yaw = foot_yaw;
    double turn = seed & 1 ? DEGREES_PER_RADIAN : -DEGREES_PER_RADIAN;
    for (int i = 0; i < CRAG_PATH_POINTS; i++) {
        double radius = path_radius(step * (CRAG_PATH_POINTS - 1 - i));
        rock.path[i] = point_step(centre, facing(yaw), radius);
        rock.gate_yaw = yaw;
        yaw += turn * step / radius;
    }
    return rock;
}

/* The outline varies with the bearing alone, so that no noise can flatten the rim. */
static double bare_rock(const crag *rock, point at, double radius) {
    if (radius < 1) return rock->top;
    point bearing = point_step((point){0, 0}, point_minus(at, rock->centre), 1 / radius);
    double beyond = radius - CRAG_PLATEAU_RADIUS - 6 * rolling_noise(rock->seed, bearing, 0.7, 3);
    if (beyond <= 0) return rock->top;
    double rim_width = RIM_HEIGHT / CLIFF_SLOPE;
    if (beyond <= rim_width) return rock->top - beyond * CLIFF_SLOPE;
    double flank = mix(2.1, 1.1, ridged_noise(rock->seed + 1, bearing, 0.6, 3));
    double crags =
        5 * ease(0, 8, beyond - rim_width) * (ridged_noise(rock->seed + 2, at, 16, 3) - 0.75);
    return rock->top - RIM_HEIGHT - (beyond - rim_width) * flank + crags;
}

/* Cuts and fills the ground to the path's height, with sides too steep to walk. */
static double lay_path(const crag *rock, point at, double ground) {
    double nearest = INFINITY, index = 0;
    for (int i = 0; i + 1 < CRAG_PATH_POINTS; i++) {
        point leg = point_minus(rock->path[i + 1], rock->path[i]);
        double share =
            clamp(point_dot(point_minus(at, rock->path[i]), leg) / point_dot(leg, leg), 0, 1);
        double distance = point_distance(at, point_step(rock->path[i], leg, share));
        if (distance >= nearest) continue;
        nearest = distance;
        index = i + share;
    }
    double level =
        rock->top - path_descent(path_length(rock) * (1 - index / (CRAG_PATH_POINTS - 1)));
    double leeway = greater(0, nearest - PATH_WIDTH / 2) * CLIFF_SLOPE;
    return clamp(ground, level - leeway, level + leeway);
}

double crag_shape(const crag *rock, point at, double ground) {
    double radius = point_distance(at, rock->centre);
    /* No neighbouring slope may lean on the rim and offer a second way up. */
    double clear = greater(0, radius - CRAG_PLATEAU_RADIUS - 8);
    ground = lesser(ground, rock->top - RIM_HEIGHT - 2 + clear * (1 + 0.1 * clear));
    if (radius > CRAG_PLATEAU_RADIUS + 2 * rock->drop + 10) return ground;
    return lay_path(rock, at, greater(ground, bare_rock(rock, at, radius)));
}
