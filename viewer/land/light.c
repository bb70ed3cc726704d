#include "land/light.h"

#include <string.h>

static const ambience DAY = {.toward_sun = {-0.46f, 0.67f, 0.58f},
                             .sun = {0.60f, 0.52f, 0.34f},
                             .sky = {0.60f, 0.68f, 0.82f},
                             .ground = {0.68f, 0.59f, 0.50f},
                             .haze = {0.74f, 0.90f, 1.00f},
                             .zenith = {0.16f, 0.50f, 0.96f},
                             .haze_reach = 1900};
static const ambience SUNSET = {.toward_sun = {-0.58f, 0.40f, 0.71f},
                                .sun = {0.85f, 0.48f, 0.18f},
                                .sky = {0.52f, 0.47f, 0.66f},
                                .ground = {0.46f, 0.38f, 0.42f},
                                .haze = {1.00f, 0.70f, 0.52f},
                                .zenith = {0.27f, 0.30f, 0.66f},
                                .night = 0.2f,
                                .haze_reach = 1000};
static const ambience NIGHT = {.toward_sun = {-0.42f, 0.60f, 0.68f},
                               .sun = {0.17f, 0.24f, 0.34f},
                               .sky = {0.19f, 0.24f, 0.46f},
                               .ground = {0.17f, 0.19f, 0.33f},
                               .haze = {0.13f, 0.19f, 0.36f},
                               .zenith = {0.02f, 0.03f, 0.13f},
                               .night = 1,
                               .haze_reach = 220};

static ambience between(const ambience *a, const ambience *b, float share) {
    share = clamped(share, 0, 1);
    return (ambience){.toward_sun = vec_unit(vec_mix(a->toward_sun, b->toward_sun, share)),
                      .sun = vec_mix(a->sun, b->sun, share),
                      .sky = vec_mix(a->sky, b->sky, share),
                      .ground = vec_mix(a->ground, b->ground, share),
                      .haze = vec_mix(a->haze, b->haze, share),
                      .zenith = vec_mix(a->zenith, b->zenith, share),
                      .night = mixed(a->night, b->night, share),
                      .haze_reach = mixed(a->haze_reach, b->haze_reach, share)};
}

ambience ambience_of(const stage *level) {
    float light = level->info.light;
    return light > 0.6f ? between(&SUNSET, &DAY, (light - 0.6f) / 0.4f)
                        : between(&NIGHT, &SUNSET, (light - 0.3f) / 0.3f);
}

typedef struct shortlist {
    lamp *lamps; /* nearest first */
    size_t count;
    const lens *view;
    float night;
} shortlist;

static void offer(shortlist *list, sim_vec3 feet, float height, float reach, sim_vec3 glow) {
    lamp offered = {vec(feet.x, feet.y + height, feet.z), reach, vec_scale(glow, list->night),
                    vec_distance(feet, list->view->eye)};
    if (!lens_sees_ball(list->view, offered.at, reach)) return;
    size_t place = list->count;
    for (; place > 0 && list->lamps[place - 1].remoteness > offered.remoteness; place--)
        if (place < MOST_LAMPS) list->lamps[place] = list->lamps[place - 1];
    if (place < MOST_LAMPS) list->lamps[place] = offered;
    if (list->count < MOST_LAMPS) list->count++;
}

static bool aflame(const stage *level, const sim_entity *who) {
    return who->burning ||
           (who->role == SIM_ROLE_THING &&
            number_in(json_member(stage_species(level, who->species), "flames"), "damage", 0) > 0);
}

static bool carries_lantern(const stage *level, const sim_entity *who) {
    const char *model =
        cJSON_GetStringValue(json_member(stage_species(level, who->species), "model"));
    return model && strcmp(model, "conductor") == 0;
}

size_t lamps_gather(const show *frame, float night, lamp lamps[MOST_LAMPS]) {
    static const float FLASH_SECONDS = 0.12f;
    if (night <= 0) return 0;
    shortlist list = {.lamps = lamps, .view = &frame->lens, .night = night};
    for (size_t i = 0; i < frame->actors.count; i++) {
        const sim_entity *who = &frame->actors.items[i].is;
        if (aflame(frame->stage, who)) {
            double phase = frame->seconds * 11 + who->id;
            float flicker = 1 + 0.12f * (float)(sin(phase) + sin(phase * 1.73));
            offer(&list, who->position, 1.4f, 10, vec_scale(vec(1.5f, 0.62f, 0.12f), flicker));
        } else if (who->role == SIM_ROLE_PLAYER) {
            offer(&list, who->position, 2.6f, 10, vec(0.95f, 0.62f, 0.14f));
        } else if (carries_lantern(frame->stage, who)) {
            sim_vec3 ahead = vec_along(who->position, vec_facing(who->yaw, 0), 1.2f);
            offer(&list, ahead, 2, 11, vec(0.75f, 1.1f, 0.2f));
        }
    }
    for (size_t i = 0; i < frame->history->events.count; i++) {
        const sim_event *event = &frame->history->events.items[i];
        float left = 1 - show_age(frame, event) / FLASH_SECONDS;
        if (left > 0 && left <= 1 && strcmp(event->event, "fired") == 0)
            offer(&list, event->position, 1.5f, 16, vec_scale(vec(1.3f, 1, 0.5f), left));
    }
    return list.count;
}

float eye_clearance(const stage *level, sim_vec3 eye) {
    if (!level->heights) return 0;
    float floor = stage_ground(level, eye.x, eye.z);
    if (level->info.has_sea) floor = fmaxf(floor, level->info.sea_level);
    return fmaxf(eye.y - floor, 0);
}

lens sun_lens(const stage *level, const lens *view, sim_vec3 toward_sun, int cascade) {
    static const float NEAREST_REACH = 24, GROWTH = 5; /* m, and from one cascade to the next */
    float clearance = eye_clearance(level, view->eye);
    /* The size changes in steps, as pixels that swell smoothly would shimmer. */
    float steps = ceilf(2 * log2f(fmaxf(clearance * 1.2f / NEAREST_REACH, 1)));
    float reach = NEAREST_REACH * exp2f(steps / 2);
    if (cascade > 0) reach = reach * 2 + NEAREST_REACH * (GROWTH - 2);
    sim_vec3 below = vec(view->eye.x, view->eye.y - clearance, view->eye.z);
    sim_vec3 middle = vec_along(below, vec(view->forward.x, 0, view->forward.z), reach * 0.75f);

    sim_vec3 down = vec_scale(toward_sun, -1);
    float depth = reach * 4 + 200, pixel = 2 * reach / SHADOW_PIXELS;
    lens axes = lens_make_parallel(middle, down, reach, depth, SHADOW_PIXELS);
    middle = vec_along(middle, axes.right, -remainderf(vec_dot(middle, axes.right), pixel));
    middle = vec_along(middle, axes.up, -remainderf(vec_dot(middle, axes.up), pixel));
    return lens_make_parallel(middle, down, reach, depth, SHADOW_PIXELS);
}
