#include "effects/effects.h"

#include "cast/acting.h"
#include "command.h"
#include "scenery/finish.h"

#include <string.h>

static const float LONGEST = 2;         /* s that anything lasts after its event */
static const float TRACER_LIFE = 0.16f; /* s */
static const sim_vec3 UP = {0, 1, 0};

/* sprite, count, colour, life, size, thrust, scatter, lift, drag, flat */
static const burst FLASH = {SPRITE_BANG, 1, 0xffffff, 0.13f, 0.5f, 0, 0, 0, 1, false};
static const burst BLAST = {SPRITE_STREAK, 7, 0xffd84a, 0.16f, 0.04f, 26, 5, 0, 8, false};
static const burst GUNSMOKE = {SPRITE_SMOKE, 8, 0xffffff, 1.2f, 0.42f, 7, 1.1f, 1.6f, 4, false};
static const burst POW = {SPRITE_BANG, 1, 0xffffff, 0.22f, 0.5f, 0, 0, 0, 1, false};
static const burst STARS = {SPRITE_STAR, 6, 0xffffff, 0.8f, 0.16f, 4, 4.5f, -5, 3.5f, false};
static const burst FEATHERS = {SPRITE_FEATHER, 12, 0xffffff, 1.9f, 0.17f, 5, 5, -2.2f, 4, false};
static const burst SPOTS = {SPRITE_SPOT, 8, 0x23222b, 0.9f, 0.075f, 4, 4, -9, 1.5f, false};
static const burst POOF = {SPRITE_PUFF, 8, 0xffffff, 0.55f, 0.2f, 1.5f, 4.5f, 1.5f, 5, false};
static const burst SPARKS = {SPRITE_STREAK, 12, 0xffd23a, 0.4f, 0.035f, 9, 7, -10, 2, false};
static const burst CHIPS = {SPRITE_CHIP, 7, 0, 0.6f, 0.08f, 6, 3, -12, 1, false};
static const burst GRIT = {SPRITE_PUFF, 5, 0xeadfc6, 0.55f, 0.17f, 6, 2.4f, 0.5f, 5, false};
static const burst STEP = {SPRITE_PUFF, 2, 0xf0e4c4, 0.5f, 0.11f, 0.9f, 0.7f, 0.4f, 3, true};
static const burst THUD = {SPRITE_PUFF, 9, 0xf0e4c4, 0.55f, 0.17f, 0.4f, 4.6f, 0.6f, 5, true};
static const burst DROPS = {SPRITE_PUFF, 15, 0xc4efff, 1, 0.08f, 7.5f, 2.6f, -11, 0.6f, true};
static const burst FOAM = {SPRITE_PUFF, 7, 0xffffff, 0.7f, 0.26f, 4, 1.6f, -6, 2.5f, true};
static const burst RIPPLES = {SPRITE_RIPPLE, 2, 0xffffff, 1.5f, 2, 0, 0, 0, 1, false};
static const burst GLITTER = {SPRITE_STAR, 7, 0xffffff, 0.7f, 0.1f, 3, 2, 0, 3, true};
static const burst HEARTS = {SPRITE_HEART, 4, 0xff5c8a, 1.7f, 0.16f, 2.5f, 1.2f, 0.8f, 2, true};
static const burst CRUMBS = {SPRITE_CHIP, 6, 0xff5a3c, 0.6f, 0.05f, 3, 1.8f, -10, 1, true};
static const burst FLAMES = {SPRITE_FLAME, 12, 0xffb028, 0.8f, 0.3f, 0.5f, 3.4f, 7, 6, true};
static const burst EMBERS = {SPRITE_STREAK, 6, 0xffb43a, 1.5f, 0.025f, 3, 1.3f, 1.5f, 1, true};
static const burst FUMES = {SPRITE_SMOKE, 7, 0x8a8690, 3, 0.8f, 1.3f, 0.3f, 0.5f, 0.6f, true};
static const burst MIST = {SPRITE_SMOKE, 12, 0xf0fbff, 1.8f, 0.9f, 2, 1.6f, 0, 1.2f, true};

/* What needs no more than the place of whoever raised it. */
static const struct {
    const char *event;
    const burst *bursts[2];
    float height; /* m above the feet */
} plain_effects[] = {
    {"died", {&POOF, &STARS}, 0.5f}, {"took", {&GLITTER}, 0.8f},      {"regrew", {&GLITTER}, 0.2f},
    {"ate", {&CRUMBS}, 0.4f},        {"mated", {&HEARTS}, 1},         {"laid", {&GLITTER}, 0.3f},
    {"spawned", {&POOF}, 0.4f},      {"knocked_down", {&THUD}, 0.1f}, {"jumped", {&STEP}, 0.05f},
    {"opened", {&THUD}, 0.1f},       {"closed", {&THUD}, 0.1f},       {"released", {&SPARKS}, 0},
};

