#include "physics/camera.h"

#include "space/pieces.h"

enum { OBSTACLES = SIM_AGENCY_WALKING, LOOKS_AHEAD = 2, LIFT_STEPS = 4, PUSHES = 3 };
static const float MARGIN = 0.02f;    /* m between the near plane and anything */
static const float FOCUS = 10;        /* m past the pivot at which it looks */
static const float LOOK_AHEAD = 0.2f; /* s between the places to come that it tests */
static const float HOLD = 0.5f;       /* s that it stays in after the last obstacle */
static const float IN_RATE = 12, OUT_RATE = 2.5f, LIFT_RATE = 5; /* 1/s */
static const float LIFT_STEP = 0.25f;                            /* radians */
static const float ROOMY = 0.75f; /* the share of its distance below which it would rather rise */
static const float MOST_LAG = 5;  /* m */

sim_camera_pose sim_camera_look_at(sim_vec3 eye, sim_vec3 target, sim_xz heading) {
    sim_vec3 toward = sim_vec3_sub(target, eye);
    float level = sim_xz_length(sim_xz_of(toward)), length = sim_vec3_length(toward);
    /* A millimetre is rounding at the far corner of a world, and gives no heading. */
    if (level > 0.005f) heading = sim_xz_scale(sim_xz_of(toward), 1 / level);
    float sine = length > 0.005f ? toward.y / length : 0,
          cosine = length > 0.005f ? level / length : 1;
    sim_xz right = sim_xz_right(heading);
    return (sim_camera_pose){eye,
                             {right.x, 0, right.z},
                             {-heading.x * sine, cosine, -heading.z * sine},
                             {heading.x * cosine, sine, heading.z * cosine}};
}

/* From the eye to a corner of the near plane, and a margin. */
static float ball_radius(const sim_camera_rig *rig) {
    sim_xz half = sim_xz_from_yaw(rig->fov / 2);
    float tangent = half.x / half.z;
    return rig->near * sqrtf(1 + tangent * tangent * (1 + rig->aspect * rig->aspect)) + MARGIN;
}

/* The share of a move that the ball can make. */
static float free_share(const sim_scene *scene, float radius, sim_vec3 from, sim_vec3 by,
                        bool *by_ground) {
    sim_convex ball = sim_convex_sphere(from, radius);
    sim_sweep_hit hit;
    bool blocked = sim_scene_sweep(scene, OBSTACLES, &ball, by, &hit);
    if (by_ground) *by_ground = blocked && hit.touch.normal.y > 0.3f;
    return blocked ? hit.fraction : 1;
}

static sim_vec3 roll(const sim_scene *scene, float radius, sim_vec3 from, sim_vec3 to) {
    sim_vec3 by = sim_vec3_sub(to, from);
    return sim_vec3_advance(from, by, free_share(scene, radius, from, by, NULL));
}

/* A free place in the subject's head. Only a cliff, which a body may lean into, makes it shift. */
static sim_vec3 head_of(const sim_scene *scene, const sim_camera_rig *rig,
                        const sim_camera_subject *subject) {
    float radius = ball_radius(rig);
    sim_vec3 head = sim_vec3_raise(subject->feet,
                                   sim_max(sim_min(rig->height, subject->height - radius), radius));
    for (int push = 0; push < PUSHES; push++) {
        sim_convex ball = sim_convex_sphere(head, radius);
        sim_sweep_hit hit;
        if (!sim_scene_sweep(scene, OBSTACLES, &ball, (sim_vec3){0, 0, 0}, &hit)) break;
        head = sim_vec3_advance(head, hit.touch.normal, hit.touch.depth + MARGIN / 4);
    }
    return head;
}

static sim_vec3 pivot_of(const sim_scene *scene, const sim_camera_rig *rig,
                         const sim_camera_follow *follow, const sim_camera_subject *subject) {
    sim_xz side = sim_xz_scale(sim_xz_right(subject->facing), rig->shoulder);
    sim_vec3 pivot = sim_vec3_add(sim_vec3_add(subject->feet, follow->lag),
                                  (sim_vec3){side.x, rig->height, side.z});
    return roll(scene, ball_radius(rig), head_of(scene, rig, subject), pivot);
}

static sim_vec3 direction_of(sim_xz facing, float pitch) {
    sim_xz tilt = sim_xz_from_yaw(sim_max(pitch, (float)(-SIM_PI / 2)));
    return (sim_vec3){facing.x * tilt.z, tilt.x, facing.z * tilt.z};
}

