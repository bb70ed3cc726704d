/* A weapon is placed first, and the arms then reach for it. */
#include "cast/acting.h"

static const float CHEST = 1.33f, STATURE = 1.8f; /* m, of the figure that holds weapons */

/* A blow that was no shot is a slash, for which she need not change weapons. */
static gear in_hand(const show *frame, const subject *one) {
    const motion *does = &one->who->does;
    const gear *borne = one->role->weapons;
    float age = since(frame, does->attacked_at);
    bool slashes = age >= 0 && age < 0.5f && does->attacked_at > does->fired_at + 0.01;
    if (slashes && (borne[0] == GEAR_MACHETE || borne[1] == GEAR_MACHETE)) return GEAR_MACHETE;
    return does->weapon ? gear_for(frame->stage, does->weapon) : borne[0];
}

static bool is_firearm(gear weapon) {
    return weapon == GEAR_GUN || weapon == GEAR_RIFLE;
}

static float recoil_at(float age) {
    float left = pulse(age, 0.035f, 0.36f);
    return left * left;
}

static float recoil_of(const show *frame, const subject *one) {
    return recoil_at(since(frame, one->who->does.fired_at));
}

/* Forehand across her body, from -1 (wound up) to 1. */
static float slash_of(float age) {
    return pulse(age - 0.04f, 0.12f, 0.5f) - pulse(age, 0.03f, 0.1f);
}

/* She holds it up out of the way to kick, to reload and to be looked at. */
static float porting(const show *frame, const subject *one) {
    if (frame->posing && one->id == frame->player) return 1;
    const motion *does = &one->who->does;
    return fmaxf(does->efforts[EFFORT_RELOAD],
                 0.4f * pulse(since(frame, does->kicked_at), 0.08f, 0.6f));
}

void wield_brace(const show *frame, const subject *one, pose *posed) {
    gear weapon = in_hand(frame, one);
    const motion *does = &one->who->does;
    if (is_firearm(weapon)) {
        float recoil = recoil_of(frame, one), twist = 0.45f * (1 - porting(frame, one) * 0.7f);
        pose_turn(posed, TRUNK, -twist, 0.08f + 0.25f * does->pitch + 0.3f * recoil, 0);
        pose_turn(posed, HEAD, twist, 0.4f * does->pitch - 0.14f, 0);
        pose_turn(posed, PLUME, 0, -0.6f * recoil, 0);
    } else if (weapon == GEAR_MACHETE) {
        float slash = slash_of(since(frame, does->attacked_at));
        pose_turn(posed, TRUNK, 0.6f * slash, -0.15f * fabsf(slash), 0);
        pose_turn(posed, HEAD, -0.5f * slash, 0, 0);
    }
}

/* `ease` is 1 between shots, when it points up and out, where it shows from behind her. */
static stance shouldered(gear weapon, sim_vec3 chest, float pitch, float recoil, float ease) {
    sim_vec3 grip = weapon == GEAR_GUN ? vec(-0.33f, -0.29f, 0.13f) : vec(-0.2f, 0.03f, 0.16f);
    grip = rotation_apply(rotation_make(0, pitch * 0.6f, 0),
                          vec_along(grip, vec(0, 0, -1), 0.16f * recoil));
    return (stance){vec_add(chest, grip),
                    rotation_make(0.03f - 0.24f * ease, pitch + 0.3f * recoil + 0.22f * ease, 0)};
}

static stance aimed(const show *frame, const subject *one, gear weapon, sim_vec3 chest) {
    const motion *does = &one->who->does;
    if (weapon == GEAR_MACHETE) {
        float slash = slash_of(since(frame, does->attacked_at)), bearing = -0.95f + 1.5f * slash;
        return (stance){
            vec_along(vec(chest.x, chest.y - 0.25f, chest.z), vec_facing(bearing, 0), 0.48f),
            rotation_make(bearing + 0.4f, 0.55f - 0.7f * fmaxf(slash, 0), 1.2f * slash)};
    }
    float age = since(frame, does->fired_at), ease = age < 0 ? 1 : clamped((age - 1.2f) * 2, 0, 1);
    float sway = 0.03f * does->efforts[EFFORT_WALK] * sinf(2 * TURN * phase_of(one));
    stance level = shouldered(weapon, chest, does->pitch + sway, recoil_of(frame, one), ease);
    stance ported = {vec_add(chest, vec(-0.3f, -0.3f, 0.25f)), rotation_make(-0.45f, 1.12f, 0.45f)};
    return stance_mix(level, ported, vec(0, 0, 0), porting(frame, one));
}

