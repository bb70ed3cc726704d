/* Watches a world through the public API alone, for creatures that are stuck or walk backwards. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { RATE = 30, EVERY = 3 /* ticks */, MOST_IDS = 1 << 16 };
enum { STUCK_TICKS = 10 * RATE, REST_TICKS = 3 * RATE, BACKWARD_TICKS = RATE / 2 };
static const float SAME_PLACE = 1;      /* m */
static const float WALKING_PACE = 0.5f; /* m/s */

/* Its clock runs while it has a route and stays in one place. Giving up and trying again does not
 * set that back, and only a real rest does. */
typedef struct record {
    sim_vec3 place;
    int routed, resting, backward; /* ticks */
} record;

typedef struct watch {
    record *records; /* by id */
    int stuck, backward, longest_stay, longest_backward;
    long walked; /* ticks with a route, over all creatures */
    bool tells;
} watch;

static void tell(const watch *self, const sim_world *world, const sim_entity *it,
                 const char *what) {
    if (self->tells && self->stuck + self->backward <= 20)
        cr_log_warn("tick %lu: %s %u %s at %.2f, %.2f in %s", (unsigned long)sim_world_tick(world),
                    it->species, it->id, what, (double)it->position.x, (double)it->position.z,
                    it->state ? it->state : "no state");
}

static void watch_place(watch *self, sim_world *world, const sim_entity *it) {
    record *own = &self->records[it->id];
    size_t turns;
    cr_assert_eq(sim_world_path(world, it->id, &(sim_vec3){0}, 1, &turns, NULL), SIM_OK);
    own->resting = turns > 0 ? 0 : own->resting + EVERY;
    if (own->resting > REST_TICKS ||
        hypotf(it->position.x - own->place.x, it->position.z - own->place.z) > SAME_PLACE) {
        own->place = it->position;
        own->routed = 0;
    }
    if (turns == 0) return;
    self->walked += EVERY;
    own->routed += EVERY;
    if (own->routed > self->longest_stay) self->longest_stay = own->routed;
    if (own->routed != STUCK_TICKS + EVERY) return;
    self->stuck++;
    tell(self, world, it, "is stuck");
}

/* Backwards is over 120 degrees from where it faces. */
static void watch_facing(watch *self, const sim_world *world, const sim_entity *it) {
    record *own = &self->records[it->id];
    float speed = hypotf(it->velocity.x, it->velocity.z);
    float forward = it->velocity.x * sinf(it->yaw) + it->velocity.z * cosf(it->yaw);
    own->backward = speed > WALKING_PACE && forward < -speed / 2 ? own->backward + EVERY : 0;
    if (own->backward > self->longest_backward) self->longest_backward = own->backward;
    if (own->backward != BACKWARD_TICKS + EVERY) return;
    self->backward++;
    tell(self, world, it, "walks backwards");
}

/* `meddle` may be NULL, and is called before each tick. */
static watch watch_over(sim_world *world, long ticks, void (*meddle)(sim_world *world)) {
    watch self = {.records = calloc(MOST_IDS, sizeof(record)), .tells = !meddle};
    cr_assert_not_null(self.records);
    for (long tick = 1; tick <= ticks; tick++) {
        if (meddle) meddle(world);
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        size_t count;
        const sim_id *ids = sim_world_ids(world, &count);
        for (size_t i = 0; i < count && tick % EVERY == 0; i++) {
            sim_entity it = {.size = sizeof it};
            if (sim_world_entity(world, ids[i], &it, NULL) != SIM_OK || it.id >= MOST_IDS)
                cr_assert_fail("cannot watch %u", ids[i]);
            if (it.role != SIM_ROLE_CREATURE) continue;
            watch_place(&self, world, &it);
            watch_facing(&self, world, &it);
        }
    }
    free(self.records);
    self.records = NULL;
    return self;
}

/* A host's body, facing north, whose brain wants to go there. */
static sim_world *puppet(void) {
    sim_world *world = world_of("'terrain': {'size': 64}");
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {30, 0, 30},
                        .host_driven = true));
    give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = 1, .position = {30, 0, 62}));
    return world;
}

static void shuffle(sim_world *world) {
    float x = 30 + 0.01f * (float)(sim_world_tick(world) % 40);
    give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = {x, 0, 30}));
}

static void drag(sim_world *world) {
    float z = 30 - 0.05f * (float)sim_world_tick(world);
    give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = {30, 0, z}));
}

Test(stuck, the_watch_finds_one_that_shuffles_on_the_spot) {
    watch seen = watch_over(puppet(), 20L * RATE, shuffle);
    cr_assert(seen.stuck == 1 && seen.backward == 0, "%d %d", seen.stuck, seen.backward);
}

Test(stuck, the_watch_finds_one_that_is_dragged_backwards) {
    watch seen = watch_over(puppet(), 2L * RATE, drag);
    cr_assert(seen.stuck == 0 && seen.backward == 1, "%d %d", seen.stuck, seen.backward);
}

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

/* scripts/accept runs this for an hour, which the colony outlives only if fruit regrows sooner. */
Test(stuck, nobody_is_stuck_or_walks_backwards_on_the_island) {
    long ticks = strtol(setting("ISLESIM_TEST_TICKS", "900"), NULL, 10);
    const char *settings[] = {"end=[]", "players.0.bot=null", "species.fruit.regrows_after=1000",
                              formatted("detail=%s", setting("ISLESIM_TEST_DETAIL", "full")), NULL};
    sim_level *level = level_at(formatted("%s/scenarios/island.json", SOURCE_DIR), settings);
    uint64_t seed = strtoull(setting("ISLESIM_TEST_SEED", "1"), NULL, 10);
    sim_world *world = world_in(level, seed);
    watch seen = watch_over(world, ticks, NULL);
    cr_log_info("%ld s walked; longest in one place %.1f s, and backwards %.1f s; %lu gave up",
                seen.walked / RATE, seen.longest_stay / (double)RATE,
                seen.longest_backward / (double)RATE, (unsigned long)total_of(world, "stuck"));
    cr_assert_gt(seen.walked, ticks);
    cr_expect_eq(seen.stuck, 0, "%d were stuck", seen.stuck);
    cr_expect_eq(seen.backward, 0, "%d walked backwards", seen.backward);
}
