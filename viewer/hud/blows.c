/* The crosshair, and what shows for a moment as blows land. */
#include "hud/parts.h"

#include <stdio.h>
#include <string.h>

static const float MARK_TIME = 0.3f, HURT_TIME = 1.2f, POP_TIME = 0.7f, TAKE_TIME = 1.6f; /* s */

static bool is(const sim_event *event, const char *name) {
    return strcmp(event->event, name) == 0;
}

static uint8_t fading(float age, float span) {
    return (uint8_t)(255 * clamped(2.5f * (1 - age / span), 0, 1));
}

/* Four inked ticks round a point. */
static void paint_ticks(canvas *onto, float x, float y, float turned, float from, float to,
                        colour paint) {
    for (int i = 0; i < 4; i++) {
        float across = sinf(turned + (float)i * TURN / 4), up = cosf(turned + (float)i * TURN / 4);
        canvas_line(onto, x + across * (from - 1.3f), y + up * (from - 1.3f),
                    x + across * (to + 1.3f), y + up * (to + 1.3f), 5.2f, rgba(INK, paint.alpha));
        canvas_line(onto, x + across * from, y + up * from, x + across * to, y + up * to, 2.6f,
                    paint);
    }
}

static void paint_readiness(const page *on, float x, float y, const sim_weapon_info *held) {
    const show *frame = on->frame;
    if (held->reload_left > 0) {
        const cJSON *weapon =
            json_member(json_member(frame->stage->scenario, "weapons"), held->name);
        float left = held->reload_left + (1 - frame->share) / (float)frame->history->tick_rate;
        float done = clamped(1 - left / number_in(weapon, "reload", 1), 0, 1);
        canvas_arc(on->onto, x, y, 18, 0, TURN, 8, rgba(INK, 200));
        canvas_arc(on->onto, x, y, 18, 0, TURN * done, 4.5f, rgb(YELLOW));
        canvas_text(on->onto, x, y + 30, loud(18, YELLOW, ALIGN_MIDDLE), "Reloading");
    } else if (!held->melee && !held->loaded && !held->carried) {
        canvas_text(on->onto, x, y + 30, loud(18, RED, ALIGN_MIDDLE), "No rounds!");
    } else if (held->magazine && !held->loaded) {
        comic_prompts(on->onto, frame, x, y + 30, ALIGN_MIDDLE, &(prompt){ACTION_RELOAD, "Reload"},
                      1);
    }
}

void paint_crosshair(const page *on) {
    const show *frame = on->frame;
    area whole = canvas_bounds(on->onto);
    float x = whole.width / 2, y = whole.height / 2, hit = INFINITY, kill = INFINITY;
    sim_weapon_info one, held = {.melee = true};
    for (size_t i = 0; frame->world && sim_inspect_weapon(frame->world, frame->player, i, &one);
         i++)
        if (one.in_hand) held = one;
    /* The gap takes in where the recoil would now send a shot. */
    float gap =
        7 + fminf(hypotf(held.recoil_right, held.recoil_up) * y / tanf(frame->lens.fov / 2), 40);
    if (!held.melee && held.reload_left == 0)
        paint_ticks(on->onto, x, y, 0, gap, gap + 7, rgb(WHITE));
    canvas_disc(on->onto, x, y, 3, rgb(INK));
    canvas_disc(on->onto, x, y, 1.7f, rgb(WHITE));
    paint_readiness(on, x, y, &held);
    for (size_t i = 0; i < frame->history->events.count; i++) {
        const sim_event *event = &frame->history->events.items[i];
        if (event->id == frame->player && is(event, "hit")) hit = show_age(frame, event);
        if (event->target == frame->player && is(event, "died")) kill = show_age(frame, event);
    }
    if (kill < 2 * MARK_TIME)
        paint_ticks(on->onto, x, y, TURN / 8, 13, 28, rgba(RED, fading(kill, 2 * MARK_TIME)));
    else if (hit < MARK_TIME)
        paint_ticks(on->onto, x, y, TURN / 8, 12, 21, rgba(YELLOW, fading(hit, MARK_TIME)));
}

