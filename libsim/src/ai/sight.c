/* Sight. */
#include "ai/senses.h"

enum { BATCH_RAYS = 512, MOST_RAYS_A_LOOK = SIM_MAX_NOTICES * SIM_MAX_MEMORIES, GRAIN = 512 };

/* The looks of several creatures, whose rays are cast together. */
typedef struct batch {
    sim_segment rays[BATCH_RAYS];
    uint32_t targets[BATCH_RAYS];
    uint8_t blocked[BATCH_RAYS];
    uint32_t ray_count;
    uint32_t lookers[GRAIN], ray_ends[GRAIN];
    uint32_t looker_count;
} batch;

static sim_segment line_of_sight(const sim_entities *entities, sim_vec3 eye, uint32_t target) {
    return (sim_segment){
        eye, sim_sight_point(entities->position[target], sim_species_of(entities, target))};
}

/* Writes the nearest things in view that are not hidden, up to what memory holds. It casts its
 * own rays, since whether to look further depends on them. */
static uint32_t search_crowd(const sim_ai *ai, const sim_species *species, sim_view view,
                             uint32_t *visible) {
    uint32_t found = 0, left = species->sight.attention;
    while (left > 0 && found < species->memory_size) {
        uint32_t targets[SIM_MAX_NEAREST], asked = sim_min_u32(left, SIM_MAX_NEAREST);
        uint32_t count = sim_point_grid_nearest(ai->grid, &view, asked, targets);
        if (count == 0) break;
        sim_segment rays[SIM_MAX_NEAREST];
        uint8_t blocked[SIM_MAX_NEAREST];
        for (uint32_t i = 0; i < count; i++)
            rays[i] = line_of_sight(ai->in.entities, view.eye, targets[i]);
        sim_rays_blocked(ai->in.rays, ai->in.simd, sim_scene_filter(ai->in.scene, SIM_SIGHT), rays,
                         count, blocked);
        for (uint32_t i = 0; i < count && found < species->memory_size; i++)
            if (!blocked[i]) visible[found++] = targets[i];
        left = count < asked ? 0 : left - count;
        sim_view_go_past(&view, rays[count - 1].to, targets[count - 1]);
    }
    return found;
}

static void aim_rays(const sim_ai *ai, uint32_t slot, batch *looks) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    sim_view view = {
        .eye = sim_vec3_raise(entities->position[slot], species->sight.eye_height),
        .facing = entities->facing[slot],
        .cos_half = sim_traits_of(entities, slot)->cos_half_cone,
        .range = species->sight.range,
        .own_key = slot,
    };
    sim_species_set looked_for = 0;
    for (uint32_t rank = 0; rank < species->notice_count; rank++) {
        view.kinds = species->notices[rank] & ~looked_for & ai->in_view;
        looked_for |= species->notices[rank];
        if (!view.kinds) continue;
        uint32_t *targets = looks->targets + looks->ray_count;
        uint32_t most = sim_min_u32(species->memory_size, species->sight.attention);
        uint32_t count = sim_point_grid_nearest(ai->grid, &view, most, targets);
        if (count == most && species->sight.attention > most)
            count = search_crowd(ai, species, view, targets);
        for (uint32_t i = 0; i < count; i++)
            looks->rays[looks->ray_count++] = line_of_sight(entities, view.eye, targets[i]);
    }
    looks->lookers[looks->looker_count] = slot;
    looks->ray_ends[looks->looker_count++] = looks->ray_count;
}

