/* The volume designer's panels: the model at the left, the chosen volume at the right, and the clip
 * below. */
#include "volumes/bench.h"

#include <stdio.h>
#include <string.h>

static const float GAP = 8, PITCH = ROW_HEIGHT + 4, CAPTION = 62; /* points */

/* Takes a row off the top. */
static area next_row(area *rest) {
    area row = {rest->x, rest->y, rest->width, ROW_HEIGHT};
    rest->y += PITCH;
    rest->height -= PITCH;
    return row;
}

static area cell_of(area row, int index, int count) {
    float each = (row.width + 4) / (float)count;
    return (area){row.x + each * (float)index, row.y, each - 4, row.height};
}

/* Gives what is left of the row. */
static area caption(widgets *ui, area row, const char *text) {
    widget_label(ui, (area){row.x, row.y, CAPTION, row.height}, plain_style(PANEL_FAINT), text);
    return (area){row.x + CAPTION, row.y, row.width - CAPTION, row.height};
}

static void heading(widgets *ui, area *rest, const char *text) {
    widget_label(ui, next_row(rest), heading_style(PANEL_INK), text);
    rest->y -= 4;
    rest->height += 4;
}

static area open_panel(widgets *ui, area box) {
    widget_panel(ui, box);
    return (area){box.x + 10, box.y + GAP, box.width - 20, box.height - 2 * GAP};
}

/* Says that a field opens a menu. */
static void menu_mark(widgets *ui, area field) {
    float x = field.x + field.width - 12, y = field.y + field.height / 2;
    canvas_triangle(ui->onto, (float[]){x - 4, x + 4, x}, (float[]){y - 2, y - 2, y + 3},
                    rgb(PANEL_FAINT));
}

static void paint_bar(workshop *self, area screen) {
    static const char *const tools[GIZMO_TOOLS] = {"Move", "Size", "Turn"};
    widgets *ui = &self->ui;
    area box = {saving_paint(self->model, ui), 6, 0, BAR_HEIGHT - 12};
    for (int tool = 0; tool < GIZMO_TOOLS; tool++)
        box.x += 5 + widget_action(ui, box, (action)(ACTION_MOVE_TOOL + tool), tools[tool],
                                   lit_if((int)self->tool == tool));
    box.x += widget_action(ui, box, ACTION_SNAP, "Coarse", lit_if(self->coarse)) + 17;
    box.x += widget_action(ui, box, ACTION_VEIL, "X-ray", lit_if(self->shown.veil)) + 5;
    box.x += widget_action(ui, box, ACTION_VIEWPOINT, "View", BUTTON_PLAIN) + 5;
    box.x += widget_action(ui, box, ACTION_TURNTABLE, "Spin", lit_if(self->spinning)) + 5;
    box = (area){fmaxf(box.x, screen.width - 172), box.y, 82, box.height};
    if (self->from) widget_action(ui, box, ACTION_VOLUMES, "Level", BUTTON_PLAIN);
    box.x += box.width + 5;
    box.width = 78;
    widget_action(ui, box, ACTION_HELP, "Keys", BUTTON_PLAIN);
}

static void paint_volumes(workshop *self, area box) {
    widgets *ui = &self->ui;
    int count = (int)thing_count(self->model, THING_VOLUME), fit = (int)(box.height / ROW_HEIGHT);
    if (self->chosen != self->listed && self->chosen != NO_VOLUME)
        self->list.first = (int)clamped((float)self->list.first,
                                        (float)self->chosen + 1 - (float)fit, (float)self->chosen);
    self->listed = self->chosen;
    for (int end = widget_list(ui, box, &self->list, count), i = self->list.first; i < end; i++) {
        const thing_view *volume = thing_look(self->model, volume_at((uint32_t)i));
        bool chosen = (uint32_t)i == self->chosen;
        char number[16];
        snprintf(number, sizeof number, "%d", i);
        area row = list_row(box, &self->list, i);
        widget_row(ui, row, (widget_id){BENCH_VOLUME, i}, "", PANEL_INK, chosen);
        canvas_disc(ui->onto, row.x + 10, row.y + row.height / 2, 4,
                    chosen ? rgb(PANEL_FILL) : volume_colour(self, (uint32_t)i));
        widget_label(ui, (area){row.x + 22, row.y, row.width - 82, row.height},
                     plain_style(chosen ? PANEL_FILL : PANEL_INK),
                     volume->name ? volume->name : number);
        lettering aside = {
            .size = 13, .ink = rgb(chosen ? PANEL_FILL : PANEL_FAINT), .align = ALIGN_RIGHT};
        row.width -= 6;
        widget_label(ui, row, aside, volume->type);
    }
}

