/* The designers' operations on levels and on models. */
#include "editing.h"

#include <islesim/inspect.h>

static const char EMPTY[] = "{\n  \"format\": 1,\n  \"terrain\": {\"size\": 30}\n}\n";

static sim_segment down_on(float x, float z) {
    return (sim_segment){{x, 50, z}, {x, -50, z}};
}

static void assert_near(sim_vec3 found, sim_vec3 wanted) {
    cr_assert_lt(vec_distance(found, wanted), 0.02f, "%g, %g, %g", found.x, found.y, found.z);
}

Test(edit_things, every_kind_is_placed_moved_picked_copied_and_deleted) {
    editor *self = editing(EMPTY);
    for (thing_kind kind = 0; kind < THING_VOLUME; kind++) {
        thing made, copy, found;
        DOES(self, thing_place, kind, kind == THING_PROP ? "rock" : NULL, ground(9, 9), &made);
        DOES(self, thing_move, made, ground(12, 14));
        DOES(self, thing_duplicate, made, ground(20, 21), &copy);
        DOES(self, thing_delete, made);
        cr_assert(copy.index == 1 && thing_count(self, kind) == 1);
        const thing_view *view = thing_look(self, made);
        assert_near(view->place.at, vec(20, 0, 21));
        cr_assert_eq(thing_pick(self, down_on(view->has_body ? 20 : 25, 21), 0.005f, &found, 1), 1);
        cr_assert(found.kind == kind && found.index == 0);
        cr_assert_eq(thing_pick(self, down_on(12, 14), 0.005f, &found, 1), 0);
        DOES(self, thing_delete, made);
    }
    editor_close(self);
}

Test(edit_things, turns_and_sizes_are_those_of_the_level) {
    editor *self = editing(EMPTY);
    thing prop, bridge;
    DOES(self, thing_place, THING_PROP, "box", ground(9, 9), &prop);
    DOES(self, thing_turn, prop, 30, 20, 10);
    DOES(self, thing_scale, prop, 2);
    DOES(self, thing_resize, prop, vec(1, 2, 3));
    sim_prop_info info;
    sim_inspect_prop(editor_stage(self)->level, 0, &info);
    const thing_box *box = &thing_look(self, prop)->box;
    for (int i = 0; i < 3; i++) assert_near(box->axes[i], info.axes[i]);
    assert_near(box->half, vec(0.5f, 1, 1.5f));
    for (size_t i = 0; thing_choice(self, prop, "shape", i); i++)
        DOES(self, thing_reshape, prop, thing_choice(self, prop, "shape", i));
    DOES(self, thing_place_bridge, ground(10, 5), ground(10, 15), &bridge);
    DOES(self, thing_turn, bridge, 90, 0, 0);
    assert_near(thing_look(self, bridge)->ends[1].at, vec(15, 0, 10));
    editor_close(self);
}

Test(edit_things, properties_have_defaults_and_a_bad_one_changes_nothing) {
    editor *self = editing("{\"format\": 1, \"bridges\": [{\"from\": [1, 1], \"to\": [9, 1]}]}");
    thing bridge = nth(THING_BRIDGE, 0);
    const char *before = formatted("%s", editor_text(self));
    cr_assert_not(thing_set(self, bridge, "width", "-1"));
    assert_contains(editor_message(self), "bridges.0.width: expected a number from 0.1 to 256 m");
    cr_assert_not(thing_set(self, bridge, "width", "1, \"name\": \"x\""));
    cr_assert(!strcmp(editor_text(self), before) && !editor_undo_label(self));
    DOES(self, thing_set, bridge, "width", "4.50");
    property found;
    for (size_t i = 0; thing_property(self, bridge, i, &found) && strcmp(found.key, "width") != 0;)
        i++;
    cr_assert(found.given && !strcmp(found.value, "4.5") && !strcmp(found.fallback, "3"));
    DOES(self, thing_set, bridge, "width", NULL);
    cr_assert_str_eq(editor_text(self), before);
    DOES(self, thing_set, bridge, "name", "12");
    cr_assert_str_eq(thing_look(self, bridge)->name, "12");
    editor_close(self);
}

