/* What the scenery and the effects choose to show. */
#include "scenery/scenery.h"

#include "../support/files.h"
#include "../support/worlds.h"
#include "effects/effects.h"
#include "replay/film.h"

#include <criterion/criterion.h>
#include <stdio.h>

static struct {
    sim_world *world;
    stage stage;
    history past;
    show frame;
    scenery *scenery;
    kit sprites;
} the;

static void look(sim_vec3 eye, sim_vec3 at) {
    the.frame.lens = lens_make(eye, vec_sub(at, eye), 1, 1280, 720);
}

static void open_level(const char *keys) {
    const sim_level *level = level_of(keys);
    the.world = world_in(level, 1);
    the.stage = stage_make(level, "");
    history_clear(&the.past, the.stage.info.tick_rate);
    history_note_world(&the.past, the.world);
    the.frame = (show){.stage = &the.stage, .world = the.world, .history = &the.past};
    look(vec(20, 9, -2), vec(20, 0, 20));
    the.scenery = scenery_create(&the.stage, QUALITY_LOW);
    sprites_make(&the.sprites);
}

static void close_level(void) {
    scenery_destroy(the.scenery);
    kit_release(&the.sprites);
    history_release(&the.past);
    free(the.frame.actors.items);
    stage_release(&the.stage);
}

TestSuite(scenery, .fini = close_level);

static void choose(float share) {
    show_blend(&the.frame, share);
    scenery_choose(the.scenery, &the.frame, &the.frame.lens, false);
    effects_choose(&the.sprites, &the.frame, QUALITY_LOW);
}

static void pass(int ticks) {
    for (int i = 0; i < ticks; i++) {
        cr_assert_eq(sim_world_step(the.world, NULL), SIM_OK);
        history_note_world(&the.past, the.world);
    }
    choose(1);
}

static const mould *items(item which) {
    return kit_mould(&the.scenery->kit, (mould_id)which + 1);
}

static const mould *sprites(sprite which) {
    return kit_mould(&the.sprites, (mould_id)which + 1);
}

/* Of a design that is shown at most once; NULL if it is not. */
static const placing *place_of(size_t index) {
    for (int fineness = 0; fineness < GRAINS; fineness++) {
        mould_id id = the.scenery->designs.items[index].moulds[fineness][0];
        const mould *one = id ? kit_mould(&the.scenery->kit, id) : NULL;
        if (one && one->shown.count) return &one->shown.items[0].where;
    }
    return NULL;
}

static size_t solid_copies(void) {
    const kit *shown = &the.scenery->kit;
    size_t count = 0;
    for (size_t i = 0; i < shown->in_use.count; i++)
        count += kit_mould(shown, shown->in_use.items[i])->shown.count;
    return count - items(ITEM_GLOW)->shown.count;
}

static const char *forest(int across, int spacing) {
    size_t room = 64 * (size_t)(across * across), used = 0;
    char *text = allocate(room, 1);
    for (int i = 0; i < across * across; i++)
        used += (size_t)snprintf(text + used, room - used, "%s{'model':'%s','at':[%d,0,%d]}",
                                 i ? "," : "", i % 4 ? "tree" : "rock", i % across * spacing,
                                 i / across * spacing);
    const char *keys =
        formatted("'terrain': null, 'navigation': {'spacing': 64}, 'props': [%s]", text);
    free(text);
    return keys;
}

Test(scenery, culling_keeps_just_what_is_in_view) {
    open_level(forest(12, 14));
    for (uint32_t i = 0; i < 20; i++) {
        sim_vec3 eye = vec(160 * chance_of(i, 0), 2 + 20 * chance_of(i, 1), 160 * chance_of(i, 2));
        look(eye, vec_add(eye, vec_facing((float)i, -0.2f)));
        choose(1);
        size_t least = 0, most = 0;
        for (size_t k = 0; k < the.scenery->fixtures.count; k++) {
            const fixture *one = &the.scenery->fixtures.items[k];
            least += lens_sees_ball(&the.frame.lens, one->centre, one->radius);
            most += lens_sees_ball(&the.frame.lens, one->centre, one->radius + 1);
        }
        cr_assert(solid_copies() >= least && solid_copies() <= most);
    }
}

