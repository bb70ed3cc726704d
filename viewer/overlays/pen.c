#include "overlays/pen.h"

#include <stdarg.h>
#include <stdio.h>

static const float FADES_OVER = 0.45f; /* the last share of the reach */
static const float FINEST = 0.4f;      /* m below which no edge is split to follow the ground */
static const float OFF_GROUND =
    0.6f; /* m above the terrain, at which a place is on something else */

void pen_begin(pen *self, const stage *level, const lens *through) {
    self->stage = level;
    self->lens = *through;
    float height = through->eye.y - pen_ground(self, through->eye.x, through->eye.z).y;
    self->reach = 90 + 4 * fmaxf(height, 0);
    self->travelled = 0;
    self->wash = (colour){0};
    self->strokes.count = self->faces.count = self->tags.count = 0;
}

void pen_release(pen *self) {
    free(self->strokes.items);
    free(self->faces.items);
    free(self->tags.items);
    *self = (pen){0};
}

bool pen_shows(const pen *self, sim_vec3 centre, float radius) {
    return vec_distance(centre, self->lens.eye) - radius < self->reach &&
           lens_sees_ball(&self->lens, centre, radius);
}

float pen_grain(const pen *self, sim_vec3 at) {
    return fmaxf(vec_distance(at, self->lens.eye), 1) * self->lens.fov / 660;
}

sim_vec3 pen_ground(const pen *self, float x, float z) {
    const sim_level_info *info = &self->stage->info;
    if (info->has_sea && (x < 0 || z < 0 || x > info->extent_x || z > info->extent_z))
        return vec(x, info->sea_level, z);
    float height = stage_ground(self->stage, x, z);
    return vec(x, info->has_sea ? fmaxf(height, info->sea_level) : height, z);
}

colour colour_numbered(uint32_t number) {
    static const uint32_t tints[] = {0x29c5ff, 0xff5fa2, 0xffd23f, 0x9d6bff, 0xff8a30, 0x2ff0c0,
                                     0xf4f4ff, 0x3d6dff, 0xff4747, 0xe08cff, 0xc8ff4d};
    return rgb(tints[number % (sizeof tints / sizeof *tints)]);
}

static colour seen_at(const pen *self, sim_vec3 at, colour tint, bool bold) {
    if (bold) return tint;
    return colour_faded(tint, (1 - vec_distance(at, self->lens.eye) / self->reach) / FADES_OVER);
}

static void add_stroke(pen *self, sim_vec3 from, sim_vec3 to, ink with) {
    pen_stroke stroke = {
        {from, to},
        {seen_at(self, from, with.tint, with.bold), seen_at(self, to, with.tint, with.bold)},
        with.width,
        with.bold,
        with.bold || with.pierces};
    if (stroke.tints[0].alpha || stroke.tints[1].alpha) *LIST_ADD(self->strokes) = stroke;
}

static bool may_show(const pen *self, sim_vec3 from, sim_vec3 to, float margin, ink with) {
    sim_vec3 middle = vec_mix(from, to, 0.5f);
    float radius = vec_distance(from, to) / 2 + margin + with.width * pen_grain(self, middle);
    return with.width > 0 && (with.bold ? lens_sees_ball(&self->lens, middle, radius)
                                        : pen_shows(self, middle, radius));
}

void pen_line(pen *self, sim_vec3 from, sim_vec3 to, ink with) {
    if (!may_show(self, from, to, 0, with)) return;
    float length = vec_distance(from, to);
    if (with.dash == 0 || length == 0) {
        add_stroke(self, from, to, with);
        return;
    }
    for (float done = 0; done < length;) {
        sim_vec3 start = vec_mix(from, to, done / length);
        float dash = fmaxf(fmaxf(with.dash, 6 * pen_grain(self, start)), length / 500);
        float step = fminf(fmaxf(floorf(self->travelled) + 1 - self->travelled, 0.01f) * dash,
                           length - done);
        if (self->travelled < 1)
            add_stroke(self, start, vec_mix(from, to, (done + step) / length), with);
        self->travelled = fmodf(self->travelled + step / dash + 1e-4f, 2);
        done = step < length - done ? done + step : length;
    }
}

void pen_dot(pen *self, sim_vec3 at, ink with) {
    pen_line(self, at, at, with);
}

