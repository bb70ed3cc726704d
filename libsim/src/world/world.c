/* A world's life, and the order of a tick. */
#include "world/world.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"
#include "ai/detail/travel.h"
#include "base/denormals.h"
#include "base/sized.h"
#include "nav/guide/route.h"
#include "rules/machinery/machinery.h"
#include "rules/ragdolls/pool.h"
#include "rules/ragdolls/ragdolls.h"
#include "rules/shots.h"
#include "world/charting.h"
#include "world/focus.h"

enum { MOST_BODIES_EXPECTED = 1 << 13 /* a larger crowd takes its room as it forms */ };

void sim_world_def_init(sim_world_def *def, size_t size, const sim_level *level) {
    sim_world_def defaults = {.size = sizeof defaults, .level = level, .simd = "auto"};
    if (level) {
        defaults.seed = level->blueprint.seed;
        defaults.ticks = level->blueprint.ticks;
    }
    sim_sized_init(def, size, &defaults);
}

static sim_status assemble(sim_world *world, sim_error *err) {
    const sim_level *level = world->level;
    world->state = (sim_state){.pool = &world->pool, .capacity = level->capacity};
    world->scene = level->scene;
    world->rays = level->rays;
    sim_events_init(&world->events, &world->state, level->group_names);
    SIM_TRY(
        sim_entities_init(&world->entities, &world->state, &level->catalog, world->def.seed, err));
    sim_deeds_init(&world->deeds, &world->state);
    sim_sounds_init(&world->sounds, &world->entities, level->blueprint.acoustics);
    sim_navigator_init(&world->navigator, &level->atlas, &world->scene, &world->def.threads,
                       world->def.threads.count, world->def.allocator);
    world->navigator.serves_crowds = true;
    if (!sim_blockade_init(&world->blockade, &world->pool, level)) return sim_fail_memory(err);
    sim_ai_setting setting = {
        .entities = &world->entities,
        .deeds = &world->deeds,
        .sounds = &world->sounds,
        .brains = level->blueprint.brains,
        .brain_count = level->blueprint.brain_count,
        .doings = &level->blueprint.doings,
        .lexicon = &level->blueprint.lexicon,
        .group_names = level->group_names,
        .group_count = level->blueprint.group_count,
        .scene = &world->scene,
        .rays = world->rays,
        .markers = level->atlas.markers,
        .navigator = &world->navigator,
        .vias = level->blueprint.vias,
        .threads = &world->def.threads,
        .simd = world->simd,
    };
    SIM_TRY(sim_ai_init(&world->ai, &setting, err));
    SIM_TRY(sim_rules_init(&world->rules, &world->ai, &world->sounds, &world->events,
                           level->site_count, err));
    sim_cameras_init(&world->rules, &level->blueprint.camera);
    sim_shots_init(&world->rules, level->blueprint.shots);
    sim_machinery_init(&world->rules, level->blueprint.machinery);
    sim_ragdolls_init(&world->entities, level->blueprint.max_ragdolls, world->def.threads.count);
    sim_world_add_triggers(world);
    sim_world_add_spawners(world);
    sim_world_add_watches(world);
    sim_obstacles_init(world);
    sim_focus_init(world);
    sim_bots_init(world);
    sim_world_add_narrator(world);
    world->broadphase = sim_broadphase_create(&world->pool, &world->def.threads, world->simd);
    if (!world->broadphase) return sim_fail_memory(err);
    sim_broadphase_use(world->broadphase, &level->blueprint.partition);
    sim_broadphase_expect(world->broadphase, sim_min_u32(level->capacity, MOST_BODIES_EXPECTED));
    for (uint32_t i = 0; i < level->catalog.species_count && !world->last_heading; i++)
        if (sim_profile_has_box(&level->catalog.traits[i].profile))
            world->last_heading = SIM_ALLOC(&world->pool, sim_xz, level->capacity);
    world->boxes = SIM_ALLOC(&world->pool, sim_bounds, level->capacity);
    world->blows = SIM_GLOBAL(&world->state, uint32_t, 1, "blows", ":u");
    return world->pool.failed ? sim_fail_memory(err) : SIM_OK;
}