Test(scenery, a_forest_shares_its_meshes_and_keeps_within_the_budget) {
    open_level(forest(60, 5));
    look(vec(-5, 9, -5), vec(100, 0, 100));
    choose(1);
    cr_assert_leq(the.scenery->kit.triangles, SCENERY_LOW_TRIANGLES);
    cr_assert_gt(solid_copies(), 500);
    cr_assert_leq(the.scenery->kit.moulds.count, ITEMS + 2 * GRAINS * VARIANTS);
}

Test(scenery, a_mesh_beyond_any_budget_is_still_drawn_with_what_is_on_it) {
    enum { FACES = SCENERY_LOW_TRIANGLES + 1 };
    static const char CORNERS[] = "v 0 0 0\nv 0 0 60\nv 60 0 0\n", FACE[] = "f 1 2 3\n";
    static char text[sizeof CORNERS + FACES * sizeof FACE];
    char *end = stpcpy(text, CORNERS);
    for (int i = 0; i < FACES; i++) end = stpcpy(end, FACE);
    open_level(formatted(
        "'terrain': {'size': 40}, 'navigation': {'spacing': 64}, 'food': [{'at': [20, 14]}], "
        "'materials': {'paint': {'blocks': []}}, "
        "'props': [{'mesh': '%s', 'at': [0, 0], 'collision': 'triangles', 'material': 'paint'}]",
        scratch_text("floor.obj", text)));
    choose(1);
    cr_assert_not_null(place_of(0));
    cr_assert_eq(solid_copies(), 2);
}

static const char *const YARD =
    "'terrain': {'size': 40}, 'players': [{'at': [20, 10]}], 'ticks': 200, "
    "'props': [{'name': 'gate', 'door': 'closed', 'at': [10, 20], 'size': [3, 3, 0.3]}], "
    "'triggers': [{'event': 'fired', 'open': 'gate'}], 'food': [{'at': [26, 14]}], "
    "'things': [{'species': 'fire', 'at': [30, 25]}, {'species': 'medkit', 'at': [16, 14]}], "
    "'bodies': [{'name': 'ball', 'shape': 'sphere', 'at': [14, 4, 26]}], "
    "'joints': [{'kind': 'chain', 'body': 'ball', 'at': [17, 6, 26]}], "
    "'creatures': [{'species': 'spawn', 'at': [20, 16]}], 'species': {'spawn': {'speed': 0, "
    "'run_speed': 0}}";

Test(scenery, things_are_known_by_what_they_do_and_doors_and_obstacles_come_and_go) {
    open_level(YARD);
    pass(1);
    cr_assert(items(ITEM_LOGS)->shown.count == 1 && items(ITEM_MEDKIT)->shown.count == 1);
    cr_assert(items(ITEM_AMMO)->shown.count == 0 && items(ITEM_FRUIT)->shown.count == 1);
    cr_assert_gt(sprites(SPRITE_FLAME)->shown.count, 0);
    for (size_t i = 0; i < sprites(SPRITE_FLAME)->shown.count; i++)
        cr_assert_lt(vec_distance(sprites(SPRITE_FLAME)->shown.items[i].where.at, vec(30, 0, 25)),
                     2);
    cr_assert_eq(place_of(0)->y.y, 1);
    give(the.world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    give(the.world,
         COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {24, 0, 22}, .extent = {2, 4, 6}));
    pass(6);
    cr_assert(place_of(0)->y.y > 0.2f && place_of(0)->y.y < 0.8f);
    const placing *box = &items(ITEM_BARRIER)->shown.items[0].where;
    cr_assert_lt(vec_distance(placing_apply(box, vec(1, 1, 1)), vec(25, 4, 25)), 1e-4f);
    pass(15);
    cr_assert_null(place_of(0));
}

Test(scenery, what_the_dead_leave_is_drawn_if_it_is_loot_and_not_if_it_is_a_corpse) {
    open_level(
        "'terrain': {'size': 40}, 'species': {'sentry': {'leaves': 'medkit'}}, "
        "'things': [{'species': 'corpse', 'at': [20, 15]}, {'species': 'medkit', 'at': [22, 15]}]");
    choose(1);
    cr_assert(items(ITEM_MEDKIT)->shown.count == 1 && solid_copies() == 1);
}

