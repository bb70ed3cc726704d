#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>

#ifdef __SSE__
#include <xmmintrin.h>

enum { FLUSHING = 0x8040 };

/* `tiny` comes in through the scenario, and `yaw` through a command. */
static uint64_t hash_with(const char *tiny, float yaw) {
    sim_world *world = world_of(formatted("'terrain': {'size': 20}, 'players': [{'at': [5, 5]}],"
                                          "'bodies': [{'at': [9, 30, 9], 'velocity': [%s, 0, 0]}]",
                                          tiny));
    give(world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .yaw = yaw));
    run_ticks(world, 5);
    return sim_world_hash(world);
}

Test(denormals, a_host_that_flushes_them_gets_the_same_hash_and_keeps_its_mode) {
    uint64_t kept = hash_with("1e-40", 1e-40f);
    cr_assert_neq(hash_with("0", 1e-40f), kept);
    cr_assert_neq(hash_with("1e-40", 0), kept);

    _mm_setcsr(_mm_getcsr() | FLUSHING);
    cr_expect_eq(hash_with("1e-40", 1e-40f), kept);
    cr_expect_eq(_mm_getcsr() & FLUSHING, FLUSHING);
}
#endif
