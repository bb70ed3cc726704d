/* The public queries with segments. */
#include "base/sized.h"
#include "rules/body.h"
#include "world/asking.h"

enum { BLOCK = 1 << 20 /* segments a call to the kernels */ };

static const sim_vec3 UP = {0, 1, 0};

/* A segment that comes from off the map may hit the ground's side. */
static sim_vec3 ground_normal(const sim_terrain *terrain, sim_vec3 point, sim_vec3 from) {
    sim_xz on_map = {sim_clamp(point.x, 0, terrain->extent.x),
                     sim_clamp(point.z, 0, terrain->extent.z)};
    sim_surface surface = sim_terrain_surface(terrain, on_map);
    if (sim_terrain_covers(terrain, sim_xz_of(from)) || point.y > surface.height - 0.01f)
        return sim_vec3_unit((sim_vec3){-surface.gradient.x, 1, -surface.gradient.z}, UP);
    float east = terrain->extent.x - on_map.x, south = terrain->extent.z - on_map.z;
    if (sim_min(on_map.x, east) < sim_min(on_map.z, south))
        return (sim_vec3){east < on_map.x ? 1.0f : -1.0f, 0, 0};
    return (sim_vec3){0, 0, south < on_map.z ? 1.0f : -1.0f};
}

static sim_vec3 normal_at(const sim_scene *scene, sim_segment segment, sim_ray_hit hit,
                          sim_vec3 point) {
    sim_vec3 back = sim_vec3_unit(sim_vec3_sub(segment.from, segment.to), UP), normal;
    if (hit.fraction == 0) return back;
    if (hit.solid == SIM_HIT_TERRAIN) return ground_normal(&scene->terrain, point, segment.from);
    const sim_solid *solid = &scene->solids[hit.solid];
    float again;
    if (solid->shape == SIM_SHAPE_MESH)
        return sim_mesh_cast(solid->mesh, segment, &again, &normal) ? normal : back;
    sim_convex shape = sim_solid_convex(solid), dot = sim_convex_sphere(point, 0);
    if (sim_convex_cast(&shape, segment, &again, &normal)) return normal;
    sim_touch graze;
    return sim_convex_contact(&dot, &shape, 1, &graze) ? graze.normal : back;
}

typedef struct casting {
    const sim_asking *asking;
    sim_segment segment;
    sim_hit first;
} casting;

static void place_hit(sim_hit *hit, sim_segment segment, float fraction) {
    sim_vec3 by = sim_vec3_sub(segment.to, segment.from);
    hit->distance = fraction * sim_vec3_length(by);
    hit->point = sim_vec3_advance(segment.from, by, fraction);
}

static void cast_body(uint32_t slot, void *context) {
    casting *cast = context;
    const sim_query *query = &cast->asking->query;
    sim_body_hit body;
    if (!sim_body_cast(&query->world->entities, slot, cast->segment, query->agencies, &body))
        return;
    sim_hit hit = sim_hit_on_body(cast->asking, slot, body.limb);
    place_hit(&hit, cast->segment, body.fraction);
    hit.normal = body.normal;
    if (sim_hit_precedes(&hit, &cast->first)) cast->first = hit;
}

static void cast_bodies(casting *cast) {
    sim_vec3 from = cast->segment.from;
    sim_asking_visit_bodies(cast->asking, (sim_bounds){from, from},
                            sim_vec3_sub(cast->segment.to, from), cast_body, cast);
}

static sim_status check_segments(const sim_segment *segments, size_t count, sim_error *err) {
    if (count > 0 && !segments) return sim_fail(err, SIM_ERR_INVALID, "`segments` is NULL");
    for (size_t i = 0; i < count; i++) {
        SIM_TRY(sim_check_point(segments[i].from, "segments", i, err));
        SIM_TRY(sim_check_point(segments[i].to, "segments", i, err));
    }
    return SIM_OK;
}

static const sim_rays *rays_for(const sim_query *query) {
    return sim_rays_only(query->world ? query->world->rays : query->level->rays, query->terrain,
                         query->props);
}

sim_status sim_query_cast(const sim_query *query, const sim_segment *segments, size_t count,
                          sim_hit *hits, sim_error *err) {
    sim_asking asking;
    SIM_TRY(sim_hits_clear(hits, count, err));
    SIM_TRY(check_segments(segments, count, err));
    SIM_TRY(sim_asking_start(&asking, query, count, err));
    sim_filter filter = sim_scene_filter(&asking.scene, asking.query.agencies);
    for (size_t i = 0; i < count; i++) {
        casting cast = {&asking, segments[i], {.size = sizeof(sim_hit)}};
        sim_ray_hit first;
        if (sim_rays_first_hit(rays_for(&asking.query), filter, segments[i], &first)) {
            cast.first = sim_hit_on_solid(&asking, first.solid);
            place_hit(&cast.first, segments[i], first.fraction);
            cast.first.normal = normal_at(&asking.scene, segments[i], first, cast.first.point);
        }
        cast_bodies(&cast);
        sim_sized_copy(sim_hit_at(hits, i), &cast.first);
    }
    return SIM_OK;
}

sim_status sim_query_blocked(const sim_query *query, const sim_segment *segments, size_t count,
                             bool *blocked, sim_error *err) {
    _Static_assert(sizeof(bool) == 1, "the kernels write a bool as a byte of 0 or 1");
    sim_asking asking;
    if (count > 0 && !blocked) return sim_fail(err, SIM_ERR_INVALID, "`blocked` is NULL");
    SIM_TRY(check_segments(segments, count, err));
    SIM_TRY(sim_asking_start(&asking, query, count, err));
    sim_simd simd = asking.query.world ? asking.query.world->simd : sim_simd_best();
    for (size_t done = 0; done < count; done += BLOCK)
        sim_rays_blocked(rays_for(&asking.query), simd,
                         sim_scene_filter(&asking.scene, asking.query.agencies), segments + done,
                         count - done < BLOCK ? (uint32_t)(count - done) : BLOCK,
                         (uint8_t *)blocked + done);
    for (size_t i = 0; asking.query.bodies && i < count; i++) {
        if (blocked[i]) continue;
        casting cast = {.asking = &asking, .segment = segments[i]};
        cast_bodies(&cast);
        blocked[i] = cast.first.what != NULL;
    }
    return SIM_OK;
}