sim_status sim_world_create_empty(const sim_world_def *def, sim_world **out, sim_error *err) {
    if (!out) return sim_fail(err, SIM_ERR_INVALID, "`out` is NULL");
    *out = NULL;
    sim_world_def full = {.size = sizeof full};
    SIM_TRY(sim_sized_read(&full, def, "sim_world_def", err));
    if (!full.level) return sim_fail(err, SIM_ERR_INVALID, "a world needs a level");
    if (full.ticks > SIM_MAX_TICKS)
        return sim_fail(err, SIM_ERR_INVALID, "expected at most %d ticks, got %llu", SIM_MAX_TICKS,
                        (unsigned long long)full.ticks);
    sim_simd simd;
    SIM_TRY(sim_simd_choose(full.simd, &simd, err));
    SIM_TRY(sim_threads_resolve(&full.threads, err));
    full.simd = sim_simd_name(simd);

    sim_pool pool = {.allocator = full.allocator};
    sim_world *world = SIM_ALLOC(&pool, sim_world, 1);
    if (!world) return sim_fail_memory(err);
    world->pool = pool;
    world->def = full;
    world->level = full.level;
    world->simd = simd;
    sim_status status = assemble(world, err);
    if (status == SIM_OK)
        *out = world;
    else
        sim_world_destroy(world);
    return status;
}

sim_status sim_world_create(const sim_world_def *def, sim_world **out, sim_error *err) {
    SIM_KEEP_DENORMALS;
    SIM_TRY(sim_world_create_empty(def, out, err));
    sim_status status = sim_world_populate(*out, err);
    if (status != SIM_OK) {
        sim_world_destroy(*out);
        *out = NULL;
    }
    return status;
}

void sim_world_destroy(sim_world *world) {
    if (!world) return;
    sim_navigator_release(&world->navigator);
    sim_pool_release(&world->obstacles.pool);
    sim_pool_release(&world->pool);
}

static void end_phase(sim_world *world, sim_phase phase, double *since) {
    double now = sim_os_seconds();
    world->last_phase_seconds[phase] = now - *since;
    world->phase_seconds[phase] += now - *since;
    *since = now;
}

static void count_agents(sim_world *world) {
    const sim_catalog *catalog = &world->level->catalog;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->traits[i].solid) world->agent_ticks += world->entities.census[i].alive;
}

/* So that whoever asks first for a route, however late, does not have to wait for memory. */
static sim_status get_ready_to_search(sim_world *world, sim_error *err) {
    const sim_level *level = world->level;
    sim_species_set walkers = sim_level_walkers_in_play(level);
    for (uint32_t i = 0; i < level->blueprint.group_count; i++)
        if (level->blueprint.groups[i].bot)
            walkers |= (sim_species_set)1 << level->blueprint.groups[i].species;
    for (; walkers; walkers &= walkers - 1) {
        uint32_t profile = level->catalog.traits[__builtin_ctzll(walkers)].nav_profile;
        sim_algo algo = level->catalog.species[__builtin_ctzll(walkers)].navigation.algo;
        if (profile == SIM_NONE) continue;
        SIM_TRY(sim_navigator_prepare(&world->navigator, profile, algo, err));
        if (sim_route_may_go_round(&world->navigator, algo))
            SIM_TRY(sim_navigator_prepare(&world->navigator, profile, SIM_ALGO_WEIGHTED, err));
    }
    world->ready_to_search = true;
    return SIM_OK;
}

