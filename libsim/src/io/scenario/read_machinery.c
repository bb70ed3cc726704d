/* Rigid bodies, joints and chains. */
#include "io/scenario/reader.h"
#include "rules/machinery/plan.h"
#include "rules/shots.h"

#include <string.h>

enum { CHAIN = SIM_JOINT_KINDS };
static const float USUAL_DENSITY = 500; /* kg/m^3 */
static const float SHORTEST = 0.01f;    /* m between the ends of a rope, rod or spring */
static const float USUAL_LINK = 0.5f, SHORTEST_LINK = 0.05f, LINK_RADIUS = 0.05f; /* m */
static const float CHAIN_SHARE = 0.02f;     /* of its body's mass, unless given */
static const float LIGHTEST_CHAIN = 0.001f; /* of the same */

typedef struct sim_machinery_draft {
    sim_reader *in;
    sim_machinery_plan *plan;
    sim_rigid_body *bodies;
    sim_body_role *roles;
    sim_joint *joints;
    uint32_t listed; /* bodies that are no links */
} building;

static sim_vec3 read_vector(const cJSON *from, const char *key, sim_vec3 otherwise) {
    float given[3];
    return sim_read_floats(from, key, given, 3) ? (sim_vec3){given[0], given[1], given[2]}
                                                : otherwise;
}

static sim_status read_role(sim_reader *in, const cJSON *from, sim_body_role *role) {
    *role = (sim_body_role){.name = sim_read_text(in, from, "name"),
                            .hold = sim_read_choice(from, "hold", sim_hold_names),
                            .crush = sim_read_float(from, "crush") / 1000};
    uint32_t passes = 0;
    SIM_TRY(sim_read_material(in, from, &passes, &role->material));
    role->stops_bullets = !(passes & SIM_AGENCY_BULLETS);
    return SIM_OK;
}

static sim_status read_body(sim_reader *in, const cJSON *from, const sim_body_role *role,
                            sim_rigid_body *body) {
    sim_convex upright = {0};
    SIM_TRY(sim_read_shape(in, from, &upright));
    sim_frame frame = sim_frame_make(
        sim_place_resolve(&in->blueprint->terrain, sim_read_place(from, "at")),
        sim_read_yaw(from, "yaw"), sim_read_yaw(from, "pitch"), sim_read_yaw(from, "roll"), 1);
    sim_convex shape = sim_convex_within(&frame, &upright);
    *body = sim_rigid_body_make(&shape, 1);
    float density =
        role->material ? in->blueprint->shots->materials[role->material - 1].substance.density : 0;
    float mass = sim_json_get(from, "mass")
                     ? sim_read_float(from, "mass")
                     : sim_rigid_volume(body) * (density > 0 ? density : USUAL_DENSITY);
    *body = sim_rigid_body_make(&shape, mass);
    body->velocity = read_vector(from, "velocity", body->velocity);
    body->friction = sim_read_float(from, "friction");
    body->bounce = sim_read_float(from, "bounce");
    body->rolling = sim_read_float(from, "rolling");
    body->drag = sim_read_float(from, "drag");
    if (role->hold != SIM_HOLD_NONE) body->rest = SIM_RIGID_HELD;
    return SIM_OK;
}

static sim_status find_body(const building *work, const cJSON *name, uint32_t *index) {
    *index = SIM_RIGID_WORLD;
    if (!name) return SIM_OK;
    sim_suggestion suggestion = {.unknown = name->valuestring};
    for (uint32_t i = 0; i < work->listed; i++) {
        const char *known = work->roles[i].name;
        if (!known) continue;
        sim_suggestion_offer(&suggestion, known);
        if (strcmp(known, name->valuestring) != 0) continue;
        if (*index != SIM_RIGID_WORLD)
            return sim_json_fail(work->in->err, name,
                                 "bodies %u and %u both have this name, and a joint needs just one",
                                 *index, i);
        *index = i;
    }
    return *index == SIM_RIGID_WORLD ? sim_fail_unknown(work->in->err, name, "body", &suggestion)
                                     : SIM_OK;
}

static sim_status refuse_strays(sim_reader *in, const cJSON *from, uint32_t kind) {
    enum {
        BALL = 1 << SIM_JOINT_BALL,
        PIVOTS = BALL | 1 << SIM_JOINT_HINGE,
        SPRING = 1 << SIM_JOINT_SPRING,
        LINES = SPRING | 1 << SIM_JOINT_ROPE | 1 << SIM_JOINT_ROD
    };
    static const struct {
        const char *key;
        uint32_t kinds;
    } TAKERS[] = {{"anchor", LINES | 1 << CHAIN},
                  {"axis", PIVOTS},
                  {"range", PIVOTS},
                  {"swing", BALL},
                  {"friction", PIVOTS},
                  {"length", LINES},
                  {"stiffness", SPRING},
                  {"damping", SPRING},
                  {"links", 1 << CHAIN},
                  {"mass", 1 << CHAIN}};
    for (size_t i = 0; i < SIM_COUNT(TAKERS); i++) {
        const cJSON *value = sim_json_get(from, TAKERS[i].key);
        if (value && !(TAKERS[i].kinds >> kind & 1))
            return sim_json_fail(in->err, value, "a \"%s\" joint has no \"%s\"",
                                 sim_joint_names[kind], TAKERS[i].key);
    }
    return SIM_OK;
}

