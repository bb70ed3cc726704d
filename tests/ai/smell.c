#include "ai/senses/smell.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>

/* A blind, deaf hound that tracks from the age of `waits` seconds. `species` adds others. */
static const char *kennel(int waits, const char *nose, const char *species) {
    return formatted(
        "'terrain': {'size': 40}, 'brains': {'hound': {'states': {"
        "'wait': {'transitions': [{'to': 'follow', 'when': [{'is': 'age', 'seconds': %d},"
        "{'is': 'smells', 'what': ['player', 'thing']}]}]},"
        "'follow': {'do': {'action': 'track', 'what': ['player', 'thing']}, 'transitions':"
        "[{'when': 'done', 'to': 'bay'}, {'when': 'failed', 'to': 'lost'}]},"
        "'lost': {'enter': {'action': 'emit', 'event': 'lost'}},"
        "'bay': {'enter': {'action': 'emit', 'event': 'bayed'}}}}},"
        "'species': {'hound': {'brain': 'hound', 'senses': {'smell': {%s},"
        "'notices': ['player', 'thing']}}%s},",
        waits, nose, species);
}

enum { NEVER = 100000 };
static const char CLOSE_ONLY[] = "'range': 5, 'trails': 0, 'threshold': 1";
static const char TRAIL_ONLY[] = ", 'player': {'scent': {'reach': 0}}";

/* From [17, 17] to [23, 23], with a door in the south wall. */
static const char HUT[] =
    "'props': [{'at': [20, 17], 'size': [6.4, 3, 0.4]},"
    "{'at': [17, 20], 'size': [0.4, 3, 6.4]},"
    "{'at': [23, 20], 'size': [0.4, 3, 6.4]},"
    "{'at': [18, 23], 'size': [2, 3, 0.4]},"
    "{'at': [22, 23], 'size': [2, 3, 0.4]},"
    "{'name': 'door', 'door': 'closed', 'at': [20, 23], 'size': [2, 3, 0.4]}],";

static const sim_memory *memory_of(const sim_world *world, sim_id who, sim_id what) {
    sim_recall recall = sim_ai_recall(&world->ai, sim_entities_find(&world->entities, who));
    return sim_recall_find(&recall, what);
}

static sim_world *close_by(float distance, const char *props) {
    sim_world *world = world_of(formatted(
        "%s 'players': [{'at': [20, %g]}], 'creatures': [{'species': 'hound', 'at': [20, 20]}],"
        "'props': [%s]",
        kennel(NEVER, CLOSE_ONLY, ""), 20 + (double)distance, props));
    run_ticks(world, 90);
    return world;
}

Test(smell, reaches_to_its_range_and_enters_memory) {
    sim_world *world = close_by(4.9f, "");
    cr_assert_eq(total_of(world, "smelled"), 1, "and a lasting smell is reported once");
    const sim_memory *memory = memory_of(world, 2, 1);
    cr_assert(memory && memory->source == SIM_SENSE_SMELL);
    cr_assert_eq(sim_vec3_distance(memory->at, entity_of(world, 1).position), 0);
    cr_assert_eq(total_of(close_by(5.1f, ""), "smelled"), 0);
}

Test(smell, is_stopped_by_a_plain_wall_and_a_shut_door_alone) {
    static const struct {
        const char *keys;
        uint64_t smelled;
    } walls[] = {{"'name': 'a'", 0},
                 {"'name': 'a', 'door': 'closed'", 0},
                 {"'name': 'a', 'door': 'open'", 1},
                 {"'material': 'fence'", 1}};
    for (size_t i = 0; i < SIM_COUNT(walls); i++) {
        const char *wall = formatted("{'at': [20, 22], 'size': [6, 3, 0.2], %s}", walls[i].keys);
        cr_expect_eq(total_of(close_by(4, wall), "smelled"), walls[i].smelled, "%s", wall);
    }
}

/* She marks time, noisily, behind a screen from edge to edge of the map. */
static sim_world *behind(const char *material) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 40}, 'species': {'sentry': {'senses': {'smell': {'range': 10},"
        "'hearing': {'threshold': 1}}}}, 'creatures': [{'species': 'sentry', 'at': [20, 19]}],"
        "'players': [{'at': [19, 21], 'script': [{'move': [0.3, 0], 'fire': true}]}],"
        "'props': [{'at': [20, 20], 'size': [44, 4, 0.1], 'material': '%s'}]",
        material));
    run_ticks(world, 45);
    return world;
}

Test(smell, sight_and_hearing_each_have_their_own_walls) {
    static const struct {
        const char *material;
        bool saw, heard, smelled;
    } screens[] = {{"glass", true, false, false},
                   {"curtain", false, true, false},
                   {"foliage", false, true, true},
                   {"fence", true, true, true}};
    for (size_t i = 0; i < SIM_COUNT(screens); i++) {
        const char *material = screens[i].material;
        sim_world *world = behind(material);
        cr_expect_eq(total_of(world, "saw") > 0, screens[i].saw, "%s", material);
        cr_expect_eq(total_of(world, "heard") > 0, screens[i].heard, "%s", material);
        cr_expect_eq(total_of(world, "smelled") > 0, screens[i].smelled, "%s", material);
    }
}