static bool is(const sim_event *event, const char *name) {
    return strcmp(event->event, name) == 0;
}

static const sim_entity *entity_of(const show *frame, sim_id id) {
    const actor *found = actor_find(&frame->actors, id);
    for (size_t i = 0; !found && i < frame->history->fallen.count; i++)
        if (frame->history->fallen.items[i].is.id == id) found = &frame->history->fallen.items[i];
    return found ? &found->is : NULL;
}

static source moved(source from, sim_vec3 by, float scale) {
    from.at = vec_add(from.at, by);
    from.scale *= scale;
    return from;
}

static void splash(spray *self, source from) {
    from.at.y = self->frame->stage->info.sea_level + 0.06f;
    from.way = UP;
    spray_burst(self, &DROPS, from);
    spray_burst(self, &FOAM, from);
    spray_burst(self, &RIPPLES, from);
}

static bool fires_projectiles(const show *frame, sim_id id) {
    sim_weapon_info weapon;
    for (size_t i = 0; frame->world && sim_inspect_weapon(frame->world, id, i, &weapon); i++) {
        const cJSON *weapons = json_member(frame->stage->scenario, "weapons");
        const char *kind = text_at(json_member(weapons, weapon.name), "kind");
        if (weapon.in_hand) return kind && !strcmp(kind, "projectile");
    }
    return false;
}

/* A shot starts inside its shooter. A player's is shown from where her gun is drawn. */
static sim_vec3 muzzle_of(const show *frame, const sim_event *fired, sim_vec3 start, sim_vec3 way,
                          float age) {
    const actor *who = actor_find(&frame->actors, fired->id);
    if (who && who->is.role == SIM_ROLE_PLAYER)
        return wield_muzzle(frame, who, fired->position, way, age);
    const cJSON *species = who ? stage_species(frame->stage, who->is.species) : NULL;
    return vec_along(start, way, number_in(species, "radius", 0.4f));
}

/* Where the shot of the "fired" at `index` ended, if that was within the tick. */
static bool end_of_shot(const history *past, size_t index, sim_vec3 *end) {
    const sim_event *fired = &past->events.items[index];
    for (size_t i = index + 1; i < past->events.count; i++) {
        const sim_event *next = &past->events.items[i];
        if (next->tick != fired->tick || (next->id == fired->id && is(next, "fired"))) break;
        if (next->id != fired->id || !(is(next, "hit") || is(next, "struck"))) continue;
        *end = past->impacts.items[i].point;
        return true;
    }
    return false;
}

static void shot(spray *self, size_t index, source from) {
    const show *frame = self->frame;
    const sim_event *fired = &frame->history->events.items[index];
    sim_id id = fired->id;
    bool known = vec_length(from.way) > 0; /* frames do not say where a shot went */
    if (!known) {
        const sim_entity *shooter = entity_of(frame, id);
        if (!shooter) return;
        from.at.y += 1.1f;
        from.way = vec_facing(shooter->yaw, 0);
    }
    sim_vec3 start = from.at, end = vec_along(start, from.way, 150);
    bool ended = known && end_of_shot(frame->history, index, &end);
    from.at = muzzle_of(frame, fired, start, from.way, 0);
    if (known && from.age < TRACER_LIFE && (ended || !fires_projectiles(frame, id))) {
        float spent = from.age / TRACER_LIFE;
        sim_vec3 head = vec_along(from.at, vec_unit(vec_sub(end, from.at)),
                                  fminf(vec_distance(from.at, end), 20 + 130 * spent));
        spray_streak(self, vec_mix(from.at, head, spent * spent), head, 0.05f, rgb(0xfff08a));
    }
    float sea = frame->stage->info.sea_level;
    if (ended && frame->stage->info.has_sea && start.y > sea && end.y < sea)
        splash(self, (source){vec_mix(start, end, (start.y - sea) / (start.y - end.y)), UP,
                              from.age, from.seed, 0.5f});
    if (!spray_sees(self, from.at, 4)) return;
    if (frame->first_person && id == frame->player) from.scale = 0.7f;
    spray_burst(self, &GUNSMOKE, from);
    from.at = muzzle_of(frame, fired, start, from.way, from.age); /* the flame rides the recoil */
    spray_burst(self, &BLAST, from);
    spray_burst(self, &FLASH, moved(from, vec_scale(from.way, 0.4f), 1));
}