Test(edit_things, references_follow_renames_and_deletes_and_the_parent_is_untouched) {
    const char *base =
        "{\"format\": 1, \"food\": [{\"at\": [1, 1]}],\n"
        "\"creatures\": [{\"species\": \"walker\", \"at\": [2, 2], \"goal\": \"well\"}],\n"
        "\"props\": [{\"name\": \"gate\", \"door\": \"open\", \"at\": [9, 9]}],\n"
        "\"triggers\": [{\"name\": \"bell\", \"event\": \"reached\", \"target\": \"well\"},\n"
        "  {\"area\": [0, 0, 4, 4], \"close\": \"gate\"}],\n"
        "\"expect\": [{\"event\": \"triggered\", \"who\": \"bell\"}, {\"never\": \"died\"}]}";
    scratch_text("base.json", base);
    editor *self =
        editing("{\"extends\": \"base.json\", \"navigation\": {\"waymarkers\": [\n"
                "  {\"at\": [5, 5], \"links\": [2, \"well\", 3]},\n  {\"name\": \"well\", \"at\": "
                "[9, 5]},\n"
                "  {\"at\": [5, 9], \"jump_to\": 1},\n  {\"at\": [7, 7], \"jump_to\": 2}]}}");
    thing well = nth(THING_WAYMARKER, 1);
    cr_assert(thing_look(self, nth(THING_CREATURE, 0))->inherited);
    cr_assert_not(thing_set(self, well, "name", "player"));
    DOES(self, thing_set, well, "name", "spring");
    assert_contains(editor_text(self), "\"links\": [2, \"spring\", 3]");
    assert_contains(editor_text(self),
                    "{\"species\": \"walker\", \"at\": [2, 2], \"goal\": \"spring\"}");
    cr_assert_str_eq(string_at(editor_stage(self)->scenario, "triggers.0.target"), "spring");

    DOES(self, thing_delete, well);
    assert_contains(editor_message(self), "triggers.0, expect.0");
    assert_contains(editor_text(self), "\"links\": [1, 2]},\n  {\"at\": [5, 9]},\n"
                                       "  {\"at\": [7, 7], \"jump_to\": 1}]");
    assert_contains(editor_text(self), "\"goal\": [9, 5]");
    cr_assert_str_eq(string_at(editor_stage(self)->scenario, "expect.0.never"), "died");
    DOES(self, thing_delete, nth(THING_PROP, 0));
    cr_assert(!strstr(editor_text(self), "gate") && !strstr(editor_text(self), "food"));
    cr_assert_eq(editor_save(self, false), SAVE_DONE);
    cr_assert_str_eq(read_file(scratch_path("base.json"), NULL), base);
    editor_close(self);
}

static size_t links_in(const sim_level *level) {
    size_t count = 0, to;
    sim_waymarker marker;
    for (size_t from = 0; sim_inspect_waymarker(level, from, &marker); from++)
        for (size_t i = 0; sim_inspect_link(level, from, i, &to); i++) count++;
    return count;
}

Test(edit_things, adopted_waymarkers_keep_their_links_which_can_then_be_edited) {
    editor *self = editing(EMPTY);
    DOES(self, thing_place, THING_PROP, "rock", ground(15, 15), NULL);
    DOES(self, thing_place, THING_WAYMARKER, NULL, ground(5, 5), NULL);
    reviewer *critic = reviewer_create(self);
    reviewer_update(critic, true);
    size_t links = links_in(reviewer_level(critic)), ties;
    cr_assert(waymarkers_adopt(self), "%s", editor_message(self));
    cr_assert_gt(thing_count(self, THING_WAYMARKER), 40);
    reviewer_update(critic, true);
    cr_assert_eq(links_in(reviewer_level(critic)), links);
    waymarker_tie first = *waymarker_ties(self, &ties);
    DOES(self, waymarkers_unlink, first.to, first.from);
    reviewer_update(critic, true);
    cr_assert_eq(links_in(reviewer_level(critic)), links - 2);
    DOES(self, waymarkers_link, first.to, first.from);
    reviewer_update(critic, true);
    cr_assert_eq(links_in(reviewer_level(critic)), links);
    reviewer_destroy(critic);
    editor_close(self);
}

Test(edit_things, waymarkers_that_nobody_reaches_are_not_adopted) {
    editor *self = editing("{\"format\": 1, \"terrain\": {\"size\": 30},\n"
                           "\"props\": [{\"at\": [15, 15], \"size\": [30, 3, 1]}],\n"
                           "\"creatures\": [{\"species\": \"walker\", \"at\": [5, 5]}]}");
    cr_assert(waymarkers_adopt(self) && thing_count(self, THING_WAYMARKER) > 10);
    for (uint32_t i = 0; i < thing_count(self, THING_WAYMARKER); i++)
        cr_assert_lt(thing_look(self, nth(THING_WAYMARKER, i))->place.at.z, 15);
    editor_close(self);
}

static sim_cache_state cache_state(const sim_level *level) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    return info.cache;
}

