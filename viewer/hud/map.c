/* The minimap and the large map. North is up. */
#include "hud/parts.h"

#include <string.h>

static const float LEAST_SPAN = 70, RADAR_REACH = 45; /* m */
enum { MOST_DOTS = 250 };                             /* of each role */

typedef struct sheet {
    canvas *onto;
    area box;
    float west, north, span; /* m */
} sheet;

static bool place(const sheet *map, float east, float south, float *x, float *y) {
    *x = map->box.x + (east - map->west) / map->span * map->box.width;
    *y = map->box.y + (south - map->north) / map->span * map->box.height;
    bool within = area_holds(map->box, *x, *y);
    *x = clamped(*x, map->box.x + 4, map->box.x + map->box.width - 4);
    *y = clamped(*y, map->box.y + 4, map->box.y + map->box.height - 4);
    return within;
}

static void paint_diamond(canvas *onto, float x, float y, float reach, uint32_t paint) {
    canvas_polygon(onto, (float[]){x - reach, x, x + reach, x},
                   (float[]){y, y - reach, y, y + reach}, 4, rgb(paint));
}

static void paint_doors(const page *on, const sheet *map) {
    const cJSON *prop;
    size_t index = 0;
    cJSON_ArrayForEach (prop, json_member(on->frame->stage->scenario, "props")) {
        sim_prop_info info;
        float x, y;
        if (cJSON_IsString(json_member(prop, "door")) &&
            !sim_inspect_door_open(on->frame->world, index) &&
            sim_inspect_prop(on->frame->stage->level, index, &info) &&
            place(map, info.origin.x, info.origin.z, &x, &y)) {
            canvas_disc(map->onto, x, y, 5, rgb(INK));
            canvas_box(map->onto, (area){x - 3, y - 1, 6, 2}, 0, rgb(WHITE));
        }
        index++;
    }
}

static void paint_pickup(const page *on, const sim_entity *is, float x, float y) {
    const cJSON *gives = json_member(stage_species(on->frame->stage, is->species), "gives");
    bool heals = number_in(gives, "health", 0) > 0;
    if (!heals && number_in(gives, "ammo", 0) <= 0) return;
    canvas_box(on->onto, (area){x - 4.5f, y - 4.5f, 9, 9}, 0, rgb(INK));
    canvas_box(on->onto, (area){x - 3.5f, y - 3.5f, 7, 7}, 0, rgb(heals ? WHITE : YELLOW));
    canvas_box(on->onto, (area){x - 1, y - 2.5f, 2, 5}, 0, rgb(heals ? GREEN : INK));
    if (heals) canvas_box(on->onto, (area){x - 2.5f, y - 1, 5, 2}, 0, rgb(GREEN));
}

static void paint_player(const page *on, const sim_entity *is, float x, float y) {
    uint32_t paint = WHITE;
    for (size_t i = 0; i < on->stakes.standing_count; i++)
        if (on->stakes.standings[i].id == is->id) paint = on->stakes.standings[i].paint;
    for (int inked = 1; inked >= 0; inked--) {
        float reach = (is->id == on->frame->player ? 7.5f : 5.5f) + 3.5f * (float)inked, xs[3],
              ys[3];
        for (int i = 0; i < 3; i++) {
            float angle = is->yaw + (float)(i - 1) * 2.45f,
                  out = i == 1 ? reach * 1.1f : reach * 0.9f;
            xs[i] = x + out * sinf(angle);
            ys[i] = y + out * cosf(angle);
        }
        canvas_triangle(on->onto, xs, ys, rgb(inked ? INK : paint));
    }
}