void wield(const show *frame, const subject *one, performance *out) {
    const rig *bones = &one->role->rig;
    const placing *trunk = &out->skins[bones->bone[TRUNK]];
    gear weapon = in_hand(frame, one);
    if (weapon == GEARS) return;
    gear slung = one->role->weapons[one->role->weapons[0] == weapon];
    if (slung != GEARS) {
        placing on_back = is_firearm(slung)
                              ? tilted(vec(0.22f, 0.95f, -0.33f), vec(1, 1, 1), -90, 62, -90)
                              : tilted(vec(0.25f, 1.52f, -0.2f), vec(0.8f, 0.8f, 0.8f), 0, -98, 0);
        out->props[out->prop_count++] = (held){slung, placing_within(trunk, &on_back)};
    }
    stance hold = aimed(frame, one, weapon, placing_apply(trunk, vec(0, CHEST, 0)));
    placing where = placing_of(hold, 1);
    out->props[out->prop_count++] = (held){weapon, where};
    rotation fist = rotation_within(hold.turn, rotation_make(0, TURN / 4, 0));
    sim_vec3 wrist = vec(0, 0, -0.045f);
    rig_reach(bones, out->skins, ARM + RIGHT, placing_apply(&where, wrist), vec(0.6f, 0.4f, 1), -1,
              fist);
    if (is_firearm(weapon))
        rig_reach(bones, out->skins, ARM,
                  placing_apply(&where, vec_add(gear_foregrip(weapon), wrist)), vec(-0.7f, 1, 0.2f),
                  -1, fist);
}

/* The same share of the picture, whatever the field of view. */
static placing before_the_eye(const lens *eye, stance hold) {
    float spread = tanf(eye->fov / 2) / tanf(32 * DEGREE);
    placing view = {eye->eye, vec_scale(eye->right, -spread), vec_scale(eye->up, spread),
                    eye->forward};
    placing own = placing_of(hold, 1);
    return placing_within(&view, &own);
}

static stance at_the_hip(gear weapon, sim_vec3 bob, float recoil, float away) {
    sim_vec3 grip = weapon == GEAR_GUN ? vec(-0.58f, -0.68f, 0.56f) : vec(-0.27f, -0.37f, 0.5f);
    return (stance){vec_along(vec_add(bob, grip), vec(0, 0.15f, -1), 0.17f * recoil),
                    rotation_make(0.07f + 0.4f * away, 0.05f + 0.09f * recoil - 0.2f * away,
                                  0.5f * away - 0.08f * recoil)};
}

sim_vec3 wield_muzzle(const show *frame, const actor *who, sim_vec3 feet, sim_vec3 way, float age) {
    float recoil = recoil_at(age);
    gear weapon = gear_for(frame->stage, who->does.weapon) == GEAR_RIFLE ? GEAR_RIFLE : GEAR_GUN;
    if (frame->first_person && who->is.id == frame->player) {
        placing where = before_the_eye(&frame->lens, at_the_hip(weapon, vec(0, 0, 0), recoil, 0));
        return placing_apply(&where, gear_muzzle(weapon));
    }
    float size =
        number_in(stage_species(frame->stage, who->is.species), "height", STATURE) / STATURE;
    float pitch = atan2f(way.y, hypotf(way.x, way.z));
    sim_vec3 chest = vec(0, CHEST * (1 - 0.25f * who->does.efforts[EFFORT_SNEAK]), 0);
    placing gun = placing_of(shouldered(weapon, chest, pitch, recoil, 0), 1);
    placing body = placing_make(feet, vec(size, size, size), atan2f(way.x, way.z), 0, 0);
    return placing_apply(&body, placing_apply(&gun, gear_muzzle(weapon)));
}

void perform_first_person(const show *frame, const subject *one, performance *out) {
    const motion *does = &one->who->does;
    gear weapon = in_hand(frame, one);
    out->prop_count = 0;
    if (weapon == GEARS) return;
    float round = TURN * phase_of(one), walk = does->efforts[EFFORT_WALK],
          away = porting(frame, one);
    float breath = sinf((float)fmod(frame->seconds * 1.8, TURN));
    sim_vec3 at = vec(0.016f * walk * sinf(round),
                      0.012f * walk * cosf(2 * round) + 0.004f * breath - 0.1f * away, 0);
    stance hold;
    if (weapon == GEAR_MACHETE) {
        float slash = slash_of(since(frame, does->attacked_at));
        hold = (stance){
            vec_add(at, vec(-0.38f + 0.6f * slash, -0.3f, 0.62f)),
            rotation_make(0.25f + 0.9f * slash, 0.95f - 0.9f * fmaxf(slash, 0), 0.5f + slash)};
    } else {
        hold = at_the_hip(weapon, at, recoil_of(frame, one), away);
    }
    placing where = before_the_eye(&frame->lens, hold);
    out->props[out->prop_count++] = (held){weapon, where};
    out->props[out->prop_count++] = (held){GEAR_RIGHT_ARM, where};
    if (!is_firearm(weapon)) return;
    where.at = placing_apply(&where, vec_add(gear_foregrip(weapon), vec(0.03f, 0, 0)));
    out->props[out->prop_count++] = (held){GEAR_LEFT_ARM, where};
}
