#include "design/desk.h"
#include "report.h"
#include "volumes/workshop.h"

#include <string.h>

enum { MOST_PREVIEWED = 5000 }; /* entities; a larger world takes too long to make */
static const float TILT = -55 * DEGREE, OVERHEAD = -89.5f * DEGREE;

const thing_view *desk_selected(const desk *self) {
    return self->has_selection ? desk_look(self, self->selection) : NULL;
}

const thing_view *desk_look(const desk *self, thing which) {
    bool held = self->dragging.held.kind && is_same_thing(which, self->selection);
    return held ? &self->dragging.ghost : thing_look(self->subject, which);
}

void desk_select(desk *self, thing which) {
    if (which.kind != self->selection.kind) self->property_list.first = 0;
    self->has_selection = true;
    self->selection = which;
}

void desk_take_tool(desk *self, tool wanted) {
    self->using = wanted;
    self->anchored = self->down = self->dragged = false;
    self->dragging.held.kind = GRIP_NONE;
}

void desk_go_to(desk *self, const thing_view *view) {
    if (!view || !view->has_place) return;
    float size = view->has_body ? 2 * vec_length(view->box.half) : 0;
    if (view->has_area)
        size = fmaxf(size, fmaxf(view->area.x1 - view->area.x0, view->area.z1 - view->area.z0));
    self->camera.focus = view->place.at;
    self->camera.distance = fmaxf(2.2f * size, 36);
}

bool desk_tell(desk *self, bool done) {
    return tell_result(self->subject, &self->ui, done);
}

static const char *const list_keys[THING_VOLUME] = {"props",   "bridges",   "food",     "creatures",
                                                    "players", "things",    "spawners", "triggers",
                                                    "regions", "waymarkers"};

const cJSON *desk_entry(const desk *self, thing which) {
    const cJSON *root = editor_stage(self->subject)->scenario;
    if (which.kind >= THING_REGION) root = json_member(root, "navigation");
    return cJSON_GetArrayItem(json_member(root, list_keys[which.kind]), (int)which.index);
}

/* Makes the world for a moment, to see where groups land and how rigid bodies lie. */
static void preview_start(desk *self) {
    static const char *const by_id[] = {"players", "food", "creatures", "things"};
    const cJSON *root = self->reviewed.scenario, *entry;
    float total = 0;
    for (size_t i = 0; i < COUNT_OF(by_id); i++)
        cJSON_ArrayForEach (entry, json_member(root, by_id[i]))
            total += number_in(entry, "count", 1);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, self->reviewed.level);
    def.threads.count = 1;
    sim_world *world;
    if (total > MOST_PREVIEWED || sim_world_create(&def, &world, NULL) != SIM_OK) return;
    history_note_world(&self->past, world);
    sim_world_destroy(world);
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(by_id); i++) {
        cJSON_ArrayForEach (entry, json_member(root, by_id[i])) {
            size_t end = next + (size_t)number_in(entry, "count", 1);
            for (; next < end && next < self->past.now.count; next++)
                if (!cJSON_IsArray(json_member(entry, "at")))
                    *LIST_ADD(self->scattered) = self->past.now.items[next];
        }
    }
    self->past.now.count = 0; /* what is drawn has ids of its own */
}

static void follow_review(desk *self, bool wait) {
    /* The navmesh overlay's pathfinder must go before its level does. */
    if (self->marks.finder && !reviewer_is_current(self->review)) overlays_release(&self->marks);
    if (!reviewer_update(self->review, wait)) return;
    overlays_release(&self->marks);
    stage_release(&self->reviewed);
    history_clear(&self->past, editor_stage(self->subject)->info.tick_rate);
    self->scattered.count = 0;
    const sim_level *level = reviewer_level(self->review);
    if (level) self->reviewed = stage_make(level, editor_path(self->subject));
    if (level) preview_start(self);
    if (self->baking && reviewer_is_current(self->review)) {
        self->baking = false;
        desk_tell(self, level);
    }
    tools_find_route(self);
}

