/* Where the player is, and how she moves, changes no creature while none can sense her. */
#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/random.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

enum { TICKS = 240, PLAYER = 0 /* her slot */ };

/* Her script: a new way at random every third of a second. */
static const char *roaming(sim_random *random, const char *at, float pace) {
    const char *script = "";
    for (int tick = 0; tick < TICKS; tick += 10) {
        uint32_t yaw = sim_random_below(random, 360);
        script = formatted("%s{'tick': %d, 'yaw': %u, 'move': [0, %.2f]},", script, tick, yaw,
                           (double)sim_random_range(random, 0, pace));
    }
    return formatted("'players': [{'at': %s, 'script': [%s]}]", at, script);
}

/* Compares every column of the state, for everyone but her. */
static void assert_same_but_for_her(const sim_world *a, const sim_world *b) {
    uint32_t count = a->entities.clock->count;
    cr_assert_eq(count, b->entities.clock->count);
    for (uint32_t i = 0; i < a->state.field_count; i++) {
        const sim_field *field = &a->state.fields[i];
        if (field->kind != SIM_FIELD_COLUMN) continue;
        size_t row = sim_field_bytes(field, 1);
        for (uint32_t slot = PLAYER + 1; row > 0 && slot < count; slot++)
            if (memcmp(sim_field_at(field, slot), sim_field_at(&b->state.fields[i], slot), row) !=
                0)
                cr_assert_fail("%s of entity %u differs at tick %u", field->name,
                               a->entities.id[slot], a->entities.clock->tick);
    }
}

static void run_side_by_side(const char *keys, const char *one, const char *other, uint64_t seed) {
    sim_world *a = world_in(level_of(formatted("%s, %s", keys, one)), seed);
    sim_world *b = world_in(level_of(formatted("%s, %s", keys, other)), seed);
    for (int tick = 0; tick < TICKS; tick++) {
        cr_assert(sim_world_step(a, NULL) == SIM_OK && sim_world_step(b, NULL) == SIM_OK);
        assert_same_but_for_her(a, b);
    }
    cr_assert_gt(total_of(a, "saw"), 0);
    release_worlds();
}

/* A sealed cell with thin walls stands in the thick of a colony whose attention is scarce. She
 * goes far enough to change its level of detail, which is not the senses' doing. */
static const char COLONY[] =
    "'terrain': {'size': [40, 200]}, 'navigation': {'spacing': 8}, 'detail': 'full',"
    "'species': {'spawn': {'senses': {'sight': {'attention': 2},"
    "                                 'notices': [['player', 'spawn'], 'food']}}},"
    "'props': [{'at': [20, 19], 'size': [2.1, 4, 0.1], 'material': 'soundproof'},"
    "          {'at': [20, 21], 'size': [2.1, 4, 0.1], 'material': 'soundproof'},"
    "          {'at': [19, 20], 'size': [0.1, 4, 2.1], 'material': 'soundproof'},"
    "          {'at': [21, 20], 'size': [0.1, 4, 2.1], 'material': 'soundproof'}],"
    "'food': [{'count': 8, 'area': [16, 22, 24, 25]}],"
    "'creatures': [{'species': 'alpha_female', 'at': [26, 20]},"
    "              {'species': 'alpha_male', 'at': [14, 20]},"
    "              {'species': 'spawn', 'count': 30, 'area': [14, 8, 26, 18], 'hunger': [0, 0.9]}]";

static int seeds(void) {
    return test_cases() / 500 + 1;
}

Test(unsensed_player, changes_nobody_from_out_of_range) {
    for (int seed = 0; seed < seeds(); seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, 0, 0);
        const char *one = roaming(&random, "[10, 160]", 1);
        run_side_by_side(COLONY, one, roaming(&random, "[30, 190]", 1), (uint64_t)seed);
    }
}

Test(unsensed_player, changes_nobody_from_behind_sealed_walls) {
    for (int seed = 0; seed < seeds(); seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, 1, 0);
        const char *inside = roaming(&random, "[20, 20]", 1);
        run_side_by_side(COLONY, inside, roaming(&random, "[30, 190]", 1), (uint64_t)seed);
    }
}

Test(unsensed_player, changes_nobody_from_behind_their_backs) {
    const char *marchers =
        "'terrain': {'size': 60}, 'species': {'marcher': {'extends': 'spawn', 'brain': 'walker'}},"
        "'creatures': [{'species': 'marcher', 'at': [30, 20], 'goal': [30, 58]},"
        "  {'species': 'marcher', 'count': 9, 'area': [25, 24, 35, 30], 'yaw': 0,"
        "   'goal': [30, 58]}, {'species': 'sentry', 'at': [20, 22]}]";
    for (int seed = 0; seed < seeds(); seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, 2, 0);
        run_side_by_side(marchers, "'players': [{'at': [30.3, 19]}]",
                         roaming(&random, "[30, 8]", 0.3f), (uint64_t)seed);
    }
}
