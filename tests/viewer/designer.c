/* The level designer, driven frame by frame with no display. The tests click on what it paints, and
 * read what it saves. */
#include "design/designer.h"

#include "../cli/program.h"
#include "../support/files.h"
#include "design/orbit.h"
#include "overlays/pen.h"
#include "paper.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct {
    output_guard outputs;
    launch asked;
    play_request wishes;
    mode *desk;
    show frame;
    float x, y;
    const char *painted;
} sitting;

static const char *write_level(const char *keys) {
    char *text = (char *)formatted("{'format': 1, 'terrain': {'size': 40}%s}\n", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_text("s.json", text);
    return text;
}

static void pass_for(input in, double seconds) {
    in.pointer_x = sitting.x;
    in.pointer_y = sitting.y;
    cr_assert_eq(sitting.desk->update(sitting.desk, &in, seconds, &sitting.frame), EXIT_DONE);
    sitting.desk->fill(sitting.desk, &sitting.frame);
    sitting.painted = painted_by(sitting.desk, &sitting.frame);
}

static void pass(input in) {
    pass_for(in, 0.01);
}

static void sit_down(void) {
    sitting.asked =
        (launch){.path = scratch_path("s.json"), .threads = 1, .outputs = &sitting.outputs};
    sitting.frame = (show){.lens = {.width = 1280, .height = 720}, .scale = 1};
    design_request request = {.asked = &sitting.asked, .wishes = &sitting.wishes};
    cr_assert_eq(designer_open(&request, &sitting.desk), EXIT_DONE);
    sitting.desk->fill(sitting.desk, &sitting.frame);
    pass((input){0});
}

static void get_up(void) {
    if (sitting.desk) sitting.desk->close(sitting.desk);
    free(sitting.frame.actors.items);
    memset(&sitting, 0, sizeof sitting);
}

TestSuite(designer, .fini = get_up);

static void press(action key) {
    input in = {0};
    in.pressed[key] = in.held[key] = true;
    pass(in);
}

static void point_at(float x, float y, float z) {
    cr_assert(canvas_place(&sitting.frame, vec(x, y, z), &sitting.x, &sitting.y));
}

static void click(void) {
    press(ACTION_SELECT);
    pass((input){0});
}

static void click_at(float x, float z) {
    point_at(x, 0, z);
    click();
}

static void drag_to(float x, float y, float z) {
    press(ACTION_SELECT);
    point_at(x, y, z);
    pass((input){.held = {[ACTION_SELECT] = true}});
    pass((input){0});
}

static void drag_over(float x0, float z0, float x1, float z1) {
    point_at(x0, 0, z0);
    drag_to(x1, 0, z1);
}

/* `along` is points to the right of where the text begins. */
static void click_by(const char *text, float along) {
    cr_assert(painted_where(text, &sitting.x, &sitting.y), "no '%s' in:\n%s", text,
              sitting.painted);
    sitting.x += along;
    click();
}

enum { ITSELF = 2, ITS_VALUE = 110, ITS_PICK = 240 };

static void fill_in(const char *key, const char *text) {
    click_by(key, ITS_VALUE);
    cr_assert(sitting.desk->takes_text);
    input in = {0};
    snprintf(in.typed, sizeof in.typed, "%s%c", text, TYPED_RETURN);
    pass(in);
}

static void await(const char *text) {
    for (int poll = 0; poll < 100000 && !strstr(sitting.painted, text); poll++) {
        usleep(2000);
        pass_for((input){0}, 0.25);
    }
    assert_contains(sitting.painted, text);
}

static const char *on_disk(void) {
    return read_file(scratch_path("s.json"), NULL);
}

static const cJSON *saved(void) {
    press(ACTION_SAVE);
    return json_parse(on_disk());
}

static void assert_saved(const char *path, const char *json) {
    const cJSON *value = json_at(saved(), path);
    char *text = value ? cJSON_PrintUnformatted(value) : NULL;
    cr_assert_str_eq(text ? text : "nothing", json, "%s is not %s in %s\n%s", path, json, on_disk(),
                     sitting.painted);
    cJSON_free(text);
}

Test(designer, each_kind_is_placed_moved_duplicated_and_deleted_with_the_pointer) {
    static const struct {
        action key;
        const char *list, *place, *first, *moved, *copy;
        bool spans;
    } kinds[] = {
        {ACTION_ADD_PROP, "props", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_ADD_FOOD, "food", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_ADD_CREATURE, "creatures", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_ADD_START, "players", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_ADD_THING, "things", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_ADD_SPAWNER, "spawners", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_WAYMARKER, "navigation.waymarkers", "at", "[10,10]", "[14,20]", "[30,30]", false},
        {ACTION_ADD_TRIGGER, "triggers", "area", "[10,6,16,14]", "[14,16,20,24]", "[27,26,33,34]",
         true},
        {ACTION_REGION, "navigation.regions", NULL, "[10,6,16,14]", "[14,16,20,24]",
         "[27,26,33,34]", true}};
    const char *empty = write_level("");
    sit_down();
    press(ACTION_OVERHEAD);
    press(ACTION_SNAP);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *key = kinds[i].place ? formatted(".%s", kinds[i].place) : "";
        const char *first = formatted("%s.0%s", kinds[i].list, key);
        press(kinds[i].key);
        if (kinds[i].spans) click_at(16, 14);
        click_at(10, kinds[i].spans ? 6 : 10);
        assert_saved(first, kinds[i].first);
        press(ACTION_CANCEL);
        drag_over(10, 10, 14, 20);
        assert_saved(first, kinds[i].moved);
        point_at(30, 0, 30);
        press(ACTION_DUPLICATE);
        assert_saved(formatted("%s.1%s", kinds[i].list, key), kinds[i].copy);
        click_at(14, 20);
        press(ACTION_DELETE);
        assert_saved(first, kinds[i].copy);
        for (int step = 0; step < 4; step++) press(ACTION_UNDO);
        saved();
        cr_assert_str_eq(on_disk(), empty);
    }
}

