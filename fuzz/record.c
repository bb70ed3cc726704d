/* Usage: record SCENARIO TRACE
 * Makes a seed for the trace harness: a few ticks of a scenario that needs no library, with
 * commands of every kind. `islesim run` would put the whole library in the header. */
#include "exercise.h"
#include "io/scenario/load.h"

#include <islesim/recorder.h>

enum { TICKS = 6, COMMANDS_A_TICK = 3 };

int main(int argc, char **argv) {
    static const char hill[] = "ncols 2\nnrows 2\ncellsize 10\n1 1\n1 2\n";
    if (argc != 3) fuzz_fail("usage: record SCENARIO TRACE");
    sim_pool pool = {0};
    sim_bytes text;
    sim_error err;
    fuzz_expect(sim_os_read_whole(&pool, argv[1], 1 << 24, &text, &err), &err);
    sim_level_def level_def = fuzz_level_def(pool.allocator);
    level_def.text = (const char *)text.data;
    const sim_asset asset = {"hill.asc", {(const uint8_t *)hill, sizeof hill - 1}};
    sim_level *level;
    fuzz_expect(sim_level_create_sealed(&level_def, &asset, 1, &level, &err), &err);
    sim_world_def def = fuzz_world_def(level, pool.allocator);
    def.ticks = TICKS;
    sim_world *world;
    fuzz_expect(sim_world_create(&def, &world, &err), &err);

    sim_recorder_def trace;
    sim_recorder_def_init(&trace, sizeof trace);
    trace.path = argv[2];
    trace.frame_every = 4;
    sim_recorder *recorder;
    fuzz_expect(sim_recorder_open(&trace, world, &recorder, &err), &err);
    for (uint8_t kind = 0; !sim_world_outcome(world);) {
        for (int i = 0; i < COMMANDS_A_TICK; i++, kind++) {
            /* The first that the world accepts. */
            for (uint8_t tried = 0; tried < 96; tried++) {
                const uint8_t bytes[] = {kind, (uint8_t)(1 + tried / 6), (uint8_t)(40 + 9 * kind),
                                         200, (uint8_t)(60 + tried % 6)};
                sim_command order = fuzz_take_command(&(sim_bytes){bytes, sizeof bytes});
                if (kind == SIM_COMMAND_REMOVE) order.id++;
                if (sim_world_command(world, &order, NULL) == SIM_OK) break;
            }
        }
        fuzz_expect(sim_world_step(world, &err), &err);
    }
    fuzz_expect(sim_recorder_close(recorder, &err), &err);
    sim_world_destroy(world);
    sim_level_destroy(level);
    sim_pool_release(&pool);
    return 0;
}