static void stop_playing(desk *self) {
    self->retired = self->game;
    self->game = NULL;
    self->shown = NULL;
    self->base.doing = EDITING;
    self->base.captures_mouse = false;
}

static exit_status start_playing(desk *self, show *frame) {
    follow_review(self, true);
    self->wishes.level =
        reviewer_playable(self->review, self->starts_here ? &self->start : NULL, self->start_yaw);
    if (!desk_tell(self, self->wishes.level)) return EXIT_DONE;
    mode *game;
    TRY(play_open(&self->asked, &self->wishes, &game));
    if (game->begin(game) != EXIT_DONE) {
        widgets_say(&self->ui, ERROR_INK, "The level cannot start: see the findings");
        return game->close(game);
    }
    desk_take_tool(self, self->using);
    self->retired = self->game;
    self->game = game;
    self->base.restaged = true;
    frame->paused = false;
    return EXIT_DONE;
}

static exit_status update_game(desk *self, const input *in, double seconds, show *frame) {
    /* A file that is saved meanwhile starts the play again, and a question ends it. */
    saving_news news = saving_heed(&self->files, self->subject, &self->ui, (gesture){0},
                                   &(input){0}, (float)seconds);
    if (news.replaced) return start_playing(self, frame);
    bool returns = in->pressed[ACTION_EDIT] || self->ui.question.what;
    if (returns || self->game->update(self->game, in, seconds, frame) != EXIT_DONE)
        stop_playing(self);
    return EXIT_DONE;
}

static void move_camera(desk *self, const input *in, float seconds, const show *frame) {
    orbit *camera = &self->camera;
    orbit_heed(camera, in, seconds, frame, self->on_map ? self->spot.at : camera->focus);
    if (in->pressed[ACTION_OVERHEAD]) {
        camera->pitch = camera->pitch < OVERHEAD + DEGREE ? TILT : OVERHEAD;
        camera->yaw = TURN / 2;
    }
    camera->pitch = fminf(camera->pitch, -8 * DEGREE);
    camera->distance = fmaxf(camera->distance, 4);
    const stage *level = editor_stage(self->subject);
    if (!level->heights) return;
    camera->focus.x = clamped(camera->focus.x, 0, level->info.extent_x);
    camera->focus.z = clamped(camera->focus.z, 0, level->info.extent_z);
    /* It rides the hills as it travels, and is otherwise still. */
    float floor = stage_ground(level, camera->focus.x, camera->focus.z);
    if (level->info.has_sea) floor = fmaxf(floor, level->info.sea_level);
    if (in->right != 0 || in->forward != 0)
        camera->focus.y = mixed(floor, camera->focus.y, expf(-4 * seconds));
    sim_vec3 eye = orbit_lens(camera, &frame->lens).eye;
    camera->focus.y += fmaxf(stage_ground(level, eye.x, eye.z) + 1 - eye.y, 0);
}

/* At the pointer, or else in the middle of the picture; or where the level has her. */
static void choose_start(desk *self, bool as_written, const show *frame) {
    area screen = panel_screen(frame);
    const thing_view *her = thing_look(self->subject, (thing){THING_PLAYER, 0});
    self->start = as_written && her ? her->place : self->spot;
    self->start_yaw = as_written && her ? her->yaw : self->camera.yaw / DEGREE;
    if (as_written)
        self->starts_here = her && her->has_body && her->has_place;
    else
        self->starts_here = self->on_map || tools_spot(self, frame, screen.width / 2,
                                                       screen.height / 2, true, &self->start);
}

/* The shell has dealt with these keys, but does not see the buttons that stand for them. */
static void heed_for_shell(const input *given, const input *in, show *frame) {
    if (!given->pressed[ACTION_SELECT]) return;
    frame->helping = in->pressed[ACTION_HELP];
    if (in->pressed[ACTION_SHOW_WAYMARKERS]) frame->overlays ^= OVERLAY_BIT(ACTION_SHOW_WAYMARKERS);
}

