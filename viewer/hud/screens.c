/* What takes over the picture: the ending, the pause and the help. */
#include "hud/hud.h"
#include "hud/parts.h"

#include "command.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const float ROW = 25, COLUMN = 292; /* points, in the help */

static void paint_title(canvas *onto, float x, float y, float size, uint32_t paint,
                        const char *title) {
    lettering style = loud(size, WHITE, ALIGN_MIDDLE);
    float room = fminf(canvas_measure(onto, style, title).width, size * 8);
    float width = room * 1.5f + size, height = size * 2.7f;
    comic_burst(onto, (area){x - width / 2, y - height / 2, width, height}, 3, paint);
    comic_fitted(onto, x, y - size / 2, room, style, title);
}

static void paint_figures(const page *on, float y) {
    static const char *const counted[][2] = {
        {"fired", "Shots"}, {"kicked", "Kicked"}, {"died", "Casualties"}};
    const history *past = on->frame->history;
    char values[1 + COUNT_OF(counted)][32];
    const char *names[COUNT_OF(values)] = {"Time"};
    uint64_t seconds = past->tick / past->tick_rate;
    snprintf(values[0], sizeof values[0], "%" PRIu64 ":%02" PRIu64, seconds / 60, seconds % 60);
    size_t count = 1;
    sim_event_total total = {.size = sizeof total};
    for (size_t k = 0; k < COUNT_OF(counted); k++)
        for (size_t i = 0; on->frame->world && sim_world_event_total(on->frame->world, i, &total);
             i++) {
            if (!total.count || strcmp(total.event, counted[k][0]) != 0) continue;
            names[count] = counted[k][1];
            snprintf(values[count++], sizeof values[0], "%" PRIu64, total.count);
            break;
        }
    float width = 124, left = (on->screen.width - width * (float)count) / 2;
    comic_panel(on->onto, (area){left, y, width * (float)count, 62}, 14, PAPER);
    for (size_t i = 0; i < count; i++) {
        float x = left + width * ((float)i + 0.5f);
        comic_fitted(on->onto, x, y + 5, width - 12, heavy(34, INK, ALIGN_MIDDLE), values[i]);
        canvas_text(on->onto, x, y + 39, heavy(16, FAINT_INK, ALIGN_MIDDLE), names[i]);
    }
}

static void paint_confetti(const page *on, float age) {
    static const uint32_t paints[] = {RED, YELLOW, GREEN, BLUE, WHITE};
    for (uint32_t i = 0; i < 70; i++) {
        float fallen = age * (0.25f + 0.3f * chance_of(i, 1)) - chance_of(i, 2) * 0.6f;
        float spin = age * (3 + 5 * chance_of(i, 3)) + (float)i;
        float x = chance_of(i, 4) * on->screen.width + 16 * sinf(spin / 2),
              y = fallen * on->screen.height;
        canvas_line(on->onto, x, y, x + 13 * cosf(spin), y + 13 * sinf(spin), 7,
                    rgb(paints[i % COUNT_OF(paints)]));
    }
}

/* It leaves the middle clear, where she stands. */
void paint_ending(const page *on, const verdict *end) {
    static const uint32_t paints[] = {[FATE_WON] = YELLOW, [FATE_LOST] = RED, [FATE_OTHER] = BLUE};
    static const prompt choices[] = {{ACTION_RESTART, "Again"}, {ACTION_QUIT, "Quit"}};
    float x = on->screen.width / 2, bottom = on->screen.height - MARGIN;
    float drop = 1 - clamped(end->age / 0.35f, 0, 1), top = on->stakes.standing_count ? 150 : 108;
    if (end->kind == FATE_WON) paint_confetti(on, end->age);
    paint_title(on->onto, x, top - 260 * drop * drop, 64, paints[end->kind], end->title);
    if (end->remark) {
        lettering style = loud(27, WHITE, ALIGN_MIDDLE);
        style.wrap = on->screen.width * 0.7f;
        float height = canvas_measure(on->onto, style, end->remark).height;
        canvas_text(on->onto, x, bottom - 122 - height, style, end->remark);
    }
    paint_figures(on, bottom - 108);
    comic_prompts(on->onto, on->frame, x, bottom - 28, ALIGN_MIDDLE, choices, COUNT_OF(choices));
}

