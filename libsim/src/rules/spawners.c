#include "rules/spawners.h"

void sim_spawners_init(sim_spawners *all) {
    sim_state *state = all->entities->state;
    all->progress = SIM_GLOBAL(state, sim_spawner_progress, all->count, "spawners",
                               "started:u rolled:u next_at:u owed:u");
    if (all->count > 0) all->players = SIM_ALLOC(state->pool, uint32_t, state->capacity);
}

void sim_spawners_start(sim_spawners *all, uint32_t index) {
    if (all->progress[index].started) return;
    all->progress[index].started = 1;
    all->progress[index].next_at = all->entities->clock->tick +
                                   sim_ticks_of(all->entities->catalog, all->spawners[index].delay);
}

static void roll_if_due(sim_spawners *all, uint32_t index) {
    const sim_spawner *spawner = &all->spawners[index];
    sim_spawner_progress *progress = &all->progress[index];
    if (!progress->started || progress->rolled == spawner->waves ||
        all->entities->clock->tick < progress->next_at)
        return;
    /* The tick has no part in the stream, so a seed decides the roll however she plays. */
    sim_random random = sim_random_stream(sim_entities_seed(all->entities, SIM_FOR_SPAWNING), index,
                                          progress->rolled);
    if (sim_random_unit(&random) < spawner->probability) progress->owed += spawner->count;
    progress->rolled++;
    progress->next_at += sim_ticks_of(all->entities->catalog, spawner->every);
}

static uint32_t list_players(const sim_spawners *all) {
    uint32_t count = 0;
    sim_slots full = sim_entities_roll(all->entities, SIM_ROLL_FULL);
    for (uint32_t i = 0; i < full.count; i++)
        if (sim_species_of(all->entities, full.slots[i])->role == SIM_ROLE_PLAYER)
            all->players[count++] = full.slots[i];
    return count;
}

static bool is_pending(const sim_spawners *all, uint32_t index) {
    const sim_spawner *spawner = &all->spawners[index];
    const sim_spawner_progress *progress = &all->progress[index];
    if (!progress->started) return spawner->has_area || !spawner->awaits_trigger;
    return progress->owed > 0 ||
           (progress->rolled < spawner->waves && all->entities->clock->tick >= progress->next_at);
}

static void run_one(sim_spawners *all, uint32_t index, uint32_t player_count) {
    const sim_entities *entities = all->entities;
    const sim_spawner *spawner = &all->spawners[index];
    sim_vec3 spot = sim_place_resolve(all->terrain, spawner->place);
    sim_id near = 0;
    for (uint32_t i = 0; i < player_count; i++) {
        sim_vec3 at = entities->position[all->players[i]];
        sim_id id = entities->id[all->players[i]];
        if (spawner->has_area && sim_bounds_overlap(&spawner->area, &(sim_bounds){at, at}))
            sim_spawners_start(all, index);
        if (spawner->distance >= 0 &&
            sim_vec3_distance2(at, spot) <= spawner->distance * spawner->distance &&
            (!near || id < near))
            near = id;
    }
    if (!spawner->has_area) sim_spawners_start(all, index);
    roll_if_due(all, index);
    uint32_t *owed = &all->progress[index].owed;
    while ((near || spawner->distance < 0) && *owed > 0 &&
           all->release(all->user, spawner->group, near))
        --*owed;
}

void sim_spawners_run(sim_spawners *all) {
    uint32_t player_count = SIM_NONE;
    for (uint32_t i = 0; i < all->count; i++) {
        if (!is_pending(all, i)) continue;
        if (player_count == SIM_NONE) player_count = list_players(all);
        run_one(all, i, player_count);
    }
}
