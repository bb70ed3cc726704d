/* A hand that turns at a finite rate, wanders, and misjudges how far to lead. */
#include "physics/ballistics/aim.h"
#include "rules/shots.h"
#include "world/bots/contacts.h"
#include "world/bots/hands.h"

static const float STEEPEST = 1.5f; /* radians of pitch */
static const float SETTLES = 0.35f; /* s in which the tremor forgets itself */
static const float ON_THE_MOVE = 1; /* by which running adds to the tremor */
static const float SURE = 1.5f; /* tremors that a part must span each way to be worth trying for */
static const float POINT_BLANK = 8; /* m */

typedef struct bearing {
    float yaw, pitch; /* radians */
} bearing;

static bearing bearing_of(sim_vec3 direction) {
    return (bearing){sim_xz_yaw(sim_xz_of(direction)),
                     sim_xz_yaw((sim_xz){direction.y, sim_xz_length(sim_xz_of(direction))})};
}

static float wrapped(float angle) {
    return sim_xz_yaw(sim_xz_from_yaw(angle));
}

/* Radians: the standard deviation on each axis, when it stands still. */
static float unsteadiness(const sim_seat *seat) {
    float lack = 1 - seat->plan->skill;
    return 0.005f + 0.025f * lack + 0.03f * lack * lack;
}

/* Returns the radians that are left. */
static float turn_by(sim_seat *seat, bearing turn) {
    float most = sim_seat_by_skill(seat, 2.5f, 10) * seat->seconds;
    float whole = sim_xz_length((sim_xz){turn.yaw, turn.pitch});
    if (whole < 1e-4f) return 0;
    float share = sim_min(most / whole, 1);
    seat->orders.facing = sim_xz_from_yaw(sim_xz_yaw(seat->self.facing) + share * turn.yaw);
    seat->orders.pitch = sim_clamp(seat->self.pitch + share * turn.pitch, -STEEPEST, STEEPEST);
    return whole * (1 - share);
}

void sim_aim_glance(sim_seat *seat, sim_xz direction) {
    turn_by(seat, (bearing){wrapped(sim_xz_yaw(direction) - sim_xz_yaw(seat->self.facing)),
                            -seat->self.pitch});
}

/* An Ornstein-Uhlenbeck process, whose variance does not depend on the tick rate. */
static void tremble(sim_seat *seat) {
    float pace = sim_vec3_length(seat->self.velocity) * seat->seconds /
                 sim_max(seat->traits->run_stride, 1e-6f);
    float deviation = unsteadiness(seat) * (1 + ON_THE_MOVE * sim_min(pace, 1));
    float kept = SETTLES / (SETTLES + seat->seconds);
    for (int axis = 0; axis < 2; axis++) {
        float jolt = sim_random_range(&seat->random, -1, 1) * sqrtf(3 * (1 - kept * kept));
        seat->bot->tremor[axis] = kept * seat->bot->tremor[axis] + deviation * jolt;
    }
}

static sim_vec3 muzzle_of(const sim_seat *seat, const sim_weapon *weapon) {
    return sim_vec3_raise(seat->self.feet, weapon->height);
}

/* The part on which a blow counts for most, if its hand is steady enough for that one. */
static bool find_weak_spot(const sim_seat *seat, const sim_bot_contact *contact, sim_vec3 *spot) {
    const sim_figure *figure = &sim_contact_species(seat, contact)->figure;
    float most = 1, waver = SURE * unsteadiness(seat) * sim_seat_distance(seat, contact->at);
    for (uint32_t i = 0; figure->model && i < figure->model->part_count; i++) {
        const sim_part *part = &figure->model->parts[i];
        if (part->damage <= most || part->shape.half.x * figure->scale < waver) continue;
        sim_vec3 centre = sim_vec3_scale(part->shape.centre, figure->scale);
        sim_xz aside = sim_xz_turn(sim_xz_of(centre), contact->facing);
        *spot =
            sim_vec3_add(sim_contact_reckon(seat, contact), (sim_vec3){aside.x, centre.y, aside.z});
        most = part->damage;
    }
    return most > 1;
}