static bool is_feathered(const stage *level, const sim_entity *victim) {
    const char *model = text_at(stage_species(level, victim->species), "model");
    return model && !strcmp(model, "pecker");
}

/* `placed` if the source is where the blow landed, and not where whoever dealt it stood. */
static void blow(spray *self, const sim_event *event, source from, bool placed) {
    const show *frame = self->frame;
    const sim_entity *victim = entity_of(frame, event->target);
    if (frame->first_person && event->target == frame->player) return;
    if (!placed && is(event, "kicked")) {
        const sim_entity *kicker = entity_of(frame, event->id);
        sim_vec3 way =
            victim ? vec_sub(victim->position, from.at) : vec_facing(kicker ? kicker->yaw : 0, 0);
        from.at = vec_along(from.at, vec_unit(vec(way.x, 0, way.z)), 0.9f);
        spray_burst(self, &THUD, moved(from, vec(0, 0.1f, 0), 0.8f));
        from.at.y += 0.5f;
    } else if (!placed) {
        if (!victim) return;
        from.at = vec_add(victim->position, vec(0, 0.6f, 0));
    }
    if (!spray_sees(self, from.at, 3)) return;
    from.way = UP;
    spray_burst(self, &POW, from);
    spray_burst(self, &STARS, from);
    if (!victim || !is_feathered(frame->stage, victim)) return;
    spray_burst(self, &FEATHERS, from);
    spray_burst(self, &SPOTS, from);
}

static void strike(spray *self, const sim_event *event, const char *material, source from) {
    const stage *level = self->frame->stage;
    if (vec_length(from.way) == 0 || event->target || !spray_sees(self, from.at, 3)) return;
    if (level->info.has_sea && from.at.y < level->info.sea_level) return;
    bool hard = material && (strstr(material, "steel") || strstr(material, "iron"));
    burst chips = CHIPS;
    chips.colour = material ? finish_of(level, NULL, 0, "box", material).colour : 0x9a7a52;
    if (hard || is(event, "ricocheted") || is(event, "shattered")) {
        spray_burst(self, &SPARKS, from);
        spray_burst(self, &FLASH, moved(from, vec(0, 0, 0), 0.45f));
    }
    if (hard || !chips.colour) return;
    spray_burst(self, &chips, from);
    spray_burst(self, &GRIT, from);
    if (!is(event, "pierced")) return;
    from.way = vec_scale(from.way, -1); /* it makes a mess on both sides */
    spray_burst(self, &chips, from);
    spray_burst(self, &GRIT, from);
}

static void show_event(spray *self, size_t index, float age) {
    const sim_event *event = &self->frame->history->events.items[index];
    const sim_impact_info *impact = &self->frame->history->impacts.items[index];
    uint32_t seed = (uint32_t)event->tick * 9973u + event->id * 389u + event->target * 17u;
    source from = {impact->point, impact->direction, age, seed, 1};
    if (is(event, "fired")) {
        shot(self, index, from);
    } else if (is(event, "hit") || is(event, "kicked") || is(event, "crushed")) {
        if (is(event, "hit") && impact->damage > 0)
            from.scale = clamped(0.5f + impact->damage / 80, 0.6f, 1.25f);
        blow(self, event, from, vec_distance(impact->point, event->position) > 0);
    } else if (is(event, "struck") || is(event, "ricocheted") || is(event, "pierced") ||
               is(event, "shattered")) {
        strike(self, event, impact->material, from);
    } else if (spray_sees(self, from.at, 3)) {
        if (is(event, "splashed")) splash(self, from);
        from.way = UP;
        for (size_t i = 0; i < COUNT_OF(plain_effects); i++)
            for (int k = 0;
                 k < 2 && plain_effects[i].bursts[k] && is(event, plain_effects[i].event); k++)
                spray_burst(self, plain_effects[i].bursts[k],
                            moved(from, vec(0, plain_effects[i].height, 0), 1));
    }
}

