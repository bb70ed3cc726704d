/* The model's clips are blended first. Figures with art then get their secondary motion, and their
 * feet are planted. */
#include "cast/acting.h"

static float smooth(float share) {
    share = clamped(share, 0, 1);
    return share * share * (3 - 2 * share);
}

float pulse(float age, float rise, float length) {
    return age < rise ? smooth(age / rise) : smooth((length - age) / (length - rise));
}

static void play_loop(pose *posed, clip_name name, double seconds, float weight) {
    float duration = posed->rig->clips[name].duration;
    if (duration > 0) pose_play(posed, name, (float)fmod(seconds / duration, 1), weight);
}

/* Gives the weight that it had. */
static float play_once(pose *posed, clip_name name, float age) {
    const float fading = 0.12f; /* s */
    float duration = posed->rig->clips[name].duration;
    if (duration <= 0 || age < 0 || age > duration + fading) return 0;
    float weight = fminf(smooth(age / 0.05f), smooth((duration + fading - age) / fading));
    pose_play(posed, name, age / duration, weight);
    return weight;
}

/* How much of its weight is off its feet. */
static float play_fall(const show *frame, const subject *one, pose *posed) {
    const motion *does = &one->who->does;
    float age = fmaxf(since(frame, does->fell_at), 0);
    float weight = one->dead ? smooth(age / 0.15f) : does->efforts[EFFORT_LIE];
    if (weight <= 0) return 0;
    float duration = posed->rig->clips[CLIP_DEATH].duration;
    if (duration > 0) {
        pose_play(posed, CLIP_DEATH, age / duration, weight);
    } else {
        float over = fminf(age * age / 0.2f, 1) - 0.12f * pulse(age - 0.45f, 0.1f, 0.25f);
        pose_turn(posed, ROOT, 0, TURN / 4 * over * weight, 0);
        posed->joints[0].at.y += one->role->radius * 0.7f * over * weight / one->role->scale.y;
    }
    return weight;
}

typedef struct gait {
    float phase, weight;
    float haste; /* 0 at a stroll and 1 at a sprint */
    float leg;   /* in the figure's own units, as `step` is */
    float step;  /* by which a planted foot goes ahead of its hip, and behind it */
    float duty;  /* the share of a loop for which a foot is planted */
} gait;

/* A planted foot goes back by exactly a stride in a loop, so that it stays where it is on the
 * ground. The faster the figure, the sooner the foot is lifted. */
static gait gait_of(const subject *one) {
    const role *part = one->role;
    const motion *does = &one->who->does;
    gait self = {.phase = phase_of(one), .weight = does->efforts[EFFORT_WALK]};
    float stride = part->stride / part->scale.y;
    self.haste = smooth((vec_length(does->travel) / part->stride - 1) / 2);
    self.leg = rig_joint(&part->rig, LEG).y - rig_joint(&part->rig, FOOT).y;
    self.step = fminf(stride * mixed(0.27f, 0.18f, self.haste), self.leg * 0.6f);
    self.duty = 2 * self.step / stride;
    return self;
}

/* Along the way of travel, with the foot's height and its pitch. */
typedef struct footing {
    float ahead, lift, pitch;
} footing;

static footing footing_of(const gait *walk, int side) {
    float from_under = remainderf(walk->phase - (side == LEFT ? 0.5f : 0), 1);
    if (fabsf(from_under) <= walk->duty / 2)
        return (footing){.ahead = -from_under * 2 * walk->step / walk->duty};
    float swing = (from_under + (from_under < 0) - walk->duty / 2) / (1 - walk->duty);
    float arc = sinf(swing * TURN / 2), overshoot = sinf(swing * TURN);
    return (footing){walk->step * (2 * smooth(swing) - 1 - 0.3f * overshoot),
                     walk->leg * mixed(0.16f, 0.36f, walk->haste) * arc, -0.7f * overshoot * arc};
}

static void carry_weight(const subject *one, const gait *walk, pose *posed) {
    const motion *does = &one->who->does;
    float apart = 0.5f - 0.5f * cosf(2 * TURN * walk->phase); /* 1 where the feet are farthest */
    float vault = walk->leg - sqrtf(walk->leg * walk->leg - walk->step * walk->step);
    float dip = mixed(vault * (0.15f + 0.6f * apart), walk->leg * 0.12f * (1 - apart), walk->haste);
    float sneak = does->efforts[EFFORT_SNEAK];
    float crouch = fminf(one->role->crouch / one->role->scale.y * 0.6f, walk->leg * 0.5f) * sneak;
    posed->joints[0].at.y -= walk->leg * 0.02f + dip * walk->weight + crouch;
    int back = one->role->build == BUILD_BIRD ? BELLY : TRUNK;
    pose_turn(posed, back, 0, -0.2f * walk->haste * walk->weight - 0.55f * sneak, 0);
    pose_turn(posed, HEAD, 0, 0.2f * walk->haste * walk->weight + 0.5f * sneak, 0);
}