Test(scenery, a_kicked_fruit_tumbles) {
    open_level(
        "'terrain': {'size': 40}, 'players': [{'at': [20, 10]}], 'food': [{'at': [20, 10.8]}]");
    pass(1);
    cr_assert_float_eq(vec_unit(items(ITEM_FRUIT)->shown.items[0].where.y).y, 1, 1e-5);
    give(the.world, COMMAND(.kind = SIM_COMMAND_KICK, .id = 1));
    float lowest = 1;
    for (int i = 0; i < 20; i++) {
        pass(1);
        if (items(ITEM_FRUIT)->shown.count)
            lowest = fminf(lowest, vec_unit(items(ITEM_FRUIT)->shown.items[0].where.y).y);
    }
    cr_assert_lt(lowest, 0);
}

Test(scenery, a_shot_is_traced_to_its_hit_and_looks_the_same_whatever_was_drawn_before) {
    open_level(YARD);
    give(the.world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .pitch = -0.08f));
    give(the.world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    pass(2);
    cr_assert_eq(total_of(the.world, "hit"), 1);
    sim_vec3 hit = {0, 0, 0};
    for (size_t i = 0; i < the.past.events.count; i++)
        if (!strcmp(the.past.events.items[i].event, "hit")) hit = the.past.impacts.items[i].point;
    float nearest = INFINITY;
    for (size_t i = 0; i < sprites(SPRITE_STREAK)->shown.count; i++) {
        const placing *streak = &sprites(SPRITE_STREAK)->shown.items[i].where;
        nearest = fminf(nearest, vec_distance(vec_add(streak->at, streak->y), hit));
    }
    cr_assert_lt(nearest, 1e-3f);
    cr_assert_gt(sprites(SPRITE_FEATHER)->shown.count, 0);
    instance first = sprites(SPRITE_FEATHER)->shown.items[0];
    uint64_t hash = sim_world_hash(the.world);
    choose(0.3f);
    cr_assert_gt(vec_distance(sprites(SPRITE_FEATHER)->shown.items[0].where.at, first.where.at), 0);
    choose(1);
    cr_assert_eq(vec_distance(sprites(SPRITE_FEATHER)->shown.items[0].where.at, first.where.at), 0);
    cr_assert_eq(sim_world_hash(the.world), hash);
    pass(70);
    cr_assert_eq(sprites(SPRITE_FEATHER)->shown.count, 0);
}

Test(scenery, a_trace_s_frames_alone_give_its_bodies_and_doors) {
    open_level(YARD);
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = scratch_path("yard.jsonl");
    sim_recorder *recorder;
    cr_assert_eq(sim_recorder_open(&def, the.world, &recorder, NULL), SIM_OK);
    give(the.world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    pass(180);
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
    placing ball = *place_of(the.scenery->first_body);
    size_t links = items(ITEM_LINK)->shown.count;
    cr_assert_gt(links, 6);

    sim_trace_def trace;
    sim_trace_def_init(&trace, sizeof trace, def.path);
    film frames;
    mark_list marks = {0};
    cr_assert_eq(film_open(&frames, &trace, 1 << 24, NULL), SIM_OK);
    while (!frames.read) cr_assert_eq(film_read(&frames, &marks, UINT64_MAX, NULL), SIM_OK);
    the.frame.world = NULL;
    film_show(&frames, &the.stage, 180, false, &the.past);
    choose(1);
    cr_assert_null(place_of(0));
    cr_assert_lt(vec_distance(place_of(the.scenery->first_body)->at, ball.at), 0.002f);
    cr_assert_lt(vec_distance(place_of(the.scenery->first_body)->x, ball.x), 0.01f);
    cr_assert_eq(items(ITEM_LINK)->shown.count, links);
    film_show(&frames, &the.stage, 0, false, &the.past);
    choose(1);
    cr_assert_not_null(place_of(0));
    film_release(&frames);
}
