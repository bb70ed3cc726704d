#include "replay/panels.h"

#include "text.h"

#include <string.h>

enum { MOST_SPECKS = 2000 };
static const float WIDTH = 400, PADDING = 14, INDENT = 5, FOOT = 20; /* points */
static const float TOP = 76, HEALTH_ROOM = 100;                      /* points, clear of the HUD */

area panel_screen(const show *frame) {
    return (area){0, 0, (float)frame->lens.width / frame->scale,
                  (float)frame->lens.height / frame->scale};
}

void panel_back(canvas *onto, area box) {
    canvas_box(onto, box, 12, rgba(PANEL_FILL, 228));
}

void panel_tag(canvas *onto, float x, float y, uint32_t ink, const char *text) {
    lettering style = {.size = 15, .ink = rgb(ink), .align = ALIGN_MIDDLE, .bold = true};
    area size = canvas_measure(onto, style, text);
    area box = {x - size.width / 2 - 9, y - size.height - 15, size.width + 18, size.height + 8};
    canvas_box(onto, box, 8, rgb(PANEL_FILL));
    canvas_triangle(onto, (float[]){x - 7, x + 7, x}, (float[]){y - 8, y - 8, y}, rgb(PANEL_FILL));
    canvas_text(onto, x, box.y + 4, style, text);
}

void paint_specks(const show *frame, canvas *onto) {
    const lens *through = &frame->lens;
    if (through->forward.y > -0.999f || frame->hud_hidden || frame->large_map) return;
    area screen = panel_screen(frame);
    /* Beyond this many metres, a metre is under 5 points. */
    float far = screen.height / 2 / tanf(through->fov / 2) / 5;
    size_t drawn = 0;
    for (size_t i = frame->actors.count; i-- > 0 && drawn < MOST_SPECKS;) {
        const sim_entity *is = &frame->actors.items[i].is;
        bool player = is->role == SIM_ROLE_PLAYER;
        float x, y, radius = player ? 4.5f : 2.5f;
        if (!player && is->role != SIM_ROLE_CREATURE) continue;
        if (through->eye.y - is->position.y < far || !lens_project(through, is->position, &x, &y))
            continue;
        x /= frame->scale;
        y /= frame->scale;
        if (!area_holds(screen, x, y)) continue;
        canvas_disc(onto, x, y, radius + 1.5f, rgb(PANEL_FILL));
        canvas_disc(onto, x, y, radius, rgb(player ? PANEL_ACCENT : PANEL_INK));
        drawn++;
    }
}

void why_panel_heed(why_panel *self, input *in) {
    if (!area_holds(self->box, in->pointer_x, in->pointer_y)) return;
    if (in->wheel < 0 && self->more) self->scroll += 2;
    if (in->wheel > 0 && self->scroll > 0) self->scroll -= 2;
    in->wheel = 0;
    in->pressed[ACTION_SELECT] = false;
}

static void point_out(const show *frame, canvas *onto) {
    const actor *one = actor_find(&frame->actors, frame->selected);
    if (!one || (frame->first_person && frame->player == frame->selected)) return;
    const sim_entity *is = &one->is;
    float height = number_in(stage_species(frame->stage, is->species), "height", 1), x, y;
    if (!lens_project(&frame->lens, vec_add(is->position, vec(0, height * 1.15f, 0)), &x, &y))
        return;
    char text[200];
    snprintf(text, sizeof text, "%.80s %u%s%.80s", is->name ? is->name : is->species, is->id,
             is->state ? ": " : "", is->state ? is->state : "");
    panel_tag(onto, x / frame->scale, y / frame->scale - 4, PANEL_ACCENT, text);
}

/* Lays out the lines that fit above `bottom`, and draws them if asked. The first is the title, and
 * the others that are not indented are headings. Returns where they end. */
static float lay_out(why_panel *self, const char *text, float bottom, canvas *onto, bool drawn) {
    float y = TOP + PADDING - 2;
    self->more = false;
    for (int number = 0; *text && !self->more; number++) {
        size_t indent = strspn(text, " "), length = strcspn(text, "\n");
        char line[1024];
        snprintf(line, sizeof line, "%.*s", (int)(length - indent), text + indent);
        text += length + (text[length] == '\n');
        if (number > 0 && number <= self->scroll) continue;
        float left = PADDING + INDENT * (float)indent;
        lettering style = {.size = number ? 14 : 16,
                           .ink = rgb(number == 0   ? PANEL_ACCENT
                                      : indent == 0 ? 0x8fd8ff
                                      : indent > 2  ? PANEL_FAINT
                                                    : PANEL_INK),
                           .bold = indent == 0,
                           .wrap = WIDTH - left - PADDING};
        if (number == 0) {
            float natural = canvas_measure(onto, (lettering){.size = 16, .bold = true}, line).width;
            style.size = clamped(floorf(16 * style.wrap / natural), 13, 16);
        }
        float height = line[0] ? canvas_measure(onto, style, line).height : 5;
        self->more = y + height > bottom;
        if (self->more) break;
        if (drawn && line[0]) canvas_text(onto, self->box.x + left, y, style, line);
        y += height + (number ? 2 : 5);
    }
    return y;
}

static void paint_foot(const why_panel *self, const inquest *answer, canvas *onto) {
    area box = self->box;
    float y = box.y + box.height - FOOT;
    lettering style = {.size = 12, .ink = rgb(PANEL_FAINT)};
    if (!answer->whole) {
        char text[96];
        int length = snprintf(text, sizeof text, "Watched since tick %s",
                              text_count(answer->recent.since).text);
        if (answer->lifelong.vigil)
            snprintf(text + length, sizeof text - (size_t)length, "; looking back, %.0f%%",
                     100.0 * answer->progress);
        canvas_text(onto, box.x + PADDING, y, style, text);
    }
    style.align = ALIGN_RIGHT;
    if (self->more || self->scroll)
        canvas_text(onto, box.x + box.width - PADDING, y, style, "Scroll for more");
}

void why_panel_paint(why_panel *self, const inquest *answer, const show *frame, canvas *onto) {
    if (self->about != answer->id) *self = (why_panel){.about = answer->id};
    self->box = (area){0};
    if (!answer->id || frame->hud_hidden) return;
    point_out(frame, onto);
    const char *text = (const char *)answer->text.items;
    const actor *followed = actor_find(&frame->actors, frame->player);
    float bottom = panel_screen(frame).height - PANEL_MARGIN - FOOT - 4;
    if (frame->doing & REPLAYING) bottom -= TIMELINE_HEIGHT;
    if (followed && followed->is.role == SIM_ROLE_PLAYER) bottom -= HEALTH_ROOM;
    float end = lay_out(self, text, bottom, onto, false);
    bool footed = self->more || self->scroll || !answer->whole;
    if (self->more || self->scroll) end = bottom; /* so that it stays under the pointer */
    self->box = (area){PANEL_MARGIN, TOP, WIDTH, end - TOP + (footed ? FOOT + 4 : PADDING - 4)};
    panel_back(onto, self->box);
    lay_out(self, text, bottom, onto, true);
    paint_foot(self, answer, onto);
}
