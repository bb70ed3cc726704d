/* One op is one creature's share of a whole tick of a living colony: in `world` at full detail,
 * and in `detail` round one player, with levels of detail. */
#include "peak.h"
#include "report.h"
#include "stack.h"
#include "text.h"
#include "world/world.h"

#include <islesim/snapshot.h>

#if defined(HAVE_DETOUR_CROWD) && defined(HAVE_EMBREE)
#define HAVE_STACK
#endif

enum { LARGE = 100000 };               /* creatures, from which a tick takes long */
static const double LEAST_SPEED = 0.1; /* m/s, below which the standard colony is not alive */

typedef struct colony_plan {
    const char *workload;
    bool with_detail;
    uint32_t creatures; /* 0 for those of the user's scenario */
} colony_plan;

/* Ours on some threads, or else the peers. */
typedef struct runner {
    sim_world *world;
    peer_stack *stack;
    odometer meter;
    uint32_t steps, ticks;
    uint64_t creatures, peak_bytes;
    bool with_detail;
    double least_speed; /* m/s */
} runner;

static bool tick(void *state) {
    return sim_world_step(((runner *)state)->world, NULL) == SIM_OK;
}

static void end_tick(void *state) {
    runner *self = state;
#ifdef HAVE_STACK
    if (self->stack) stack_after_tick(self->stack);
#endif
    if (self->world && ++self->ticks % self->steps == 0)
        odometer_read(&self->meter, self->world, self->steps);
}

static bool agrees(const void *state, const void *first_state) {
    const runner *self = state, *first = first_state;
#ifdef HAVE_STACK
    if (self->stack) return stack_agrees(self->stack, first->world, &first->meter);
#endif
    if (self == first) return odometer_speed(&self->meter) >= self->least_speed;
    return sim_world_hash(self->world) == sim_world_hash(first->world);
}

static uint64_t count_creatures(const sim_world *world, bool at_full_detail) {
    const sim_entities *entities = &world->entities;
    uint64_t count = 0;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++)
        count += sim_species_of(entities, slot)->role == SIM_ROLE_CREATURE &&
                 (!at_full_detail || entities->detail[slot] == SIM_DETAIL_FULL);
    return count;
}

static void describe(const void *state, result *row) {
    const runner *self = state;
#ifdef HAVE_STACK
    if (self->stack) stack_describe(self->stack, self->creatures, row);
#endif
    if (!self->world) return;
    row->mean_speed = odometer_speed(&self->meter);
    const sim_state *all = &self->world->state;
    for (const sim_field *field = all->fields; field < all->fields + all->field_count; field++)
        row->state_bytes += sim_field_bytes(field, 1) - sim_field_bytes(field, 0);
    if (!self->with_detail) return;
    row->peak_bytes = self->peak_bytes;
    row->at_full_detail = count_creatures(self->world, true);
}

static exit_status copy_on_one_thread(const sim_world *world, sim_world **copy) {
    sim_world model = *world;
    model.def.threads.count = 1;
    sim_error error;
    return sim_world_fork(&model, copy, &error) == SIM_OK ? EXIT_DONE : fail_with(&error);
}

#ifdef HAVE_STACK
static void begin_tick(void *state) {
    const runner *self = state;
    if (self->stack) stack_before_tick(self->stack);
}

static bool tick_stack(void *state) {
    return stack_tick(((runner *)state)->stack);
}

static exit_status race_stack(bench *self, race_def *def, const runner *ours) {
    sim_world *scout;
    TRY(copy_on_one_thread(ours->world, &scout));
    runner theirs = {.creatures = ours->creatures};
    exit_status status = stack_create(&self->pool, scout, def->steps, &theirs.stack);
    def->before_step = begin_tick;
    if (theirs.stack)
        def->contenders[def->count++] =
            (contender){"stack", 1, theirs.creatures, &theirs, tick_stack};
    if (status == EXIT_DONE) status = race(self, def);
    stack_destroy(theirs.stack);
    return status;
}
#endif

/* Whole numbers of looks, which come every 6 ticks. */
static uint32_t steps_for(const bench *self, const colony_plan *plan, uint64_t creatures) {
    if (self->quick) return creatures < LARGE / 10 ? 30 : creatures < LARGE ? 12 : 6;
    return plan->with_detail || creatures < LARGE ? 30 : 12;
}

/* By then all have looked about them, chosen, found their routes and settled at their level. */
static uint32_t warm_up_for(const bench *self, uint64_t creatures) {
    if (!self->quick) return 300;
    return creatures < LARGE ? 150 : creatures < 10 * (uint64_t)LARGE ? 60 : 30;
}

/* A large colony takes minutes, so it says how far it has come. */
static void tell_stage(uint64_t creatures, const char *done, double *since) {
    double now = sim_os_seconds();
    if (creatures >= LARGE)
        fprintf(stderr, "  %s creatures %s in %s\n", text_count(creatures).text, done,
                text_duration(now - *since).text);
    *since = now;
}

