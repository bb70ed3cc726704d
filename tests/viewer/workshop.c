/* The volume designer, driven by nothing but its input. */
#include "volumes/workshop.h"
#include "../cli/program.h"
#include "../support/files.h"
#include "paper.h"
#include "volumes/bench.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const YARD =
    "{\"format\": 1, \"terrain\": null,\n"
    " \"models\": {\"crate\": {\"parts\": [{\"size\": [2, 2, 2]}]},\n"
    "   \"signal\": {\"bones\": [{\"name\": \"arm\", \"at\": [0, 2, 0]}],\n"
    "     \"parts\": [{\"size\": [0.2, 2, 0.2]}, {\"at\": [0, 2, 0], \"size\": [0.4, 1, 0.4]}],\n"
    "     \"clips\": {\"down\": {\"bones\": {\"arm\": [{\"roll\": -90}]}}}}},\n"
    " \"props\": [{\"model\": \"crate\", \"at\": [20, 10, 20]},\n"
    "   {\"mesh\": \"wedge.obj\", \"at\": [5, 10, 5], \"collision\": \"hulls\"}]}\n";

static struct {
    editor *level;
    mode *tool;
    workshop *inside; /* only ever read */
    show frame;
    input hands;
} desk;

static const char *tick(void) {
    cr_assert_eq(desk.tool->update(desk.tool, &desk.hands, 0.1, &desk.frame), EXIT_DONE);
    memset(desk.hands.pressed, 0, sizeof desk.hands.pressed);
    desk.hands.typed[0] = '\0';
    desk.tool->fill(desk.tool, &desk.frame);
    return painted_by(desk.tool, &desk.frame);
}

