#include "specimens.h"

#include <criterion/criterion.h>

bool one_in(specimens *from, uint32_t odds) {
    return sim_random_below(&from->random, odds) == 0;
}

static float any_number(specimens *from, float low, float high) {
    float value = sim_random_range(&from->random, low, high);
    return from->on_grid ? floorf(value * 4 + 0.5f) / 4 : value;
}

sim_vec3 any_offset(specimens *from, float reach) {
    float x = any_number(from, -reach, reach), y = any_number(from, -reach, reach);
    return (sim_vec3){x, y, any_number(from, -reach, reach)};
}

static float any_angle(specimens *from) {
    float square = sim_radians(90 * sim_random_below(&from->random, 4));
    if (from->on_grid || one_in(from, 4)) return square;
    if (one_in(from, 4)) return square + 1 / (float)(1 << sim_random_below(&from->random, 24));
    return sim_random_range(&from->random, -4, 4);
}

static sim_frame any_pose(specimens *from, sim_form form, sim_vec3 origin) {
    float yaw = form == SIM_FORM_AABB ? 0 : any_angle(from);
    if (form == SIM_FORM_AABB || form == SIM_FORM_YAW_BOX || one_in(from, 3))
        return sim_frame_make(origin, yaw, 0, 0, 1);
    float pitch = any_angle(from);
    return sim_frame_make(origin, yaw, pitch, any_angle(from), 1);
}

uint32_t any_points(specimens *from, sim_vec3 *points, uint32_t most) {
    static const float SQUEEZES[] = {1, 1, 1, 1, 1, 1, 0.05f, 1e-4f, 0};
    uint32_t count = 1 + sim_random_below(&from->random, most);
    float y = SQUEEZES[sim_random_below(&from->random, SIM_COUNT(SQUEEZES))];
    float z = SQUEEZES[sim_random_below(&from->random, SIM_COUNT(SQUEEZES))];
    sim_frame pose = any_pose(from, SIM_FORM_HULL, (sim_vec3){0, 0, 0});
    for (uint32_t i = 0; i < count; i++) {
        sim_vec3 at = any_offset(from, 1);
        points[i] = sim_frame_point(&pose, (sim_vec3){at.x, at.y * y, at.z * z});
    }
    return count;
}

void next_case(specimens *from) {
    from->on_grid = one_in(from, 3);
    from->origin = any_offset(from, one_in(from, 8) ? 8000 : 1);
}

void specimens_open(specimens *from, uint64_t seed) {
    static const uint32_t KS[] = {8, 14, 18, 26};
    *from = (specimens){.random = {seed}};
    for (size_t i = 0; i < SIM_COUNT(from->hulls); i++) {
        sim_vec3 points[12];
        next_case(from);
        uint32_t count = any_points(from, points, SIM_COUNT(points));
        cr_assert_eq(sim_polytope_hull(&from->hulls[i], &from->pool, points, count, NULL), SIM_OK);
        cr_assert_eq(
            sim_polytope_kdop(&from->kdops[i], &from->pool, KS[i % 4], points, count, NULL),
            SIM_OK);
    }
}

void specimens_close(specimens *from) {
    sim_pool_release(&from->pool);
}

static float any_half(specimens *from) {
    return one_in(from, 30) ? 0 : any_number(from, 0.02f, 1.2f);
}

static sim_convex any_triangle(specimens *from) {
    float reach = one_in(from, 10) ? 100 : 1.5f;
    sim_vec3 a = any_offset(from, reach), b = any_offset(from, reach), c = any_offset(from, reach);
    if (one_in(from, 4)) a.y = b.y = c.y;
    if (one_in(from, 8)) c = sim_vec3_advance(sim_vec3_scale(sim_vec3_add(a, b), 0.5f), c, 1e-6f);
    if (one_in(from, 30)) b = a;
    return sim_convex_triangle(sim_vec3_add(from->origin, a), sim_vec3_add(from->origin, b),
                               sim_vec3_add(from->origin, c));
}

sim_convex any_shape(specimens *from, sim_form form) {
    if (form == SIM_FORM_TRIANGLE) return any_triangle(from);
    sim_frame pose = any_pose(from, form, sim_vec3_add(from->origin, any_offset(from, 1)));
    float x = any_half(from), y = any_half(from), z = any_half(from);
    sim_convex shape = {form,      pose.origin, {pose.axes[0], pose.axes[1], pose.axes[2]},
                        {x, y, z}, 0,           NULL};
    uint32_t which = sim_random_below(&from->random, SIM_COUNT(from->hulls));
    switch (form) {
    case SIM_FORM_SPHERE: shape.half = (sim_vec3){x, x, x}; break;
    case SIM_FORM_CAPSULE: shape.half = (sim_vec3){x / 2, x / 2 + y, x / 2}; break;
    case SIM_FORM_CYLINDER: shape.half.z = x; break;
    case SIM_FORM_QUAD: shape.half.z = 0; break;
    case SIM_FORM_KDOP:
    case SIM_FORM_HULL:
        shape.polytope = form == SIM_FORM_HULL ? &from->hulls[which] : &from->kdops[which];
        shape.half = (sim_vec3){x + 0.25f, x + 0.25f, x + 0.25f};
        break;
    default:
        if (one_in(from, 12)) shape.half = (sim_vec3){500, y, 500};
        if (form == SIM_FORM_YAW_BOX && one_in(from, 3)) shape.rise = any_number(from, -1, 1);
    }
    return shape;
}
