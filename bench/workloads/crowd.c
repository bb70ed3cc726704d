/* One op is one walker's share of a whole tick, on its way to a far goal among the others. */
#include "report.h"
#include "rivals.h"
#include "world/world.h"

enum { STEPS = 30, WARM_UP_TICKS = 30, LONGEST_WARM_UP = 600, TRIES_EACH = 200, GOAL_TRIES = 32 };
static const float FAR_ENOUGH = 60;    /* m to a goal, so that nobody arrives during the race */
static const double LEAST_PACE = 0.5;  /* of the walkers' speed */
static const double LEAST_GROUND = 10; /* square metres each, of a user's level */

typedef struct runner {
    sim_world *world; /* NULL for the peer */
    odometer meter;
    double full_speed; /* m/s */
    rivals rivals;
    uint32_t ticks;
} runner;

static bool tick(void *state) {
    return sim_world_step(((runner *)state)->world, NULL) == SIM_OK;
}

static void end_tick(void *state) {
    runner *self = state;
    if (++self->ticks % STEPS != 0) return;
    if (self->world) odometer_read(&self->meter, self->world, STEPS);
#ifdef HAVE_DETOUR_CROWD
    if (!self->world) rivals_read_odometer(&self->rivals, STEPS);
#endif
}

static bool agrees(const void *state, const void *first_state) {
    const runner *self = state, *ours = first_state;
#ifdef HAVE_DETOUR_CROWD
    if (self != ours) return rivals_keep_up(&self->rivals, &ours->meter);
#endif
    return odometer_speed(&self->meter) >= LEAST_PACE * ours->full_speed;
}

static void describe(const void *state, result *row) {
    const runner *self = state;
    row->mean_speed = odometer_speed(self->world ? &self->meter : &self->rivals.meter);
}

/* Over the largest connected part of the land, in a square that grows if it has no room. */
static bool scatter(sim_world *world, uint32_t profile, uint32_t count) {
    const sim_scene *scene = &world->scene;
    const sim_waymarkers *markers = world->level->atlas.markers;
    sim_xz middle = {(scene->low.x + scene->high.x) / 2, (scene->low.z + scene->high.z) / 2};
    float half = (float)sqrt(BENCH_GROUND_EACH * count) / 2;
    sim_random random = {1};
    sim_command spawn;
    sim_command_init(&spawn, sizeof spawn, SIM_COMMAND_SPAWN, 0);
    spawn.name = "walker";
    for (uint64_t tries = 1; world->entities.clock->count < count; tries++) {
        if (tries > (uint64_t)TRIES_EACH * count) return false;
        if (tries % (TRIES_EACH / 10 * (uint64_t)count) == 0) half *= 2;
        sim_xz spot;
        spot.x = sim_random_range(&random, sim_max(middle.x - half, scene->low.x),
                                  sim_min(middle.x + half, scene->high.x));
        spot.z = sim_random_range(&random, sim_max(middle.z - half, scene->low.z),
                                  sim_min(middle.z + half, scene->high.z));
        sim_surface floor;
        if (sim_terrain_covers(&scene->terrain, spot))
            floor = sim_terrain_surface(&scene->terrain, spot);
        else if (!sim_surface_below(scene, spot, FLT_MAX, &floor))
            continue;
        sim_stance stance;
        if (!sim_mover_stand(scene, &markers->profiles[profile],
                             (sim_vec3){spot.x, floor.height, spot.z}, &stance) ||
            sim_waymarkers_component(markers, profile, stance.at, 0) != 0)
            continue;
        spawn.position = stance.at;
        (void)sim_world_command(world, &spawn, NULL); /* it is refused where another stands */
    }
    return true;
}

/* Each walks to where another starts. */
static sim_status hand_out_goals(sim_world *world, sim_error *err) {
    const sim_entities *entities = &world->entities;
    uint32_t count = entities->clock->count;
    sim_random random = {2};
    for (uint32_t slot = 0; slot < count; slot++) {
        sim_command goal;
        sim_command_init(&goal, sizeof goal, SIM_COMMAND_GOAL, entities->id[slot]);
        float farthest = -1;
        for (int i = 0; i < GOAL_TRIES && farthest < FAR_ENOUGH; i++) {
            sim_vec3 place = entities->position[sim_random_below(&random, count)];
            float distance = sqrtf(sim_xz_distance2(entities->position[slot], place));
            if (distance > farthest) goal.position = place;
            farthest = sim_max(farthest, distance);
        }
        SIM_TRY(sim_world_command(world, &goal, err));
    }
    return SIM_OK;
}

