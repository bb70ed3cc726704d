#include "space/rays.h"

struct sim_rays {
    const sim_scene *scene;
};

sim_status sim_rays_build(const sim_rays **out, sim_pool *pool, const sim_scene *scene,
                          sim_error *err) {
    sim_rays *rays = SIM_ALLOC(pool, sim_rays, 1);
    if (!rays) return sim_fail_memory(err);
    rays->scene = scene;
    *out = rays;
    return SIM_OK;
}

static bool clip(float from, float along, float extent, float *enter, float *leave) {
    if (along == 0) return from >= 0 && from <= extent;
    float a = -from / along, b = (extent - from) / along;
    *enter = sim_max(*enter, sim_min(a, b));
    *leave = sim_min(*leave, sim_max(a, b));
    return *enter <= *leave;
}

static float clearance(const sim_terrain *terrain, sim_vec3 from, sim_vec3 along, float t) {
    sim_vec3 at = sim_vec3_advance(from, along, t);
    return at.y - sim_terrain_surface(terrain, sim_xz_of(at)).height;
}

/* The clearance is linear between the crossings of columns, rows and diagonals. */
static bool cast_terrain(const sim_terrain *terrain, sim_segment segment, float *fraction) {
    sim_vec3 from = segment.from, along = sim_vec3_sub(segment.to, from);
    float t = 0, leave = 1;
    if (!terrain->heights || !clip(from.x, along.x, terrain->extent.x, &t, &leave) ||
        !clip(from.z, along.z, terrain->extent.z, &t, &leave))
        return false;
    sim_xz scale = terrain->cells_per_metre;
    double start[3] = {from.x * scale.x, from.z * scale.z, from.x * scale.x - from.z * scale.z};
    double rate[3] = {along.x * scale.x, along.z * scale.z, along.x * scale.x - along.z * scale.z};
    double next[3];
    for (int i = 0; i < 3; i++)
        next[i] =
            rate[i] == 0 ? 2 : (floor(start[i] + rate[i] * t) + (rate[i] > 0) - start[i]) / rate[i];
    float above = clearance(terrain, from, along, t);
    *fraction = t;
    while (above >= 0 && t < leave) {
        int first = next[0] < next[1] ? 0 : 1;
        first = next[first] < next[2] ? first : 2;
        float then = sim_clamp((float)next[first], t, leave);
        float after = clearance(terrain, from, along, then);
        if (after < 0) *fraction = t + (then - t) * above / (above - after);
        next[first] += 1 / fabs(rate[first]);
        t = then;
        above = after;
    }
    return above < 0;
}

bool sim_rays_first_hit(const sim_rays *rays, sim_segment segment, sim_ray_hit *hit) {
    if (!sim_vec3_finite(segment.from) || !sim_vec3_finite(segment.to)) return false;
    float fraction;
    bool found = cast_terrain(&rays->scene->terrain, segment, &fraction);
    if (found) *hit = (sim_ray_hit){fraction, SIM_HIT_TERRAIN};
    for (uint32_t i = 0; i < rays->scene->solid_count; i++) {
        if (!sim_solid_cast(&rays->scene->solids[i], segment, &fraction)) continue;
        if (!found || fraction < hit->fraction) *hit = (sim_ray_hit){fraction, i};
        found = true;
    }
    return found;
}

void sim_rays_blocked(const sim_rays *rays, sim_simd simd, const sim_segment *segments,
                      uint32_t count, uint8_t *blocked) {
    (void)simd;
    sim_ray_hit hit;
    for (uint32_t i = 0; i < count; i++) blocked[i] = sim_rays_first_hit(rays, segments[i], &hit);
}