Test(designer, a_drag_shows_at_once_is_one_step_and_can_be_called_off) {
    write_level(", 'creatures': [{'species': 'sentry', 'at': [10, 10]}]");
    sit_down();
    point_at(10, 0, 10);
    press(ACTION_SELECT);
    for (int x = 12; x <= 20; x += 2) {
        point_at((float)x, 0, 10);
        pass((input){.held = {[ACTION_SELECT] = true}});
        cr_assert_float_eq(sitting.frame.actors.items[0].is.position.x, (float)x, 0.05);
    }
    press(ACTION_CANCEL);
    cr_assert_float_eq(sitting.frame.actors.items[0].is.position.x, 10, 0.001);
    cr_assert(sitting.desk->may_quit(sitting.desk));
}

Test(designer, keys_and_grips_turn_and_size_things) {
    write_level(", 'props': [{'shape': 'box', 'at': [20, 20], 'size': [6, 2, 4]}],"
                " 'bridges': [{'from': [4, 1, 5], 'to': [14, 1, 5]}], 'navigation': {'regions': "
                "[[28, 28, 36, 36]]}");
    sit_down();
    press(ACTION_OVERHEAD);
    press(ACTION_SNAP);
    click_at(20, 20);
    point_at(23, 1, 20);
    drag_to(25, 1, 20);
    assert_saved("props.0.size", "[10,2,4]");
    press(ACTION_SPIN_LEFT);
    assert_saved("props.0.yaw", "15");
    press(ACTION_GROW);
    assert_saved("props.0.scale", "1.25");
    press(ACTION_RAISE);
    assert_saved("props.0.at", "[20,0.25,20]");

    click_at(7, 5);
    point_at(14, 1, 5);
    drag_to(18, 0, 9);
    cr_assert_eq(number_at(saved(), "bridges.0.to.0"), 18);
    press(ACTION_ADD_BRIDGE);
    drag_over(5, 30, 15, 34);
    cr_assert_eq(number_at(saved(), "bridges.1.to.0"), 15);
    press(ACTION_CANCEL);
    click_at(32, 28);
    drag_over(28, 28, 24, 30);
    assert_saved("navigation.regions.0", "[24,30,36,36]");
    press(ACTION_ADD_CREATURE);
    drag_over(2, 12, 10, 22);
    assert_saved("creatures.0.area", "[2,12,10,22]");
}