static void sit_down(const char *subject) {
    sim_error error;
    scratch_text("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 1\n"
                              "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    desk.level = editor_open(scratch_text("yard.json", YARD), &error);
    cr_assert(desk.level, "%s", error.message);
    desk.tool = workshop_open(subject, desk.level, NULL, &error);
    cr_assert(desk.tool, "%s", error.message);
    desk.inside = (workshop *)desk.tool;
    desk.frame = (show){.lens = {.width = 1920, .height = 1080}, .scale = 1.5f};
    desk.tool->fill(desk.tool, &desk.frame);
    tick();
}

static void get_up(void) {
    if (desk.tool) desk.tool->close(desk.tool);
    editor_close(desk.level);
    free(desk.frame.actors.items);
}

TestSuite(workshop, .fini = get_up);

static const char *press(action which) {
    desk.hands.pressed[which] = true;
    return tick();
}

static void point_at(sim_vec3 in_model) {
    cr_assert(canvas_place(&desk.frame, vec_scale(in_model, desk.frame.exhibit->enlarged),
                           &desk.hands.pointer_x, &desk.hands.pointer_y));
}

static void click_at(sim_vec3 in_model) {
    point_at(in_model);
    press(ACTION_SELECT);
}

static void take_hold(sim_vec3 from, sim_vec3 to) {
    desk.hands.held[ACTION_SELECT] = true;
    click_at(from);
    for (int i = 1; i <= 3; i++) {
        point_at(vec_mix(from, to, (float)i / 3));
        tick();
    }
    desk.hands.held[ACTION_SELECT] = false;
}

static void drag_between(sim_vec3 from, sim_vec3 to) {
    take_hold(from, to);
    tick();
}

static const char *click(int what, int index) {
    const widgets *ui = &desk.inside->ui;
    for (const hotspot *spot = ui->spots.items; spot < ui->spots.items + ui->spots.count; spot++) {
        if (spot->id.what != what || spot->id.index != index) continue;
        desk.hands.pointer_x = spot->box.x + spot->box.width / 2;
        desk.hands.pointer_y = spot->box.y + spot->box.height / 2;
        return press(ACTION_SELECT);
    }
    cr_assert_fail("widget %d.%d is not shown", what, index);
    return NULL;
}

static const char *choose(const char *entry) {
    const widgets *ui = &desk.inside->ui;
    for (size_t i = 0; i < ui->menu.entries.count; i++)
        if (strcmp(ui->menu.entries.items[i].text, entry) == 0) return click(WIDGET_MENU, (int)i);
    cr_assert_fail("'%s' is not offered", entry);
    return NULL;
}

static const char *enter(const char *text) {
    cr_assert(desk.tool->takes_text);
    snprintf(desk.hands.typed, sizeof desk.hands.typed, "%s%c", text, TYPED_RETURN);
    return tick();
}

static const thing_view *volume(uint32_t index) {
    return thing_look(desk.inside->model, volume_at(index));
}

static sim_vec3 place_of(handle which) {
    gizmo handles;
    cr_assert(bench_gizmo(desk.inside, &desk.frame, &handles));
    return gizmo_place(&handles, which);
}

#define ASSERT_NEAR(is, wanted)                                                                    \
    cr_assert_lt(vec_distance(is, wanted), 2e-3f, "got %g, %g, %g", (double)(is).x,                \
                 (double)(is).y, (double)(is).z)

/* m to what `islesim probe` hits, or -1. */
static double probed(const char *from, const char *to) {
    const cJSON *found =
        json_output(ISLESIM("probe", "yard.json", "--ray", from, "--to", to, "--json"), 0);
    return cJSON_IsTrue(json_at(found, "hit")) ? number_at(found, "distance") : -1;
}

Test(workshop, a_volume_resized_by_its_handle_changes_what_probe_hits) {
    sit_down("crate");
    cr_assert_float_eq(probed("30,11,20", "10,11,20"), 9, 1e-3);
    cr_assert_eq(probed("21.3,11,30", "21.3,11,10"), -1);

    click_at(vec(0, 1, 0));
    press(ACTION_SIZE_TOOL);
    drag_between(vec(1, 1, 0), vec(1.5f, 1, 0));
    cr_assert_float_eq(probed("30,11,20", "10,11,20"), 9, 1e-3, "nothing is saved yet");
    assert_contains(press(ACTION_SAVE), "crate.model.json, which");

    cr_assert_float_eq(probed("30,11,20", "10,11,20"), 8.5, 1e-3);
    cr_assert_float_eq(probed("10,11,20", "30,11,20"), 9, 1e-3, "the far face stays");
    cr_assert_float_eq(probed("21.3,11,30", "21.3,11,10"), 9, 1e-3);
}

Test(workshop, a_drag_is_one_step_and_a_click_or_an_escape_is_none) {
    sit_down("crate");
    const editor *model = desk.inside->model;
    const char *original = formatted("%s", editor_text(model));
    press(ACTION_NEXT_VOLUME);
    sim_vec3 tip = place_of((handle){HANDLE_ARROW, 2, 1});
    drag_between(tip, tip);
    take_hold(tip, vec_add(tip, vec(0, 0, 0.4f)));
    ASSERT_NEAR(volume(0)->place.at, vec(0, 0, 0.4f));
    press(ACTION_CANCEL);
    cr_assert_null(editor_undo_label(model));

    sim_vec3 square = place_of((handle){HANDLE_PLANE, 2, 1});
    drag_between(square, vec_add(square, vec(0.25f, -0.5f, 0)));
    ASSERT_NEAR(volume(0)->place.at, vec(0.25f, -0.5f, 0));
    press(ACTION_UNDO);
    cr_assert_str_eq(editor_text(model), original);
    press(ACTION_REDO);
    ASSERT_NEAR(volume(0)->place.at, vec(0.25f, -0.5f, 0));
}

/* Quarter turns pass through the angles at which yaw and roll become one. */
Test(workshop, rings_turn_a_volume_about_its_middle_as_far_as_the_pointer_goes) {
    sit_down("crate");
    press(ACTION_NEXT_VOLUME);
    press(ACTION_TURN_TOOL);
    press(ACTION_SNAP);
    static const float turns[][2] = {{0, 90}, {2, 30}, {1, -45}, {0, 15}, {2, -90}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        thing_box was = volume(0)->box;
        int axis = (int)turns[i][0];
        float half = turns[i][1] * DEGREE / 2;
        rotation turn = {vec_scale(was.axes[axis], sinf(half)), cosf(half)};
        sim_vec3 from = place_of((handle){HANDLE_RING, axis, 1});
        drag_between(from, vec_add(was.centre, rotation_apply(turn, vec_sub(from, was.centre))));
        ASSERT_NEAR(volume(0)->box.centre, was.centre);
        for (int k = 0; k < 3; k++)
            ASSERT_NEAR(volume(0)->box.axes[k], rotation_apply(turn, was.axes[k]));
    }
}

Test(workshop, every_shape_is_added_sized_and_deleted) {
    sit_down("crate");
    static const char *const shapes[] = {"box",  "cylinder", "sphere", "capsule",
                                         "wall", "hull",     "kdop"};
    press(ACTION_SIZE_TOOL);
    for (int i = 0; i < (int)COUNT_OF(shapes); i++) {
        click(BENCH_ADD, i);
        cr_assert_str_eq(volume(1)->type, shapes[i]);
        thing_box was = volume(1)->box;
        sim_vec3 knob = place_of((handle){HANDLE_FACE, 1, -1});
        drag_between(knob, vec_add(knob, vec(0, -0.5f, 0)));
        thing_box is = volume(1)->box;
        cr_assert_float_eq(is.half.y, was.half.y + 0.25f, 0.01f, "%s", shapes[i]);
        cr_assert_float_eq(is.centre.y + is.half.y, was.centre.y + was.half.y, 2e-3f, "%s",
                           shapes[i]);
        press(ACTION_DELETE);
        cr_assert_null(volume(1));
    }
    press(ACTION_NEXT_VOLUME);
    click(BENCH_SIZE, 0);
    assert_contains(enter("wide"), "Expected a number, got 'wide'");
    click(BENCH_SIZE, 0);
    enter("3.5");
    ASSERT_NEAR(volume(0)->box.half, vec(1.75f, 1, 1));
}

Test(workshop, an_attached_volume_is_picked_and_dragged_where_its_clip_has_it) {
    sit_down("signal");
    click_at(vec(0, 2.5f, 0));
    press(ACTION_ATTACH);
    choose("arm");
    press(ACTION_CANCEL);
    assert_contains(press(ACTION_NEXT_CLIP), "down");
    click_at(vec(0, 2.8f, 0));
    cr_assert_eq(desk.inside->chosen, NO_VOLUME);
    click_at(vec(0.8f, 2, 0));
    cr_assert_eq(desk.inside->chosen, 1);

    /* The arm lies along x now, so this lengthens what is its height at rest. */
    press(ACTION_SIZE_TOOL);
    drag_between(vec(1, 2, 0), vec(1.3f, 2, 0));
    ASSERT_NEAR(volume(1)->box.half, vec(0.2f, 0.65f, 0.2f));
    ASSERT_NEAR(volume(1)->place.at, vec(0, 2, 0));
}

Test(workshop, a_mesh_is_chosen_and_fitted_and_no_work_is_lost_unasked) {
    scratch_text("bad.obj", "f 1 2 3\n");
    sit_down("crate");
    press(ACTION_OPEN_MODEL);
    assert_contains(choose("bad.obj"), "bad.obj");
    cr_assert_str_eq(volumes_model(desk.inside->model), "crate");

    press(ACTION_ADD_VOLUME);
    press(ACTION_OPEN_MODEL);
    assert_contains(choose("wedge.obj"), "unsaved edits");
    press(ACTION_CANCEL);
    cr_assert_not_null(volume(1));
    press(ACTION_OPEN_MODEL);
    choose("wedge.obj");
    click(WIDGET_ANSWER, 1);
    cr_assert_neq(access(scratch_path("crate.model.json"), F_OK), 0);
    cr_assert_eq(desk.frame.exhibit->rest.indices.count, 12);

    click(BENCH_MOST, 0);
    enter("1");
    assert_contains(press(ACTION_FIT_BOXES), "Fitted 1 box.");
    cr_assert_float_eq(volume(0)->box.half.y, 1.5f, 0.01f);
    cr_assert_not(desk.tool->may_quit(desk.tool));
    cr_assert_not(desk.tool->finished);
    cr_assert_eq(probed("5.1,12.9,0", "5.1,12.9,10"), -1, "this passes by the wedge's tip");
    press(ACTION_CONFIRM);
    cr_assert_gt(probed("5.1,12.9,0", "5.1,12.9,10"), 0, "its prop now has the box");
    cr_assert(desk.tool->finished);
    cr_assert_str_eq(read_file(scratch_path("wedge.model.json"), NULL),
                     editor_text(desk.inside->model));
}

Test(workshop, a_mesh_does_not_replace_the_model_whose_name_it_has) {
    const char *mesh = scratch_text("crate.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\n"
                                                 "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    sit_down(mesh);
    press(ACTION_SAVE);
    const cJSON *level = json_parse(read_file(scratch_path("yard.json"), NULL));
    cr_assert_eq(number_at(level, "models.crate.parts.0.size.0"), 2);
    cr_assert_str_eq(string_at(level, "models.crate_2"), "crate.model.json");

    sim_error error;
    editor *crate = volumes_open_model(desk.level, "crate", &error);
    assert_contains(editor_path(crate), "crate_2.model.json");
    cr_assert_null(strstr(editor_text(crate), "mesh"));
    editor_close(crate);
}