static placing placed(const subject *one) {
    const actor *who = one->who;
    sim_vec3 scale = one->role->scale;
    if (who->does.poise < SIM_POISE_TUMBLING || one->dead)
        return placing_make(who->is.position, scale, who->is.yaw, 0, 0);
    placing tumble = placing_of(who->does.tumble, 1), sized = upright(vec(0, 0, 0), scale);
    tumble.at = vec_add(tumble.at, who->is.position);
    return placing_within(&tumble, &sized);
}

/* Takes a way in the world into the figure's own axes and units. */
static sim_vec3 own_way(const placing *where, sim_vec3 way) {
    return vec(vec_dot(way, where->x) / vec_dot(where->x, where->x),
               vec_dot(way, where->y) / vec_dot(where->y, where->y),
               vec_dot(way, where->z) / vec_dot(where->z, where->z));
}

static void plant_foot(const show *frame, const subject *one, const gait *walk, int side,
                       float firmness, placing *skins) {
    if (firmness < 0.01f) return;
    const rig *bones = &one->role->rig;
    const actor *who = one->who;
    placing where = placed(one);
    footing foot = footing_of(walk, side);
    sim_vec3 rest = rig_joint(bones, FOOT + side), feet = who->is.position;
    sim_vec3 way = own_way(&where, vec_scale(vec_unit(who->does.travel), one->role->scale.y));
    sim_vec3 target = vec_along(rest, way, foot.ahead * walk->weight);
    if (fabsf(feet.y - stage_ground(frame->stage, feet.x, feet.z)) < 0.25f) {
        sim_vec3 under = placing_apply(&where, target);
        target.y = rest.y + (stage_ground(frame->stage, under.x, under.z) - feet.y) / where.y.y;
    }
    target.y = rest.y + clamped(target.y - rest.y, -walk->leg / 2, walk->leg / 2);
    target.y += foot.lift * walk->weight;
    sim_vec3 tucked = vec_along(rest, vec(0, side ? 0.2f : 0.4f, side ? -0.35f : 0.3f), walk->leg);
    target = vec_mix(target, tucked, who->does.efforts[EFFORT_LEAP]);
    const placing *loose = &skins[bones->bone[FOOT + side]];
    rotation hung =
        rotation_of((sim_vec3[]){vec_unit(loose->x), vec_unit(loose->y), vec_unit(loose->z)});
    rotation flat = rotation_make(0.14f * outward(side), foot.pitch * walk->weight, 0);
    rig_reach(bones, skins, LEG + side, vec_mix(placing_apply(loose, rest), target, firmness),
              vec(0, 0.2f, 1), one->role->build == BUILD_BIRD ? -1 : 1,
              rotation_mix(hung, flat, firmness));
}

static void set_eyes(pose *posed, bool crossed, float open, float wide) {
    pose_stretch(posed, crossed ? PUPILS : CROSSES, vec(0, 0, 0));
    pose_stretch(posed, EYES, vec(wide, open * wide, wide));
}

