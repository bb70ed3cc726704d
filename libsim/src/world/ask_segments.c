/* The public queries with segments. */
#include "base/sized.h"
#include "rules/body.h"
#include "space/normal.h"
#include "world/asking.h"

enum { BLOCK = 1 << 20 /* segments a call to the kernels */ };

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
            cast.first.normal = sim_normal_at(&asking.scene, segments[i], first, cast.first.point);
        }
        cast_bodies(&cast);
        sim_sized_write(sim_hit_at(hits, i), &cast.first);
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
