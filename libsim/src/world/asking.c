#include "world/asking.h"

#include "base/sized.h"
#include "rules/ragdolls/pool.h"
#include "world/boxes.h"

enum {
    SORTED_FROM = 16, /* questions; with fewer, looking at every body is quicker than sorting */
    MAX_STRETCHES = 64,
    ALL_AGENCIES = SIM_AGENCY_WALKING | SIM_AGENCY_SIGHT | SIM_AGENCY_SOUND | SIM_AGENCY_SMELL |
                   SIM_AGENCY_BULLETS
};
static const float LIMIT = 1e6f; /* m */
static const float STRETCH = 8;  /* m of a move that one search of the partition covers */
static const sim_vec3 ROUNDING = {0.01f, 0.01f, 0.01f};
static const sim_query DEFAULTS = {.size = sizeof(sim_query), .terrain = true, .props = true};

void sim_query_init(sim_query *query, size_t size, const sim_level *level) {
    sim_query defaults = DEFAULTS;
    defaults.level = level;
    sim_sized_init(query, size, &defaults);
}

static sim_bounds bounds_of_body(const sim_entities *entities, uint32_t slot) {
    const sim_species *species = sim_species_of(entities, slot);
    sim_vec3 feet = entities->position[slot];
    const sim_ragdoll *ragdoll = sim_ragdoll_of(entities, slot);
    if (ragdoll) /* its parts may stand a little out of its bodies */
        return sim_bounds_grow(ragdoll->bounds,
                               sim_vec3_scale((sim_vec3){1, 1, 1}, species->height / 2));
    if (!species->figure.model)
        return sim_bounds_grow((sim_bounds){feet, sim_vec3_raise(feet, species->height)},
                               (sim_vec3){species->radius, 0, species->radius});
    float reach = species->figure.model->reach * species->figure.scale;
    return sim_bounds_grow((sim_bounds){feet, feet}, (sim_vec3){reach, reach, reach});
}

sim_bounds sim_world_query_box_of(const sim_world *world, uint32_t slot) {
    if (!sim_traits_of(&world->entities, slot)->solid) return SIM_NO_BOUNDS;
    return sim_bounds_grow(bounds_of_body(&world->entities, slot), ROUNDING);
}

static void gather_bodies(sim_asking *asking, size_t questions) {
    sim_world *world = asking->query.world;
    const sim_entities *entities = &world->entities;
    asking->slots = entities->clock->count;
    for (uint32_t slot = 0; slot < asking->slots; slot++) {
        bool ignored = entities->id[slot] == asking->query.ignore;
        world->boxes[slot] = ignored ? SIM_NO_BOUNDS : sim_world_query_box_of(world, slot);
        asking->all = sim_bounds_join(asking->all, world->boxes[slot]);
    }
    if (questions < SORTED_FROM || world->level->blueprint.partition.kind == SIM_PARTITION_NONE)
        return;
    /* Without memory to sort them the answers are only slower, and the next tick must not mind. */
    bool failed = world->pool.failed;
    asking->sorted =
        sim_broadphase_sort(world->broadphase, world->boxes, asking->slots, NULL) == SIM_OK;
    world->pool.failed = failed;
}

sim_status sim_asking_start(sim_asking *asking, const sim_query *given, size_t count,
                            sim_error *err) {
    *asking = (sim_asking){.query = DEFAULTS, .all = SIM_NO_BOUNDS};
    const sim_query *query = &asking->query;
    SIM_TRY(sim_sized_read(&asking->query, given, "sim_query", err));
    if (!query->level)
        return sim_fail(err, SIM_ERR_INVALID, "a query needs a level, from sim_query_init");
    if (query->world && query->world->level != query->level)
        return sim_fail(err, SIM_ERR_INVALID, "the query's world is of another level");
    if (query->bodies && !query->world)
        return sim_fail(err, SIM_ERR_INVALID, "a query of bodies needs a world");
    if (query->agencies & ~(uint32_t)ALL_AGENCIES)
        return sim_fail(err, SIM_ERR_INVALID, "agencies: expected sim_agency bits, got %u",
                        query->agencies);
    asking->scene = query->world ? query->world->scene : query->level->scene;
    if (!query->terrain) asking->scene.terrain.heights = NULL;
    if (!query->props) asking->scene.tree.count = 0;
    if (query->bodies) gather_bodies(asking, count);
    return SIM_OK;
}