/* What no clip has: breath, blinks, flinches, and whatever flaps. */
static void add_life(const show *frame, const subject *one, double own_time, pose *posed) {
    const motion *does = &one->who->does;
    const float *efforts = does->efforts;
    float time = (float)fmod(own_time, 600), round = TURN * phase_of(one);
    float walk = efforts[EFFORT_WALK],
          haste = walk * smooth(vec_length(does->travel) / one->role->stride / 4);
    float flinch = pulse(since(frame, does->hurt_at), 0.05f, 0.4f);
    float lunge = pulse(since(frame, does->attacked_at), 0.1f, 0.4f);
    float panic =
        fmaxf(fmaxf(efforts[EFFORT_FLAIL], efforts[EFFORT_STAGGER]), one->who->is.burning);
    float flap = sinf(time * 28), breath = sinf(time * 2.2f);
    float blink = pulse(fmodf(time, 3.7f), 0.06f, 0.16f);
    set_eyes(posed, false, 1 - 0.9f * blink, 1 + 0.25f * fmaxf(flinch, panic));
    pose_turn(posed, HEAD, 0, 0.35f * flinch + 0.025f * breath, 0);
    pose_turn(posed, TRUNK, 0, 0.25f * flinch - 0.012f * breath, 0);
    pose_turn(posed, PLUME, 0, 0.2f * walk * sinf(2 * round),
              0.04f * breath + 0.12f * walk * sinf(round));
    float chew = efforts[EFFORT_EAT] * (0.5f + 0.5f * sinf(time * 19));
    float gape = fmaxf(fmaxf(flinch, panic), fmaxf(lunge, chew * 0.6f));
    pose_turn(posed, JAW, 0, -0.5f * gape - 0.03f * (1 + breath), 0);
    if (one->role->build == BUILD_BIRD) {
        pose_turn(posed, BELLY, 0, -0.35f * lunge, 0.07f * walk * sinf(round));
        pose_turn(posed, TAIL, 0.25f * sinf(time * 11) * (1 - walk), 0, 0);
    } else if (one->role->rig.own == 1) {
        pose_turn(posed, TRUNK, 0, -0.5f * lunge - 0.5f * chew, 0.08f * walk * sinf(round));
        pose_turn(posed, HEAD, 0.4f * sinf(time * 0.9f) * (1 - walk), 0, 0);
    } else if (one->role->build == BUILD_PERSON) {
        pose_turn(posed, TAIL, 0, -walk * (0.3f + 0.08f * sinf(2 * round)), 0);
    }
    for (int side = 0; side < SIDES; side++) {
        float out = outward(side);
        if (one->role->build == BUILD_FLIER && posed->rig->bone[WING + side])
            posed->joints[posed->rig->bone[WING + side]].turn =
                rotation_make(0, 0, -out * (0.85f + 0.55f * sinf(time * 83)));
        else
            pose_turn(posed, WING + side, 0, 0,
                      out * fmaxf(panic, haste * 0.6f) * (0.9f + 0.6f * flap));
        pose_turn(posed, EAR + side, 0, -0.6f * haste,
                  out * (0.4f * haste + panic + 0.8f * flinch));
        float swing = one->role->rig.own == 1 ? -0.8f * walk * sinf(round) * out + 1.5f * lunge : 0;
        pose_turn(posed, ARM + side, 0, swing, out * panic * (1.9f + 0.5f * flap * out));
        pose_turn(posed, LEG + side, 0, out * efforts[EFFORT_FLAIL] * 0.8f * sinf(time * 20), 0);
    }
    if (one->role->build == BUILD_FLIER)
        pose_turn(posed, ROOT, 0, -0.3f * haste, 0.12f * sinf(time * 5));
    if (one->role->build == BUILD_EGG)
        pose_turn(posed, ROOT, 0, 0,
                  0.1f * sinf(time * 17) * pulse(fmodf(time, 2.9f), 0.15f, 0.9f));
}

/* A fall's clip may swing the feet through the ground. */
static void keep_feet_up(const rig *bones, placing *skins) {
    float sunk = 0;
    for (int side = 0; side < SIDES; side++) {
        sim_vec3 rest = rig_joint(bones, FOOT + side);
        sunk = fmaxf(sunk, rest.y - placing_apply(&skins[bones->bone[FOOT + side]], rest).y);
    }
    for (size_t i = 0; i < bones->count; i++) skins[i].at.y += sunk;
}

static void act(const show *frame, const subject *one, performance *out) {
    const role *part = one->role;
    const motion *does = &one->who->does;
    double own_time = frame->seconds + 20 * chance_of(one->id, 2);
    gait walk = gait_of(one);
    pose posed;
    pose_rest(&posed, &part->rig);
    play_loop(&posed, CLIP_IDLE, own_time, 1);
    play_loop(&posed, CLIP_EAT, own_time, does->efforts[EFFORT_EAT]);
    pose_play(&posed, CLIP_WALK, walk.phase, walk.weight);
    play_once(&posed, CLIP_ATTACK, since(frame, does->attacked_at));
    float kick = play_once(&posed, CLIP_KICK, since(frame, does->kicked_at));
    bool thrown = does->poise >= SIM_POISE_TUMBLING && !one->dead;
    bool walks = (part->build == BUILD_PERSON || part->build == BUILD_BIRD) && !thrown;
    bool armed = part->art && part->art->armed && !one->dead;
    if (one->dead)
        set_eyes(&posed, true, 1, 1);
    else if (part->art)
        add_life(frame, one, own_time, &posed);
    else
        set_eyes(&posed, false, 1, 1);
    if (walks && !one->dead) carry_weight(one, &walk, &posed);
    if (armed) wield_brace(frame, one, &posed);
    float fallen = play_fall(frame, one, &posed);
    pose_resolve(&posed, 0, out->skins);
    if (walks && fallen > 0) keep_feet_up(&part->rig, out->skins);
    for (int side = 0; walks && side < SIDES; side++)
        plant_foot(frame, one, &walk, side, (1 - fallen) * (side == RIGHT ? 1 - kick : 1),
                   out->skins);
    if (armed) wield(frame, one, out);
}

