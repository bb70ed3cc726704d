#include "sound/cues.h"

#include "command.h"
#include "core/names.h"
#include "hud/tally.h"

#include <string.h>

static const float LONGEST_STRIDE = 0.75f;       /* s of the run between shows; more is a seek */
static const float EARSHOT = 25, NEAR = 4;       /* m, for steps and idle calls */
static const float MUSIC = 0.28f, NIGHT = 0.45f; /* a gain, and the light below which it is night */

typedef struct scene {
    const show *frame;
    mixer *out;
    listener ears;
    uint64_t since; /* the tick of the last show */
} scene;

static const cJSON *trait(const scene *now, const char *species, const char *key) {
    return json_member(stage_species(now->frame->stage, species), key);
}

/* No two are quite alike in pitch. */
static void play(const scene *now, sound which, sim_vec3 at, float gain, float reach, float speed) {
    float varied = 0.94f + 0.12f * chance_of((uint32_t)now->frame->history->tick,
                                             (uint32_t)(int32_t)(at.x * 64));
    mixer_play(now->out, which, gains_at(now->ears, at, gain, reach), speed * varied);
}

static void announce(const scene *now, sound which, float gain) {
    mixer_play(now->out, which, (gains){gain, gain}, 1);
}

/* A species has a voice by its build, and the larger it is the deeper. */
static sound voice_of(const scene *now, const char *name, float *speed) {
    const cJSON *species = stage_species(now->frame->stage, name);
    float height = number_in(species, "height", 1.8f);
    *speed = 1;
    if (same_name(cJSON_GetStringValue(trait(now, name, "role")), "player")) return SOUND_GRUNT;
    if (cJSON_IsTrue(trait(now, name, "flies"))) return SOUND_ZIP;
    if (number_in(species, "speed", 0) == 0 || number_in(species, "health", 0) <= 1)
        return SOUND_KNOCK;
    bool bird =
        height < 1.5f || same_name(cJSON_GetStringValue(trait(now, name, "model")), "pecker");
    *speed = clamped(powf((bird ? 1.4f : 1.8f) / height, 0.7f), 0.6f, 1.8f);
    return bird ? SOUND_SQUAWK : SOUND_GROAN;
}

static void cry(const scene *now, const char *species, sim_vec3 at, float gain, float lowered) {
    float speed;
    sound which = voice_of(now, species, &speed);
    play(now, which, at, gain, 2 * NEAR, speed * lowered);
}

static void hear_shot(const scene *now, const sim_event *event) {
    const cJSON *arms = trait(now, event->species, "weapon");
    const char *name = cJSON_GetStringValue(cJSON_IsArray(arms) ? arms->child : arms);
    const sim_world *world = now->frame->world;
    sim_weapon_info one;
    for (size_t i = 0; world && sim_inspect_weapon(world, event->id, i, &one); i++)
        if (one.in_hand) name = one.name;
    const cJSON *weapons = json_member(now->frame->stage->scenario, "weapons");
    const cJSON *weapon = name ? json_member(weapons, name) : NULL;
    bool flies = same_name(cJSON_GetStringValue(json_member(weapon, "kind")), "projectile");
    bool loud = number_in(weapon, "loudness", 0) >= 100;
    play(now,
         !loud   ? SOUND_IGNITE
         : flies ? SOUND_CRACK
                 : SOUND_BLAST,
         event->position, loud ? 0.9f : 0.5f, 15, 1);
}

static void hear_hit(const scene *now, const sim_event *event, sim_vec3 at) {
    float speed;
    sound attacker = voice_of(now, event->species, &speed);
    play(now,
         attacker == SOUND_SQUAWK ? SOUND_PECK
         : attacker == SOUND_ZIP  ? SOUND_ZIP
                                  : SOUND_THUD,
         at, 0.5f, 2 * NEAR, speed);
    const actor *victim = actor_find(&now->frame->actors, event->target);
    if (victim) cry(now, victim->is.species, at, 0.4f, 1.1f);
}