bool sim_aim_find_mark(const sim_seat *seat, const sim_bot_contact *contact,
                       const sim_weapon *weapon, sim_vec3 *mark) {
    static const float heights[] = {0.6f, 0.88f}; /* the trunk, or else the head */
    if (find_weak_spot(seat, contact, mark) &&
        sim_seat_is_clear(seat, SIM_AGENCY_BULLETS, muzzle_of(seat, weapon), *mark))
        return true;
    for (size_t i = 0; i < SIM_COUNT(heights); i++) {
        *mark = sim_vec3_raise(sim_contact_reckon(seat, contact),
                               heights[i] * sim_contact_species(seat, contact)->height);
        if (sim_seat_is_clear(seat, SIM_AGENCY_BULLETS, muzzle_of(seat, weapon), *mark))
            return true;
    }
    return false;
}

/* Where the sights must be for a round that takes time, falls and drifts. */
static sim_vec3 hold_off(const sim_seat *seat, const sim_bot_contact *contact,
                         const sim_weapon *weapon, sim_vec3 mark) {
    sim_vec3 muzzle = muzzle_of(seat, weapon);
    sim_xz judged = sim_xz_scale(contact->velocity, sim_seat_by_skill(seat, 0.6f, 1));
    sim_firing_solution shot;
    if (!sim_aim_solve(&weapon->round, &seat->level->shots->air, muzzle, mark,
                       (sim_vec3){judged.x, 0, judged.z}, &shot))
        return mark;
    bearing bore = bearing_of(shot.direction);
    sim_xz level = sim_xz_from_yaw(bore.yaw),
           tilt = sim_xz_from_yaw(bore.pitch - weapon->elevation);
    sim_vec3 sights = {level.x * tilt.z, tilt.x, level.z * tilt.z};
    sim_vec3 held = sim_vec3_advance(muzzle, sights, sim_vec3_distance(muzzle, mark));
    if (!seat->camera || sim_vec3_distance(held, mark) < sim_contact_species(seat, contact)->radius)
        return held;
    /* A crosshair that is off the body sends the shot to whatever lies behind. */
    sim_segment line = {muzzle, sim_vec3_advance(muzzle, sights, weapon->range)};
    sim_ray_hit hit;
    bool stops = sim_rays_first_hit(seat->rays, sim_scene_filter(seat->scene, SIM_AGENCY_BULLETS),
                                    line, &hit);
    return stops ? sim_vec3_advance(muzzle, sights, hit.fraction * weapon->range) : line.to;
}

bool sim_aim_at(sim_seat *seat, const sim_bot_contact *contact, const sim_weapon *weapon,
                sim_vec3 mark) {
    float size = sim_contact_species(seat, contact)->radius /
                 sim_max(sim_vec3_distance(muzzle_of(seat, weapon), mark), 0.1f);
    if (weapon->kind == SIM_WEAPON_PROJECTILE) mark = hold_off(seat, contact, weapon, mark);
    sim_vec3 from = muzzle_of(seat, weapon);
    bearing now = {sim_xz_yaw(seat->self.facing), seat->self.pitch};
    if (seat->camera) { /* it lays the crosshair on the mark, as a person would */
        sim_camera_pose pose =
            sim_camera_place(seat->scene, &seat->level->camera, seat->camera, &seat->self);
        from = pose.eye;
        now = bearing_of(pose.forward);
    }
    tremble(seat);
    bearing wanted = bearing_of(sim_vec3_sub(mark, from));
    bearing turn = {wrapped(wanted.yaw + seat->bot->tremor[0] - now.yaw),
                    wanted.pitch + seat->bot->tremor[1] - now.pitch};
    float off = turn_by(seat, turn);
    if (seat->camera && seat->level->camera.distance > 0) /* which swings round as she turns */
        off += 0.3f * sim_xz_length((sim_xz){turn.yaw, turn.pitch});
    off += seat->plan->skill * sim_xz_length((sim_xz){seat->recoil.right, seat->recoil.up});
    return off < size + unsteadiness(seat) / 2;
}

float sim_aim_reach(const sim_seat *seat, const sim_bot_contact *contact,
                    const sim_weapon *weapon) {
    float steady =
        sim_contact_species(seat, contact)->radius / (unsteadiness(seat) + weapon->spread);
    return sim_min(sim_max(steady, POINT_BLANK), 0.9f * weapon->range);
}