/* She walks east along z = 20, and a hound appears beside her first steps after 30 s. */
static uint64_t smelled_beside_old_trail(float aside) {
    sim_world *world =
        world_of(formatted("%s 'players': [{'at': [5, 20], 'script': [{'yaw': 90, 'move': [0, 1]},"
                           "{'tick': 200, 'move': [0, 0]}]}]",
                           kennel(NEVER, "'range': 1", TRAIL_ONLY)));
    run_ticks(world, 900);
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "hound", .position = {5, 0, 20 + aside},
                        .on_terrain = true));
    run_ticks(world, 10);
    return total_of(world, "smelled");
}

Test(trail, has_half_its_reach_at_half_its_life) {
    cr_assert_eq(smelled_beside_old_trail(1.4f), 1);
    cr_assert_eq(smelled_beside_old_trail(1.6f), 0);
}

Test(trail, is_followed_from_its_middle_the_way_that_it_was_laid) {
    for (int way = -1; way <= 1; way += 2) {
        sim_world *world = world_of(
            formatted("%s 'players': [{'at': [%d, 20], 'script': [{'yaw': %d, 'move': [0, 1]},"
                      "{'tick': 225, 'move': [0, 0]}]}], 'creatures': [{'species': 'hound', 'at': "
                      "[20, 21.5]}]",
                      kennel(9, "'range': 2", TRAIL_ONLY), 20 - 15 * way, 90 * way));
        run_until(world, "bayed", 500);
        cr_assert_float_eq(entity_of(world, 2).position.x, 20 + 13.5f * (float)way, 0.5f);
    }
}

/* East, south, west and then north across her own track. */
static const char LOOP[] =
    "'players': [{'at': [5, 20], 'script': [{'yaw': 90, 'move': [0, 1]}, {'tick': 180, 'yaw': 0},"
    "{'tick': 270, 'yaw': -90}, {'tick': 360, 'yaw': 180}, {'tick': 570, 'move': [0, 0]}]}],"
    "'creatures': [{'species': 'hound', 'at': [4, 20]}]";

Test(trail, is_left_by_the_later_branch_where_it_crosses_itself) {
    sim_world *world = world_of(formatted("%s %s", kennel(20, "'range': 2", TRAIL_ONLY), LOOP));
    run_ticks(world, 600);
    for (int tick = 0; tick < 400 && total_of(world, "bayed") == 0; tick++) {
        run_ticks(world, 1);
        cr_assert_lt(entity_of(world, 2).position.x, 19);
    }
    cr_assert_eq(total_of(world, "bayed"), 1);
}

Test(trail, ends_where_its_source_was_whisked_away) {
    sim_world *world = world_of(formatted("%s 'players': [{'at': [6, 20], 'driver': 'host'}],"
                                          "'creatures': [{'species': 'hound', 'at': [4, 20]}]",
                                          kennel(2, "'range': 1", TRAIL_ONLY)));
    run_ticks(world, 30);
    give(world,
         COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = {35, 0, 20}, .on_terrain = true));
    run_until(world, "lost", 150);
    cr_assert_float_eq(entity_of(world, 2).position.x, 6, 0.6f);
}

Test(smell, a_restored_tracker_has_the_same_future) {
    sim_world *world = world_of(formatted("%s %s", kennel(10, "'range': 2", ""), LOOP)), *fork;
    run_ticks(world, 340);
    cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
    run_ticks(world, 300);
    run_ticks(fork, 300);
    cr_assert_eq(sim_world_hash(world), sim_world_hash(fork));
    sim_world_destroy(fork);
}

Test(scent, stays_in_a_shut_room_for_an_hour_and_then_leads_through_the_doorway) {
    enum { HOUR = 3600 * 4 };
    sim_world *world = world_of(
        formatted("%s %s 'tick_rate': 4, 'creatures': [{'species': 'hound', 'at': [24, 18]}],"
                  "'things': [{'species': 'corpse', 'at': [20, 19]}],"
                  "'triggers': [{'who': 'fruit', 'at_least': 1, 'open': 'door'}]",
                  kennel(0, "'range': 3", ", 'corpse': {'lasts': 0}"), HUT));
    size_t size = sim_world_snapshot_size(world);
    run_ticks(world, HOUR);
    cr_assert_eq(total_of(world, "smelled"), 0);
    cr_assert_eq(sim_world_snapshot_size(world), size);
    const sim_scent_kind *kind = &world->ai.scents.kinds[world->entities.species[1]];
    cr_assert_gt(kind->spoors[0].marker_count, 0);
    for (uint32_t i = 0; i < world->level->atlas.markers->count; i++) {
        sim_vec3 at = world->level->atlas.markers->at[i];
        bool inside = fabsf(at.x - 20) < 3 && fabsf(at.z - 20) < 3;
        float level = sim_spoor_level(kind, &kind->spoors[0], i), most = inside ? 1 : 0;
        cr_assert_leq(level, most, "%g at [%g, %g]", (double)level, (double)at.x, (double)at.z);
    }
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "fruit", .position = {2, 0, 2},
                        .on_terrain = true));
    run_until(world, "bayed", 100);
    cr_assert_leq(sim_vec3_distance(entity_of(world, 1).position, entity_of(world, 2).position),
                  1.5f);
}