void sim_asking_visit_bodies(const sim_asking *asking, sim_bounds start, sim_vec3 by,
                             sim_box_fn *visit, void *context) {
    if (!(asking->all.low.x <= asking->all.high.x)) return;
    const sim_world *world = asking->query.world;
    sim_vec3 half = sim_vec3_scale(sim_vec3_sub(start.high, start.low), 0.5f);
    sim_vec3 from = sim_vec3_add(start.low, half);
    sim_segment path = {from, sim_vec3_add(from, by)};
    sim_beam beam = sim_beam_make(path, half);
    if (!asking->sorted) {
        for (uint32_t slot = 0; slot < asking->slots; slot++)
            if (world->boxes[slot].low.x <= world->boxes[slot].high.x &&
                sim_beam_meets(&beam, &world->boxes[slot]))
                visit(slot, context);
        return;
    }
    sim_bounds reachable = sim_bounds_grow(asking->all, beam.half);
    sim_span span;
    if (!sim_segment_clip(&path, &reachable, &span)) return;
    by = sim_vec3_sub(path.to, path.from);
    uint32_t stretches = (uint32_t)sim_min(sim_vec3_length(by) / STRETCH + 1, MAX_STRETCHES);
    from = path.from;
    for (uint32_t i = 1; i <= stretches; i++) {
        sim_vec3 to = sim_vec3_advance(path.from, by, (float)i / (float)stretches);
        sim_bounds box = sim_bounds_grow(sim_bounds_with((sim_bounds){from, from}, to), beam.half);
        sim_broadphase_find_in(world->broadphase, &box, visit, context);
        from = to;
    }
}

sim_status sim_check_point(sim_vec3 point, const char *array, size_t index, sim_error *err) {
    if (fabsf(point.x) <= LIMIT && fabsf(point.y) <= LIMIT && fabsf(point.z) <= LIMIT)
        return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "%s[%zu]: expected %g to %g m, got %g, %g, %g", array,
                    index, -LIMIT, LIMIT, point.x, point.y, point.z);
}

sim_status sim_hits_clear(sim_hit *hits, size_t count, sim_error *err) {
    SIM_TRY(sim_sized_check_array(hits, count, "sim_hit", err));
    if (count > 0 && hits->size < offsetof(sim_hit, normal) + sizeof hits->normal)
        return sim_fail(err, SIM_ERR_INVALID, "sim_hit 0 has a `size` that no release had");
    for (size_t i = 0; i < count; i++)
        sim_sized_write_item(hits, i, &(sim_hit){.size = sizeof(sim_hit)});
    return SIM_OK;
}

sim_hit sim_hit_on_solid(const sim_asking *asking, uint32_t solid) {
    sim_hit hit = {.size = sizeof hit, .what = "terrain"};
    if (solid == SIM_HIT_TERRAIN) return hit;
    const sim_blueprint *plan = &asking->query.level->blueprint;
    uint32_t owner = asking->scene.solids[solid].owner;
    if (owner >= plan->prop_count + plan->bridge_count) {
        const sim_obstacle *slots = asking->query.world->obstacles.slots;
        hit.what = "obstacle";
        hit.entity = slots[owner - plan->prop_count - plan->bridge_count].id;
        return hit;
    }
    bool prop = owner < plan->prop_count;
    hit.what = prop ? "prop" : "bridge";
    hit.index = prop ? owner : owner - plan->prop_count;
    hit.name = prop ? plan->props[hit.index].name : plan->bridges[hit.index].name;
    return hit;
}

sim_hit sim_hit_on_body(const sim_asking *asking, uint32_t slot, const char *limb) {
    const sim_entities *entities = &asking->query.world->entities;
    uint32_t group = entities->group[slot];
    return (sim_hit){.size = sizeof(sim_hit),
                     .what = "body",
                     .name = group == SIM_NONE ? NULL
                                               : asking->query.level->blueprint.groups[group].name,
                     .limb = limb,
                     .entity = entities->id[slot]};
}
