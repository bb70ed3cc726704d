#include "../support/files.h"
#include "../support/worlds.h"
#include "world/compare.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static sim_bytes save(sim_pool *pool, const sim_world *world) {
    size_t size = sim_world_snapshot_size(world);
    uint8_t *data = sim_pool_alloc(pool, size, 1);
    cr_assert_eq(sim_world_save(world, data, size, NULL), SIM_OK);
    return (sim_bytes){data, size};
}

static uint64_t step(sim_world *world) {
    if (sim_world_step(world, NULL) != SIM_OK) cr_assert_fail("a step failed");
    return sim_world_hash(world);
}

static void assert_resumes(const char *name) {
    enum { TICKS = 240, SAVES = 12, FURTHER = 12 };
    const sim_level *level = level_at(formatted("%s/scenarios/%s", SOURCE_DIR, name),
                                      (const char *const[]){"end=[]", "expect=[]", NULL});
    sim_world *original = world_in(level, 5), *other = world_in(level, 6);
    sim_pool pool = {0};
    sim_random random = {9};
    uint64_t hashes[TICKS + FURTHER];
    sim_bytes saved[TICKS] = {{0}};
    for (int i = 0; i < SAVES; i++) saved[sim_random_below(&random, TICKS)].size = 1;
    for (int tick = 0; tick < TICKS + FURTHER; tick++) {
        if (tick < TICKS && saved[tick].size) saved[tick] = save(&pool, original);
        hashes[tick] = step(original);
    }
    for (int tick = TICKS; tick-- > 0;) { /* backwards, as a rollback goes */
        if (!saved[tick].data) continue;
        cr_assert_eq(sim_world_restore(other, saved[tick].data, saved[tick].size, NULL), SIM_OK);
        for (int i = tick; i < tick + FURTHER; i++)
            cr_assert_eq(step(other), hashes[i], "%s from tick %d parts at %d", name, tick, i);
    }
    sim_pool_release(&pool);
}

Test(snapshot, every_shipped_scenario_goes_on_the_same_from_random_ticks) {
    for (const char *const *name = shipped_scenarios(); *name; name++) {
        assert_resumes(*name);
        release_worlds();
    }
}

/* With goals too far apart to share, the searches round the wall take several ticks' budget. */
static const char BUSY[] =
    "{\"format\": 1, \"terrain\": {\"size\": 200},"
    "\"props\": [{\"shape\": \"box\", \"at\": [100, 90], \"size\": [1, 3, 180]}],"
    "\"players\": [{\"at\": [150, 2, 150], \"script\": [{\"tick\": 23, \"fire\": true}]}],"
    "\"food\": [{\"count\": 6, \"area\": [140, 140, 160, 160]}],"
    "\"creatures\": [{\"species\": \"walker\", \"count\": 130, \"area\": [80, 5, 95, 20], "
    "\"goal\": [110, 10]},"
    "{\"species\": \"spawn\", \"count\": 8, \"area\": [140, 140, 160, 160], \"hunger\": 0.7}]}";

static bool any_search_waits(const sim_world *world) {
    for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
        if (sim_ai_route(&world->ai, slot)->status == SIM_ROUTE_WAITING) return true;
    return false;
}

Test(snapshot, a_busy_scene_saved_at_every_tick_goes_on_the_same_in_a_new_process) {
    enum { SAVES = 24, FURTHER = 300 };
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = scratch_text("busy.json", BUSY);
    sim_level *level;
    cr_assert_eq(sim_level_create(&def, &level, NULL), SIM_OK);
    sim_world_def world_def;
    sim_world_def_init(&world_def, sizeof world_def, level);
    sim_world *world;
    cr_assert_eq(sim_world_create(&world_def, &world, NULL), SIM_OK);
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / 16;
        sim_vec3 goal = {110 + 5 * (float)(i % 16), 0, 10 + 5 * (float)row};
        if (!strcmp(entity_of(world, ids[i]).species, "walker"))
            give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = ids[i], .position = goal));
    }

    const char *command =
        formatted("'%s/tests/world/resume' '%s' %d", BUILD_DIR, def.path, FURTHER);
    uint64_t hashes[SAVES + FURTHER];
    bool searches_waited = false;
    sim_pool pool = {0};
    for (int tick = 0; tick < SAVES + FURTHER; tick++) {
        if (tick < SAVES) {
            sim_bytes saved = save(&pool, world);
            command = formatted("%s '%s'", command,
                                scratch_bytes(formatted("%d", tick), saved.data, saved.size));
            searches_waited |= any_search_waits(world);
        }
        hashes[tick] = step(world);
    }
    cr_assert(searches_waited);
    cr_assert_gt(total_of(world, "hit"), 0);
    FILE *output = popen(command, "r");
    cr_assert_not_null(output);
    char line[32];
    for (int i = 0; i < SAVES * FURTHER; i++)
        if (!fgets(line, sizeof line, output) ||
            strtoull(line, NULL, 16) != hashes[i / FURTHER + i % FURTHER])
            cr_assert_fail("saved at %d, it parts %d ticks later", i / FURTHER, i % FURTHER);
    cr_assert_eq(pclose(output), 0);
    sim_pool_release(&pool);
    sim_world_destroy(world);
    sim_level_destroy(level);
}

#define SMALL                                                                                      \
    "'terrain': {'size': 30}, 'food': [{'count': 2}], 'creatures': [{'species': 'spawn', "         \
    "'hunger': 0.9}]"