/* With nothing selected, on the level's first model: it lists the others. */
static void open_volumes(desk *self) {
    char subject[PATH_MAX];
    sim_error error;
    snprintf(subject, sizeof subject, "%s", thing_type(self->subject, THING_PROP, 0));
    if (self->has_selection &&
        !workshop_subject(self->subject, self->selection, subject, sizeof subject)) {
        widgets_say(&self->ui, WARNING_INK, "This %s has no model and no mesh",
                    thing_noun(self->selection.kind));
        return;
    }
    desk_take_tool(self, self->using);
    workshop_free(self->workshop);
    self->base.next = self->workshop = workshop_open(subject, self->subject, &self->base, &error);
    if (!self->workshop) widgets_say(&self->ui, ERROR_INK, "%s: %s", subject, error.message);
}

static exit_status update(mode *base, const input *given, double seconds, show *frame) {
    desk *self = (desk *)base;
    if (self->retired) self->retired->close(self->retired);
    self->retired = NULL;
    if (self->game) return update_game(self, given, seconds, frame);

    float step = (float)fmin(seconds, 0.25);
    input in = frame->helping ? (input){0} : *given;
    self->seconds += step;
    gesture made = widgets_heed(&self->ui, &in, step);
    heed_for_shell(given, &in, frame);
    saving_news news = saving_heed(&self->files, self->subject, &self->ui, made, &in, step);
    base->finished |= news.leave;
    if (news.replaced) desk_take_tool(self, self->using);
    self->has_selection = desk_selected(self);
    if (!self->has_selection && self->using == TOOL_POINT) desk_take_tool(self, TOOL_SELECT);
    palette_heed(self, made, &in);
    properties_heed(self, made);
    tools_heed(self, &in, frame);
    move_camera(self, &in, step, frame);
    if (in.pressed[ACTION_BAKE]) reviewer_rebake(self->review);
    self->baking |= in.pressed[ACTION_BAKE];
    follow_review(self, false);
    base->takes_text = widgets_typing(&self->ui);
    if (in.pressed[ACTION_VOLUMES]) open_volumes(self);
    if (!in.pressed[ACTION_EDIT]) return EXIT_DONE;

    choose_start(self, in.held[ACTION_RUN], frame);
    return start_playing(self, frame);
}

static void add_figure(desk *self, show *frame, thing_kind kind, const char *type, sim_vec3 at,
                       float yaw) {
    static const sim_role roles[] = {SIM_ROLE_FOOD, SIM_ROLE_CREATURE, SIM_ROLE_PLAYER,
                                     SIM_ROLE_THING};
    const cJSON *species = stage_species(self->shown, type);
    if (!species) return;
    sim_entity is = {.size = sizeof is,
                     .id = (sim_id)frame->actors.count + 1,
                     .role = roles[kind - THING_FOOD],
                     .species = species->string,
                     .position = at,
                     .yaw = yaw,
                     .health = number_in(species, "health", 1),
                     .grounded = true};
    *LIST_ADD(frame->actors) = (actor){is, motion_at_rest()};
}

/* From the text and not from a world, so that they follow each edit and each drag at once. */
static void gather_figures(desk *self, show *frame) {
    frame->actors.count = 0;
    for (thing which = {THING_FOOD, 0}; is_figure(which.kind); which.kind++) {
        for (which.index = 0; which.index < thing_count(self->subject, which.kind); which.index++) {
            const thing_view *view = desk_look(self, which);
            if (view->has_body && view->has_place)
                add_figure(self, frame, which.kind, view->type, view->place.at, view->yaw * DEGREE);
        }
    }
    for (size_t i = 0; i < self->scattered.count; i++) {
        const sim_entity *is = &self->scattered.items[i].is;
        add_figure(self, frame, kind_of_role(is->role), is->species, is->position, is->yaw);
    }
    if (self->using == TOOL_PLACE && is_figure(self->placing) && self->on_map && !self->down)
        add_figure(self, frame, self->placing, self->types[self->placing], self->spot.at,
                   self->yaw * DEGREE);
}