/* Its barbs lie across the line of sight, so that it reads from any side. */
static void add_head(pen *self, sim_vec3 from, sim_vec3 tip, ink with) {
    float size =
        fminf((6 + 2 * with.width) * pen_grain(self, tip), vec_distance(from, tip) * 0.45f);
    sim_vec3 way = vec_unit(vec_sub(tip, from)), back = vec_along(tip, way, -size);
    sim_vec3 side = vec_unit(vec_cross(way, vec_sub(tip, self->lens.eye)));
    with.dash = 0;
    pen_line(self, tip, vec_along(back, side, size * 0.55f), with);
    pen_line(self, tip, vec_along(back, side, size * -0.55f), with);
}

void pen_arrow(pen *self, sim_vec3 from, sim_vec3 to, ink with) {
    pen_line(self, from, to, with);
    add_head(self, from, to, with);
}

void pen_leap(pen *self, sim_vec3 from, sim_vec3 to, ink with) {
    enum { STEPS = 10 };
    float rise = 0.3f * vec_distance(from, to);
    sim_vec3 last = from;
    for (int i = 1; i <= STEPS; i++) {
        float share = (float)i / STEPS;
        sim_vec3 next = vec_mix(from, to, share);
        next.y += 4 * rise * share * (1 - share);
        pen_line(self, last, next, with);
        if (i == STEPS) add_head(self, vec_mix(to, last, 4), to, with);
        last = next;
    }
}

/* Enough that the curve strays by about half a point. */
static int steps_round(const pen *self, sim_vec3 centre, float radius, float sweep) {
    return (int)clamped(sweep * 0.6f * sqrtf(radius / pen_grain(self, centre)), 3 + sweep, 96);
}

void pen_arc(pen *self, sim_vec3 centre, sim_vec3 u, sim_vec3 v, float sweep, ink with) {
    int steps = steps_round(self, centre, fmaxf(vec_length(u), vec_length(v)), sweep);
    sim_vec3 last = vec_add(centre, u);
    for (int i = 1; i <= steps; i++) {
        float angle = sweep * (float)i / (float)steps;
        sim_vec3 next = vec_along(vec_along(centre, u, cosf(angle)), v, sinf(angle));
        pen_line(self, last, next, with);
        last = next;
    }
}

static void add_face(pen *self, const pen_vertex corners[3]) {
    pen_vertex seen[3];
    for (int i = 0; i < 3; i++)
        seen[i] = (pen_vertex){corners[i].at, seen_at(self, corners[i].at, corners[i].tint, false)};
    if (!seen[0].tint.alpha && !seen[1].tint.alpha && !seen[2].tint.alpha) return;
    for (int i = 0; i < 3; i++) *LIST_ADD(self->faces) = seen[i];
}

void pen_face(pen *self, sim_vec3 a, sim_vec3 b, sim_vec3 c, colour fill) {
    add_face(self, (pen_vertex[]){{a, fill}, {b, fill}, {c, fill}});
}

void pen_label(pen *self, sim_vec3 at, ink with, const char *format, ...) {
    pen_tag tag = {at, seen_at(self, at, with.tint, with.bold), .bold = with.bold};
    if (tag.tint.alpha < 60 || !lens_sees_ball(&self->lens, at, 0)) return;
    va_list values;
    va_start(values, format);
    vsnprintf(tag.text, sizeof tag.text, format, values);
    va_end(values);
    *LIST_ADD(self->tags) = tag;
}

static sim_vec3 ground_between(const pen *self, sim_vec3 a, sim_vec3 b) {
    return pen_ground(self, (a.x + b.x) / 2, (a.z + b.z) / 2);
}

/* The same either way round and for any face that has the edge, so that faces meet with no crack.
 */
static bool strays(const pen *self, sim_vec3 a, sim_vec3 b, sim_vec3 middle) {
    float length = hypotf(a.x - b.x, a.z - b.z), grain = pen_grain(self, middle);
    return length > FINEST + 4 * grain &&
           (length > 8 + 60 * grain || fabsf((a.y + b.y) / 2 - middle.y) > 0.05f + 1.2f * grain);
}