static sim_status run_phases(sim_world *world, sim_error *err) {
    double since = sim_os_seconds();
    sim_events_clear(&world->events);
    count_agents(world);
    SIM_TRY(sim_bots_play(world, err));
    sim_targets_forget(&world->rules);
    sim_world_run_commands(world);
    end_phase(world, SIM_PHASE_COMMANDS, &since);

    sim_ai_sense(&world->ai);
    sim_sounds_expire(&world->sounds);
    sim_rules_do_deeds(&world->rules); /* reports sightings, which frees the outboxes */
    end_phase(world, SIM_PHASE_SENSE, &since);

    sim_ai_think(&world->ai);
    if (world->focus) sim_travel_heed_thoughts(&world->ai);
    end_phase(world, SIM_PHASE_THINK, &since);

    sim_blockade_survey(&world->blockade, world->level, world);
    sim_ai_heed_blockade(&world->ai, &world->blockade);
    if (!world->ready_to_search) SIM_TRY(get_ready_to_search(world, err));
    sim_ai_replan(&world->ai);
    sim_ai_leave_scent(&world->ai);
    SIM_TRY(sim_ai_find_routes(&world->ai, err));
    end_phase(world, SIM_PHASE_PATHS, &since);

    sim_agenda_follow_walks(&world->ai, false);
    if (world->focus) sim_travel_set_out(&world->ai);
    sim_neighbours neighbours;
    SIM_TRY(sim_world_neighbours(world, SIM_AVOIDANCE_GAP, &neighbours, err));
    world->ai.hindrances = sim_machinery_hindrances(world->rules.machinery);
    sim_ai_steer(&world->ai, neighbours);
    if (world->focus) sim_detail_part(&world->ai);
    end_phase(world, SIM_PHASE_STEER, &since);

    sim_world_move(world, neighbours);
    sim_agenda_follow_walks(&world->ai, true);
    sim_world_count_pairs(world, neighbours);
    if (world->focus) sim_travel_land(&world->ai);
    end_phase(world, SIM_PHASE_MOVE, &since);

    sim_ragdolls_advance(&world->rules);
    sim_targets_forget(&world->rules);
    sim_rules_do_deeds(&world->rules);
    sim_shots_fly(&world->rules);
    sim_machinery_advance(&world->rules);
    sim_rules_pass_time(&world->rules);
    sim_spawners_run(&world->spawners);
    sim_narrator_run(&world->narrator);
    sim_triggers_run(&world->triggers);
    sim_cameras_follow(&world->rules);
    end_phase(world, SIM_PHASE_RULES, &since);

    sim_world_watch(world);
    world->entities.clock->tick++;
    end_phase(world, SIM_PHASE_EVENTS, &since);
    return world->pool.failed ? sim_fail_memory(err) : SIM_OK;
}

sim_status sim_world_check_running(const sim_world *world, sim_error *err) {
    if (world->broken)
        return sim_fail(err, SIM_ERR_MEMORY, "memory ran out in the middle of an earlier tick");
    if (sim_world_outcome(world))
        return sim_fail(err, SIM_ERR_INVALID, "the run has ended with \"%s\"",
                        sim_world_outcome(world));
    return SIM_OK;
}

sim_status sim_world_step(sim_world *world, sim_error *err) {
    SIM_KEEP_DENORMALS;
    SIM_TRY(sim_world_check_running(world, err));
    world->touched = true;
    sim_status status = run_phases(world, err);
    world->broken = status != SIM_OK;
    if (status != SIM_OK || !world->observer.stepped) return status;
    return world->observer.stepped(world->observer.user, err);
}

uint64_t sim_world_tick(const sim_world *world) {
    return world->entities.clock->tick;
}

uint64_t sim_world_hash(const sim_world *world) {
    return sim_state_hash(&world->state, world->entities.clock->count);
}

sim_status sim_world_observe(sim_world *world, const sim_observer *observer, sim_error *err) {
    if (world->observer.stepped)
        return sim_fail(err, SIM_ERR_INVALID, "the world is being recorded");
    if (world->touched)
        return sim_fail(err, SIM_ERR_INVALID,
                        "a recording must start at a new world: before its first step, command or "
                        "restore, and not at a fork");
    world->observer = *observer;
    return SIM_OK;
}

void sim_world_unobserve(sim_world *world) {
    world->observer = (sim_observer){0};
}

const sim_world_def *sim_world_definition(const sim_world *world) {
    return &world->def;
}