static sim_status make_room(const building *work, const cJSON *from, uint32_t bodies,
                            uint32_t joints) {
    if (work->plan->body_count + bodies <= SIM_MAX_RIGID_BODIES &&
        work->plan->joint_count + joints <= SIM_MAX_JOINTS)
        return SIM_OK;
    return sim_json_fail(work->in->err, from,
                         "expected at most %d bodies and %d joints, with each link of a chain as "
                         "one of both",
                         SIM_MAX_RIGID_BODIES, SIM_MAX_JOINTS);
}

/* A joint's two bodies, and the points where it meets them. */
typedef struct ends {
    uint32_t kind, a, b;
    sim_vec3 on_a, on_b;
} ends;

static sim_status read_pivot(const building *work, const cJSON *from, const ends *own,
                             sim_joint *joint) {
    sim_error *err = work->in->err;
    sim_vec3 up = {0, 1, 0};
    sim_vec3 axis = read_vector(
        from, "axis",
        own->kind == SIM_JOINT_HINGE ? up : sim_vec3_unit(sim_vec3_sub(own->on_b, own->on_a), up));
    if (sim_vec3_length(axis) < 1e-6f)
        return sim_json_fail(err, sim_json_get(from, "axis"), "expected a direction, and not 0");
    *joint =
        sim_joint_pivot((sim_joint_kind)own->kind, work->bodies, own->a, own->b, own->on_a, axis);
    joint->friction = sim_read_float(from, "friction");
    if (sim_json_get(from, "swing")) joint->swing = sim_read_angle(from, "swing");
    float range[2];
    if (!sim_read_floats(from, "range", range, 2)) return SIM_OK;
    if (range[0] > 0 || range[1] < 0)
        return sim_json_fail(err, sim_json_get(from, "range"),
                             "expected [low, high] round 0, which is the angle at the start");
    joint->low = sim_radians(range[0]);
    joint->high = sim_radians(range[1]);
    return SIM_OK;
}

static sim_status read_line(const building *work, const cJSON *from, const ends *own,
                            sim_joint *joint) {
    sim_error *err = work->in->err;
    *joint = sim_joint_link((sim_joint_kind)own->kind, work->bodies, own->a, own->b, own->on_a,
                            own->on_b);
    const cJSON *length = sim_json_get(from, "length");
    float apart = joint->length;
    if (length) joint->length = sim_read_float(from, "length");
    if (joint->length < SHORTEST)
        return sim_json_fail(err, from, "its ends are in one place, so it needs a \"length\"");
    if ((own->kind != SIM_JOINT_SPRING && joint->length < apart - SHORTEST) ||
        (own->kind == SIM_JOINT_ROD && joint->length > apart + SHORTEST))
        return sim_json_fail(err, length, "its ends are %.3f m apart", (double)apart);
    if (own->kind == SIM_JOINT_SPRING && !sim_json_get(from, "stiffness"))
        return sim_json_fail(err, from, "\"stiffness\" is missing; a spring needs one, in N/m");
    joint->stiffness = sim_read_float(from, "stiffness");
    joint->damping = sim_read_float(from, "damping");
    return SIM_OK;
}

/* Where a line from outside toward a body's centre enters it. */
static sim_vec3 surface_toward(const sim_rigid_body *body, sim_vec3 outside) {
    uint32_t only;
    float fraction = 1;
    sim_rigid_cast(body, 1, (sim_segment){outside, body->at}, &only, &fraction, NULL);
    return sim_vec3_advance(outside, sim_vec3_sub(body->at, outside), fraction);
}

static void add_links(building *work, const ends *own, uint32_t count, float mass) {
    sim_rigid_body *load = &work->bodies[own->b];
    if (!load->group) load->group = own->b + 1;
    bool held = load->rest == SIM_RIGID_HELD &&
                (own->a == SIM_RIGID_WORLD || work->bodies[own->a].rest == SIM_RIGID_HELD);
    sim_vec3 span = sim_vec3_scale(sim_vec3_sub(own->on_b, own->on_a), 1 / (float)count);
    sim_vec3 along = sim_vec3_unit(span, (sim_vec3){0, 1, 0});
    float half = sim_vec3_length(span) / 2, radius = sim_min(LINK_RADIUS, half / 2);
    for (uint32_t i = 0, above = own->a; i <= count; i++) {
        uint32_t below = i < count ? work->plan->body_count++ : own->b;
        sim_vec3 top = sim_vec3_advance(own->on_a, span, (float)i);
        if (i < count) {
            sim_convex shape =
                sim_convex_upright(SIM_FORM_CAPSULE, sim_vec3_advance(top, span, 0.5f),
                                   (sim_vec3){radius, half, radius}, (sim_xz){0, 1});
            sim_rigid_body *link = &work->bodies[below];
            *link = sim_rigid_body_make(&shape, mass / (float)count);
            link->turn = sim_quat_between((sim_vec3){0, 1, 0}, along);
            link->rolling = 0.5f; /* a real link is not round */
            link->group = load->group;
            link->rest = held ? SIM_RIGID_HELD : SIM_RIGID_AWAKE;
            work->roles[below] =
                (sim_body_role){.stops_bullets = true, .is_link = true, .ends = {own->a, own->b}};
        }
        work->joints[work->plan->joint_count++] =
            sim_joint_pivot(SIM_JOINT_BALL, work->bodies, above, below, top, along);
        above = below;
    }
}

