#include "physics/ragdoll/rig.h"

#include "physics/gait.h"

/* Parts move in clumps, each named by its bone. The parts with no bone are one more. */
enum { BONELESS = SIM_MAX_BONES };

static const float LEAST_SHARE = 0.025f; /* of the heaviest body's mass; joints give below it */
static const float THINNEST = 0.01f;     /* m, of a half size */
static const float TRIM = 0.2f;          /* of a part's half size, by which others may stand out */
static const float FRICTION = 0.8f, ROLLING = 0.3f;
static const float ROLLING_ALONE = 0.15f; /* with more, a capsule would stay on its end */
static const float STIFFNESS = 0.15f; /* a joint's friction, over the torque of its limb's weight */

typedef struct building {
    const sim_compound *model;
    sim_frame size;
    uint32_t clump_of[SIM_MAX_BONES];
    float volumes[SIM_MAX_RIG_BODIES]; /* m^3, by clump; 0 if it has no parts */
} building;

static uint32_t clump_at(const building *work, uint32_t bone) {
    return bone == SIM_NO_BONE ? BONELESS : work->clump_of[bone];
}

static sim_convex shape_of(const building *work, uint32_t part) {
    return sim_convex_within(&work->size, &work->model->parts[part].shape);
}

static float volume_of(const sim_convex *shape) {
    float unit = shape->half.x, least = 8 * THINNEST * THINNEST * THINNEST;
    if (shape->polytope)
        return sim_max(sim_polytope_volume(shape->polytope) * unit * unit * unit, least);
    sim_rigid_body body = sim_rigid_body_make(shape, 1);
    return sim_max(sim_rigid_volume(&body), least);
}

/* A bone that is fixed, or has nothing to move, joins its parent's clump. */
static void form_clumps(building *work) {
    const sim_compound *model = work->model;
    bool bears[SIM_MAX_BONES] = {0};
    for (uint32_t i = 0; i < model->part_count; i++)
        if (model->parts[i].bone != SIM_NO_BONE) bears[model->parts[i].bone] = true;
    const sim_bone *bones = model->skeleton.bones;
    for (uint32_t i = model->skeleton.bone_count; i-- > 0;)
        if (bears[i] && bones[i].socket.kind == SIM_SOCKET_FIXED && bones[i].parent != SIM_NO_BONE)
            bears[bones[i].parent] = true;
    for (uint32_t i = 0; i < model->skeleton.bone_count; i++) {
        bool moves = bears[i] && bones[i].socket.kind != SIM_SOCKET_FIXED;
        work->clump_of[i] = moves ? i : clump_at(work, bones[i].parent);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        sim_convex shape = shape_of(work, i);
        work->volumes[clump_at(work, model->parts[i].bone)] += volume_of(&shape);
    }
}

/* The parts with no bone, or else the largest clump that hangs on no other. */
static uint32_t find_trunk(const building *work) {
    uint32_t trunk = BONELESS;
    if (work->volumes[BONELESS] > 0) return trunk;
    for (uint32_t i = 0; i < work->model->skeleton.bone_count; i++)
        if (clump_at(work, work->model->skeleton.bones[i].parent) == BONELESS &&
            work->volumes[i] > work->volumes[trunk])
            trunk = i;
    return trunk;
}

static sim_convex largest_part(const building *work, uint32_t clump) {
    sim_convex largest = {0};
    float most = 0;
    for (uint32_t i = 0; i < work->model->part_count; i++) {
        sim_convex shape = shape_of(work, i);
        if (clump_at(work, work->model->parts[i].bone) != clump || volume_of(&shape) <= most)
            continue;
        most = volume_of(&shape);
        largest = shape;
    }
    return largest;
}

/* m that a clump reaches along a direction. */
static float extent_of(const building *work, uint32_t clump, sim_vec3 along) {
    float extent = -FLT_MAX;
    for (uint32_t i = 0; i < work->model->part_count; i++) {
        if (clump_at(work, work->model->parts[i].bone) != clump) continue;
        sim_convex shape = shape_of(work, i);
        extent = sim_max(extent, sim_vec3_dot(sim_convex_support(&shape, along), along));
    }
    return extent;
}