/* A player is shown only the creatures near her, so that finding them is still the game. */
static void paint_dots(const page *on, const sheet *map, sim_role role) {
    const show *frame = on->frame;
    bool limited = (frame->doing & PLAYING) && on->her && role == SIM_ROLE_CREATURE;
    int drawn = 0;
    for (size_t i = 0; i < frame->actors.count && drawn < MOST_DOTS; i++) {
        const actor *one = &frame->actors.items[i];
        float x, y;
        if (one->is.role != role || !place(map, one->is.position.x, one->is.position.z, &x, &y) ||
            (limited && vec_distance(one->is.position, on->her->is.position) > RADAR_REACH))
            continue;
        drawn++;
        if (role == SIM_ROLE_FOOD) paint_diamond(on->onto, x, y, 3.6f, 0x8a3c10);
        if (role == SIM_ROLE_FOOD) paint_diamond(on->onto, x, y, 2.5f, 0xffb02e);
        if (role == SIM_ROLE_THING) paint_pickup(on, &one->is, x, y);
        if (role == SIM_ROLE_PLAYER) paint_player(on, &one->is, x, y);
        if (role != SIM_ROLE_CREATURE) continue;
        bool marked = one == on->stakes.boss || one->is.id == frame->selected;
        paint_diamond(on->onto, x, y, marked ? 7.5f : 5, INK);
        paint_diamond(on->onto, x, y, marked ? 5.5f : 3.2f, marked ? 0xc95cf0 : RED);
    }
}

/* What the lens takes in, cut short at the map's edge. */
static void paint_view(const page *on, const sheet *map, sim_vec3 from) {
    const lens *view = &on->frame->lens;
    float half = atanf(tanf(view->fov / 2) * (float)view->width / (float)view->height);
    float heading = atan2f(view->right.z, -view->right.x), xs[6], ys[6];
    if (!place(map, from.x, from.z, xs, ys)) return;
    area box = map->box;
    float room = fminf(fminf(xs[0] - box.x, box.x + box.width - xs[0]),
                       fminf(ys[0] - box.y, box.y + box.height - ys[0]));
    for (int i = 1; i < 6; i++) {
        xs[i] = xs[0] + fminf(room, 44) * sinf(heading + half * (float)(i - 3) / 2);
        ys[i] = ys[0] + fminf(room, 44) * cosf(heading + half * (float)(i - 3) / 2);
    }
    canvas_polygon(on->onto, xs, ys, 6, rgba(WHITE, 90));
}

void paint_map(const page *on, const chart *land) {
    const show *frame = on->frame;
    const actor *followed = actor_find(&frame->actors, frame->player);
    sim_vec3 middle = followed ? followed->is.position : frame->lens.eye;
    sheet map = {.onto = on->onto,
                 .box = {on->screen.width - MARGIN - MINIMAP_SIDE - 4, MARGIN + 4, MINIMAP_SIDE,
                         MINIMAP_SIDE},
                 .span = fminf(fmaxf(land->side * 0.3f, LEAST_SPAN), land->side)};
    if (frame->large_map) {
        float side = fminf(on->screen.width, on->screen.height) - 170;
        map.box = (area){(on->screen.width - side) / 2, 82, side, side};
        map.span = land->side;
    }
    float slack = land->side - map.span;
    map.west = clamped(middle.x - map.span / 2, land->west, land->west + slack);
    map.north = clamped(middle.z - map.span / 2, land->north, land->north + slack);
    area box = map.box;
    comic_panel(on->onto, (area){box.x - 4, box.y - 4, box.width + 8, box.height + 8}, 16, PAPER);
    canvas_picture(on->onto, box, 12, land->pixels,
                   (area){(map.west - land->west) / land->side,
                          (map.north - land->north) / land->side, map.span / land->side,
                          map.span / land->side});
    paint_view(on, &map, middle);
    if (frame->world) paint_doors(on, &map);
    static const sim_role upward[] = {SIM_ROLE_FOOD, SIM_ROLE_THING, SIM_ROLE_CREATURE,
                                      SIM_ROLE_PLAYER};
    for (int i = 0; i < 4; i++) paint_dots(on, &map, upward[i]);
    canvas_text(on->onto, box.x + box.width / 2, box.y - 11, loud(18, WHITE, ALIGN_MIDDLE), "N");
}