static sim_status read_chain(building *work, const cJSON *from, ends own) {
    sim_error *err = work->in->err;
    const sim_rigid_body *load = &work->bodies[own.b];
    if (!sim_json_get(from, "at")) own.on_a = surface_toward(&work->bodies[own.a], own.on_b);
    if (!sim_json_get(from, "anchor")) own.on_b = surface_toward(load, own.on_a);
    float length = sim_vec3_distance(own.on_a, own.on_b);
    uint32_t count = sim_json_get(from, "links")
                         ? sim_read_whole(from, "links")
                         : sim_cell_index(length / USUAL_LINK - 0.5f, 32) + 1;
    if (length < SHORTEST_LINK * (float)count)
        return sim_json_fail(err, from, "its ends are %.3f m apart, and each link needs %g m",
                             (double)length, (double)SHORTEST_LINK);
    const cJSON *given = sim_json_get(from, "mass");
    float mass = given ? sim_read_float(from, "mass") : CHAIN_SHARE * load->mass;
    if (mass < LIGHTEST_CHAIN * load->mass)
        return sim_json_fail(err, given, "expected at least %g kg, a thousandth of what it holds",
                             (double)(LIGHTEST_CHAIN * load->mass));
    SIM_TRY(make_room(work, from, count, count + 1));
    add_links(work, &own, count, mass);
    return SIM_OK;
}

static sim_status read_joint(building *work, const cJSON *from) {
    sim_reader *in = work->in;
    ends own = {.kind = sim_read_choice(from, "kind", sim_joint_names)};
    SIM_TRY(refuse_strays(in, from, own.kind));
    SIM_TRY(find_body(work, sim_json_get(from, "body"), &own.b));
    SIM_TRY(find_body(work, sim_json_get(from, "to"), &own.a));
    if (own.a == own.b)
        return sim_json_fail(in->err, sim_json_get(from, "to"),
                             "a body cannot be joined to itself");
    bool pivots = own.kind == SIM_JOINT_BALL || own.kind == SIM_JOINT_HINGE;
    if (!sim_json_get(from, "at") && (pivots || own.a == SIM_RIGID_WORLD))
        return sim_json_fail(in->err, from, "\"at\" is missing; expected [x, y, z]");
    own.on_b = read_vector(from, "anchor", work->bodies[own.b].at);
    own.on_a = read_vector(from, "at", work->bodies[own.a == SIM_RIGID_WORLD ? own.b : own.a].at);
    if (own.kind == CHAIN) return read_chain(work, from, own);
    SIM_TRY(make_room(work, from, 0, 1));
    sim_joint *joint = &work->joints[work->plan->joint_count++];
    return pivots ? read_pivot(work, from, &own, joint) : read_line(work, from, &own, joint);
}

sim_status sim_read_body_roles(sim_reader *in) {
    const cJSON *bodies = sim_json_get(in->root, "bodies"), *each = NULL;
    if (!sim_json_count(bodies) && !sim_json_count(sim_json_get(in->root, "joints"))) return SIM_OK;
    building *work = in->machinery = SIM_ALLOC(in->pool, building, 1);
    if (!work) return sim_fail_memory(in->err);
    work->in = in;
    work->plan = SIM_ALLOC(in->pool, sim_machinery_plan, 1);
    work->bodies = SIM_ALLOC(in->pool, sim_rigid_body, SIM_MAX_RIGID_BODIES);
    work->roles = SIM_ALLOC(in->pool, sim_body_role, SIM_MAX_RIGID_BODIES);
    work->joints = SIM_ALLOC(in->pool, sim_joint, SIM_MAX_JOINTS);
    if (!work->plan || !work->bodies || !work->roles || !work->joints)
        return sim_fail_memory(in->err);
    cJSON_ArrayForEach (each, bodies) SIM_TRY(read_role(in, each, &work->roles[work->listed++]));
    *work->plan = (sim_machinery_plan){work->bodies, work->roles, work->joints, work->listed, 0};
    in->blueprint->machinery = work->plan;
    return SIM_OK;
}

sim_status sim_read_machinery(sim_reader *in) {
    building *work = in->machinery;
    if (!work) return SIM_OK;
    const cJSON *each = NULL;
    uint32_t index = 0;
    cJSON_ArrayForEach (each, sim_json_get(in->root, "bodies")) {
        SIM_TRY(read_body(in, each, &work->roles[index], &work->bodies[index]));
        index++;
    }
    cJSON_ArrayForEach (each, sim_json_get(in->root, "joints")) SIM_TRY(read_joint(work, each));
    return SIM_OK;
}