Test(snapshot, any_damage_is_refused_and_changes_nothing) {
    sim_world *world = world_of(SMALL);
    sim_pool pool = {0};
    sim_bytes saved = save(&pool, world);
    uint8_t *bytes = (uint8_t *)saved.data;
    run_ticks(world, 20);
    uint64_t before = sim_world_hash(world);
    size_t accepted = 0;
    for (size_t i = 0; i < saved.size; i++) {
        bytes[i] ^= (uint8_t)(1 << i % 8);
        accepted += sim_world_restore(world, bytes, saved.size, NULL) != SIM_ERR_INVALID;
        bytes[i] ^= (uint8_t)(1 << i % 8);
        accepted += sim_world_restore(world, bytes, i, NULL) != SIM_ERR_INVALID;
    }
    cr_assert(accepted == 0 && sim_world_hash(world) == before);
    cr_assert_eq(sim_world_save(world, bytes, saved.size - 1, NULL), SIM_ERR_FULL);

    sim_error err;
    cr_assert_eq(sim_world_restore(world_of(SMALL ", 'tick_rate': 60"), bytes, saved.size, &err),
                 SIM_ERR_INVALID);
    cr_assert_not_null(strstr(err.message, "another scenario"));
    cr_assert_eq(sim_world_restore(world, bytes, saved.size, NULL), SIM_OK);
    sim_pool_release(&pool);
}

Test(snapshot, brings_back_the_totals_and_takes_back_an_outcome) {
    sim_world *world = world_of(SMALL ", 'end': [{'outcome': 'fed', 'event': 'ate'}]");
    sim_pool pool = {0};
    sim_bytes saved = save(&pool, world);
    uint64_t tick = run_until(world, "ate", 1500).tick;
    cr_assert_str_eq(sim_world_outcome(world), "fed");
    cr_assert_eq(sim_world_restore(world, saved.data, saved.size, NULL), SIM_OK);
    cr_assert(!sim_world_outcome(world) && total_of(world, "ate") == 0 &&
              alive(world, "fruit") == 2);
    cr_assert_eq(run_until(world, "ate", 1500).tick, tick);
    sim_pool_release(&pool);
}

Test(snapshot, a_fork_has_the_same_future_until_it_is_told_otherwise) {
    sim_world *world = world_in(shipped_level("skirmish.json", NULL), 1), *fork;
    run_ticks(world, 50);
    cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
    for (int tick = 0; tick < 100; tick++) cr_assert_eq(step(fork), step(world));
    sim_state_difference difference;
    cr_assert_not(sim_world_compare(world, fork, &difference));

    sim_command command;
    sim_command_init(&command, sizeof command, SIM_COMMAND_MOVE, 1);
    command.right = -0.5f;
    command.forward = 0.75f;
    cr_assert_eq(sim_world_command(fork, &command, NULL), SIM_OK);
    cr_assert(sim_world_compare(world, fork, &difference));
    cr_assert_str_eq(formatted("%u %s %s %s %s", difference.id, difference.name, difference.field,
                               difference.values[0], difference.values[1]),
                     "1 hunter controls.forward 0.200000003 0.75");
    sim_world_destroy(fork);
}

Test(compare, notices_a_change_to_any_word_of_hashed_state) {
    const sim_level *level = level_of(SMALL);
    sim_world *a = world_in(level, 1), *b = world_in(level, 1);
    for (const sim_field *field = b->state.fields; field < b->state.fields + b->state.field_count;
         field++) {
        /* Changing an id, a species or the count of entities would not leave a world. */
        if (field->kind == SIM_FIELD_TALLY || field->items == 0 || field->data == b->entities.id ||
            field->data == b->entities.species || field->data == b->entities.group)
            continue;
        const sim_field *twin = &a->state.fields[field - b->state.fields];
        if (field->used && *field->used == 0) /* an empty list has no word to change */
            *(uint32_t *)(uintptr_t)field->used = *(uint32_t *)(uintptr_t)twin->used = 1;
        uint32_t *last = (uint32_t *)(sim_field_at(field, 2) + sim_field_bytes(field, 1)) - 1;
        *last ^= 1;
        sim_state_difference difference;
        cr_assert(sim_world_compare(a, b, &difference), "%s", field->name);
        cr_assert_eq(strncmp(difference.field, field->name, strlen(field->name)), 0);
        cr_assert_eq(difference.id, field->kind == SIM_FIELD_COLUMN ? 3 : 0);
        *last ^= 1;
    }
}

static const char *difference_of(const sim_world *a, const sim_world *b) {
    sim_state_difference found;
    cr_assert(sim_world_compare(a, b, &found));
    return formatted("%u %s %s %s", found.id, found.field, found.values[0], found.values[1]);
}

static sim_world *row_of_posts(const char *second) {
    return world_of(formatted(
        "'terrain': {'size': 20}, 'species': {'post': {'speed': 0}, 'pole': {'speed': 0}},"
        "'creatures': [{'species': 'post', 'at': [2, 2]}, {'species': '%s', 'at': [5, 2]},"
        "{'species': 'post', 'at': [8, 2]}, {'species': 'post', 'at': [11, 2]}]",
        second));
}

Test(compare, names_an_entity_that_one_side_lacks_or_has_as_another_species) {
    sim_world *whole = row_of_posts("post"), *less = row_of_posts("post");
    give(less, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 3));
    cr_expect_str_eq(difference_of(whole, less), "3 exists true false");
    cr_expect_str_eq(difference_of(less, whole), "3 exists false true");
    cr_expect_str_eq(difference_of(whole, row_of_posts("pole")), "2 species post pole");
}

Test(compare, tells_equal_entities_apart_by_their_slots) {
    sim_world *a = row_of_posts("post"), *b = row_of_posts("post");
    for (sim_id id = 1; id <= 2; id++) { /* the last entity fills each gap */
        give(a, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = id));
        give(b, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 3 - id));
    }
    cr_expect_str_eq(difference_of(a, b), "4 slot 0 1");
}
