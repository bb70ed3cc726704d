#include "rules/targets.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"
#include "ai/detail/travel.h"
#include "rules/body.h"
#include "rules/machinery/machinery.h"
#include "rules/shots.h"
#include "space/normal.h"

enum { MOST_STRETCHES = 256 };
static const float STRETCH = 16;    /* m of a line that one box of a search covers */
static const float ROUNDING = 0.1f; /* m */

static float reach_of(const sim_species *species) {
    const sim_figure *figure = &species->figure;
    return sim_max(species->radius + species->height,
                   figure->model ? figure->model->reach * figure->scale : 0);
}

void sim_targets_init(sim_targets *targets, const sim_ai *ai) {
    const sim_catalog *catalog = ai->in.entities->catalog;
    sim_state *state = ai->in.entities->state;
    *targets = (sim_targets){0};
    targets->grid = sim_point_grid_create(state->pool, state->capacity, ai->in.simd);
    targets->found = SIM_ALLOC(state->pool, uint32_t, state->capacity);
    targets->ranks = SIM_ALLOC(state->pool, uint64_t, state->capacity);
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->traits[i].solid)
            targets->reach = sim_max(targets->reach, reach_of(&catalog->species[i]));
}

void sim_targets_forget(sim_rules *rules) {
    rules->shots->targets.sorted_at = 0;
}

static void sort_lively(sim_targets *targets, const sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    sim_slots lively = sim_agenda_lively(ai);
    if (targets->sorted_at == ai->agenda->turnover + 1) return;
    for (uint32_t i = 0; i < lively.count; i++) {
        uint32_t slot = lively.slots[i];
        ai->points[i] = (sim_point){entities->position[slot], slot, 0};
    }
    sim_point_grid_fill(targets->grid, ai->points, lively.count, STRETCH);
    targets->sorted_at = ai->agenda->turnover + 1;
}

/* The fraction of a line that is nearest to a point, on the map. */
static float nearest_fraction(sim_segment line, sim_vec3 point) {
    sim_xz by = sim_xz_between(line.from, line.to);
    float along = sim_xz_dot(sim_xz_between(line.from, point), by);
    return sim_clamp(along / sim_max(sim_xz_dot(by, by), 1e-12f), 0, 1);
}

static bool passes_near(sim_segment line, sim_vec3 point, float range) {
    range += ROUNDING;
    return sim_xz_distance2(sim_segment_at(line, nearest_fraction(line, point)), point) <=
               range * range &&
           point.y >= sim_min(line.from.y, line.to.y) - range &&
           point.y <= sim_max(line.from.y, line.to.y) + range;
}

/* Adds the bodies of a grid within `range` of a line on the map, and perhaps others. The boxes of
 * the search overlap, so a body belongs to the stretch that is nearest to it. */
static void gather(const sim_rules *rules, const sim_point_grid *grid, sim_species_set kinds,
                   sim_segment line, float range, uint32_t *count) {
    const sim_entities *entities = rules->entities;
    float length = sqrtf(sim_xz_distance2(line.from, line.to));
    uint32_t stretches = sim_cell_index(length / STRETCH, MOST_STRETCHES) + 1;
    range += 2 * ROUNDING;
    for (uint32_t i = 0; i < stretches; i++) {
        sim_vec3 from = sim_segment_at(line, (float)i / (float)stretches);
        sim_vec3 to = sim_segment_at(line, (float)(i + 1) / (float)stretches);
        sim_bounds box = sim_bounds_grow(sim_bounds_with((sim_bounds){from, from}, to),
                                         (sim_vec3){range, 0, range});
        sim_point_walk walk =
            sim_point_walk_in(grid, sim_xz_of(box.low), sim_xz_of(box.high), kinds);
        for (uint32_t slot; (slot = sim_point_walk_next(&walk)) != SIM_NONE;) {
            float along = nearest_fraction(line, entities->position[slot]) * (float)stretches;
            if (sim_cell_index(along, stretches) == i && sim_is_target(entities, slot))
                rules->shots->targets.found[(*count)++] = slot;
        }
    }
}

/* Says whether any of those that it lists is below full detail. One that hops is listed both for
 * where it is and for where it was last put. */