/* A wedge toward whoever did it, where the top of the picture is straight ahead. */
static void paint_hurt(const page *on, const sim_event *event, float age) {
    const actor *foe = actor_find(&on->frame->actors, event->id);
    sim_vec3 way = vec_sub(foe ? foe->is.position : event->position, on->her->is.position);
    sim_vec3 right = on->frame->lens.right, ahead = vec(right.z, 0, -right.x);
    float angle = atan2f(vec_dot(way, right), vec_dot(way, ahead)), radius = 150 + 14 * age;
    area whole = canvas_bounds(on->onto);
    float x = whole.width / 2, y = whole.height / 2;
    for (int inked = 1; inked >= 0; inked--) {
        float rim = 2.5f * (float)inked, half = 0.3f + rim / radius, xs[3], ys[3];
        colour paint = rgba(inked ? INK : RED, fading(age, HURT_TIME));
        canvas_arc(on->onto, x, y, radius, angle - half, 2 * half, 9 + 2 * rim, paint);
        for (int i = 0; i < 3; i++) {
            float reach = radius + 4 + (i == 1 ? 17 + 1.5f * rim : 0);
            float turned = angle + (float)(i - 1) * (14 + 1.5f * rim) / radius;
            xs[i] = x + reach * sinf(turned);
            ys[i] = y - reach * cosf(turned);
        }
        canvas_triangle(on->onto, xs, ys, paint);
    }
}

static void paint_kick(const page *on, const sim_event *event, float age) {
    static const char *const noises[] = {"BOOT!", "PUNT!", "WHUMP!", "THWACK!"};
    const char *noise = noises[(int)(chance_of((uint32_t)event->tick, 1) * 4)];
    float x = on->screen.width / 2 + 250, y = on->screen.height / 2 - 130 - 30 * age;
    lettering style = loud(age < 0.06f ? 26 : 34, YELLOW, ALIGN_MIDDLE);
    float width = canvas_measure(on->onto, style, noise).width * 1.6f, height = style.size * 2.9f;
    comic_burst(on->onto, (area){x - width / 2, y - height / 2, width, height},
                (uint32_t)event->tick, RED);
    canvas_text(on->onto, x, y - style.size / 2, style, noise);
}

static void paint_damage(const page *on, const sim_event *event, const sim_impact_info *blow,
                         float age) {
    float x, y;
    if (blow->damage < 0.5f || !comic_locate(on->frame, blow->point, &x, &y)) return;
    char text[48];
    snprintf(text, sizeof text, "%.0f", (double)blow->damage);
    lettering style = loud(22, YELLOW, ALIGN_MIDDLE);
    style.ink.alpha = fading(age, POP_TIME);
    float drift = chance_of((uint32_t)event->tick, event->target) - 0.5f;
    canvas_text(on->onto, x + drift * 120 * age, y - 46 - 70 * age * (1.4f - age), style, text);
}

static void paint_taking(const page *on, float age) {
    lettering style = loud(26, GREEN, ALIGN_MIDDLE);
    style.ink.alpha = fading(age, TAKE_TIME);
    canvas_text(on->onto, on->screen.width / 2, on->screen.height / 2 + 90 - 20 * age, style,
                "Got it!");
}

void paint_blows(const page *on) {
    const show *frame = on->frame;
    const history *past = frame->history;
    bool kicked = false;
    int wedges = 0;
    for (size_t i = past->events.count; i-- > 0;) {
        const sim_event *event = &past->events.items[i];
        float age = fmaxf(show_age(frame, event), 0);
        if (age > TAKE_TIME) break;
        if (event->target == frame->player && age < HURT_TIME &&
            (is(event, "hit") || is(event, "crushed")) && wedges++ < 6)
            paint_hurt(on, event, age);
        if (event->id != frame->player) continue;
        if (is(event, "hit") && age < POP_TIME)
            paint_damage(on, event, &past->impacts.items[i], age);
        if (is(event, "took")) paint_taking(on, age);
        if (!is(event, "kicked") || age > POP_TIME || kicked) continue;
        paint_kick(on, event, age);
        kicked = true;
    }
}