static void fill(mode *base, show *frame) {
    desk *self = (desk *)base;
    base->sketch = NULL;
    if (self->game) {
        frame->doing = base->doing = self->game->doing;
        base->captures_mouse = self->game->captures_mouse;
        self->game->fill(self->game, frame);
        if (editor_trouble(self->subject)) frame->notice = "A changed file does not load";
        return;
    }
    const stage *now = editor_show(self->subject);
    frame->doing = EDITING;
    base->restaged |= now != self->shown;
    frame->stage = self->shown = now;
    frame->world = NULL;
    frame->history = &self->past;
    frame->share = 1;
    frame->seconds = self->seconds;
    frame->player = frame->selected = 0;
    frame->first_person = frame->posing = frame->large_map = false;
    frame->paused = true;
    frame->lens = orbit_lens(&self->camera, &frame->lens);
    gather_figures(self, frame);
    markup_gather(self, frame);
    if (!frame->hud_hidden) base->sketch = &self->marks.pen;
}

static void paint(mode *base, const show *frame, canvas *onto) {
    desk *self = (desk *)base;
    if (self->game) {
        self->game->paint(self->game, frame, onto);
        return;
    }
    widgets_begin(&self->ui, frame, onto);
    if (!frame->hud_hidden) {
        area screen = panel_screen(frame);
        area column = {screen.width - SHEET_WIDTH - SIDE_MARGIN, BAR_HEIGHT + SIDE_MARGIN,
                       SHEET_WIDTH, screen.height - BAR_HEIGHT - STATUS_HEIGHT - 2 * SIDE_MARGIN};
        markup_paint(self, frame, onto);
        column.height = findings_paint(self, column) - column.y - SIDE_MARGIN;
        properties_paint(self, column);
        palette_paint(self);
        bars_paint(self);
    }
    widgets_end(&self->ui);
}

static bool may_quit(mode *base) {
    desk *self = (desk *)base;
    if (saving_may_leave(self->subject, &self->ui)) return true;
    base->takes_text = false;
    return false;
}

static exit_status close_desk(mode *base) {
    desk *self = (desk *)base;
    if (self->game) self->game->close(self->game);
    if (self->retired) self->retired->close(self->retired);
    workshop_free(self->workshop);
    overlays_release(&self->marks);
    stage_release(&self->reviewed);
    history_release(&self->past);
    widgets_release(&self->ui);
    reviewer_destroy(self->review);
    saving_finish(&self->files, self->subject);
    editor_close(self->subject);
    free(self->scattered.items);
    free(self->meshes.items);
    free(self);
    return EXIT_DONE;
}

/* By its place in the file, as in "props.3"; by name; or else the first of a type. */
static exit_status select_named(desk *self, const char *name) {
    for (int pass = 0; pass < 2; pass++) {
        for (thing which = {0}; which.kind < THING_VOLUME; which.kind++) {
            for (which.index = 0; which.index < thing_count(self->subject, which.kind);
                 which.index++) {
                const thing_view *view = thing_look(self->subject, which);
                const char *called = pass ? view->type : view->name;
                char path[32];
                snprintf(path, sizeof path, "%s.%u", list_keys[which.kind], which.index);
                if (strcmp(path, name) != 0 && (!called || strcmp(called, name) != 0)) continue;
                desk_select(self, which);
                desk_go_to(self, view);
                return EXIT_DONE;
            }
        }
    }
    return fail(EXIT_BAD_INPUT, "--select: nothing in the level has the name or type '%s'", name);
}