/* runners[1] has a new world on two threads, and runners[0] gets a copy of it. */
static exit_status race_runners(bench *self, const colony_plan *plan, runner runners[2]) {
    sim_world *world = runners[1].world;
    uint64_t starting = count_creatures(world, false);
    sim_error error;
    double since = sim_os_seconds();
    for (uint32_t i = warm_up_for(self, starting); i > 0; i--)
        if (sim_world_step(world, &error) != SIM_OK) return fail_with(&error);
    tell_stage(starting, "lived through their first ticks", &since);
    runners[0] = (runner){.creatures = count_creatures(world, false),
                          .steps = steps_for(self, plan, starting),
                          .peak_bytes = peak_bytes(),
                          .with_detail = plan->with_detail,
                          .least_speed = plan->creatures ? LEAST_SPEED : 0};
    runners[1] = runners[0];
    runners[1].world = world;
    uint64_t creatures = runners[0].creatures;
    if (creatures == 0) {
        warn("%s: the scenario has no creatures to time", plan->workload);
        return EXIT_DONE;
    }
    TRY(copy_on_one_thread(world, &runners[0].world));
    for (int i = 0; i < 2; i++)
        if (!odometer_start(&runners[i].meter, &self->pool, world)) return fail_memory();
    race_def def = {.workload = plan->workload,
                    .size = starting,
                    .steps = runners[0].steps,
                    .is_long = self->quick && starting >= LARGE,
                    .reports_tail = true,
                    .after_step = end_tick,
                    .agrees = agrees,
                    .describe = describe,
                    .contenders = {{"islesim", 1, creatures, &runners[0], tick},
                                   {"islesim", 2, creatures, &runners[1], tick}},
                    .count = 2};
#ifdef HAVE_STACK
    /* On the land of a large colony, Recast and Embree take minutes to get ready. */
    if (!plan->with_detail && !self->no_peers && !(self->quick && starting >= LARGE))
        return race_stack(self, &def, &runners[0]);
#endif
    return race(self, &def);
}

static exit_status load(const bench *self, const colony_plan *plan, sim_level **level) {
    const char *detail = plan->with_detail ? "detail=auto" : "detail=full";
    if (plan->creatures == 0) {
        const char *settings[] = {detail, "end=[]", "expect=[]"};
        return bench_user_level(self, (text_list){settings, COUNT_OF(settings)}, level);
    }
    uint32_t side = bench_side_for(plan->creatures), low = side / 2 - 20, high = side / 2 + 20;
    colony_settings colony = bench_colony(plan->creatures);
    char players[160] = "players=[]";
    if (plan->with_detail)
        snprintf(players, sizeof players,
                 "players=[{\"area\": [%u, %u, %u, %u], \"script\": [{\"move\": [0, 1]}]}]", low,
                 low, high, high);
    /* Were she to die, nobody would be left at full detail. */
    const char *settings[] = {detail, colony.creatures, colony.food, players,
                              "species.player.health=1e9"};
    return bench_island_level(side, (text_list){settings, COUNT_OF(settings)}, level);
}

static exit_status run_plan(bench *self, const colony_plan *plan) {
    peak_reset();
    sim_level *level;
    double since = sim_os_seconds();
    TRY(load(self, plan, &level));
    tell_stage(plan->creatures, "got their level", &since);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 2;
    def.ticks = SIM_MAX_TICKS;
    runner runners[2] = {{0}, {0}};
    sim_error error;
    bool placed = sim_world_create(&def, &runners[1].world, &error) == SIM_OK;
    if (placed) tell_stage(plan->creatures, "were placed", &since);
    exit_status status = placed ? race_runners(self, plan, runners) : fail_with(&error);
    sim_world_destroy(runners[0].world);
    sim_world_destroy(runners[1].world);
    sim_level_destroy(level);
    sim_pool_release(&self->pool);
    return status;
}

static exit_status run_sizes(bench *self, colony_plan plan, uint32_t least, uint32_t most) {
    if (self->level) {
        if (self->size) warn("%s takes the scenario's own creatures, not --size", plan.workload);
        return run_plan(self, &plan);
    }
    if (self->size) least = most = self->size;
    for (plan.creatures = least; plan.creatures <= most; plan.creatures *= 10)
        TRY(run_plan(self, &plan));
    return EXIT_DONE;
}

static exit_status run_world(bench *self) {
    return run_sizes(self, (colony_plan){.workload = "world"}, 1000, 100000);
}

static exit_status run_detail(bench *self) {
    return run_sizes(self, (colony_plan){.workload = "detail", .with_detail = true}, 100000,
                     1000000);
}

const workload world_workload = {"world", "Tick a colony of 1,000 to 100,000 at full detail", true,
                                 run_world};
const workload detail_workload = {
    "detail", "Tick 100,000 and 1,000,000 round a player, with levels of detail", true, run_detail};