Test(designer, properties_are_typed_chosen_and_picked_on_the_map) {
    write_level(", 'creatures': [{'species': 'walker', 'at': [10, 10]}],"
                " 'navigation': {'waymarkers': [{'at': [20, 20]}, {'at': [24, 20]}]}");
    sit_down();
    press(ACTION_SNAP);
    click_at(20, 20);
    fill_in("name",
            formatted("caf\xc3\xa9\xc3\xa9%c%c%cg", TYPED_BACKSPACE, TYPED_HOME, TYPED_DELETE));
    assert_saved("navigation.waymarkers.0.name", "\"gaf\xc3\xa9\"");
    fill_in("radius", "-3");
    assert_contains(sitting.painted, "from 0.05 to 256 m, got -3");
    assert_saved("navigation.waymarkers.0.radius", "nothing");
    click_by("tags", ITS_VALUE);
    click_by("dead_end", ITSELF);
    assert_saved("navigation.waymarkers.0.tags", "[\"dead_end\"]");
    click_by("put_down", ITS_VALUE);
    assert_saved("navigation.waymarkers.0.put_down", "true");
    press(ACTION_BOUNDARY);
    assert_contains(sitting.painted, "must lie in one of two or more");
    press(ACTION_REGION);
    drag_over(2, 2, 22, 38);
    drag_over(22, 2, 32, 38);
    press(ACTION_CANCEL);
    point_at(20, 0, 20);
    press(ACTION_BOUNDARY);
    assert_saved("navigation.waymarkers.0.boundary", "true");
    click_by("jump_to", ITS_PICK);
    click_at(24, 20);
    assert_saved("navigation.waymarkers.0.jump_to", "1");

    click_at(10, 10);
    click_by("via", ITS_PICK);
    click_at(20, 20);
    click_at(12, 30);
    assert_saved("creatures.0.via", "[\"gaf\xc3\xa9\",[12,30]]");
    press(ACTION_CANCEL);
    click_by("species", ITS_VALUE);
    click_by("sentry", ITSELF);
    assert_saved("creatures.0.species", "\"sentry\"");
}

static const pen_tag *label_with(const char *text) {
    const pen *drawn = sitting.desk->sketch;
    for (size_t i = 0; i < drawn->tags.count; i++)
        if (strstr(drawn->tags.items[i].text, text)) return &drawn->tags.items[i];
    return NULL;
}

Test(designer, findings_and_the_path_follow_the_edits) {
    write_level(", 'props': [{'shape': 'box', 'at': [20, 20], 'size': [50, 3, 2]}],"
                " 'food': [{'at': [8, 20]}]");
    sit_down();
    press(ACTION_OVERHEAD);
    await("Check: 1 finding");
    const pen_tag *pin = label_with("inside");
    cr_assert(pin && fabsf(pin->at.x - 8) < 1, "%s", sitting.painted);
    press(ACTION_ROUTE);
    drag_over(20, 10, 20, 30);
    cr_assert(label_with("spawn: no way there"));
    press(ACTION_CANCEL);
    click_at(30, 20);
    press(ACTION_DELETE);
    await("Check: no findings");
    cr_assert(label_with("spawn: 20.0 m"));

    press(ACTION_WAYMARKER);
    click_by("Edit the generated", 0);
    cr_assert_gt(cJSON_GetArraySize(json_at(saved(), "navigation.waymarkers")), 50);
    press(ACTION_BAKE);
    await("s.navcache");
    cr_assert_eq(ISLESIM("bake", "s.json", "--check").status, 0);
}