/* Its largest part if that is round and nearly holds the rest; otherwise the box round them all. */
static sim_convex fit_clump(const building *work, uint32_t clump) {
    sim_convex largest = largest_part(work, clump);
    sim_convex box = {.form = SIM_FORM_BOX,
                      .axes = {largest.axes[0], largest.axes[1], largest.axes[2]}};
    bool holds = largest.form == SIM_FORM_SPHERE || largest.form == SIM_FORM_CAPSULE ||
                 largest.form == SIM_FORM_CYLINDER;
    float own[3] = {largest.half.x, largest.half.y, largest.half.z}, half[3];
    for (int i = 0; i < 3; i++) {
        float high = extent_of(work, clump, box.axes[i]);
        float low = -extent_of(work, clump, sim_vec3_scale(box.axes[i], -1));
        box.centre = sim_vec3_advance(box.centre, box.axes[i], (low + high) / 2);
        half[i] = sim_max((high - low) / 2, THINNEST);
        holds &= half[i] <= own[i] * (1 + TRIM / 2);
    }
    box.half = (sim_vec3){half[0], half[1], half[2]};
    return holds ? largest : box;
}

static void make_bodies(const building *work, const sim_rig *rig, float mass,
                        sim_rigid_body *bodies) {
    float most = 0, total = 0;
    for (uint32_t i = 0; i < rig->body_count; i++)
        most = sim_max(most, work->volumes[rig->bone_of_body[i]]);
    for (uint32_t i = 0; i < rig->body_count; i++)
        total += sim_max(work->volumes[rig->bone_of_body[i]], LEAST_SHARE * most);
    for (uint32_t i = 0; i < rig->body_count; i++) {
        uint32_t clump = rig->bone_of_body[i];
        sim_convex shape = fit_clump(work, clump);
        float share = sim_max(work->volumes[clump], LEAST_SHARE * most) / total;
        bodies[i] = sim_rigid_body_make(&shape, mass * share);
        bodies[i].friction = FRICTION;
        bodies[i].rolling = rig->body_count > 1 ? ROLLING : ROLLING_ALONE;
    }
}

static sim_joint make_joint(const building *work, const sim_rig *rig, uint32_t child) {
    const sim_bone *bone = &work->model->skeleton.bones[rig->bone_of_body[child]];
    const sim_socket *socket = &bone->socket;
    const sim_rigid_body *limb = &rig->bodies[child];
    uint32_t parent = bone->parent == SIM_NO_BONE ? 0 : rig->body_of_bone[bone->parent];
    sim_vec3 at = sim_vec3_scale(bone->at, rig->scale), lever = sim_vec3_sub(limb->at, at);
    sim_joint joint;
    if (socket->kind == SIM_SOCKET_HINGE) {
        joint = sim_joint_pivot(SIM_JOINT_HINGE, rig->bodies, parent, child, at,
                                sim_vec3_unit(socket->axis, (sim_vec3){-1, 0, 0}));
    } else {
        sim_vec3 along = sim_vec3_unit(lever, (sim_vec3){0, 1, 0});
        joint = sim_joint_pivot(SIM_JOINT_BALL, rig->bodies, parent, child, at, along);
        sim_quat turn = rig->bodies[parent].turn;
        sim_quat tilt = sim_quat_between(along, sim_vec3_unit(socket->axis, along));
        joint.frame_a = sim_quat_mul(sim_quat_mul(sim_quat_inverse(turn), tilt),
                                     sim_quat_mul(turn, joint.frame_a));
        joint.swing = socket->swing;
    }
    joint.low = socket->low;
    joint.high = socket->high;
    joint.friction = STIFFNESS * limb->mass * SIM_GRAVITY *
                     sim_max(sim_vec3_length(lever), sim_rigid_reach(limb) / 2);
    return joint;
}

bool sim_rig_build(sim_rig *rig, sim_pool *pool, const sim_compound *model, float scale,
                   float mass) {
    building work = {.model = model,
                     .size = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .scale = scale}};
    form_clumps(&work);
    uint32_t trunk = find_trunk(&work);
    *rig = (sim_rig){.model = model, .scale = scale, .body_count = 1};
    rig->bone_of_body[0] = (uint8_t)trunk;
    for (uint32_t i = 0; i < model->skeleton.bone_count; i++) {
        uint32_t clump = work.clump_of[i];
        if (clump == trunk || clump == BONELESS) continue;
        if (clump == i) rig->bone_of_body[rig->body_count++] = (uint8_t)i;
        rig->body_of_bone[i] =
            clump == i ? (uint8_t)(rig->body_count - 1) : rig->body_of_bone[clump];
    }
    sim_rigid_body *bodies = SIM_ALLOC(pool, sim_rigid_body, rig->body_count);
    sim_joint *joints = SIM_ALLOC(pool, sim_joint, rig->body_count - 1);
    if (!bodies || !joints) return false;
    rig->bodies = bodies;
    rig->joints = joints;
    make_bodies(&work, rig, mass, bodies);
    for (uint32_t i = 1; i < rig->body_count; i++) joints[i - 1] = make_joint(&work, rig, i);
    return true;
}