static void hear_event(const scene *now, const sim_event *event, sim_vec3 at) {
    static const struct {
        const char *event;
        sound which;
        float gain, reach; /* the second in m */
    } plain[] = {{"kicked", SOUND_KICK, 0.8f, 8},
                 {"reloaded", SOUND_LOAD, 0.45f, 3},
                 {"struck", SOUND_KNOCK, 0.3f, 6},
                 {"pierced", SOUND_KNOCK, 0.25f, 6},
                 {"ricocheted", SOUND_RICOCHET, 0.3f, 12},
                 {"shattered", SOUND_SHATTER, 0.35f, 8},
                 {"crushed", SOUND_CRUSH, 0.8f, 14},
                 {"released", SOUND_DOOR, 0.6f, 20},
                 {"opened", SOUND_DOOR, 0.6f, 25},
                 {"closed", SOUND_DOOR, 0.6f, 25},
                 {"splashed", SOUND_SPLASH, 0.7f, 14},
                 {"settled", SOUND_THUD, 0.3f, 5},
                 {"ignited", SOUND_IGNITE, 0.6f, 10},
                 {"took", SOUND_PICKUP, 0.3f, 3},
                 {"ate", SOUND_MUNCH, 0.4f, 3},
                 {"picked_up", SOUND_POP, 0.2f, 3},
                 {"laid", SOUND_POP, 0.5f, 6},
                 {"born", SOUND_CHIRP, 0.4f, 6},
                 {"mated", SOUND_CHIRP, 0.3f, 5},
                 {"jumped", SOUND_JUMP, 0.2f, 3},
                 {"remarked", SOUND_GRUMBLE, 0.4f, 5},
                 {"whistled", SOUND_WHISTLE, 0.4f, 25},
                 {"rang_bell", SOUND_BELL, 0.5f, 25}};
    const char *name = event->event;
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (same_name(name, plain[i].event))
            play(now, plain[i].which, at, plain[i].gain, plain[i].reach, 1);
    if (same_name(name, "fired")) hear_shot(now, event);
    if (same_name(name, "hit")) hear_hit(now, event, at);
    if (same_name(name, "caption")) announce(now, SOUND_PAGE, 0.12f);
    if (same_name(name, "died")) cry(now, event->species, at, 0.55f, 0.75f);
    if (same_name(name, "knocked_down")) cry(now, event->species, at, 0.55f, 1.3f);
    if (same_name(name, "called") || same_name(name, "screamed") || same_name(name, "panicked") ||
        same_name(name, "chased"))
        cry(now, event->species, at, 0.5f, 1);
}

/* Whether a beat of this rate has fallen since the last show. Each id has its own offset. */
static bool beats(const scene *now, sim_id id, double hertz) {
    double each_tick = hertz / now->frame->history->tick_rate, offset = chance_of(id, 0);
    return floor((double)now->since * each_tick + offset) <
           floor((double)now->frame->history->tick * each_tick + offset);
}

static void hear_actor(const scene *now, const sim_entity *is) {
    if (is->role > SIM_ROLE_PLAYER || vec_distance(is->position, now->ears.at) > EARSHOT) return;
    float pace = vec_length(is->velocity), speed;
    if (is->grounded && pace > 0.4f &&
        beats(now, is->id,
              pace > 5      ? 3.6
              : pace > 2.5f ? 2.8
                            : 1.8)) {
        voice_of(now, is->species, &speed);
        play(now, SOUND_STEP, is->position, fminf(0.05f * pace, 0.3f), 2.5f, speed);
    }
    if (is->role == SIM_ROLE_PLAYER || !beats(now, is->id, 0.08 + 0.08 * chance_of(is->id, 1)))
        return;
    sound which = voice_of(now, is->species, &speed);
    if (which == SOUND_SQUAWK || which == SOUND_GROAN)
        play(now, which == SOUND_SQUAWK ? SOUND_CHIRP : which, is->position, 0.18f, NEAR, speed);
}

static void hear_happenings(const scene *now) {
    const history *past = now->frame->history;
    for (size_t i = 0; i < past->events.count; i++)
        if (past->events.items[i].tick >= now->since)
            hear_event(now, &past->events.items[i], past->impacts.items[i].point);
    for (size_t i = 0; i < past->footfalls.count; i++) {
        const footfall *foot = &past->footfalls.items[i];
        if (foot->tick > now->since && foot->drop > 0)
            play(now, SOUND_THUD, foot->at, fminf(foot->drop * 0.06f, 0.6f), NEAR, 0.8f);
    }
    for (size_t i = 0; i < now->frame->actors.count; i++)
        hear_actor(now, &now->frame->actors.items[i].is);
}

