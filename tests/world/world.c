#include "../support/worlds.h"
#include "base/simd.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Enough entities that every parallel phase splits. */
static const char *const BUSY = "'terrain': {'size': 160}, 'props': [{'shape': 'box', 'at': [80, "
                                "80], 'size': [60, 3, 1], 'yaw': 20}],"
                                "'players': [{'at': [40, 40], 'script': [{'tick': 0, 'move': [0, "
                                "1]}, {'tick': 9, 'fire': true}]}],"
                                "'food': [{'count': 300}], 'creatures': [{'species': 'spawn', "
                                "'count': 1200, 'hunger': [0, 0.9]}]";

static uint64_t hash_after(const sim_world_def *def, int ticks) {
    sim_world *world;
    cr_assert_eq(sim_world_create(def, &world, NULL), SIM_OK);
    while (ticks-- > 0) cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    uint64_t hash = sim_world_hash(world);
    sim_world_destroy(world);
    return hash;
}

static void run_backwards(sim_task_fn *task, void *context, uint32_t workers, void *user) {
    (void)user;
    while (workers-- > 0) task(workers, context);
}

Test(world, has_one_hash_for_any_threads_and_instruction_set) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level_of(BUSY));
    def.threads.count = 1;
    uint64_t expected = hash_after(&def, 40);
    for (int simd = 0; simd < SIM_SIMD_COUNT; simd++) {
        if (!sim_simd_available((sim_simd)simd)) continue;
        def.simd = sim_simd_name((sim_simd)simd);
        cr_assert_eq(hash_after(&def, 40), expected, "%s", def.simd);
    }
    const sim_threads choices[] = {{.count = 2}, {.count = 7}, {.count = 5, .run = run_backwards}};
    for (size_t i = 0; i < 3; i++) {
        def.threads = choices[i];
        cr_assert_eq(hash_after(&def, 40), expected, "%u threads", def.threads.count);
    }
}

Test(world, another_seed_scatters_differently) {
    const sim_level *level = level_of(BUSY);
    cr_assert_neq(entity_of(world_in(level, 1), 400).position.x,
                  entity_of(world_in(level, 2), 400).position.x);
}

Test(world, verifying_changes_nothing) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level_of(BUSY));
    def.threads.count = 1;
    sim_world *watched = world_in(def.level, def.seed);
    run_ticks(watched, 40);
    cr_assert_eq(sim_world_hash(watched), hash_after(&def, 40));
}

Test(world, a_refused_command_changes_nothing) {
    sim_world *world = world_of("'players': [{'at': [5, 5]}], 'food': [{'at': [9, 9]}]");
    uint64_t before = sim_world_hash(world);
    const sim_command commands[] = {
        {.size = sizeof(sim_command),
         .kind = SIM_COMMAND_MOVE,
         .id = 1,
         .right = 1,
         .forward = NAN},
        {.size = sizeof(sim_command), .kind = SIM_COMMAND_LOOK, .id = 1, .yaw = 1, .pitch = 2},
        {.size = sizeof(sim_command), .kind = SIM_COMMAND_FIRE, .id = 2},
        {.size = sizeof(sim_command), .kind = SIM_COMMAND_FIRE, .id = 3},
    };
    for (size_t i = 0; i < 4; i++)
        cr_assert_eq(sim_world_command(world, &commands[i], NULL),
                     i == 3 ? SIM_ERR_NO_SUCH_ID : SIM_ERR_INVALID);
    cr_assert_eq(sim_world_hash(world), before);
}

Test(world, right_is_the_right_hand_of_the_yaw) {
    sim_world *world = world_of(
        "'players': [{'at': [50, 50], 'yaw': 90, 'script': [{'tick': 0, 'move': [1, 0]}]}]");
    run_ticks(world, 30);
    sim_vec3 at = entity_of(world, 1).position; /* facing east, her right is south */
    cr_assert(at.x == 50 && fabsf(at.z - 54) < 0.001f);
}

Test(world, says_when_a_group_does_not_fit) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def,
                       level_of("'terrain': {'size': 20}, 'creatures': [{'species': 'walker', "
                                "'count': 50, 'area': [1, 1, 3, 3]}]"));
    sim_world *world;
    sim_error err;
    cr_assert_eq(sim_world_create(&def, &world, &err), SIM_ERR_INVALID);
    cr_assert_str_eq(err.json_path, "creatures.0");
    cr_assert_not_null(strstr(err.message, "of 50"));
}

typedef struct ration {
    int left, live;
} ration;

static void *rationed(size_t bytes, void *user) {
    ration *supply = user;
    if (supply->left-- <= 0) return NULL;
    supply->live++;
    return malloc(bytes);
}

static void returned(void *memory, void *user) {
    ((ration *)user)->live--;
    free(memory);
}

Test(world, survives_the_failure_of_any_allocation) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def,
                       level_of("'terrain': {'size': 30}, 'capacity': 40, 'players': [{}],"
                                "'creatures': [{'species': 'spawn', 'count': 20}]"));
    def.threads.count = 1;
    sim_status status = SIM_ERR_MEMORY;
    for (int allowed = 0; status != SIM_OK; allowed++) {
        ration supply = {allowed, 0};
        def.allocator = (sim_allocator){rationed, returned, &supply};
        sim_world *world;
        status = sim_world_create(&def, &world, NULL);
        for (int tick = 0; tick < 10 && status == SIM_OK; tick++)
            status = sim_world_step(world, NULL);
        sim_world_destroy(world);
        cr_assert((status == SIM_OK || status == SIM_ERR_MEMORY) && supply.live == 0);
    }
}
