/* The same arithmetic as a free step of sim_patch_walk. */
#include "base/lanes.h"
#include "physics/strolls.h"

#include <stddef.h>

static inline ints cell_along(floats value, uint32_t cells) {
    return to_ints(clamp(value, 0, (float)(cells - 1)));
}

static inline flags is_zero(ints value) {
    return at_most(magnitude(to_floats(value)), splat(0));
}

/* Whether each patch knows that no solid is within `girth` of a place. */
static inline flags is_clear(const sim_scene *scene, const sim_patch *patches, const uint32_t *at,
                             ints solid_cell, floats x, floats z, floats girth) {
    floats known[4]; /* the centre, and then the clearance */
    gather_four_at(&patches->centre, at, known);
    ints column = cell_along((x - scene->grid_origin.x) * scene->cells_per_metre, scene->columns);
    ints row = cell_along((z - scene->grid_origin.z) * scene->cells_per_metre, scene->rows);
    return is_zero(row * (int32_t)scene->columns + column + 1 - solid_cell) &
           below(girth, known[2] - (magnitude(x - known[0]) + magnitude(z - known[1])));
}

typedef struct surfaces {
    floats height, gradient_x, gradient_z;
    flags known;
} surfaces;

static inline surfaces ground_at(const sim_terrain *terrain, const sim_patch *patches,
                                 const uint32_t *at, ints ground_cell, floats x, floats z) {
    floats corners[4];
    gather_four_at(patches->corners, at, corners);
    floats u = x * terrain->cells_per_metre.x, v = z * terrain->cells_per_metre.z;
    ints column = cell_along(u, terrain->columns - 1), row = cell_along(v, terrain->rows - 1);
    u -= to_floats(column);
    v -= to_floats(row);
    flags lower = below(u, v);
    floats along_x = choose(lower, corners[3] - corners[2], corners[1] - corners[0]);
    floats along_z = choose(lower, corners[2] - corners[0], corners[3] - corners[1]);
    flags covered = at_most(splat(0), x) & at_most(x, splat(terrain->extent.x)) &
                    at_most(splat(0), z) & at_most(z, splat(terrain->extent.z));
    return (surfaces){corners[0] + (along_x * u + along_z * v),
                      along_x * terrain->cells_per_metre.x, along_z * terrain->cells_per_metre.z,
                      covered &
                          is_zero(row * (int32_t)terrain->columns + column + 1 - ground_cell)};
}

/* As sim_mover_takes_ground. */
static inline flags takes_ground(const sim_strolls *strolls, uint32_t i, const surfaces *ground,
                                 float sea_level, floats length) {
    floats steepest = load(strolls->steepest + i);
    floats slopes = magnitude(load(strolls->gradient_x + i)) +
                    magnitude(load(strolls->gradient_z + i)) + magnitude(ground->gradient_x) +
                    magnitude(ground->gradient_z);
    floats travel = choose(at_most(slopes, splat(0)), splat(0), length);
    return below(splat(sea_level), ground->height) &
           at_most(ground->gradient_x * ground->gradient_x +
                       ground->gradient_z * ground->gradient_z,
                   steepest * steepest) &
           at_most(magnitude(ground->height - load(strolls->y + i)),
                   load(strolls->step + i) + travel * steepest + SIM_MOVER_SKIN);
}

static inline void replace(float *column, flags chosen, floats value) {
    store(column, choose(chosen, value, load(column)));
}

uint32_t SIM_KERNEL(sim_stroll)(sim_strolls *strolls, const sim_scene *scene,
                                const sim_patch *patches, uint32_t *rest) {
    _Static_assert(offsetof(sim_patch, solid_cell) == 4, "the two cells are gathered together");
    uint32_t left = 0;
    for (uint32_t i = 0; i < strolls->count; i += LANES) {
        uint32_t at[LANES];
        store_ints(at, load_ints(strolls->patches + i) * (int32_t)(sizeof *patches / 4));
        floats ground_cell, solid_cell;
        gather_two_at(patches, at, &ground_cell, &solid_cell);
        floats from_x = load(strolls->x + i), by_x = load(strolls->by_x + i);
        floats from_z = load(strolls->z + i), by_z = load(strolls->by_z + i);
        /* A swerve by no angle, which can change the sign of a zero. */
        floats x = from_x + (by_x + by_z * 0), z = from_z + (by_z - by_x * 0);
        floats length = square_root(by_x * by_x + by_z * by_z), radius = load(strolls->radius + i);
        surfaces ground = ground_at(&scene->terrain, patches, at, to_bits(ground_cell), x, z);
        floats moved_x = x - from_x, moved_z = z - from_z, longest = length + SIM_MOVER_SKIN;
        flags steps = below(length, 0.49f * radius) & ground.known &
                      is_clear(scene, patches, at, to_bits(solid_cell), x, z, radius) &
                      takes_ground(strolls, i, &ground, scene->terrain.sea_level, length) &
                      at_most(splat(0), moved_x * by_x + moved_z * by_z) &
                      at_most(moved_x * moved_x + moved_z * moved_z, longest * longest);
        replace(strolls->x + i, steps, x);
        replace(strolls->y + i, steps, ground.height);
        replace(strolls->z + i, steps, z);
        replace(strolls->gradient_x + i, steps, ground.gradient_x);
        replace(strolls->gradient_z + i, steps, ground.gradient_z);
        left += store_chosen(rest + left, to_ints(lane_numbers()) + (int32_t)i,
                             ~bits_of(steps) & first_lanes(strolls->count - i));
    }
    return left;
}
