#include "effects/particles.h"

#include "command.h"

static const placing AS_IS = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void feather(sculpture *onto) {
    sim_vec3 quill = vec(0, -1, 0), tip = vec(0, 1, 0.3f);
    for (int side = -1; side <= 1; side += 2) {
        sim_vec3 low = vec(0.34f * (float)side, -0.2f, 0.1f),
                 high = vec(0.3f * (float)side, 0.55f, 0.2f);
        onto->paint = rgba(side < 0 ? 0xffffff : 0xe4e6ee, 110);
        sculpt_quad(onto, quill, low, high, tip);
        sculpt_quad(onto, tip, high, low, quill);
    }
}

static void flame(sculpture *onto) {
    static const ring tongue[] = {{0, 0}, {0.9f, 0.14f}, {1, 0.32f}, {0.5f, 0.64f}, {0, 1}};
    onto->smooth = true;
    sculpt_lathe(onto, AS_IS, tongue, COUNT_OF(tongue), 5);
    for (size_t i = 0; i < onto->vertices.count; i++) {
        vertex *one = &onto->vertices.items[i];
        one->colour = colour_mix(rgba(0xffffff, 0), rgba(0xff8a50, 0), one->position.y);
    }
}

static void ripple(sculpture *onto) {
    static const ring band[] = {{1, 0}, {0.82f, 0}};
    sculpt_lathe(onto, AS_IS, band, COUNT_OF(band), 16);
}

/* With a darker edge, as in a comic. */
static void star(sculpture *onto, int points, float notch, uint32_t edge, uint32_t middle) {
    onto->paint = rgba(edge, 0);
    sculpt_disc(onto, AS_IS, 2 * points, notch, onto->paint);
    onto->paint = rgba(0xffffff, 0);
    sculpt_disc(onto, placing_at(vec(0, 0, 0.08f), 0.72f, 0.72f, 1), 2 * points, notch,
                rgba(middle, 0));
}

static void heart(sculpture *onto) {
    onto->paint = rgba(0xffffff, 0);
    for (int side = -1; side <= 1; side += 2)
        sculpt_disc(onto, placing_at(vec(0.44f * (float)side, 0.35f, 0), 0.52f, 0.52f, 1), 8, 1,
                    onto->paint);
    sculpt_quad(onto, vec(-0.84f, 0.02f, 0), vec(0, -0.9f, 0), vec(0.84f, 0.02f, 0),
                vec(0, 0.4f, 0));
}

static void sculpt_sprite(mould *into, sprite which) {
    static const ring streak[] = {{0, 0}, {1, 0.85f}, {0, 1}};
    sculpture *solid = &into->solid, *clear = &into->clear;
    solid->paint = clear->paint = UNTINTED;
    switch (which) {
    case SPRITE_PUFF:
        solid->smooth = true;
        solid->paint = rgba(0xffffff, 120);
        sculpt_ball(solid, AS_IS, 7);
        break;
    case SPRITE_SMOKE: sculpt_disc(clear, AS_IS, 16, 1, rgba(0xdde0ea, 45)); break;
    case SPRITE_CHIP: sculpt_ball(solid, placing_at(vec(0, 0, 0), 1, 0.7f, 0.8f), 4); break;
    case SPRITE_FEATHER: feather(solid); break;
    case SPRITE_FLAME: flame(solid); break;
    case SPRITE_STREAK:
        solid->paint = rgba(0xffffff, 0);
        sculpt_lathe(solid, AS_IS, streak, COUNT_OF(streak), 4);
        break;
    case SPRITE_RIPPLE: ripple(clear); break;
    case SPRITE_STAR: star(solid, 5, 0.5f, 0xf08a1a, 0xffe83a); break;
    case SPRITE_BANG: star(solid, 9, 0.55f, 0xff7a1f, 0xffee55); break;
    case SPRITE_SPOT: sculpt_disc(solid, AS_IS, 8, 1, UNTINTED); break;
    case SPRITE_HEART: heart(solid); break;
    case SPRITE_HALO: sculpt_disc(clear, AS_IS, 12, 1, rgba(0xffffff, 0)); break;
    case SPRITES: break;
    }
}

void sprites_make(kit *into) {
    for (int which = 0; which < SPRITES; which++)
        sculpt_sprite(kit_mould(into, kit_add(into)), (sprite)which);
}

bool spray_sees(const spray *self, sim_vec3 at, float radius) {
    const lens *view = &self->frame->lens;
    return self->kit->triangles < self->budget &&
           vec_distance(at, view->eye) < radius * (self->lavish ? 80.0f : 35.0f) &&
           lens_sees_ball(view, at, radius);
}

void spray_sprite(spray *self, sprite which, placing where, colour tint) {
    const mould *shape = kit_mould(self->kit, (mould_id)which + 1);
    size_t triangles = (shape->solid.indices.count + shape->clear.indices.count) / 3;
    if (self->kit->triangles + triangles <= self->budget)
        kit_show(self->kit, (mould_id)which + 1, where, tint);
}