static void go_limp(const show *frame, const subject *one, performance *out) {
    const history *past = frame->history;
    const rig *bones = &one->role->rig;
    const ragdoll *was = ragdoll_find(&past->ragdolls_before, one->id);
    const stance *now = past->ragdolls.stances.items + one->limp->first, *before = now;
    if (was && was->count == one->limp->count)
        before = past->ragdolls_before.stances.items + was->first;
    float scale = one->role->scale.y;
    for (size_t i = 0; i < bones->own; i++) {
        size_t from = i < one->limp->count ? i : 0;
        out->skins[i] = placing_of(
            stance_mix(before[from], now[from], vec_scale(bones->at[i], scale), frame->share),
            scale);
    }
    pose posed;
    pose_rest(&posed, bones);
    set_eyes(&posed, one->dead, 1, one->dead ? 1 : 1.25f);
    pose_turn(&posed, JAW, 0, -0.4f, 0);
    pose_resolve(&posed, bones->own, out->skins);
}

static sim_vec3 point_on(const subject *one, const performance *out, int which, sim_vec3 offset) {
    const rig *bones = &one->role->rig;
    return placing_apply(&out->skins[bones->bone[which]], vec_add(rig_joint(bones, which), offset));
}

static void add_trappings(const show *frame, const subject *one, performance *out) {
    const role *part = one->role;
    const actor *who = one->who;
    if (one->dead || !who) return;
    if (who->is.carrying) {
        sim_vec3 at = part->build == BUILD_BIRD
                          ? point_on(one, out, BEAK, vec(0, -0.09f, 0.46f))
                          : vec_along(who->is.position, vec(0, 1, 0), part->height + 0.36f);
        out->props[out->prop_count++] =
            (held){GEAR_FRUIT, placing_make(at, vec(1, 1, 1), who->is.yaw, 0, 0)};
    }
    if (who->does.poise == SIM_POISE_SPRAWLED || who->does.efforts[EFFORT_LIE] > 0.5f) {
        float size = part->height / 1.5f, spin = (float)fmod(frame->seconds * 5, TURN);
        sim_vec3 at =
            vec_along(point_on(one, out, HEAD, vec(0, 0.15f, 0)), vec(0, 1, 0), 0.45f * size);
        out->props[out->prop_count++] =
            (held){GEAR_STARS, placing_make(at, vec(size, size, size), spin, 0.15f, 0)};
    }
}

/* A blow squashes it, and the dead who leave no ragdoll shrink away. */
static placing squashed(const show *frame, const subject *one) {
    const motion *does = &one->who->does;
    float squash = 0.12f * pulse(since(frame, does->hurt_at), 0.04f, 0.22f);
    float size = one->dead ? 1 - smooth((since(frame, does->fell_at) - DEATH_LINGERS) / 0.5f) : 1;
    placing where = placed(one);
    placing by = upright(vec(0, 0, 0), vec_scale(vec(1 + squash, 1 - squash, 1 + squash), size));
    if (one->dead && one->role->flies) {
        float age = fmaxf(since(frame, does->fell_at), 0);
        where.at.y = fmaxf(where.at.y - 4.9f * age * age,
                           stage_ground(frame->stage, where.at.x, where.at.z));
    }
    return placing_within(&where, &by);
}

void perform(const show *frame, const subject *one, performance *out) {
    out->prop_count = 0;
    if (one->limp) {
        go_limp(frame, one, out);
    } else {
        act(frame, one, out);
        placing where = squashed(frame, one);
        for (size_t i = 0; i < one->role->rig.count; i++)
            out->skins[i] = placing_within(&where, &out->skins[i]);
        for (size_t i = 0; i < out->prop_count; i++)
            out->props[i].where = placing_within(&where, &out->props[i].where);
    }
    add_trappings(frame, one, out);
}

colour flash_of(const show *frame, const subject *one) {
    if (!one->who) return (colour){0};
    float age = since(frame, one->who->does.hurt_at), hurt = pulse(age, 0.01f, 0.25f);
    if (hurt > 0) return age < 0.04f ? rgba(0xffffff, 200) : rgba(0xff1a10, (uint8_t)(150 * hurt));
    if (!one->who->is.burning || one->dead) return (colour){0};
    float flicker = 0.5f + 0.5f * sinf((float)fmod(frame->seconds * 23 + one->id, TURN));
    return colour_mix(rgba(0x5a1408, 130), rgba(0xff8a14, 150), flicker);
}