static void paint_model(workshop *self, area screen) {
    const float fixed = 9 * PITCH + 2 * GAP - 12;
    widgets *ui = &self->ui;
    uint32_t count = thing_count(self->model, THING_VOLUME);
    float room = screen.height - BAR_HEIGHT - STATUS_HEIGHT - 2 * GAP - fixed;
    float listed = ROW_HEIGHT * clamped(floorf(room / ROW_HEIGHT), 1, (float)count);
    area rest = open_panel(ui, (area){GAP, BAR_HEIGHT + GAP, LEFT_PANEL, fixed + listed});
    area row = self->model_field = next_row(&rest);
    widget_field(ui, self->model_field, (widget_id){BENCH_MODEL, 0}, volumes_model(self->model),
                 PANEL_ACCENT);
    if (ui->field.id.what != BENCH_MODEL) menu_mark(ui, self->model_field);

    /* The list comes last, so that no button moves as it grows. */
    heading(ui, &rest, "Add");
    const char *shape;
    for (int i = 0; (shape = thing_type(self->model, THING_VOLUME, (size_t)i)); i++) {
        if (i % 3 == 0) row = next_row(&rest);
        widget_button(ui, cell_of(row, i % 3, 3), (widget_id){BENCH_ADD, i}, shape, BUTTON_PLAIN);
    }
    heading(ui, &rest, "Fit to an OBJ mesh");
    row = next_row(&rest);
    button_state fits = self->shown.has_file ? BUTTON_PLAIN : BUTTON_IDLE;
    widget_action(ui, cell_of(row, 0, 2), ACTION_FIT_BOXES, "Boxes", fits);
    widget_action(ui, cell_of(row, 1, 2), ACTION_FIT_HULLS, "Hulls", fits);
    widget_field(ui, caption(ui, next_row(&rest), "At most"), (widget_id){BENCH_MOST, 0},
                 self->most ? numeral_of((float)self->most).text : "as it needs",
                 self->most ? PANEL_INK : PANEL_FAINT);
    char title[32];
    snprintf(title, sizeof title, "%u volume%s", count, count == 1 ? "" : "s");
    heading(ui, &rest, title);
    rest.height = listed;
    paint_volumes(self, rest);
}

static area paint_property(workshop *self, area row, const char *key, const char *title,
                           const char *otherwise) {
    property found;
    widget_id id = {BENCH_PROPERTY, sidebar_property(self, key, &found)};
    row = caption(&self->ui, row, title);
    const char *text = id.index < 0 ? "" : sidebar_text(&found);
    widget_field(&self->ui, row, id, text[0] ? text : otherwise, text[0] ? PANEL_INK : PANEL_FAINT);
    return row;
}

static void paint_triple(workshop *self, area row, bench_widget what, const char *title) {
    static const int axes_of_angles[3] = {1, 0, 2};
    sim_vec3 values = sidebar_triple(bench_chosen(self), what);
    row = caption(&self->ui, row, title);
    for (int i = 0; i < 3; i++) {
        area cell = cell_of(row, i, 3);
        widget_field(&self->ui, cell, (widget_id){(int)what, i},
                     numeral_of(*vec_component(&values, i)).text, PANEL_INK);
        canvas_box(self->ui.onto, (area){cell.x + 3, cell.y + cell.height - 2, cell.width - 6, 2},
                   1, axis_colour(what == BENCH_ANGLE ? axes_of_angles[i] : i));
    }
}

static void paint_chosen(workshop *self, area screen) {
    widgets *ui = &self->ui;
    const thing_view *volume = bench_chosen(self);
    bool has_k = strcmp(volume->type, "kdop") == 0;
    area rest = open_panel(ui, (area){screen.width - RIGHT_PANEL - GAP, BAR_HEIGHT + GAP,
                                      RIGHT_PANEL, (float)(9 + has_k) * PITCH + 2 * GAP});
    paint_property(self, next_row(&rest), "name", "Name", "none");
    menu_mark(ui, paint_property(self, next_row(&rest), "shape", "Shape", "box"));
    if (has_k) paint_property(self, next_row(&rest), "k", "Planes", "14");
    paint_triple(self, next_row(&rest), BENCH_PLACE, "At");
    paint_triple(self, next_row(&rest), BENCH_SIZE, "Size");
    paint_triple(self, next_row(&rest), BENCH_ANGLE, "Turn");
    self->bone_field = paint_property(self, next_row(&rest), "bone", "Bone", "none");
    menu_mark(ui, self->bone_field);
    menu_mark(ui, paint_property(self, next_row(&rest), "material", "Material", "its prop's"));
    paint_property(self, next_row(&rest), "damage", "Damage", "1");
    rest.y += 2;
    area row = next_row(&rest);
    widget_action(ui, (area){row.x, row.y, 140, row.height}, ACTION_DUPLICATE, "Duplicate",
                  BUTTON_PLAIN);
    widget_action(ui, (area){row.x + 144, row.y, row.width - 144, row.height}, ACTION_DELETE,
                  "Delete", BUTTON_PLAIN);
}

