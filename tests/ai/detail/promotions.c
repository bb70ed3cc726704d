/* A checker that knows only what a host can see watches a player who runs, spins and teleports
 * among wanderers. */
#include "../../support/cases.h"
#include "base/random.h"
#include "detail.h"

enum { WANDERERS = 150, DELAY = 30 /* ticks */, LONGEST_PARTING = 45 };
static const float VIEW = 20, STRIDE = 0.1f, RADIUS = 0.4f, HEIGHT = 1.6f; /* m */

typedef struct sighting {
    sim_vec3 at;
    sim_detail_level level;
    bool in_view;
    uint64_t changed_at, full_or_unseen_at;
} sighting;

typedef struct checker {
    sighting last[WANDERERS];
    int promotions, from_far, in_view;
} checker;

static bool can_see(const sim_entity *player, sim_vec3 at) {
    float distance = apart(player->position, at);
    float ahead = (at.x - player->position.x) * sinf(player->yaw) +
                  (at.z - player->position.z) * cosf(player->yaw);
    return distance <= VIEW && ahead >= distance / 2;
}

static const char *find_overlap(const checker *check) {
    for (const sighting *a = check->last; a < check->last + WANDERERS; a++)
        for (const sighting *b = check->last; a->level == SIM_LEVEL_FULL && b < a; b++)
            if (b->level == SIM_LEVEL_FULL && fabsf(a->at.y - b->at.y) < HEIGHT - 0.05f &&
                apart(a->at, b->at) < 2 * RADIUS - 0.05f)
                return "an overlap";
    return NULL;
}

/* After a cut there is no earlier picture to compare with. Returns the fault, or NULL. */
static const char *observe(checker *check, const sim_world *world, bool cut) {
    sim_entity player = entity_of(world, 1), other = {.size = sizeof other};
    uint64_t tick = sim_world_tick(world);
    for (sim_id i = 0; i < WANDERERS; i++) {
        if (sim_world_entity(world, i + 2, &other, NULL) != SIM_OK) return "a lost creature";
        sighting was = check->last[i], *now = &check->last[i];
        now->at = other.position;
        now->level = level_at_id(world, i + 2);
        now->in_view = can_see(&player, now->at);
        if (now->level != was.level)
            now->changed_at = cut ? tick : tick - 1; /* as the step began */
        if (now->level == SIM_LEVEL_FULL || !now->in_view) now->full_or_unseen_at = tick;
        bool seen = now->in_view || was.in_view || can_see(&player, was.at);
        if (!cut && seen && apart(was.at, now->at) > STRIDE * 1.05f) return "a jump";
        if (now->in_view && now->level > SIM_LEVEL_CONE) return "a coarse creature in view";
        if (tick - now->full_or_unseen_at > LONGEST_PARTING) return "a slow parting";
        if (tick > 0 && now->level > was.level && now->changed_at - was.changed_at < DELAY &&
            was.changed_at > 0)
            return "a flicker";
        bool promoted = tick > 0 && now->level == SIM_LEVEL_FULL && was.level != SIM_LEVEL_FULL;
        check->promotions += promoted;
        check->from_far += promoted && was.level == SIM_LEVEL_FAR;
        check->in_view += promoted && now->in_view;
    }
    return find_overlap(check);
}

static sim_world *meadow(uint64_t seed) {
    static sim_level *level;
    float heights[9 * 9];
    for (int i = 0; i < 9 * 9; i++) heights[i] = (float)(i * 7 % 5);
    if (!level)
        level = level_on(
            heights, 9, 9,
            "'terrain': {'size': 120}," CLOSE_DETAIL
            "'players': [{'at': [60, 30, 60], 'driver': 'host'}],"
            "'props': [{'shape': 'box', 'at': [40, 50], 'size': [25, 8, 1], 'yaw': 20},"
            "  {'shape': 'box', 'at': [80, 70], 'size': [1, 8, 25]},"
            "  {'shape': 'cylinder', 'at': [62, 66], 'size': [3, 8, 3]}],"
            "'species': {'rambler': {'brain': 'rambler'}},"
            "'brains': {'rambler': {'do': {'sequence': [{'action': 'wander', 'distance': 40},"
            "  {'action': 'idle', 'seconds': 1}, {'action': 'go_home', 'within': 6}]}}},"
            "'creatures': [{'species': 'rambler', 'count': 100},"
            "  {'species': 'rambler', 'count': 50, 'home': [60, 60]}]");
    return world_in(level, seed);
}

Test(promotions, none_gives_an_overlap_or_a_jump_in_view) {
    int wanted = test_cases() / 4;
    sim_world *world = meadow(1);
    checker check = {0};
    sim_random random = sim_random_stream(7, 0, 0);
    float x = 60, z = 60, yaw = 0;
    const char *fault = observe(&check, world, true);
    while (!fault && (check.promotions < wanted || check.from_far < wanted / 20)) {
        float luck = sim_random_unit(&random);
        if (luck < 0.03f) yaw = sim_random_range(&random, -3.14f, 3.14f);
        x = fminf(fmaxf(x + 0.25f * sinf(yaw), 1), 119);
        z = fminf(fmaxf(z + 0.25f * cosf(yaw), 1), 119);
        if (luck < 0.005f) {
            x = sim_random_range(&random, 1, 119);
            z = sim_random_range(&random, 1, 119);
        }
        give(world, PLACE(1, x, z, yaw));
        if (luck < 0.005f) fault = observe(&check, world, true);
        if (fault) break;
        run_ticks(world, 1);
        fault = observe(&check, world, false);
        if (sim_world_tick(world) > 20 * (uint64_t)wanted + 2000) fault = "too few promotions";
    }
    cr_assert_null(fault, "%s at tick %d", fault, (int)sim_world_tick(world));
    cr_assert_gt(check.in_view, wanted / 20);
    cr_log_info("%d promotions in %d ticks: %d from far, %d in view", check.promotions,
                (int)sim_world_tick(world), check.from_far, check.in_view);
}

Test(promotions, the_checker_finds_a_jump_and_an_overlap) {
    sim_world *world = meadow(1);
    checker check = {0};
    cr_assert_null(observe(&check, world, true));
    sighting *seen = check.last;
    while (!seen->in_view) seen++;
    seen->at.x += 0.2f;
    cr_assert_str_eq(observe(&check, world, false), "a jump");
    check.last[0] = check.last[1] = *seen;
    cr_assert_str_eq(find_overlap(&check), "an overlap");
}
