#include "physics/patch.h"

#include "base/prefetch.h"

enum { BATCH = 128 };
static const float ROUNDING = 0.02f; /* m; many steps of a float at the far corner of a world */

static inline uint32_t solid_cell_at(const sim_scene *scene, sim_xz at) {
    return (uint32_t)(sim_scene_cell_at(scene, at) - scene->cell_start) + 1;
}

static inline uint32_t ground_cell_at(const sim_terrain *terrain, sim_xz at) {
    return sim_cell_index(at.z * terrain->cells_per_metre.z, terrain->rows - 1) * terrain->columns +
           sim_cell_index(at.x * terrain->cells_per_metre.x, terrain->columns - 1) + 1;
}

static inline void copy_corners(const sim_terrain *terrain, sim_patch *patch) {
    const float *near = terrain->heights + (patch->ground_cell - 1), *far = near + terrain->columns;
    patch->corners[0] = near[0];
    patch->corners[1] = near[1];
    patch->corners[2] = far[0];
    patch->corners[3] = far[1];
}

/* By the measure of sim_solid_is_far, which changes no faster than a point moves. */
static inline void measure_clearance(const sim_scene *scene, sim_patch *patch, sim_xz at) {
    const uint32_t *start = scene->cell_start + (patch->solid_cell - 1);
    float least = FLT_MAX;
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const sim_solid *solid = &scene->solids[scene->cell_solids[i]];
        sim_xz offset = sim_xz_advance(at, sim_xz_of(solid->centre), -1);
        float along = fabsf(sim_xz_dot(offset, solid->forward)) - solid->half.z;
        float across = fabsf(sim_xz_dot(offset, sim_xz_right(solid->forward))) - solid->half.x;
        least = sim_min(least, sim_max(along, across));
    }
    patch->centre = at;
    patch->clearance = least - ROUNDING;
}

static inline float clearance_at(const sim_patch *patch, sim_xz at) {
    return patch->clearance - (fabsf(at.x - patch->centre.x) + fabsf(at.z - patch->centre.z));
}

/* Each pass asks for what the next one reads. The lists are made without branches. */
static void renew_batch(const sim_scene *scene, sim_patch *patches, const uint32_t *indices,
                        const sim_xz *places, uint32_t count) {
    const sim_terrain *terrain = &scene->terrain;
    uint32_t grounds[BATCH], solids[BATCH], ground_count = 0, solid_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sim_patch *patch = &patches[indices[i]];
        uint32_t ground = ground_cell_at(terrain, places[i]),
                 solid = solid_cell_at(scene, places[i]);
        grounds[ground_count] = solids[solid_count] = i;
        ground_count += patch->ground_cell != ground ? 1 : 0;
        bool stale =
            (patch->solid_cell != solid) | (clearance_at(patch, places[i]) <= patch->girth);
        solid_count += stale ? 1 : 0;
        patch->ground_cell = ground;
        patch->solid_cell = solid;
    }
    const uint32_t *lists[BATCH];
    for (uint32_t i = 0; i < solid_count; i++) {
        uint32_t cell = patches[indices[solids[i]]].solid_cell - 1;
        lists[i] = scene->cell_solids + scene->cell_start[cell];
        __builtin_prefetch(lists[i]);
    }
    for (uint32_t i = 0; i < ground_count; i++)
        copy_corners(terrain, &patches[indices[grounds[i]]]);
    const uint32_t *end = scene->cell_solids + scene->cell_start[scene->columns * scene->rows];
    for (uint32_t i = 0; i < solid_count; i++)
        if (lists[i] < end) __builtin_prefetch(&scene->solids[*lists[i]]);
    for (uint32_t i = 0; i < solid_count; i++)
        measure_clearance(scene, &patches[indices[solids[i]]], places[solids[i]]);
}

void sim_patches_renew(const sim_scene *scene, sim_patch *patches, const uint32_t *indices,
                       const sim_xz *places, uint32_t count) {
    for (uint32_t i = 0; i < count && scene->terrain.heights; i += BATCH)
        renew_batch(scene, patches, indices + i, places + i, sim_min_u32(count - i, BATCH));
}

static inline bool is_clear(const sim_scene *scene, sim_patch *patch, sim_xz at, float girth) {
    uint32_t cell = solid_cell_at(scene, at);
    patch->girth = girth;
    if (patch->solid_cell == cell && clearance_at(patch, at) > girth) return true;
    patch->solid_cell = cell;
    measure_clearance(scene, patch, at);
    return patch->clearance > girth;
}

/* The same arithmetic as sim_terrain_surface. */
static inline sim_surface surface_at(const sim_terrain *terrain, sim_patch *patch, sim_xz at) {
    float u = at.x * terrain->cells_per_metre.x, v = at.z * terrain->cells_per_metre.z;
    uint32_t column = sim_cell_index(u, terrain->columns - 1);
    uint32_t row = sim_cell_index(v, terrain->rows - 1), cell = row * terrain->columns + column + 1;
    if (patch->ground_cell != cell) {
        patch->ground_cell = cell;
        copy_corners(terrain, patch);
    }
    u -= (float)column;
    v -= (float)row;
    const float *corners = patch->corners;
    size_t lower = u < v;
    float along_x = corners[2 * lower + 1] - corners[2 * lower];
    float along_z = corners[3 - lower] - corners[1 - lower];
    return (sim_surface){
        corners[0] + (along_x * u + along_z * v),
        {along_x * terrain->cells_per_metre.x, along_z * terrain->cells_per_metre.z}};
}

/* One step of the mover, if it goes straight over bare terrain. */
static inline bool steps_freely(const sim_scene *scene, const sim_profile *profile,
                                sim_patch *patch, sim_stance *stance, sim_xz by, float length) {
    sim_xz to = sim_xz_advance(sim_xz_of(stance->at), sim_mover_swerve(by, 0), 1);
    if (!sim_terrain_covers(&scene->terrain, to) ||
        !is_clear(scene, patch, to, sim_profile_girth(profile)))
        return false;
    sim_surface ground = surface_at(&scene->terrain, patch, to);
    if (!sim_mover_takes_ground(scene, profile, stance, ground, length) ||
        !sim_mover_gains(sim_xz_advance(to, sim_xz_of(stance->at), -1), by, length))
        return false;
    stance->at.x = to.x;
    stance->at.y = ground.height;
    stance->at.z = to.z;
    stance->gradient = ground.gradient;
    return true;
}

void sim_patch_walk(const sim_scene *scene, const sim_profile *profile, sim_patch *patch,
                    sim_stance *stance, sim_xz by) {
    float length = sim_xz_length(by);
    uint32_t steps = 1;
    if (!(length < 0.49f * profile->radius)) { /* most are shorter, and need not wait to divide */
        steps = sim_mover_steps(profile, length);
        float share = 1 / (float)steps;
        by = sim_xz_scale(by, share);
        length *= share;
    }
    while (steps-- > 0 && (steps_freely(scene, profile, patch, stance, by, length) ||
                           sim_mover_slide(scene, profile, stance, by, length))) {
    }
}
