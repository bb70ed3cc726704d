/* The geometry of seeing: the points of a target, a field of view, and the rays between them. */
#ifndef SIM_AI_SENSES_SIGHTLINES_H
#define SIM_AI_SENSES_SIGHTLINES_H

#include "entity/entities.h"
#include "space/rays.h"

/* Where a species' points lie. */
typedef struct sim_build {
    sim_vec3 size;   /* m: half its width, its height and half its length */
    uint32_t points; /* 1 if it is small */
    float middle;    /* m above the feet: the place by which it counts as near or far */
    float spread;    /* m from the middle to its farthest point */
    float girth;     /* likewise, on the map */
    float bulk;      /* m from the middle within which all of its body lies */
    float shown;     /* the share of a looker's range within which it can be seen */
    const struct sim_build *sneaking; /* NULL if that makes no difference */
} sim_build;

sim_build sim_build_of(const sim_species *species);
/* Fills `sneaking`, and lets `upright` point to it if the species has such a build. */
void sim_build_crouch(const sim_species *species, sim_build *upright, sim_build *sneaking);

/* A build as it stands, or as it is remembered. */
typedef struct sim_silhouette {
    const sim_build *build;
    sim_vec3 feet;
    sim_xz facing;
} sim_silhouette;

/* Such as "head". */
const char *sim_sight_point_name(uint32_t point);

static inline sim_vec3 sim_silhouette_point(const sim_silhouette *shape, uint32_t point) {
    /* Shares of the size: right, up and ahead. All lie within the body, so none pokes through a
     * wall that it leans on, and the limbs stand apart from whichever side they are seen. */
    static const sim_vec3 shares[SIM_SIGHT_POINTS] = {{0, 0.85f, 0},         {0, 0.5f, 0},
                                                      {-0.8f, 0.65f, 0.4f},  {0.8f, 0.65f, 0.4f},
                                                      {-0.5f, 0.15f, -0.6f}, {0.5f, 0.15f, -0.6f}};
    sim_vec3 size = shape->build->size, share = shares[point];
    sim_vec3 at = sim_vec3_raise(shape->feet, share.y * size.y);
    if (share.x == 0) return at;
    sim_xz out = sim_xz_advance(sim_xz_scale(shape->facing, share.z * size.z),
                                sim_xz_right(shape->facing), share.x * size.x);
    return (sim_vec3){at.x + out.x, at.y, at.z + out.z};
}

/* One entity's field of view. */
typedef struct sim_gaze {
    sim_vec3 eye;
    sim_xz facing;
    float cos_half; /* of the cone's half angle */
    const sim_sight *sight;
    uint32_t slot;
    bool unhindered; /* it casts no rays */
} sim_gaze;

static inline sim_gaze sim_gaze_of(const sim_entities *entities, uint32_t slot) {
    const sim_sight *sight = &sim_species_of(entities, slot)->sight;
    float cos_half = sim_traits_of(entities, slot)->cos_half_cone;
    /* Rounding could put a point straight behind just outside a cone of -1. */
    return (sim_gaze){sim_vec3_raise(entities->position[slot], sight->eye_height),
                      entities->facing[slot],
                      cos_half > -1 ? cos_half : -2,
                      sight,
                      slot,
                      false};
}

/* What is left of a gaze at a level of detail. */
static inline sim_gaze sim_gaze_at_level(sim_gaze gaze, uint32_t detail) {
    gaze.unhindered = detail != SIM_DETAIL_FULL;
    if (detail >= SIM_DETAIL_RANGE) gaze.cos_half = -2;
    return gaze;
}

/* m within which it can see a shape. */
static inline float sim_gaze_range(const sim_gaze *gaze, const sim_silhouette *shape) {
    return gaze->sight->range * shape->build->shown;
}

static inline bool sim_gaze_covers(const sim_gaze *gaze, sim_vec3 point, float range) {
    float distance = sim_vec3_distance(gaze->eye, point);
    return distance < range &&
           distance * gaze->cos_half <= sim_xz_dot(sim_xz_between(gaze->eye, point), gaze->facing);
}

static inline uint32_t sim_gaze_points(const sim_gaze *gaze, const sim_silhouette *shape) {
    return sim_min_u32(gaze->sight->points, shape->build->points);
}

/* One gaze's try at one shape. */
typedef struct sim_sightline {
    const sim_gaze *gaze;
    sim_silhouette shape;
    sim_vec3 aim;    /* where its point is */
    uint32_t target; /* the caller's */
    uint8_t point;   /* that it is trying, or that it saw */
    bool settled, seen;
    uint8_t entry; /* of the looker's memory that holds the target, plus one; or 0 */
} sim_sightline;

/* Aims at the first point from `point` on that is in range and in the cone. False if none is. */
static inline bool sim_sightline_aim(sim_sightline *line, uint32_t point) {
    for (uint32_t points = sim_gaze_points(line->gaze, &line->shape); point < points; point++) {
        line->aim = sim_silhouette_point(&line->shape, point);
        line->point = (uint8_t)point;
        if (sim_gaze_covers(line->gaze, line->aim, sim_gaze_range(line->gaze, &line->shape)))
            return true;
    }
    return false;
}

/* What stands in the way of sight. */
typedef struct sim_cover {
    const sim_rays *rays;
    sim_simd simd;
    sim_filter filter;
} sim_cover;

/* Settles the aimed lines that are not yet settled. It casts to all their first points at once,
 * then to the next points of those still hidden, and so on. */
void sim_sightlines_settle(const sim_cover *cover, sim_sightline *lines, uint32_t count);

#endif