static sim_vec3 boom_of(const sim_camera_subject *subject, float lift, float length) {
    return sim_vec3_scale(direction_of(subject->facing, subject->pitch - lift), -length);
}

sim_camera_pose sim_camera_place(const sim_scene *scene, const sim_camera_rig *rig,
                                 const sim_camera_follow *follow,
                                 const sim_camera_subject *subject) {
    sim_vec3 pivot = pivot_of(scene, rig, follow, subject);
    sim_vec3 boom = boom_of(subject, follow->lift, rig->distance - follow->drawn_in);
    boom = sim_vec3_scale(boom, free_share(scene, ball_radius(rig), pivot, boom, NULL));
    /* Relative to the pivot, so that the aim is as exact far from the origin as near it. */
    sim_camera_pose pose = sim_camera_look_at(
        boom, sim_vec3_scale(direction_of(subject->facing, subject->pitch), FOCUS),
        subject->facing);
    pose.eye = sim_vec3_add(pivot, boom);
    return pose;
}

/* An implicit step of the PID controller, which is stable at any gains that the law itself is. */
static void follow_pivot(const sim_camera_rig *rig, sim_camera_follow *follow, sim_vec3 velocity,
                         float seconds) {
    float stiffness = rig->p + rig->i * seconds, damping = rig->d + stiffness * seconds;
    sim_vec3 push =
        sim_vec3_advance(sim_vec3_scale(follow->lag, -stiffness), follow->integral, -rig->i);
    push = sim_vec3_advance(push, velocity, damping);
    follow->velocity = sim_vec3_scale(sim_vec3_advance(follow->velocity, push, seconds),
                                      1 / (1 + damping * seconds));
    follow->lag = sim_vec3_advance(follow->lag, sim_vec3_sub(follow->velocity, velocity), seconds);
    follow->integral = sim_vec3_advance(follow->integral, follow->lag, seconds);
    if (sim_vec3_length(follow->lag) > MOST_LAG) { /* a leap, or gains that would run away */
        follow->lag = sim_vec3_scale(sim_vec3_unit(follow->lag, follow->lag), MOST_LAG);
        follow->velocity = follow->integral = (sim_vec3){0, 0, 0};
    }
}

static float ease(float value, float target, float rate, float seconds) {
    return value + (target - value) * rate * seconds / (1 + rate * seconds);
}

/* The least rise that gives it room where the ground behind is in the way. */
static float wanted_lift(const sim_scene *scene, const sim_camera_rig *rig,
                         const sim_camera_subject *subject, sim_vec3 pivot) {
    for (int step = 0; step <= LIFT_STEPS; step++) {
        float lift = (float)step * LIFT_STEP;
        bool by_ground;
        if (free_share(scene, ball_radius(rig), pivot, boom_of(subject, lift, rig->distance),
                       &by_ground) >= ROOMY ||
            !by_ground)
            return lift;
    }
    return LIFT_STEPS * LIFT_STEP;
}

void sim_camera_advance(const sim_scene *scene, const sim_camera_rig *rig,
                        sim_camera_follow *follow, const sim_camera_subject *subject,
                        float seconds) {
    if (rig->distance == 0) return;
    if (!rig->rigid) follow_pivot(rig, follow, subject->velocity, seconds);
    float radius = ball_radius(rig);
    sim_vec3 pivot = pivot_of(scene, rig, follow, subject);
    follow->lift = ease(follow->lift, wanted_lift(scene, rig, subject, pivot), LIFT_RATE, seconds);

    sim_vec3 boom = boom_of(subject, follow->lift, rig->distance);
    float forced = rig->distance * (1 - free_share(scene, radius, pivot, boom, NULL)),
          wanted = forced;
    for (int look = 0; look < LOOKS_AHEAD; look++) {
        pivot = roll(scene, radius, pivot, sim_vec3_advance(pivot, subject->velocity, LOOK_AHEAD));
        wanted =
            sim_max(wanted, rig->distance * (1 - free_share(scene, radius, pivot, boom, NULL)));
    }
    /* Holding the closest of late keeps a rough wall from pumping it in and out. */
    follow->hold = sim_max(follow->hold - seconds, 0);
    if (wanted >= follow->wanted_in - MARGIN) follow->hold = HOLD;
    follow->wanted_in = follow->hold > 0 ? sim_max(wanted, follow->wanted_in) : wanted;
    float rate = follow->wanted_in > follow->drawn_in ? IN_RATE : OUT_RATE;
    follow->drawn_in = sim_max(ease(follow->drawn_in, follow->wanted_in, rate, seconds), forced);
}