Test(scent, leads_along_placed_waymarkers_that_are_far_apart) {
    sim_world *world = world_of(formatted(
        "%s 'navigation': {'generate': false, 'waymarkers': [{'at': [5, 5], 'links': [1]},"
        "{'at': [30, 5], 'links': [2]}, {'at': [30, 25], 'links': [1]}]},"
        "'creatures': [{'species': 'hound', 'at': [4, 6]}],"
        "'things': [{'species': 'corpse', 'at': [30, 34]}]",
        kennel(0, "'range': 1", ", 'corpse': {'scent': {'reach': 80}}")));
    run_until(world, "bayed", 700);
}

Test(scent, of_a_player_whom_nobody_senses_changes_no_creature) {
    sim_world *worlds[2];
    for (int i = 0; i < 2; i++)
        worlds[i] = world_of(
            formatted("%s 'players': [{'at': [3, 37], 'script': [{'yaw': 90, 'move': [0, %d]}]}],"
                      "'creatures': [{'species': 'hound', 'at': [5, 5]}],"
                      "'things': [{'species': 'corpse', 'at': [20, 8]}]",
                      kennel(3, "'range': 2", ""), i));
    for (int tick = 0; tick < 260; tick++) {
        run_ticks(worlds[0], 1);
        run_ticks(worlds[1], 1);
        for (uint32_t i = 0; i < worlds[0]->state.field_count; i++) {
            const sim_field *a = &worlds[0]->state.fields[i], *b = &worlds[1]->state.fields[i];
            size_t row = sim_field_bytes(a, 1);
            if (a->kind == SIM_FIELD_COLUMN)
                cr_assert(!memcmp(sim_field_at(a, 1), sim_field_at(b, 1), row), "%s", a->name);
        }
    }
    cr_assert_eq(total_of(worlds[1], "bayed"), 1);
}

Test(scent, a_source_beyond_the_limit_gets_its_turn_when_another_is_gone) {
    sim_world *world = world_of(
        formatted("%s 'creatures': [{'species': 'hound', 'at': [5, 5]}], 'things': ["
                  "{'species': 'corpse', 'at': [38, 38]}, {'species': 'corpse', 'at': [15, 5]}]",
                  kennel(0, "'range': 1", ", 'corpse': {'scent': {'sources': 1}}")));
    run_ticks(world, 60);
    cr_assert_eq(total_of(world, "smelled"), 0);
    give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 2));
    cr_assert_eq(run_until(world, "smelled", 60).target, 3);
}

/* Of the hound's last sniff at the corpse, which must agree with what it remembers. */
static sim_testimony testimony_at(const char *place, const char *nose, const char *more) {
    const char *keys = formatted("%s %s 'creatures': [{'species': 'hound', 'at': %s}],"
                                 "'things': [{'species': 'corpse', 'at': [20, 20]}]",
                                 kennel(NEVER, nose, ""), more, place);
    sim_world *world = world_of(keys), *unwatched = world_of(keys);
    static sim_witness witness;
    witness = (sim_witness){.id = 1};
    world->ai.witness = &witness;
    run_ticks(world, 20);
    run_ticks(unwatched, 20);
    cr_assert_eq(sim_world_hash(world), sim_world_hash(unwatched));
    const sim_sensing *sensing = &witness.senses[SIM_SENSE_SMELL];
    cr_assert_eq(sensing->count, 1);
    cr_assert_eq(sensing->testimonies[0].sensed, memory_of(world, 1, 2) != NULL);
    return sensing->testimonies[0];
}

Test(smell, testifies_how_it_smelled_and_why_it_did_not) {
    cr_expect_str_eq(testimony_at("[22, 20]", "'range': 2", "").reason, "close");
    cr_expect_str_eq(testimony_at("[32, 20]", "'range': 2", "").reason, "waymarker");
    cr_expect_str_eq(testimony_at("[32, 20]", "'range': 2, 'threshold': 0.8", "").reason,
                     "too_faint");
    cr_expect_str_eq(testimony_at("[39, 39]", "'range': 2", "").reason, "out_of_range");
    sim_testimony shut_out = testimony_at("[20, 24]", "'range': 3", HUT);
    cr_expect_str_eq(shut_out.reason, "blocked");
    cr_expect(shut_out.blocked && shut_out.blocker == 5, "by the door");
}

Test(smell, a_whiff_can_be_inspected_while_its_source_is_in_range) {
    sim_whiff_info whiff;
    sim_world *world = close_by(3, "");
    cr_assert(sim_inspect_whiff(world, 2, 0, &whiff));
    cr_expect_str_eq(formatted("%s %s", whiff.species, whiff.way), "player close");
    cr_expect_gt(whiff.lead.z, 20);
    cr_expect_not(sim_inspect_whiff(world, 2, 1, &whiff));
    cr_expect_not(sim_inspect_whiff(close_by(9, ""), 2, 0, &whiff));
}
