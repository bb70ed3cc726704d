/* Judges a straight walk over bare terrain from the triangles that it crosses, which is exact and
 * several times quicker than taking the steps. */
#include "physics/mover.h"
#include "space/grades.h"

#include <string.h>

/* Judges one solid from one point of the walk, for the stretch within the mover's margin of it. */
static void judge_solid(const sim_scene *scene, const sim_profile *bulk, const sim_solid *solid,
                        sim_xz at, sim_xz from, sim_xz by, sim_passage *passage) {
    if (sim_solid_is_far(solid, at, bulk->radius + SIM_MOVER_MARGIN)) return;
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_WALKING);
    if (!sim_solid_stops(solid, &filter)) return;
    sim_surface ground = sim_terrain_surface(&scene->terrain, at);
    float tilt = fabsf(solid->rise) * solid->half.z, slack = SIM_MOVER_MARGIN * bulk->gradient;
    float bottom = solid->centre.y - solid->half.y, top = solid->centre.y + solid->half.y;
    if (bottom - tilt >= ground.height + bulk->height + slack) return; /* overhead */
    /* The mover lets a body sink a skin into a wall, and a walk may start or run along there. */
    float distance = sim_solid_line_distance(solid, from, by);
    if (distance > 0) distance += 2 * SIM_MOVER_SKIN;
    if (distance >= bulk->radius) return;
    passage->clearance = sim_min(passage->clearance, distance);
    float unevenness = SIM_MOVER_MARGIN * sim_xz_length(ground.gradient) + 0.01f;
    passage->needs_steps |= (solid->shape != SIM_SOLID_BOX && solid->shape != SIM_SOLID_CYLINDER) ||
                            bottom + tilt > ground.height + unevenness ||
                            top - tilt <= ground.height + bulk->step + unevenness;
}

/* The points that have solids near are listed first, so that their misses of the cache overlap. */
static void judge_solids(const sim_scene *scene, const sim_profile *bulk, sim_xz from, sim_xz by,
                         sim_passage *passage) {
    enum { BATCH = 16 };
    uint32_t gaps = (uint32_t)(sim_xz_length(by) / (2 * SIM_MOVER_MARGIN)) + 1;
    float share = 1 / (float)gaps;
    for (uint32_t first = 0; first <= gaps && passage->clearance > 0; first += BATCH) {
        sim_xz points[BATCH];
        sim_solid_list lists[BATCH];
        uint32_t count = 0;
        for (uint32_t gap = first; gap <= gaps && gap < first + BATCH; gap++) {
            sim_xz at = points[count] = sim_xz_advance(from, by, (float)gap * share);
            sim_solid_list near = lists[count] = sim_scene_solids_near(scene, at);
            count += near.count > 0 ? 1 : 0;
        }
        for (uint32_t n = 0; n < count; n++)
            __builtin_prefetch(&scene->solids[lists[n].indices[0]]);
        for (uint32_t n = 0; n < count && passage->clearance > 0; n++)
            for (uint32_t i = 0; i < lists[n].count; i++)
                judge_solid(scene, bulk, &scene->solids[lists[n].indices[i]], points[n], from, by,
                            passage);
    }
}

/* Where a coordinate that runs from `start` by `span` crosses whole numbers, as shares of the walk.
 */
typedef struct crossings {
    float next, stride;
} crossings;

static crossings crossings_of(float start, float span) {
    if (fabsf(span) < 1e-6f) return (crossings){2, 0};
    float past = start - floorf(start), stride = 1 / fabsf(span);
    return (crossings){(span > 0 ? 1 - past : past) * stride, stride};
}

/* Moves on if its next crossing is at `share`. By a mask, since no predictor could learn which. */
static inline void pass(crossings *line, float share) {
    uint32_t bits;
    memcpy(&bits, &line->stride, sizeof bits);
    bits &= -(uint32_t)(line->next <= share);
    float stride;
    memcpy(&stride, &bits, sizeof stride);
    line->next += stride;
}

static inline sim_passage survey(const sim_scene *scene, const sim_profile *bulk, sim_vec3 from,
                                 sim_xz to, bool for_bulk_alone) {
    const sim_terrain *terrain = &scene->terrain;
    sim_xz start = sim_xz_of(from), by = sim_xz_advance(to, start, -1);
    if (!sim_terrain_covers(terrain, start) || !sim_terrain_covers(terrain, to) ||
        fabsf(sim_terrain_surface(terrain, start).height - from.y) > 0.01f)
        return (sim_passage){.needs_steps = true};
    sim_passage passage = {.clearance = bulk->radius, .dry = true};
    if (scene->solid_count > 0) judge_solids(scene, bulk, start, by, &passage);
    if (passage.clearance <= 0) return passage;
    if (for_bulk_alone &&
        (passage.clearance < bulk->radius ||
         sim_terrain_is_easy(terrain, start, to, bulk->gradient * bulk->gradient)))
        return passage;

    sim_xz scale = terrain->cells_per_metre;
    sim_xz cell = {start.x * scale.x, start.z * scale.z}, span = {by.x * scale.x, by.z * scale.z};
    crossings columns = crossings_of(cell.x, span.x), rows = crossings_of(cell.z, span.z);
    crossings diagonals = crossings_of(cell.x - cell.z, span.x - span.z);
    for (float entered = 0; entered < 1 && passage.dry;) {
        float next = sim_min(sim_min(columns.next, rows.next), diagonals.next);
        float left = sim_min(next, 1), half = 0.5f * (left - entered);
        pass(&columns, next);
        pass(&rows, next);
        pass(&diagonals, next);
        if (half <= 0) continue;
        sim_surface ground =
            sim_terrain_surface(terrain, sim_xz_advance(start, by, entered + half));
        float lowest = ground.height - fabsf(sim_xz_dot(ground.gradient, by)) * half;
        passage.dry = lowest > terrain->sea_level;
        passage.gradient2 =
            sim_max(passage.gradient2, sim_xz_dot(ground.gradient, ground.gradient));
        if (!sim_profile_climbs(bulk, passage.gradient2)) break;
        entered = left;
    }
    return passage;
}

sim_passage sim_mover_survey(const sim_scene *scene, const sim_profile *bulk, sim_vec3 from,
                             sim_xz to) {
    return survey(scene, bulk, from, to, false);
}

sim_passage sim_mover_survey_for(const sim_scene *scene, const sim_profile *body, sim_vec3 from,
                                 sim_xz to) {
    return survey(scene, body, from, to, true);
}
