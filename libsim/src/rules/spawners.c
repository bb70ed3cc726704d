#include "rules/spawners.h"

void sim_spawners_init(sim_spawners *all) {
    sim_state *state = all->entities->state;
    all->progress =
        SIM_GLOBAL(state, sim_spawner_progress, all->count, "spawners", "rolled:u owed:u");
    if (all->count > 0) all->players = SIM_ALLOC(state->pool, uint32_t, state->capacity);
}

void sim_spawners_start(sim_spawners *all, uint32_t index) {
    if (all->progress[index].rolled) return;
    /* The tick has no part in the stream, so a seed decides the roll however she plays. */
    sim_random random =
        sim_random_stream(sim_entities_seed(all->entities, SIM_FOR_SPAWNING), index, 0);
    const sim_spawner *spawner = &all->spawners[index];
    all->progress[index] = (sim_spawner_progress){
        .rolled = 1, .owed = sim_random_unit(&random) < spawner->probability ? spawner->count : 0};
}

static uint32_t list_players(const sim_spawners *all) {
    uint32_t count = 0;
    sim_slots full = sim_entities_roll(all->entities, SIM_ROLL_FULL);
    for (uint32_t i = 0; i < full.count; i++)
        if (sim_species_of(all->entities, full.slots[i])->role == SIM_ROLE_PLAYER)
            all->players[count++] = full.slots[i];
    return count;
}

static bool is_pending(const sim_spawner_progress *progress) {
    return !progress->rolled || progress->owed > 0;
}

static void run_one(sim_spawners *all, uint32_t index, uint32_t player_count) {
    const sim_entities *entities = all->entities;
    const sim_spawner *spawner = &all->spawners[index];
    sim_vec3 spot = sim_place_resolve(all->terrain, spawner->place);
    sim_id near = 0;
    for (uint32_t i = 0; i < player_count; i++) {
        sim_vec3 at = entities->position[all->players[i]];
        sim_id id = entities->id[all->players[i]];
        if (sim_bounds_overlap(&spawner->area, &(sim_bounds){at, at}))
            sim_spawners_start(all, index);
        if (sim_vec3_distance2(at, spot) <= spawner->distance * spawner->distance &&
            (!near || id < near))
            near = id;
    }
    uint32_t *owed = &all->progress[index].owed;
    while (near && *owed > 0 && all->release(all->user, spawner->group, near)) --*owed;
}

void sim_spawners_run(sim_spawners *all) {
    uint32_t player_count = SIM_NONE;
    for (uint32_t i = 0; i < all->count; i++) {
        if (!is_pending(&all->progress[i])) continue;
        if (player_count == SIM_NONE) player_count = list_players(all);
        run_one(all, i, player_count);
    }
}