placing spray_facing(const spray *self, sim_vec3 at, float size, float roll) {
    const lens *view = &self->frame->lens;
    placing facing = {at, view->right, view->up, vec_scale(view->forward, -1)};
    placing turn = placing_make(vec(0, 0, 0), vec(size, size, size), 0, 0, roll);
    return placing_within(&facing, &turn);
}

void spray_streak(spray *self, sim_vec3 tail, sim_vec3 head, float radius, colour tint) {
    const lens *view = &self->frame->lens;
    float pixel = vec_distance(head, view->eye) * view->fov / (float)view->height;
    if (vec_distance(tail, head) > 1e-3f)
        spray_sprite(self, SPRITE_STREAK, placing_between(tail, head, fmaxf(radius, pixel)), tint);
}

/* Under linear drag. */
static sim_vec3 flown(const burst *kind, const source *from, sim_vec3 velocity, float age) {
    float coasted = (1 - expf(-kind->drag * age)) / kind->drag;
    sim_vec3 at = vec_along(from->at, velocity, coasted * from->scale);
    at.y += kind->lift * (age - coasted) / kind->drag;
    return at;
}

static sim_vec3 launch_of(const burst *kind, const source *from, uint32_t seed) {
    float pitch = kind->flat ? 0.15f : asinf(wobble_of(seed, 2));
    sim_vec3 aside = vec_scale(vec_facing(TURN * chance_of(seed, 1), pitch),
                               kind->scatter * (0.55f + 0.45f * chance_of(seed, 3)));
    return vec_along(aside, from->way, kind->thrust * (0.3f + 0.7f * chance_of(seed, 4)));
}

static void particle(spray *self, const burst *kind, const source *from, uint32_t seed, float age) {
    float spent = age / (kind->life * (0.7f + 0.3f * chance_of(seed, 0)));
    if (spent < 0 || spent >= 1) return;
    sim_vec3 velocity = launch_of(kind, from, seed), at = flown(kind, from, velocity, age);
    float full = kind->size * from->scale * (0.7f + 0.3f * chance_of(seed, 5));
    float size = full * fminf(0.5f + spent * 5, 1) * fminf(2.2f * (1 - spent), 1);
    float spin = TURN * chance_of(seed, 6) + 7 * wobble_of(seed, 7) * age;
    colour tint = rgb(kind->colour);
    /* These take little or no light, to stay bright in the shade, so they are dimmed by night. */
    if (kind->sprite == SPRITE_PUFF || kind->sprite == SPRITE_SMOKE)
        tint = shaded(tint, clamped(self->frame->stage->info.light + 0.2f, 0, 1));
    placing where = placing_make(at, vec(size, size, size), spin, 0.6f * spin, 0);
    switch (kind->sprite) {
    case SPRITE_STREAK:
        spray_streak(self, flown(kind, from, velocity, fmaxf(age - 0.05f, 0)), at, size, tint);
        return;
    case SPRITE_SMOKE:
        where = spray_facing(self, at, full * (0.3f + 0.7f * sqrtf(spent)), 0);
        tint.alpha = (uint8_t)(220 * (1 - spent));
        break;
    case SPRITE_RIPPLE:
        where = placing_turned(at, kind->size * from->scale * sqrtf(spent), 0);
        tint.alpha = (uint8_t)(230 * (1 - spent));
        break;
    case SPRITE_FLAME: where = placing_make(at, vec(size, 3 * size, size), spin, 0, 0); break;
    case SPRITE_FEATHER: where.at.x += 0.12f * spent * sinf(9 * age + spin); break;
    case SPRITE_HEART: where = spray_facing(self, at, size, 0.3f * sinf(spin)); break;
    case SPRITE_BANG: /* in front of what it is on */
        where = spray_facing(self, vec_along(at, self->frame->lens.forward, -0.8f * full), size,
                             TURN * chance_of(seed, 6));
        break;
    default:
        if (kind->sprite >= SPRITE_STAR) where = spray_facing(self, at, size, spin);
    }
    spray_sprite(self, kind->sprite, where, tint);
}

static uint32_t count_of(const spray *self, const burst *kind) {
    return self->lavish ? kind->count : (kind->count * 2 + 2) / 3;
}

void spray_burst(spray *self, const burst *kind, source from) {
    if (from.age < 0 || from.age >= kind->life) return;
    for (uint32_t i = 0; i < count_of(self, kind); i++)
        particle(self, kind, &from, from.seed + 613 * i + kind->colour + kind->sprite, from.age);
}

void spray_fountain(spray *self, const burst *kind, source from) {
    uint32_t count = count_of(self, kind);
    for (uint32_t i = 0; i < count; i++) {
        double lives =
            self->frame->seconds / kind->life + (double)i / count + chance_of(from.seed, 0);
        uint32_t seed = from.seed + 613 * i + 7919 * (uint32_t)(uint64_t)lives + kind->colour;
        particle(self, kind, &from, seed, (float)(lives - floor(lives)) * kind->life);
    }
}
