/* What a ray meets. */
#include "edit/workings.h"

#include <islesim/queries.h>
#include <string.h>

/* m along a ray to a box, or INFINITY. */
static float thing_box_distance(const thing_box *box, sim_segment ray, float slack) {
    sim_vec3 way = vec_unit(vec_sub(ray.to, ray.from)), from = vec_sub(ray.from, box->centre);
    float least = fmaxf(slack * vec_length(from), 1e-3f);
    float halves[] = {box->half.x, box->half.y, box->half.z};
    float enters = 0, leaves = vec_distance(ray.from, ray.to);
    for (int i = 0; i < 3; i++) {
        float half = fmaxf(halves[i], least);
        float start = vec_dot(from, box->axes[i]), rate = vec_dot(way, box->axes[i]);
        if (rate == 0 && fabsf(start) > half) return INFINITY;
        if (rate == 0) continue;
        enters = fmaxf(enters, (-copysignf(half, rate) - start) / rate);
        leaves = fminf(leaves, (copysignf(half, rate) - start) / rate);
    }
    return enters <= leaves ? enters : INFINITY;
}

static sim_hit cast_at(const editor *self, sim_segment ray, bool solids) {
    sim_query query;
    sim_query_init(&query, sizeof query, self->now->level);
    query.props = solids;
    sim_hit hit = {.size = sizeof hit};
    return sim_query_cast(&query, &ray, 1, &hit, NULL) == SIM_OK ? hit : (sim_hit){0};
}

bool spot_pick(const editor *self, sim_segment ray, bool solids, map_spot *spot) {
    sim_hit hit = cast_at(self, ray, solids);
    if (hit.what) {
        *spot = (map_spot){hit.point, !strcmp(hit.what, "terrain")};
        return true;
    }
    if (self->now->stage.heights || (ray.from.y > 0) == (ray.to.y > 0)) return false;
    *spot = (map_spot){vec_mix(ray.from, ray.to, ray.from.y / (ray.from.y - ray.to.y)), false};
    spot->at.y = 0;
    return true;
}

typedef struct candidate {
    thing which;
    enum { SMALL_BODY, STRUCK_SOLID, NEARBY_SOLID, AREA_BORDER } rank;
    float distance; /* m */
} candidate;

static int by_rank(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    if (a->which.kind != b->which.kind) return a->which.kind < b->which.kind ? -1 : 1;
    return a->which.index > b->which.index ? -1 : 1; /* a copy before its original */
}

static float distance_to_border(map_area area, sim_vec3 at) {
    float x = fmaxf(area.x0 - at.x, at.x - area.x1), z = fmaxf(area.z0 - at.z, at.z - area.z1);
    return fabsf(fmaxf(x, z));
}

size_t thing_pick(const editor *self, sim_segment ray, float slack, thing *found, size_t capacity) {
    map_spot ground = {0};
    bool lands = spot_pick(self, ray, false, &ground);
    float range = lands ? vec_distance(ray.from, ground.at) : INFINITY;
    sim_hit hit = cast_at(self, ray, true);
    LIST(candidate) met = {0};
    for (thing which = {0}; which.kind < THING_KINDS; which.kind++)
        for (which.index = 0; which.index < thing_count(self, which.kind); which.index++) {
            const thing_view *view = thing_look(self, which);
            bool is_solid = which.kind == THING_PROP || which.kind == THING_BRIDGE;
            bool struck = is_solid && hit.what && !strcmp(hit.what, thing_noun(which.kind)) &&
                          hit.index == which.index;
            float distance = view->has_body ? thing_box_distance(&view->box, ray, slack) : INFINITY;
            /* What is under ground can still be picked, so that it can be put right. */
            if (struck || distance < INFINITY)
                *LIST_ADD(met) = (candidate){which,
                                             struck     ? STRUCK_SOLID
                                             : is_solid ? NEARBY_SOLID
                                                        : SMALL_BODY,
                                             distance};
            else if (lands && view->has_area &&
                     distance_to_border(view->area, ground.at) <= slack * range)
                *LIST_ADD(met) =
                    (candidate){which, AREA_BORDER, distance_to_border(view->area, ground.at)};
        }
    if (met.count > 0) qsort(met.items, met.count, sizeof *met.items, by_rank);
    size_t count = met.count < capacity ? met.count : capacity;
    for (size_t i = 0; i < count; i++) found[i] = met.items[i].which;
    free(met.items);
    return count;
}