static void paint_clips(workshop *self, area screen) {
    widgets *ui = &self->ui;
    float left = LEFT_PANEL + 2 * GAP, length = 0;
    const char *name = bench_clip(self, &length);
    area rest = open_panel(ui, (area){left, screen.height - STATUS_HEIGHT - GAP - CLIP_BAR,
                                      name ? screen.width - left - GAP : 324, CLIP_BAR});
    area box = {rest.x, rest.y, 120, ROW_HEIGHT};
    widget_field(ui, box, (widget_id){BENCH_CLIP, 0}, name ? name : "At rest", PANEL_INK);
    menu_mark(ui, box);
    box = (area){box.x + box.width + 5, box.y, 0, box.height};
    box.x += widget_action(ui, box, ACTION_NEXT_CLIP, "Next", BUTTON_PLAIN) + 5;
    box.width = 110;
    box.x +=
        widget_action(ui, box, ACTION_PLAY, self->playing ? "Pause" : "Play", BUTTON_PLAIN) + 5;
    if (!name) return;
    char clock[48];
    snprintf(clock, sizeof clock, "%.2f of %.2f s", (double)self->time, (double)length);
    widget_label(ui, rest, (lettering){.size = 15, .ink = rgb(PANEL_FAINT), .align = ALIGN_RIGHT},
                 clock);
    box.width = fmaxf(rest.x + rest.width - 110 - box.x, 40);
    widget_row(ui, box, (widget_id){BENCH_TIME, 0}, "", PANEL_INK, false);
    area bar = self->time_bar = (area){box.x + 10, box.y + 10, box.width - 20, 4};
    canvas_box(ui->onto, bar, 2, rgba(PANEL_FAINT, 110));
    bar.width *= self->time / length;
    canvas_box(ui->onto, bar, 2, rgb(PANEL_ACCENT));
    canvas_disc(ui->onto, bar.x + bar.width, bar.y + 2, 7, rgb(PANEL_ACCENT));
}

static void paint_status(workshop *self) {
    static const hint idle[] = {{ACTION_SELECT, "Select"},
                                {ACTION_TURN, "Orbit"},
                                {ACTION_PAN, "Slide"},
                                {ACTION_FOCUS, "Frame"},
                                {ACTION_NEXT_VOLUME, "Next volume"},
                                {ACTION_ADD_VOLUME, "Add a box"},
                                {ACTION_OPEN_MODEL, "Another model"}};
    static const hint chosen[] = {{ACTIONS, "Drag a handle"}, {ACTION_TURN, "Orbit"},
                                  {ACTION_FOCUS, "Frame"},    {ACTION_ATTACH, "Attach to a bone"},
                                  {ACTION_NUDGE_LEFT, ""},    {ACTION_NUDGE_RIGHT, ""},
                                  {ACTION_RAISE, ""},         {ACTION_LOWER, "Nudge"},
                                  {ACTION_CANCEL, "Let go"}};
    static const hint dragging[] = {{ACTION_CANCEL, "Put it back"},
                                    {ACTION_SNAP, "Coarse or fine"},
                                    {ACTION_RUN, "Both faces"}};
    detents steps = bench_steps(self);
    char remark[96];
    snprintf(remark, sizeof remark, "Grid %g m, steps of %g m and %.0f\u00b0",
             (double)self->shown.cell, (double)steps.length, (double)(steps.angle / DEGREE));
    handle_form held = self->grip.held.form;
    if (held != HANDLE_NONE)
        widget_status(&self->ui, dragging, COUNT_OF(dragging) - (held != HANDLE_FACE), remark);
    else if (bench_chosen(self))
        widget_status(&self->ui, chosen, COUNT_OF(chosen), remark);
    else
        widget_status(&self->ui, idle, COUNT_OF(idle), remark);
}

static void paint_handles(workshop *self, const show *frame, canvas *onto) {
    gizmo handles;
    if (!bench_gizmo(self, frame, &handles)) return;
    handle_form held = self->grip.held.form;
    gizmo_paint(&handles, self->lit, held != HANDLE_NONE, onto);
    if (held == HANDLE_NONE) return;
    sim_vec3 size = vec_scale(handles.box.half, 2); /* a shape may have refused what was asked */
    float amount = held == HANDLE_FACE   ? *vec_component(&size, self->grip.held.axis)
                   : held == HANDLE_RING ? self->reached.amount / DEGREE
                                         : self->reached.amount;
    char text[64];
    snprintf(text, sizeof text, "%s%s", numeral_of(amount).text,
             held == HANDLE_RING    ? "\u00b0"
             : held == HANDLE_WHOLE ? " times"
                                    : " m");
    panel_tag(onto, self->ui.x, self->ui.y - 14, PANEL_ACCENT, text);
}

void sidebars_paint(workshop *self, const show *frame, canvas *onto) {
    area screen = panel_screen(frame);
    widgets_begin(&self->ui, frame, onto);
    paint_handles(self, frame, onto);
    if (!frame->hud_hidden) {
        paint_model(self, screen);
        if (bench_chosen(self)) paint_chosen(self, screen);
        self->ui.footer = volumes_clip(self->model, 0, NULL) ? CLIP_BAR + GAP : 0;
        if (self->ui.footer > 0) paint_clips(self, screen);
        paint_bar(self, screen);
        paint_status(self);
    }
    widgets_end(&self->ui);
}