Test(designer, a_play_starts_at_the_pointer_with_the_unsaved_edits_and_comes_back) {
    const char *before = write_level(", 'players': [{'at': [5, 5], 'bot': 'hunter'}]");
    sit_down();
    press(ACTION_ADD_FOOD);
    click_at(10, 10);
    point_at(30, 0, 25);
    press(ACTION_EDIT);
    pass_for((input){0}, 0.2);
    cr_assert_eq(sitting.desk->doing, PLAYING);
    cr_assert_gt(sim_world_tick(sitting.frame.world), 0);
    cr_assert_eq(sitting.frame.actors.count, 2);
    const actor *her = actor_find(&sitting.frame.actors, sitting.frame.player);
    cr_assert_lt(vec_distance(her->is.position, vec(30, 0, 25)), 0.1);
    press(ACTION_EDIT);
    cr_assert_eq(sitting.desk->doing, EDITING);

    press(ACTION_EDIT);
    cr_assert_not(sitting.desk->may_quit(sitting.desk));
    pass((input){0});
    click_by("Cancel", 0);
    cr_assert_not(sitting.desk->finished || sitting.desk->may_quit(sitting.desk));
    pass((input){0});
    click_by("Discard", 0);
    cr_assert(sitting.desk->finished);
    cr_assert_str_eq(on_disk(), before);
}

Test(designer, the_disk_is_followed_and_nothing_is_lost_unasked) {
    sit_down();
    cr_assert_neq(access(scratch_path("s.json"), F_OK), 0);
    cr_assert_eq(number_at(saved(), "format"), 1);
    write_level(", 'food': [{'at': [8, 20]}]");
    await("Reloaded");
    cr_assert_eq(sitting.frame.actors.count, 1);
    write_level(", 'fod': []");
    await("do not load");
    assert_contains(sitting.painted, "fod");
    cr_assert_eq(sitting.frame.actors.count, 1);
    write_level("");
    while (sitting.frame.actors.count) pass_for((input){0}, 0.25);
    cr_assert_null(strstr(sitting.painted, "do not load"));

    press(ACTION_ADD_FOOD);
    click_at(20, 20);
    const char *theirs = write_level(", 'seed': 5");
    await("there are unsaved edits here");
    click_by("Keep my edits", 0);
    cr_assert_not(sitting.desk->may_quit(sitting.desk));
    press(ACTION_CONFIRM);
    assert_contains(sitting.painted, "Replace it with what is here?");
    cr_assert_str_eq(on_disk(), theirs);
    cr_assert_not(sitting.desk->finished);
    click_by("Replace it", 0);
    cr_assert(sitting.desk->finished);
    assert_contains(on_disk(), "\"food\"");
}

/* The text of the one spare copy that is in a folder, which it removes; or NULL. */
static const char *take_spare(const char *folder) {
    glob_t found;
    if (glob(formatted("%s/s.json.unsaved-*", folder), 0, NULL, &found) != 0) return NULL;
    cr_assert_eq(found.gl_pathc, 1);
    const char *text = read_file(found.gl_pathv[0], NULL);
    unlink(found.gl_pathv[0]);
    globfree(&found);
    return text;
}

Test(designer, a_deleted_file_is_asked_about_and_an_end_with_no_question_leaves_a_copy) {
    const char *before = write_level("");
    sit_down();
    unlink(scratch_path("s.json"));
    cr_assert_not(sitting.desk->may_quit(sitting.desk));
    pass((input){0});
    assert_contains(sitting.painted, "no longer on disk");
    press(ACTION_CONFIRM);
    cr_assert_str_eq(on_disk(), before);
    get_up();

    for (int discards = 0; discards < 2; discards++) {
        cr_assert_null(take_spare(scratch_path(".")));
        sit_down();
        press(ACTION_ADD_FOOD);
        click_at(20, 20);
        if (discards && !sitting.desk->may_quit(sitting.desk)) {
            pass((input){0});
            click_by("Discard", 0);
        }
        get_up();
        if (!discards) assert_contains(take_spare(scratch_path(".")), "\"food\"");
    }
    cr_assert_null(take_spare(scratch_path(".")));
    cr_assert_str_eq(on_disk(), before);
}

Test(designer, a_save_that_fails_stays_open_and_leaves_a_copy) {
    cr_assert_eq(symlink("gone/s.json", scratch_path("s.json")), 0);
    sit_down();
    press(ACTION_ADD_FOOD);
    click_at(20, 20);
    cr_assert_not(sitting.desk->may_quit(sitting.desk));
    press(ACTION_CONFIRM);
    cr_assert_not(sitting.desk->finished);
    assert_contains(sitting.painted, "A copy is in");
    assert_contains(take_spare(scratch_path(".")), "\"food\"");
}