static void show_projectiles(spray *self) {
    const show *frame = self->frame;
    float tick = 1 / (float)frame->history->tick_rate; /* s */
    sim_projectile_info one;
    for (size_t i = 0; frame->world && sim_inspect_projectile(frame->world, i, &one); i++) {
        sim_vec3 head = vec_along(one.position, one.velocity, (frame->share - 1) * tick);
        sim_vec3 tail = vec_along(
            head, one.velocity, -0.6f * tick * (vec_length(one.velocity) > 60 ? frame->share : 4));
        if (!lens_sees_ball(&frame->lens, head, vec_distance(head, tail) + one.diameter)) continue;
        spray_streak(self, tail, head, fmaxf(0.035f, one.diameter / 3),
                     rgb(one.tumbling ? 0xff9a4a : 0xfff08a));
        if (one.diameter > 0.03f)
            spray_sprite(self, SPRITE_PUFF, placing_turned(head, one.diameter / 2, 0),
                         rgb(0x454a58));
    }
}

static void fire(spray *self, source from, bool hearth) {
    float time = (float)fmod(self->frame->seconds, 3600) + (float)(from.seed % 97),
          size = from.scale;
    spray_fountain(self, &FLAMES, from);
    spray_fountain(self, &EMBERS, moved(from, vec(0, 0.5f * size, 0), 1));
    if (self->lavish || hearth)
        spray_fountain(self, &FUMES, moved(from, vec(0, 1.4f * size, 0), 1));
    if (!hearth) return;
    sim_vec3 stretch =
        vec_scale(vec(0.42f, 1.5f + 0.16f * sinf(11 * time) + 0.1f * sinf(17 * time), 0.42f), size);
    spray_sprite(self, SPRITE_FLAME,
                 placing_make(from.at, stretch, 2 * time, 0.08f * sinf(7 * time), 0),
                 rgb(0xffe860));
    sim_vec3 middle =
        vec_along(vec_along(from.at, UP, 0.6f * size), self->frame->lens.forward, -size);
    if (self->lavish)
        spray_sprite(self, SPRITE_HALO, spray_facing(self, middle, 1.4f * size, 0),
                     rgba(0xffb040, 110));
}

static void show_emitters(spray *self) {
    const show *frame = self->frame;
    for (size_t i = 0; i < frame->actors.count; i++) {
        const sim_entity *one = &frame->actors.items[i].is;
        if ((!one->burning && one->role != SIM_ROLE_THING) || !spray_sees(self, one->position, 6))
            continue;
        const cJSON *species = stage_species(frame->stage, one->species);
        float radius = number_in(species, "radius", 0.4f), height = number_in(species, "height", 1);
        source from = {one->position, UP, 0, one->id * 389u, radius};
        if (one->role == SIM_ROLE_THING &&
            number_in(json_member(species, "flames"), "damage", 0) > 0) {
            fire(self, moved(from, vec(0, 0.1f, 0), 1), true);
        } else if (one->burning && !(frame->first_person && one->id == frame->player)) {
            from.way = vec_along(UP, one->velocity, -1);
            fire(self, moved(from, vec(0, 0.5f * height, 0), 1.8f), false);
        } else if (number_in(species, "noise", 0) > 0 && !text_at(species, "model")) {
            spray_fountain(self, &MIST, from);
            spray_fountain(self, &DROPS, from);
            spray_fountain(self, &FOAM, from);
        }
    }
}

static void show_footfalls(spray *self) {
    const history *past = self->frame->history;
    for (size_t i = past->footfalls.count; i-- > 0;) {
        const footfall *one = &past->footfalls.items[i];
        float age = (float)(self->frame->seconds - (double)one->tick / past->tick_rate);
        if (age > THUD.life || !spray_sees(self, one->at, one->drop > 0 ? 2 : 1)) continue;
        source from = {vec_along(one->at, UP, 0.05f), UP, age,
                       (uint32_t)one->tick * 9973u + one->id,
                       one->drop > 0 ? clamped(one->drop / 6, 0.5f, 1.5f) : 1};
        spray_burst(self, one->drop > 0 ? &THUD : &STEP, from);
    }
}

void effects_choose(kit *sprites, const show *frame, quality wanted) {
    bool lavish = wanted == QUALITY_HIGH;
    size_t budget = lavish ? EFFECTS_HIGH_TRIANGLES : EFFECTS_LOW_TRIANGLES;
    spray all = {sprites, frame, lavish, budget * 2 / 3}; /* so that a fight puts out no fire */
    kit_hide_all(sprites);
    show_projectiles(&all);
    for (size_t i = frame->history->events.count; i-- > 0;) {
        float age = show_age(frame, &frame->history->events.items[i]);
        if (age > LONGEST) break;
        if (age >= 0) show_event(&all, i, age);
    }
    all.budget = budget;
    show_emitters(&all);
    show_footfalls(&all);
}