static void drape_line(pen *self, sim_vec3 from, sim_vec3 to, ink with, bool on_decks) {
    if (!may_show(self, from, to, vec_distance(from, to) / 2, with)) return;
    sim_vec3 middle = ground_between(self, from, to);
    float straight = (from.y + to.y) / 2;
    if (on_decks && straight > middle.y + 0.1f) {
        float floor = sim_inspect_floor(self->stage->level, vec(middle.x, straight + 1, middle.z));
        middle.y = floor > straight + 0.99f ? straight : fmaxf(middle.y, floor);
    }
    if (!strays(self, from, to, middle)) {
        pen_line(self, from, to, with);
        return;
    }
    drape_line(self, from, middle, with, on_decks);
    drape_line(self, middle, to, with, on_decks);
}

void pen_ground_line(pen *self, sim_vec3 from, sim_vec3 to, ink with) {
    drape_line(self, pen_ground(self, from.x, from.z), pen_ground(self, to.x, to.z), with, false);
}

void pen_track(pen *self, sim_vec3 from, sim_vec3 to, ink with) {
    if (self->stage->heights)
        drape_line(self, from, to, with, true);
    else
        pen_line(self, from, to, with);
}

/* Halves the longest edge until none strays from the ground. One that does not stray itself is cut
 * on its own line, which the face beyond it keeps. */
static void drape_face(pen *self, const pen_vertex corners[3]) {
    int cut = 0;
    float lengths[3], widest = 0;
    for (int i = 0; i < 3; i++) {
        sim_vec3 edge = vec_sub(corners[i].at, corners[(i + 1) % 3].at);
        lengths[i] = sqrtf(edge.x * edge.x + edge.z * edge.z);
        if (lengths[i] > lengths[cut]) cut = i;
        widest = fmaxf(widest, vec_length(edge));
    }
    if (!pen_shows(self, corners[0].at, 1.2f * widest)) return;
    bool fits = true;
    sim_vec3 split = vec_mix(corners[cut].at, corners[(cut + 1) % 3].at, 0.5f);
    for (int i = 0; i < 3; i++) {
        sim_vec3 a = corners[i].at, b = corners[(i + 1) % 3].at,
                 middle = ground_between(self, a, b);
        if (!strays(self, a, b, middle)) continue;
        fits = false;
        if (i == cut) split = middle;
    }
    if (fits) {
        add_face(self, corners);
        return;
    }
    pen_vertex a = corners[cut], b = corners[(cut + 1) % 3], c = corners[(cut + 2) % 3];
    pen_vertex middle = {split, colour_mix(a.tint, b.tint, 0.5f)};
    drape_face(self, (pen_vertex[]){a, middle, c});
    drape_face(self, (pen_vertex[]){middle, b, c});
}

void pen_ground_face(pen *self, sim_vec3 a, sim_vec3 b, sim_vec3 c, colour fill) {
    if (fill.alpha == 0) return;
    drape_face(self, (pen_vertex[]){{pen_ground(self, a.x, a.z), fill},
                                    {pen_ground(self, b.x, b.z), fill},
                                    {pen_ground(self, c.x, c.z), fill}});
}

void pen_sector(pen *self, sim_vec3 centre, float radius, float yaw, float sweep, ink rim,
                colour inner, colour outer) {
    if (!lens_sees_ball(&self->lens, centre, 1.5f * radius)) return;
    sim_vec3 below = pen_ground(self, centre.x, centre.z), last = centre;
    bool draped = self->stage->heights && centre.y < below.y + OFF_GROUND;
    void (*line)(pen *, sim_vec3, sim_vec3, ink) = draped ? pen_ground_line : pen_line;
    int steps = steps_round(self, centre, radius, sweep);
    self->travelled = 0;
    for (int i = 0; i <= steps; i++) {
        sim_vec3 next = vec_along(
            centre, vec_facing(yaw + sweep * ((float)i / (float)steps - 0.5f), 0), radius);
        if (draped) next = pen_ground(self, next.x, next.z);
        if (i > 0 || sweep < TURN) line(self, last, next, rim);
        if (i > 0 && (inner.alpha || outer.alpha))
            (draped ? drape_face : add_face)(
                self,
                (pen_vertex[]){{draped ? below : centre, inner}, {last, outer}, {next, outer}});
        last = next;
    }
    if (sweep < TURN) line(self, last, centre, rim);
}

void pen_ring(pen *self, sim_vec3 centre, float radius, ink rim, colour fill) {
    pen_sector(self, centre, radius, 0, TURN, rim, fill, fill);
}
