/* The panels round the edge: what is at stake, her health and her weapon. */
#include "hud/parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const float CHIP_HEIGHT = 46, CHIP_GAP = 12, LAST_MINUTE = 60;

/* Returns where the next begins. */
static float paint_chip(const page *on, float x, icon badge, const char *name, const char *value) {
    char label[LABEL_SIZE];
    label_of(name, label);
    lettering small = heavy(14, FAINT_INK, ALIGN_LEFT), large = heavy(28, INK, ALIGN_LEFT);
    float room = clamped(canvas_measure(on->onto, small, label).width,
                         canvas_measure(on->onto, large, value).width, 170);
    comic_panel(on->onto, (area){x, MARGIN, room + 62, CHIP_HEIGHT}, 12, PAPER);
    comic_icon(on->onto, badge, x + 25, MARGIN + CHIP_HEIGHT / 2, 16);
    comic_fitted(on->onto, x + 50, MARGIN + 3, room, small, label);
    comic_fitted(on->onto, x + 50, MARGIN + 17, room, large, value);
    return x + room + 62 + CHIP_GAP;
}

static float paint_counter(const page *on, float x, const counter *one) {
    static const icon badges[] = {[COUNT_KIN] = ICON_SKULL,
                                  [COUNT_FOOD] = ICON_FRUIT,
                                  [COUNT_DEATHS] = ICON_SKULL,
                                  [COUNT_EVENTS] = ICON_FLAG};
    char value[48];
    if (one->goal)
        snprintf(value, sizeof value, "%" PRIu64 "/%" PRIu64, one->count, one->goal);
    else
        snprintf(value, sizeof value, "%" PRIu64, one->count);
    icon badge = strcmp(one->name, "colony") == 0 ? ICON_BIRD : badges[one->kind];
    return paint_chip(on, x, badge, one->name, value);
}

static void paint_standing(const page *on, area box, const standing *row) {
    bool hers = row->id == on->frame->player;
    comic_panel(on->onto, box, 12, !row->alive ? 0xb9b0bd : hers ? YELLOW : PAPER);
    float x = box.x + 23, y = box.y + box.height / 2, room = box.width - 56;
    canvas_disc(on->onto, x, y, 17, rgb(INK));
    canvas_disc(on->onto, x, y, 15, rgb(row->paint));
    char score[16];
    snprintf(score, sizeof score, "%u", row->knockouts);
    canvas_text(on->onto, x, y - 12, loud(24, WHITE, ALIGN_MIDDLE), score);
    comic_fitted(on->onto, x + 24, box.y + 4, room, heavy(19, INK, ALIGN_LEFT), row->label);
    if (row->alive)
        comic_bar(on->onto, (area){x + 25, box.y + 28, room - 2, 9}, row->health, 0, row->paint);
    else
        canvas_text(on->onto, x + 24, box.y + 24, heavy(16, 0xa3221c, ALIGN_LEFT), "OUT");
}

/* The share of its health that it has just lost, which drains away. */
static float lately_lost(const show *frame, const actor *one) {
    const history *past = frame->history;
    float lost = 0;
    for (size_t i = 0; i < past->events.count; i++)
        if (past->events.items[i].target == one->is.id)
            lost += past->impacts.items[i].damage *
                    clamped(2 - 3 * show_age(frame, &past->events.items[i]), 0, 1);
    return lost / number_in(stage_species(frame->stage, one->is.species), "health", 100);
}

static void paint_boss(const page *on, float left) {
    const actor *boss = on->stakes.boss;
    float x = fmaxf(on->screen.width / 2 - 190, left + 14);
    float width = fminf(on->screen.width - MINIMAP_SIDE - 3 * MARGIN - x, 380);
    if (width < 100) return;
    char label[LABEL_SIZE];
    label_of(boss->is.species, label);
    comic_bar(on->onto, (area){x, MARGIN + 27, width, 16},
              health_share(on->frame->stage, &boss->is), lately_lost(on->frame, boss), 0xc95cf0);
    comic_icon(on->onto, ICON_SKULL, x - 2, MARGIN + 34, 17);
    comic_fitted(on->onto, x + width / 2, MARGIN - 2, width, loud(24, WHITE, ALIGN_MIDDLE), label);
}

void paint_stakes(const page *on) {
    const tally *stakes = &on->stakes;
    const show *frame = on->frame;
    float x = MARGIN, end = on->screen.width - MINIMAP_SIDE - 2 * MARGIN;
    for (size_t i = 0; i < stakes->standing_count; i++) {
        float width = fminf((end - MARGIN) / (float)stakes->standing_count - CHIP_GAP, 140);
        paint_standing(on, (area){x, MARGIN, width, CHIP_HEIGHT}, &stakes->standings[i]);
        x += width + CHIP_GAP;
    }
    for (size_t i = 0; i < stakes->counter_count && x + 230 < end; i++)
        x = paint_counter(on, x, &stakes->counters[i]);
    uint64_t ticks = frame->stage->info.ticks, tick = frame->history->tick;
    float left = tick < ticks ? (float)(ticks - tick) / (float)frame->history->tick_rate : 0;
    bool is_game = cJSON_GetArraySize(json_member(frame->stage->scenario, "end")) > 0;
    if (is_game && left > 0 && left < LAST_MINUTE && x + 130 < end) {
        char value[16];
        snprintf(value, sizeof value, "%.0f s", (double)ceilf(left));
        x = paint_chip(on, x, ICON_CLOCK, "time", value);
    }
    if (stakes->boss) paint_boss(on, x);
}