/* On the whole terrain, or without any on all that has a place. */
static void survey_level(desk *self) {
    const stage *level = editor_stage(self->subject);
    sim_vec3 low = vec(0, 0, 0), high = vec(level->info.extent_x, 0, level->info.extent_z);
    bool any = false;
    for (thing which = {0}; !level->heights && which.kind < THING_VOLUME; which.kind++) {
        for (which.index = 0; which.index < thing_count(self->subject, which.kind); which.index++) {
            const thing_view *view = thing_look(self->subject, which);
            if (!view->has_place) continue;
            sim_vec3 at = view->place.at;
            low = any ? vec(fminf(low.x, at.x), at.y, fminf(low.z, at.z)) : at;
            high = any ? vec(fmaxf(high.x, at.x), at.y, fmaxf(high.z, at.z)) : at;
            any = true;
        }
    }
    sim_vec3 middle = vec_mix(low, high, 0.5f);
    middle.y += stage_ground(level, middle.x, middle.z) / 2;
    float side = fmaxf(fmaxf((high.x - low.x) * 0.8f, high.z - low.z), 30);
    self->camera =
        (orbit){.focus = middle, .distance = 1.45f * side, .yaw = TURN / 2, .pitch = TILT};
}

static exit_status aim_camera(desk *self, const design_request *request) {
    const stage *level = editor_stage(self->subject);
    const launch *asked = request->asked;
    const show *played = request->played;
    orbit *camera = &self->camera;
    survey_level(self);
    const actor *her = played ? actor_find(&played->actors, played->player) : NULL;
    if (her)
        *camera = (orbit){.focus = her->is.position,
                          .distance = 50,
                          .yaw = atan2f(played->lens.forward.x, played->lens.forward.z),
                          .pitch = TILT};
    if (played || request->volumes) return EXIT_DONE;
    if (asked->select) TRY(select_named(self, asked->select));
    if (asked->camera && strcmp(asked->camera, "top") == 0) camera->pitch = OVERHEAD;
    if (request->look_at.count)
        camera->focus = stage_place(level, request->look_at.values, request->look_at.count);
    if (!request->eye.count) return EXIT_DONE;
    sim_vec3 gaze =
        vec_sub(camera->focus, stage_place(level, request->eye.values, request->eye.count));
    camera->distance = vec_length(gaze);
    camera->yaw = atan2f(gaze.x, gaze.z);
    camera->pitch = atan2f(gaze.y, hypotf(gaze.x, gaze.z));
    return EXIT_DONE;
}

exit_status designer_open(const design_request *request, mode **out) {
    *out = NULL;
    const launch *asked = request->asked;
    guard_input(asked->path, asked->outputs);
    TRY(asked->outputs->status);
    sim_error error;
    editor *subject = editor_open(asked->path, &error);
    if (!subject) return fail_to_load(asked->path, &error);
    desk *self = allocate(1, sizeof *self);
    self->base = (mode){.doing = EDITING,
                        .restaged = true,
                        .update = update,
                        .fill = fill,
                        .paint = paint,
                        .may_quit = may_quit,
                        .close = close_desk};
    self->asked =
        (launch){.path = asked->path, .threads = asked->threads, .outputs = asked->outputs};
    self->wishes = *request->wishes;
    self->wishes.record = NULL;
    self->subject = subject;
    self->review = reviewer_create(subject);
    history_clear(&self->past, editor_stage(subject)->info.tick_rate);
    palette_prepare(self);
    if (asked->still && !request->volumes) follow_review(self, true);
    if (request->played && request->wishes->settings.count)
        widgets_say(&self->ui, WARNING_INK, "This is the file as it is written, without --set");
    exit_status status = saving_guard(subject, asked->outputs);
    if (status == EXIT_DONE) status = aim_camera(self, request);
    if (status == EXIT_DONE && request->volumes) {
        self->workshop = workshop_open(request->volumes, subject, &self->base, &error);
        if (!self->workshop) status = fail_to_load(request->volumes, &error);
    }
    if (status == EXIT_DONE)
        *out = self->workshop ? self->workshop : &self->base;
    else
        close_desk(&self->base);
    return status;
}