static bool list_near(sim_rules *rules, sim_segment line, float radius, uint32_t *count) {
    sim_targets *targets = &rules->shots->targets;
    const sim_entities *entities = rules->entities;
    const sim_ai *ai = rules->ai;
    sim_species_set bodies = entities->catalog->bodies;
    uint32_t gathered = 0;
    float range = radius + targets->reach;
    sort_lively(targets, ai);
    gather(rules, targets->grid, 1, line, range, &gathered);
    if (ai->agenda->dozers & bodies)
        gather(rules, sim_ai_find(ai, SIM_FIND_DOZERS, bodies), bodies, line,
               range + (ai->travel ? SIM_LONGEST_HOP : 0), &gathered);
    bool coarse = false;
    *count = 0;
    for (uint32_t i = 0; i < gathered; i++) {
        uint32_t slot = targets->found[i];
        range = radius + reach_of(sim_species_of(entities, slot));
        if (!passes_near(line, entities->position[slot], range) &&
            !(sim_ai_is_asleep(ai, slot) &&
              passes_near(line, sim_ai_position_now(ai, slot), range)))
            continue;
        coarse |= entities->detail[slot] != SIM_DETAIL_FULL;
        targets->found[(*count)++] = slot;
    }
    return coarse;
}

sim_slots sim_targets_near(sim_rules *rules, sim_segment line, float radius) {
    uint32_t count;
    if (list_near(rules, line, radius, &count)) {
        sim_detail_promote(rules->ai, line, radius);
        list_near(rules, line, radius, &count); /* some have been moved to free ground */
    }
    return (sim_slots){rules->shots->targets.found, count};
}

sim_shot_contact sim_targets_contact(const sim_scene *scene, sim_segment line, sim_ray_hit hit) {
    sim_vec3 point = sim_segment_at(line, hit.fraction);
    return (sim_shot_contact){.kind = hit.solid == SIM_HIT_TERRAIN ? SIM_MET_GROUND : SIM_MET_SOLID,
                              .index = hit.solid,
                              .fraction = hit.fraction,
                              .point = point,
                              .normal = sim_normal_at(scene, line, hit, point)};
}

sim_shot_contact sim_targets_in_level(const sim_rules *rules, sim_segment line) {
    const sim_ai_setting *in = &rules->ai->in;
    sim_ray_hit hit;
    sim_shot_contact first = {.fraction = 1, .point = line.to}, rigid = {.kind = SIM_MET_RIGID};
    if (sim_rays_first_hit(in->rays, sim_scene_filter(in->scene, SIM_AGENCY_BULLETS), line, &hit))
        first = sim_targets_contact(in->scene, line, hit);
    if (!sim_machinery_cast(rules->machinery, line, &rigid.index, &rigid.fraction, &rigid.normal) ||
        rigid.fraction >= first.fraction)
        return first;
    rigid.point = sim_segment_at(line, rigid.fraction);
    return rigid;
}

static bool comes_first(const sim_entities *entities, uint32_t slot, float fraction,
                        const sim_shot_contact *first) {
    if (fraction != first->fraction) return fraction < first->fraction;
    return first->kind == SIM_MET_NOTHING ||
           (first->kind == SIM_MET_BODY && entities->id[slot] < entities->id[first->index]);
}

static void meet_bodies(const sim_entities *entities, sim_slots bodies, sim_segment line,
                        sim_id except, sim_shot_contact *first) {
    for (uint32_t i = 0; i < bodies.count; i++) {
        uint32_t slot = bodies.slots[i];
        sim_body_hit hit;
        if (entities->id[slot] == except || !sim_is_target(entities, slot) ||
            !sim_body_cast(entities, slot, line, SIM_AGENCY_BULLETS, &hit) ||
            !comes_first(entities, slot, hit.fraction, first))
            continue;
        *first = (sim_shot_contact){
            SIM_MET_BODY, slot, hit.part, hit.fraction, sim_segment_at(line, hit.fraction),
            hit.normal};
    }
}

sim_shot_contact sim_targets_first(sim_rules *rules, sim_segment line, sim_id except) {
    sim_shot_contact first = sim_targets_in_level(rules, line);
    sim_slots near = sim_targets_near(rules, (sim_segment){line.from, first.point}, 0);
    meet_bodies(rules->entities, near, line, except, &first);
    return first;
}

sim_shot_contact sim_targets_peek(const sim_rules *rules, sim_segment line, sim_id except) {
    const sim_entities *entities = rules->entities;
    sim_shot_contact first = sim_targets_in_level(rules, line);
    meet_bodies(entities, (sim_slots){entities->roster.everyone, entities->clock->count}, line,
                except, &first);
    return first;
}