void paint_health(const page *on) {
    const sim_entity *is = &on->her->is;
    float share = health_share(on->frame->stage, is), lost = lately_lost(on->frame, on->her);
    float x = MARGIN + 42, y = on->screen.height - MARGIN - 44;
    float beat = share < 0.3f ? (float)pow(sin(on->frame->seconds * 5), 8) : 0;
    uint32_t paint = share < 0.3f ? RED : share < 0.6f ? YELLOW : GREEN;
    comic_panel(on->onto, (area){x, y - 8, 240, 44}, 14, PAPER);
    comic_bar(on->onto, (area){x + 72, y + 3, 156, 22}, share, lost, paint);
    comic_icon(on->onto, ICON_HEART, x + 62, y + 14, 17 + 4 * beat);
    char text[48];
    snprintf(text, sizeof text, "%.0f", (double)ceilf(is->health));
    comic_fitted(on->onto, x + 152, y + 3, 130, loud(22, WHITE, ALIGN_MIDDLE), text);
    comic_panel(on->onto, (area){x - 40, y - 40, 80, 80}, 40,
                is->burning ? ORANGE
                : lost > 0  ? RED
                            : 0x7fd0f5);
    float shake = lost > 0 ? 2 * (float)sin(on->frame->seconds * 70) : 0;
    comic_icon(on->onto, ICON_HUNTER, x + shake, y + 2, 32);
    if (is->burning)
        canvas_text(on->onto, x + 50, y - 38, loud(24, ORANGE, ALIGN_LEFT), "ON FIRE!");
}

static void paint_rounds(const page *on, area box, const sim_weapon_info *held) {
    enum { MOST_PIPS = 20 };
    float right = box.x + box.width - 12;
    area row = {box.x + 104, box.y + 45, box.width - 116, 14};
    char text[24] = "\u221e";
    if (held->carried != UINT32_MAX) snprintf(text, sizeof text, "%" PRIu32, held->carried);
    if (held->magazine) {
        char spare[32];
        snprintf(spare, sizeof spare, "/%s", text);
        right -= canvas_text(on->onto, right, box.y + 17, heavy(21, FAINT_INK, ALIGN_RIGHT), spare)
                     .width;
        snprintf(text, sizeof text, "%" PRIu32, held->loaded);
    }
    bool low = held->magazine ? held->loaded * 4 <= held->magazine : held->carried == 0;
    comic_fitted(on->onto, right, box.y + 3, right - row.x, heavy(40, low ? RED : INK, ALIGN_RIGHT),
                 text);
    if (held->magazine > MOST_PIPS)
        comic_bar(on->onto, row, (float)held->loaded / (float)held->magazine, 0, YELLOW);
    for (uint32_t i = 0; held->magazine <= MOST_PIPS && i < held->magazine; i++) {
        float pitch = fminf(row.width / (float)held->magazine, 13);
        area pip = {row.x + row.width - pitch * (float)(i + 1) + 1, row.y - 1, pitch - 1.5f, 17};
        canvas_box(on->onto, pip, 2.5f, rgb(i < held->loaded ? INK : SHADED_PAPER));
        area brass = {pip.x + 1.3f, pip.y + 1.3f, pip.width - 2.6f, 10};
        if (i < held->loaded) canvas_box(on->onto, brass, 0, rgb(YELLOW));
    }
}

void paint_weapon(const page *on) {
    const show *frame = on->frame;
    area box = {on->screen.width - MARGIN - 236, on->screen.height - MARGIN - 72, 236, 68};
    sim_weapon_info one, held = {0};
    size_t count = 0;
    for (; frame->world && sim_inspect_weapon(frame->world, frame->player, count, &one); count++)
        if (one.in_hand) held = one;
    if (!held.name) return;
    char label[LABEL_SIZE];
    label_of(held.name, label);
    comic_panel(on->onto, box, 14, PAPER);
    comic_icon(on->onto, held.melee ? ICON_BLADE : ICON_GUN, box.x + 54, box.y + 24, 30);
    if (held.melee) {
        comic_fitted(on->onto, box.x + 164, box.y + 20, 120, heavy(28, INK, ALIGN_MIDDLE), label);
    } else {
        comic_fitted(on->onto, box.x + 54, box.y + 46, 88, heavy(17, FAINT_INK, ALIGN_MIDDLE),
                     label);
        paint_rounds(on, box, &held);
    }
    float right = box.x + box.width;
    for (size_t i = count < 4 ? count : 4; (frame->doing & PLAYING) && i-- > 0;) {
        sim_inspect_weapon(frame->world, frame->player, i, &one);
        if (one.in_hand) continue;
        const char *key = comic_key_name(frame, (action)(ACTION_WEAPON_1 + i), 0);
        comic_icon(on->onto, one.melee ? ICON_BLADE : ICON_GUN, right - 26, box.y - 20, 17);
        right -= 54 + (key ? comic_key(on->onto, 0, 0, key, false) : 0);
        if (key) comic_key(on->onto, right, box.y - 31, key, true);
        right -= 8;
    }
}