static uint32_t count_waiting(const sim_world *world) {
    uint32_t waiting = 0;
    for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
        waiting += sim_ai_route(&world->ai, slot)->status == SIM_ROUTE_WAITING;
    return waiting;
}

static sim_status set_off(sim_world *world, sim_error *err) {
    SIM_TRY(hand_out_goals(world, err));
    for (int i = 0; i < LONGEST_WARM_UP && (i < WARM_UP_TICKS || count_waiting(world) > 0); i++)
        SIM_TRY(sim_world_step(world, err));
    return SIM_OK;
}

#ifdef HAVE_DETOUR_CROWD
static bool tick_rivals(void *state) {
    rivals_tick(&((runner *)state)->rivals);
    return true;
}

static exit_status race_detour(bench *self, race_def *def, const runner *ours) {
    runner theirs = {0};
    exit_status status = rivals_gather(&theirs.rivals, &self->pool, ours->world);
    if (theirs.rivals.crowd) {
        def->contenders[def->count++] =
            (contender){"detour", 1, ours->meter.count, &theirs, tick_rivals};
    }
    if (status == EXIT_DONE) status = race(self, def);
    rivals_release(&theirs.rivals);
    return status;
}
#endif

static exit_status race_walkers(bench *self, sim_world *world, uint32_t count) {
    const sim_catalog *catalog = &world->level->catalog;
    uint32_t walker;
    sim_error error;
    if (sim_catalog_find(catalog, "walker", &walker, &error) != SIM_OK) return fail_with(&error);
    const sim_traits *traits = &catalog->traits[walker];
    sim_xz extent = sim_xz_advance(world->scene.high, world->scene.low, -1);
    if (traits->nav_profile == SIM_NONE || (double)extent.x * extent.z < LEAST_GROUND * count ||
        !scatter(world, traits->nav_profile, count)) {
        warn("crowd: the level has no room for %u walkers", count);
        return EXIT_DONE;
    }
    if (set_off(world, &error) != SIM_OK) return fail_with(&error);
    runner ours = {.world = world, .full_speed = (double)traits->stride * catalog->tick_rate};
    if (!odometer_start(&ours.meter, &self->pool, world)) return fail_memory();
    race_def def = {.workload = "crowd",
                    .size = count,
                    .steps = STEPS,
                    .after_step = end_tick,
                    .agrees = agrees,
                    .describe = describe,
                    .contenders = {{"islesim", 1, ours.meter.count, &ours, tick}},
                    .count = 1};
#ifdef HAVE_DETOUR_CROWD
    if (!self->no_peers) return race_detour(self, &def, &ours);
#endif
    return race(self, &def);
}

static exit_status run_size(bench *self, const sim_level *level, uint32_t count) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 1;
    def.ticks = SIM_MAX_TICKS;
    sim_world *world;
    sim_error error;
    if (sim_world_create(&def, &world, &error) != SIM_OK) return fail_with(&error);
    exit_status status = race_walkers(self, world, count);
    sim_world_destroy(world);
    return status;
}

static exit_status run(bench *self) {
    uint32_t least = self->size ? self->size : 1000, most = self->size ? self->size : 10000;
    char capacity[32];
    snprintf(capacity, sizeof capacity, "capacity=%u", most);
    /* Of a user's scenario, the land alone stays. */
    const char *items[] = {capacity,      "creatures=[{\"species\": \"walker\", \"count\": 0}]",
                           "players=[]",  "food=[]",
                           "things=[]",   "spawners=[]",
                           "triggers=[]", "expect=[]",
                           "end=[]"};
    text_list settings = {items, COUNT_OF(items)};
    sim_level *level;
    TRY(self->level ? bench_user_level(self, settings, &level)
                    : bench_island_level(bench_side_for(most), settings, &level));
    exit_status status = EXIT_DONE;
    for (uint32_t count = least; count <= most && status == EXIT_DONE; count *= 10)
        status = run_size(self, level, count);
    sim_level_destroy(level);
    return status;
}

const workload crowd_workload = {"crowd", "Walk 1,000 and 10,000 to far goals, avoiding each other",
                                 true, run};