static area dim(canvas *onto) {
    area screen = canvas_bounds(onto);
    canvas_box(onto, (area){-1, -1, screen.width + 2, screen.height + 2}, 0, rgba(INK, 130));
    return screen;
}

static void paint_pause(canvas *onto, const show *frame) {
    static const prompt choices[] = {{ACTION_PAUSE, "Carry on"},
                                     {ACTION_RESTART, "Restart"},
                                     {ACTION_HELP, "Help"},
                                     {ACTION_QUIT, "Quit"}};
    area screen = dim(onto);
    paint_title(onto, screen.width / 2, screen.height / 2 - 50, 64, BLUE, "PAUSED");
    comic_prompts(onto, frame, screen.width / 2, screen.height / 2 + 70, ALIGN_MIDDLE, choices,
                  COUNT_OF(choices));
}

static bool is_listed(const show *frame, int which) {
    if (which == ACTION_EDIT && (frame->doing & REPLAYING)) return false;
    return (action_table[which].during & frame->doing) && comic_key_name(frame, (action)which, 0);
}

static void paint_binding(canvas *onto, const show *frame, action which, float x, float y) {
    float left = x + COLUMN - 20;
    int count = 0;
    for (float used = 0; comic_key_name(frame, which, count); count++) {
        used += comic_key(onto, 0, 0, comic_key_name(frame, which, count), false) + 3;
        if (count && used > COLUMN * 0.62f) break;
    }
    while (count-- > 0) {
        const char *name = comic_key_name(frame, which, count);
        left -= comic_key(onto, 0, 0, name, false) + 3;
        comic_key(onto, left + 3, y, name, true);
    }
    lettering style = {.size = 17, .ink = rgb(INK)};
    comic_fitted(onto, x, y + 2, left - x - 4, style, action_table[which].help);
}

/* A column for each run of actions. */
static void paint_help(canvas *onto, const show *frame) {
    bool designing = frame->doing & DESIGNING;
    bool editing = frame->doing & EDITING;
    const char *const headings[] = {designing                ? "Designing"
                                    : frame->doing & PLAYING ? "Playing"
                                                             : "Watching",
                                    editing ? "The level" : "General",
                                    editing     ? "General"
                                    : designing ? "Volumes"
                                                : "Overlays"};
    const int starts[] = {0, designing ? ACTION_UNDO : ACTION_PAUSE,
                          editing ? ACTION_PAUSE : ACTION_QUIT + 1, ACTIONS};
    area screen = dim(onto);
    int most = 0;
    for (int column = 0; column < 3; column++) {
        int rows = 0;
        for (int which = starts[column]; which < starts[column + 1]; which++)
            rows += is_listed(frame, which);
        if (rows > most) most = rows;
    }
    area box = {.width = 3 * COLUMN + 40, .height = (float)most * ROW + 96};
    box.x = (screen.width - box.width) / 2;
    box.y = (screen.height - box.height) / 2 + 8;
    comic_panel(onto, box, 20, PAPER);
    paint_title(onto, screen.width / 2, box.y - 10, 32, YELLOW, "KEYS");
    for (int column = 0; column < 3; column++) {
        float x = box.x + 30 + COLUMN * (float)column, y = box.y + 74;
        canvas_text(onto, x, y - 36, heavy(23, RED, ALIGN_LEFT), headings[column]);
        canvas_box(onto, (area){x, y - 10, COLUMN - 20, 2}, 0, rgb(SHADED_PAPER));
        for (int which = starts[column]; which < starts[column + 1]; which++) {
            if (!is_listed(frame, which)) continue;
            paint_binding(onto, frame, (action)which, x, y);
            y += ROW;
        }
    }
    comic_prompts(onto, frame, screen.width / 2, box.y + box.height + 14, ALIGN_MIDDLE,
                  &(prompt){ACTION_HELP, "Close"}, 1);
}

void hud_paint_menus(const show *frame, canvas *onto) {
    bool ended = frame->world && sim_world_outcome(frame->world);
    if (frame->helping)
        paint_help(onto, frame);
    else if (frame->paused && (frame->doing & PLAYING) && !frame->hud_hidden && !frame->large_map &&
             !ended)
        paint_pause(onto, frame);
}