static void see(const sim_ai *ai, uint32_t slot, const sim_recall *recall, uint32_t target,
                uint32_t *seen) {
    const sim_entities *entities = ai->in.entities;
    sim_memory *memory = sim_recall_admit(recall, entities->id[target], entities->species[target]);
    if (!memory) return;
    bool food = !sim_species_in(entities->catalog->bodies, memory->species);
    if (food ? memory->sensed_at == 0 : !memory->in_sight)
        sim_sense_report(ai, slot, food ? SIM_EVENT_FOUND : SIM_EVENT_SAW, memory->id);
    sim_recall_locate(recall, memory, SIM_SENSE_SIGHT, entities->position[target], 0);
    if (!food) {
        sim_xz moved = sim_xz_between(entities->last_position[target], entities->position[target]);
        memory->facing = entities->facing[target];
        memory->heading = sim_xz_scale(moved, (float)entities->catalog->tick_rate);
    }
    memory->sensed_at = recall->now;
    memory->in_sight = 1;
    *seen |= 1u << (memory - recall->entries);
}

static void take_in(const sim_ai *ai, uint32_t slot, const batch *looks, uint32_t begin,
                    uint32_t end) {
    sim_recall recall = sim_ai_recall(ai, slot);
    /* What is still in view is renewed first, so that a newcomer cannot push it out. */
    for (uint32_t ray = begin; ray < end; ray++) {
        if (looks->blocked[ray]) continue;
        sim_memory *known = sim_recall_find(&recall, ai->in.entities->id[looks->targets[ray]]);
        if (known) known->sensed_at = recall.now;
    }
    uint32_t seen = 0;
    for (uint32_t ray = begin; ray < end; ray++)
        if (!looks->blocked[ray]) see(ai, slot, &recall, looks->targets[ray], &seen);
    for (uint32_t i = 0; i < recall.species->memory_size; i++)
        recall.entries[i].in_sight = seen >> i & 1;
}

static void finish_looks(const sim_ai *ai, batch *looks) {
    if (looks->ray_count > 0)
        sim_rays_blocked(ai->in.rays, ai->in.simd, sim_scene_filter(ai->in.scene, SIM_SIGHT),
                         looks->rays, looks->ray_count, looks->blocked);
    for (uint32_t i = 0; i < looks->looker_count; i++)
        take_in(ai, looks->lookers[i], looks, i ? looks->ray_ends[i - 1] : 0, looks->ray_ends[i]);
    looks->ray_count = looks->looker_count = 0;
}

static void look_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_ai *ai = context;
    uint32_t tick = ai->in.entities->clock->tick;
    batch looks; /* not zeroed as a whole: it is 19 KB */
    looks.ray_count = looks.looker_count = 0;
    for (uint32_t slot = begin; slot < end; slot++) {
        if (ai->schedule[slot].look > tick) continue;
        ai->schedule[slot].look = tick + sim_traits_of(ai->in.entities, slot)->look_ticks;
        if (looks.ray_count + MOST_RAYS_A_LOOK > BATCH_RAYS) finish_looks(ai, &looks);
        aim_rays(ai, slot, &looks);
    }
    finish_looks(ai, &looks);
}

/* Puts in the grid all that anyone looks for in this tick. */
static void gather_sights(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    sim_species_set lookers = 0, noticed = 0, alive = 0;
    for (uint32_t slot = 0, tick = entities->clock->tick; slot < entities->clock->count; slot++)
        lookers |= (sim_species_set)(ai->schedule[slot].look <= tick) << entities->species[slot];
    float range = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        alive |= (sim_species_set)(entities->census[i].alive > 0) << i;
        if (!sim_species_in(lookers, i)) continue;
        noticed |= catalog->traits[i].noticed;
        range = sim_max(range, catalog->species[i].sight.range);
    }
    ai->in_view = noticed & alive;
    if (!ai->in_view) return;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        uint32_t species = entities->species[slot];
        if (sim_species_in(noticed, species) && entities->life[slot].carrier == 0)
            ai->points[count++] =
                (sim_point){sim_sight_point(entities->position[slot], &catalog->species[species]),
                            slot, species};
    }
    sim_point_grid_fill(ai->grid, ai->points, count, range);
}

void sim_ai_look(sim_ai *ai) {
    gather_sights(ai);
    sim_parallel_for(ai->in.threads, ai->in.entities->clock->count, GRAIN, look_range, ai);
}
