#include "support/worlds.h"

#include <criterion/criterion.h>
#include <islesim/inspect/metrics.h>
#include <stdio.h>
#include <string.h>

static const char *const PARTITIONS[] = {
    "\"none\"",
    "\"grid\"",
    "\"quadtree\"",
    "\"bsp\"",
    "{\"kind\": \"quadtree\", \"bodies_per_cell\": 1}",
    "{\"kind\": \"bsp\", \"splits\": [[0, 0, 1, 1], [30, 0, 30, 1], [0, 55, 60, 10]]}",
    "{\"kind\": \"regions\", \"regions\": [[0, 0, 30, 30], [25, 0, 60, 35], [0, 40, 60, 60]]}",
};
enum { KINDS = sizeof PARTITIONS / sizeof *PARTITIONS };

static sim_timing timing_of(const sim_world *world) {
    sim_timing timing = {.size = sizeof timing};
    sim_inspect_timing(world, &timing);
    return timing;
}

static void step_together(sim_world *const worlds[KINDS], int ticks) {
    for (int tick = 0; tick < ticks && !sim_world_outcome(worlds[0]); tick++) {
        for (int i = 0; i < KINDS; i++) {
            cr_assert_eq(sim_world_step(worlds[i], NULL), SIM_OK);
            cr_assert_eq(sim_world_hash(worlds[i]), sim_world_hash(worlds[0]), "%s at tick %d",
                         PARTITIONS[i], tick);
        }
    }
    cr_assert_gt(timing_of(worlds[0]).pairs_after_aabb, 0);
}

Test(partition_key, changes_no_hash_of_the_skirmish) {
    sim_world *worlds[KINDS];
    for (int i = 0; i < KINDS; i++) {
        char setting[200];
        snprintf(setting, sizeof setting, "partition=%s", PARTITIONS[i]);
        worlds[i] = world_in(shipped_level("skirmish.json", setting), 3);
    }
    step_together(worlds, 400);
}

Test(partition_key, changes_no_hash_of_a_crowd_and_only_the_first_count) {
    sim_world *worlds[KINDS];
    for (int i = 0; i < KINDS; i++) {
        char keys[500];
        snprintf(keys, sizeof keys,
                 "'terrain': {'size': 60}, 'partition': %s, 'creatures': ["
                 "{'species': 'walker', 'count': 150, 'area': [5, 5, 30, 55], 'goal': [55, 30]},"
                 "{'species': 'walker', 'count': 150, 'area': [30, 5, 55, 55], 'goal': [5, 30]}]",
                 PARTITIONS[i]);
        worlds[i] = world_of(keys);
    }
    step_together(worlds, 100);
    sim_timing none = timing_of(worlds[0]);
    cr_expect_eq(none.pairs_after_partition, none.pairs_possible);
    for (int i = 1; i < KINDS; i++) {
        sim_timing own = timing_of(worlds[i]);
        cr_expect_eq(own.pairs_possible, none.pairs_possible);
        cr_expect_lt(own.pairs_after_partition, none.pairs_possible * 2 / 3, "%s", PARTITIONS[i]);
        cr_expect_gt(own.pairs_after_partition, own.pairs_after_aabb);
        cr_expect_eq(own.pairs_after_aabb, none.pairs_after_aabb);
        cr_expect_eq(own.pairs_after_exact, none.pairs_after_exact);
    }
}

Test(partition_key, each_stage_counts_the_pairs_that_it_leaves) {
    /* In the first region, two touch, two meet only by the corners of their boxes, and one is
     * apart. The sixth is outside it, and food is no body. */
    sim_world *world = world_of(
        "'terrain': {'size': 60}, 'partition': {'kind': 'regions', 'regions': [[0, 0, 30, 30]]},"
        "'food': [{'at': [5, 5]}], 'creatures': ["
        "{'species': 'sentry', 'at': [5, 5]}, {'species': 'sentry', 'at': [5.805, 5]},"
        "{'species': 'sentry', 'at': [15, 15]}, {'species': 'sentry', 'at': [15.7, 15.7]},"
        "{'species': 'sentry', 'at': [25, 5]}, {'species': 'sentry', 'at': [50, 50]}]");
    run_ticks(world, 2);
    sim_timing timing = timing_of(world);
    cr_expect_eq(timing.pairs_possible, 2 * 15);
    cr_expect_eq(timing.pairs_after_partition, 2 * 10);
    cr_expect_eq(timing.pairs_after_aabb, 2 * 2);
    cr_expect_eq(timing.pairs_after_exact, 2 * 1);
}

Test(partition_key, a_mistake_is_named) {
    const char *const cases[][3] = {
        {"partition=quadtre", "partition", "quadtree"},
        {"partition=3", "partition", "a word in quotes"},
        {"partition.regions=[[0, 0, 5, 5], [9, 0, 2, 5]]", "partition.regions.1", "x0 below x1"},
        {"partition.splits=[[1, 2, 1, 2]]", "partition.splits.0", "two different points"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sim_level_def def;
        sim_level_def_init(&def, sizeof def);
        def.text = "{\"format\": 1}";
        def.settings = cases[i];
        def.setting_count = 1;
        sim_level *level;
        sim_error error;
        cr_assert_eq(sim_level_create(&def, &level, &error), SIM_ERR_INVALID);
        cr_expect_str_eq(error.json_path, cases[i][1]);
        cr_expect(strstr(error.message, cases[i][2]), "%s", error.message);
    }
}