/* The loop that a species gives off, or SOUNDS. */
static sound hum_of(const scene *now, const char *name) {
    const cJSON *species = stage_species(now->frame->stage, name);
    if (number_in(json_member(species, "flames"), "damage", 0) > 0) return SOUND_FIRE;
    if (cJSON_IsTrue(json_member(species, "flies"))) return SOUND_SWARM;
    return number_in(species, "noise", 0) > 0 ? SOUND_WATER : SOUNDS;
}

/* All the sources of one loop share it, and their powers add. */
static void hear_loops(const scene *now, bool halted, bool ended) {
    const show *frame = now->frame;
    gains powers[LOOPS] = {0};
    const char *species = NULL;
    sound hum = SOUNDS;
    for (size_t i = 0; !halted && i < frame->actors.count; i++) {
        const sim_entity *is = &frame->actors.items[i].is;
        if (vec_distance(is->position, now->ears.at) > 3 * EARSHOT) continue;
        if (is->species != species) hum = hum_of(now, species = is->species);
        sound which = is->burning ? SOUND_FIRE : hum;
        if (which == SOUNDS) continue;
        gains one = gains_at(now->ears, is->position, which == SOUND_SWARM ? 0.1f : 0.35f,
                             which == SOUND_WATER ? 8 : 2.5f);
        powers[which - FIRST_LOOP].left += one.left * one.left;
        powers[which - FIRST_LOOP].right += one.right * one.right;
    }
    float music = ended ? 0 : halted ? MUSIC / 3 : MUSIC;
    sound tune = frame->stage->info.light < NIGHT ? SOUND_NIGHT_TUNE : SOUND_DAY_TUNE;
    powers[tune - FIRST_LOOP] = (gains){music * music, music * music};
    for (int i = 0; i < LOOPS; i++)
        mixer_loop(
            now->out, (sound)(FIRST_LOOP + i),
            (gains){fminf(sqrtf(powers[i].left), 0.4f), fminf(sqrtf(powers[i].right), 0.4f)});
}

static bool is_reloading(const show *frame) {
    sim_weapon_info one;
    for (size_t i = 0; frame->world && sim_inspect_weapon(frame->world, frame->player, i, &one);
         i++)
        if (one.reload_left > 0) return true;
    return false;
}

void cues_follow(cues *self, const show *frame, mixer *out) {
    const history *past = frame->history;
    const actor *her = actor_find(&frame->actors, frame->player);
    /* She hears, and not the camera behind her; but a camera that has left her hears for itself. */
    bool with_her = her && vec_distance(her->is.position, frame->lens.eye) < 10;
    sim_vec3 ears = with_her ? vec_add(her->is.position, vec(0, 1.5f, 0)) : frame->lens.eye;
    scene now = {frame, out, {ears, frame->lens.right}, self->tick};
    cues was = *self;
    *self = (cues){past->tick, her && her->is.grounded, is_reloading(frame),
                   frame->world && sim_world_outcome(frame->world)};
    out->silenced = frame->muted || frame->scrubbing;
    hear_loops(&now, frame->paused || frame->helping, self->ended);
    bool runs_on = was.tick < past->tick &&
                   (was.tick == past->tick_before ||
                    (float)(past->tick - was.tick) <= LONGEST_STRIDE * (float)past->tick_rate);
    if (!runs_on) return;
    hear_happenings(&now);
    if (her && self->reloading && !was.reloading)
        play(&now, SOUND_UNLOAD, her->is.position, 0.35f, 3, 1);
    if (her && was.grounded && !self->grounded && her->is.velocity.y > 1)
        play(&now, SOUND_JUMP, her->is.position, 0.2f, 3, 1);
    if (!self->ended || was.ended) return;
    tally stakes = tally_of(frame);
    fate kind = verdict_of(frame, &stakes).kind;
    announce(&now,
             kind == FATE_WON    ? SOUND_WIN
             : kind == FATE_LOST ? SOUND_LOSE
                                 : SOUND_BELL,
             0.4f);
}