Test(edit_things, a_review_places_findings_finds_paths_and_bakes_only_when_it_must) {
    editor *self = editing(EMPTY);
    reviewer *critic = reviewer_create(self);
    reviewer_update(critic, false); /* which the edits make stale */
    thing walker, rock;
    DOES(self, thing_place, THING_PROP, "rock", ground(15, 15), &rock);
    DOES(self, thing_place, THING_CREATURE, "walker", ground(15, 15), &walker);
    while (!reviewer_is_current(critic)) reviewer_update(critic, false);
    size_t count;
    const finding *found = reviewer_findings(critic, &count);
    cr_assert(count > 0 && found->has_place && found->about.kind == THING_CREATURE);
    assert_near(found->at, vec(15, 0, 15));

    DOES(self, thing_move, walker, ground(5, 15));
    cr_assert(!reviewer_is_current(critic) && reviewer_update(critic, true));
    reviewer_findings(critic, &count);
    cr_assert(count == 0 && cache_state(reviewer_level(critic)) == SIM_CACHE_CURRENT);
    sim_path path;
    cr_assert(reviewer_path(critic, "walker", vec(5, 0, 15), vec(25, 0, 15), &path));
    cr_assert(path.status == SIM_PATH_COMPLETE && path.count > 2 && path.length > 20.1);

    sim_level *level = reviewer_playable(critic, &(map_spot){{3, 0, 4}, true}, 90);
    cr_assert_not_null(level, "%s", editor_message(self));
    stage played = stage_make(level, "");
    cr_assert(number_at(played.scenario, "players.0.at.1") == 4 &&
              !thing_count(self, THING_PLAYER));
    stage_release(&played);
    sim_level_destroy(level);

    DOES(self, thing_move, rock, ground(15, 25));
    reviewer_update(critic, true);
    cr_assert_neq(cache_state(reviewer_level(critic)), SIM_CACHE_CURRENT);
    reviewer_rebake(critic);
    reviewer_update(critic, true);
    cr_assert_eq(editor_save(self, false), SAVE_DONE);
    cr_assert_eq(ISLESIM("bake", "level.json", "--check").status, 0);
    reviewer_destroy(critic);
    editor_close(self);
}

static const char CUBE[] = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv -1 2 -1\nv 1 2 -1\nv 1 2 1\n"
                           "v -1 2 1\nf 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\n"
                           "f 4 8 5 1\n";

static float probed_distance(void) {
    program_result result =
        ISLESIM("probe", "level.json", "--ray", "5,1,15", "--to", "25,1,15", "--json");
    return (float)number_at(json_output(result, 0), "distance");
}

Test(edit_volumes, a_resized_volume_changes_what_probe_hits_and_traces_carry_it) {
    editor *level = editing(EMPTY);
    cr_assert_eq(system(formatted("mkdir '%s'", scratch_path("art"))), 0);
    sim_error error;
    editor *model = volumes_open_file(level, scratch_text("art/crate.obj", CUBE), &error);
    cr_assert_not_null(model, "%s", error.message);
    cr_assert(editor_save(model, false) == SAVE_DONE && volumes_use_in(model, level));
    DOES(level, thing_place, THING_PROP, volumes_model(model), ground(15, 15), NULL);
    assert_contains(editor_text(level), "\"crate\": \"art/crate.model.json\"");
    cr_assert_eq(editor_save(level, false), SAVE_DONE);
    cr_assert_lt(fabsf(probed_distance() - 9), 0.02f);
    editor_close(model);

    model = volumes_open_model(level, "crate", &error);
    for (int boxes = 0; boxes < 2; boxes++) {
        if (boxes) DOES(model, volumes_fit, true, 1);
        float side = boxes ? 8 : 6;
        DOES(model, thing_resize, nth(THING_VOLUME, 0), vec(side, 2, side));
        cr_assert_eq(editor_save(model, false), SAVE_DONE);
        cr_assert_lt(fabsf(probed_distance() - (10 - side / 2)), 0.02f);
    }
    cr_assert_eq(editor_poll(level), DISK_RELOADED);
    sim_prop_info prop;
    cr_assert(sim_inspect_prop(editor_stage(level)->level, 0, &prop) &&
              prop.mesh.vertex_count == 8);

    cr_assert_eq(ISLESIM("run", "level.json", "--ticks", "2", "--trace", "run.jsonl").status, 0);
    scratch_text("art/crate.model.json", "{\n\"parts\": 3}");
    assert_refused(ISLESIM("check", "level.json"), 2, "art/crate.model.json:2:");
    scratch_text("art/crate.obj", "");
    cr_assert_eq(ISLESIM("replay", "run.jsonl").status, 0);
    editor_close(model);
    editor_close(level);
}

Test(edit_volumes, a_volume_follows_its_bone_and_a_library_model_survives_its_file) {
    editor *level = editing(EMPTY);
    sim_error error;
    editor *model = volumes_open_model(level, "hunter", &error);
    cr_assert_not_null(model, "%s", error.message);
    const char *resolved = formatted("%s", editor_stage(level)->info.resolved);
    cr_assert(editor_save(model, false) == SAVE_DONE && volumes_use_in(model, level));
    cr_assert_str_eq(editor_stage(level)->info.resolved, resolved);

    thing made, found;
    DOES(model, thing_place, THING_VOLUME, "sphere", ground(3, 0), &made);
    float farthest = 0;
    for (size_t i = 0; thing_choice(model, made, "bone", i) && farthest < 0.1f; i++) {
        DOES(model, volume_attach, made.index, thing_choice(model, made, "bone", i));
        thing_box box;
        cr_assert(volume_posed(model, made.index, "walk", 0.2f, &box));
        cr_assert(volume_pick(model, down_on(box.centre.x, box.centre.z), "walk", 0.2f, &found));
        cr_assert_eq(found.index, made.index);
        farthest = vec_distance(box.centre, thing_look(model, made)->box.centre);
    }
    cr_assert_geq(farthest, 0.1f);
    cr_assert_not(volume_attach(model, made.index, "antler"));
    editor_close(model);
    editor_close(level);
}
