/* One shape at a time: casts, containment, bounds, hulls and frames; and the batched tests. */
#include "../support/cases.h"
#include "geometry/box_batch.h"
#include "geometry/pluecker.h"
#include "oracle.h"
#include "specimens.h"

#include <criterion/criterion.h>
#include <string.h>

#define CHECK(claim)                                                                               \
    if (!(claim)) cr_assert_fail("%s: case %d", #claim, number)

static specimens from;

static void open_specimens(void) {
    specimens_open(&from, 21);
}

static void close_specimens(void) {
    specimens_close(&from);
}

TestSuite(shapes, .init = open_specimens, .fini = close_specimens);

static double distance_at(const sim_convex *shape, sim_segment segment, double fraction) {
    return distance_to(shape, shape->centre,
                       sim_dvec_advance(sim_dvec_between(shape->centre, segment.from),
                                        sim_dvec_between(segment.from, segment.to), fraction));
}

/* The least along the first part of a segment, by ternary search. */
static double least_distance(const sim_convex *shape, sim_segment segment, double high) {
    double low = 0;
    for (int i = 0; i < 20; i++) {
        double first = low + (high - low) * 0.49, second = low + (high - low) * 0.51;
        if (distance_at(shape, segment, first) < distance_at(shape, segment, second))
            high = second;
        else
            low = first;
    }
    return distance_at(shape, segment, (low + high) / 2);
}

static bool check_cast(const sim_convex *shape, sim_segment segment, int number) {
    static body solid;
    body_of(&solid, shape, shape->centre);
    double tolerance = 1e-4 + 4 * FLT_EPSILON * solid.size, start = distance_at(shape, segment, 0);
    bool inside = sim_convex_contains(shape, segment.from);
    CHECK(!inside || start <= tolerance);
    float fraction;
    sim_vec3 normal;
    if (!sim_convex_cast(shape, segment, &fraction, &normal)) {
        CHECK(!inside);
        return false;
    }
    CHECK(fraction >= 0 && fraction <= 1 && distance_at(shape, segment, fraction) <= tolerance);
    CHECK(!inside || fraction == 0);
    sim_dvec along = sim_dvec_between(segment.from, segment.to), outward = sim_dvec_of(normal);
    CHECK(fabs(sim_dvec_length(outward) - 1) < 1e-6 && sim_dvec_dot(outward, along) <= 1e-5);
    /* The whole shape is behind the plane of entry, so no earlier point is within it. */
    sim_dvec at = sim_dvec_advance(sim_dvec_between(shape->centre, segment.from), along, fraction);
    CHECK(fraction == 0 || body_reach(&solid, outward) <= sim_dvec_dot(outward, at) + tolerance);
    return true;
}

/* A miss may touch by rounding, but no small box round a point of it may lie within the shape. */
static bool is_deep(const sim_convex *shape, sim_segment segment, double fraction) {
    sim_dvec at = sim_dvec_advance(sim_dvec_between(shape->centre, segment.from),
                                   sim_dvec_between(segment.from, segment.to), fraction);
    for (int i = 0; i < 8; i++) {
        sim_dvec corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        if (distance_to(shape, shape->centre, sim_dvec_advance(at, corner, 3e-4)) > 0) return false;
    }
    return true;
}

Test(shapes, casts_and_containment_agree_with_the_slow_distance) {
    int cases = test_cases() * SIM_FORM_COUNT, hits = 0;
    for (int number = 0; number < cases; number++) {
        next_case(&from);
        sim_convex shape = any_shape(&from, (sim_form)(number % SIM_FORM_COUNT));
        sim_vec3 start = sim_vec3_add(shape.centre, any_offset(&from, 1.5f));
        sim_vec3 end = sim_vec3_add(shape.centre, any_offset(&from, 1));
        sim_segment segment = {start, one_in(&from, 20) ? start : end};
        CHECK(sim_convex_contains(&shape, start) || !is_deep(&shape, segment, 0));
        bool hit = check_cast(&shape, segment, number);
        for (int step = 1; !hit && step <= 8; step++) CHECK(!is_deep(&shape, segment, step / 8.0));
        hits += hit;
    }
    cr_assert(hits > cases / 10 && hits < cases * 9 / 10);
}

Test(shapes, a_segment_through_the_middle_of_a_flat_shape_hits_it) {
    static const sim_vec3 SQUARE[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    sim_polytope flat;
    cr_assert_eq(sim_polytope_hull(&flat, &from.pool, SQUARE, 4, NULL), SIM_OK);
    sim_convex all[] = {
        {SIM_FORM_QUAD, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 0}},
        {SIM_FORM_HULL, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 1}, 0, &flat},
        sim_convex_triangle(SQUARE[0], SQUARE[1], (sim_vec3){0, 1, 0})};
    for (int number = 0, cases = test_cases(); number < cases; number++) {
        next_case(&from);
        sim_vec3 start = any_offset(&from, 3); /* on the grid, some lie in the shape's plane */
        sim_segment segment = {start, sim_vec3_scale(start, -1)};
        CHECK(check_cast(&all[number % 3], segment, number));
        segment.from.x += 8;
        segment.to.x += 8;
        CHECK(!check_cast(&all[number % 3], segment, number));
    }
}

Test(shapes, bounds_and_supports_are_tight) {
    static body solid;
    for (int number = 0, cases = test_cases(); number < cases; number++) {
        next_case(&from);
        sim_convex shape = any_shape(&from, (sim_form)(number % SIM_FORM_COUNT));
        body_of(&solid, &shape, (sim_vec3){0, 0, 0});
        double tolerance = 1e-6 + FLT_EPSILON * (sim_vec3_length(shape.centre) + solid.size);
        sim_bounds bounds = sim_convex_bounds(&shape);
        for (int i = 0; i < 6; i++) {
            sim_dvec way =
                sim_dvec_scale((sim_dvec){i % 3 == 0, i % 3 == 1, i % 3 == 2}, i < 3 ? 1 : -1);
            double side = sim_dvec_dot(way, sim_dvec_of(i < 3 ? bounds.high : bounds.low));
            CHECK(fabs(side - body_reach(&solid, way)) <= tolerance);
        }
        sim_dvec way = sim_dvec_unit(sim_dvec_of(any_offset(&from, 1)), (sim_dvec){0, 1, 0});
        sim_dvec farthest = sim_dvec_of(sim_convex_support(&shape, sim_dvec_round(way)));
        CHECK(fabs(sim_dvec_dot(farthest, way) - body_reach(&solid, way)) <= tolerance);
    }
}

static double reach_of(const sim_vec3 *points, uint32_t count, sim_vec3 way) {
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < count; i++)
        most = fmax(most, sim_dvec_dot(sim_dvec_of(points[i]), sim_dvec_of(way)));
    return most;
}

Test(shapes, hulls_and_kdops_hold_their_points_tightly) {
    static const uint32_t KS[] = {0, 8, 0, 14, 0, 18, 0, 26};
    for (int number = 0, cases = test_cases(); number < cases; number++) {
        next_case(&from);
        sim_vec3 points[40];
        uint32_t count = any_points(&from, points, SIM_COUNT(points)), k = KS[number % 8];
        sim_pool pool = {0};
        sim_polytope made;
        CHECK((k ? sim_polytope_kdop(&made, &pool, k, points, count, NULL)
                 : sim_polytope_hull(&made, &pool, points, count, NULL)) == SIM_OK);
        CHECK(k == 0 || made.plane_count == k);
        CHECK(made.thin || made.triangle_count == 2 * made.vertex_count - 4);
        for (const sim_plane *plane = made.planes; plane < made.planes + made.plane_count; plane++)
            CHECK(fabs(reach_of(points, count, plane->normal) - plane->offset) < 1e-6);
        for (int i = 0; i < 20; i++) {
            sim_vec3 way = any_offset(&from, 1);
            double spare =
                reach_of(made.vertices, made.vertex_count, way) - reach_of(points, count, way);
            CHECK(spare > -1e-6 && (k || spare < 1e-6));
        }
        sim_pool_release(&pool);
    }
}

Test(shapes, a_lattice_gives_a_cube_and_its_eight_planes_an_octahedron) {
    sim_vec3 points[27];
    for (int i = 0; i < 27; i++) {
        int layer = i / 9, row = i / 3 % 3;
        points[i] = (sim_vec3){(float)(i % 3), (float)row, (float)layer};
    }
    sim_polytope made;
    cr_assert_eq(sim_polytope_hull(&made, &from.pool, points, 27, NULL), SIM_OK);
    cr_assert(made.vertex_count == 8 && made.plane_count == 6 && sim_polytope_volume(&made) == 8);
    cr_assert_eq(sim_polytope_kdop(&made, &from.pool, 8, points, 27, NULL), SIM_OK);
    cr_assert(made.vertex_count == 6 && sim_polytope_volume(&made) == 36);
}

Test(shapes, a_shape_within_a_frame_moves_as_its_points_do) {
    for (int number = 0, cases = test_cases(); number < cases; number++) {
        next_case(&from);
        from.origin = (sim_vec3){0, 0, 0};
        sim_vec3 turn = any_offset(&from, 3), point = any_offset(&from, 2);
        sim_frame inner = sim_frame_make(any_offset(&from, 2), turn.x, turn.y, turn.z, 0.5f);
        sim_frame outer = sim_frame_make(any_offset(&from, 2), turn.z, turn.x, turn.y, 4);
        sim_frame both = sim_frame_within(&outer, &inner);
        sim_convex local = any_shape(&from, (sim_form)(number % SIM_FORM_COUNT));
        sim_convex moved = sim_convex_within(&both, &local);
        sim_vec3 there = sim_frame_point(&outer, sim_frame_point(&inner, point)), zero = {0, 0, 0};
        CHECK(fabs(distance_to(&moved, zero, sim_dvec_of(there)) -
                   2 * distance_to(&local, zero, sim_dvec_of(point))) < 1e-3);
    }
}

Test(shapes, every_instruction_set_gives_the_answers_of_one_pair_at_a_time) {
    for (int number = 0, cases = test_cases(); number < cases; number += SIM_MAX_LANES) {
        sim_box_pairs block;
        sim_convex boxes[SIM_MAX_LANES][2];
        unsigned expected = 0;
        for (size_t lane = 0; lane < SIM_MAX_LANES; lane++) {
            next_case(&from);
            sim_convex a = any_shape(&from, SIM_FORM_BOX), b = any_shape(&from, SIM_FORM_BOX);
            if (lane % 3 == 0) memcpy(a.axes, b.axes, sizeof a.axes);
            if (lane % 7 == 0) a.axes[1] = sim_vec3_scale(a.axes[1], -1); /* no rotation */
            /* Touching, or as near to it as the packing's rounding. */
            static const float shifts[] = {0, 1e-5f, -1e-5f, 1e-4f, -1e-4f, 3e-3f, -3e-3f};
            float shift = shifts[(size_t)number / SIM_MAX_LANES % SIM_COUNT(shifts)];
            sim_touch touch;
            if (lane % 2 && sim_convex_contact(&a, &b, 10, &touch))
                a.centre = sim_vec3_advance(a.centre, touch.normal, touch.depth + shift);
            boxes[lane][0] = a;
            boxes[lane][1] = b;
            sim_box_lanes_set(&block.a, lane, &a);
            sim_box_lanes_set(&block.b, lane, &b);
            expected |= (unsigned)sim_convex_overlap(&a, &b) << lane;
        }
        for (sim_simd simd = 0; simd < SIM_SIMD_COUNT; simd++) {
            if (!sim_simd_available(simd)) continue;
            uint16_t meet;
            SIM_KERNEL_FOR(simd, sim_box_batch)(&block, (const sim_convex *)boxes, 1, &meet);
            CHECK(meet == expected);
        }
    }
}

Test(shapes, the_pluecker_test_agrees_with_the_slow_distance) {
    for (int number = 0, cases = test_cases(); number < cases; number++) {
        next_case(&from);
        from.origin = (sim_vec3){0, 0, 0};
        sim_convex box = any_shape(&from, SIM_FORM_AABB);
        sim_vec3 start = any_offset(&from, 2);
        sim_segment segment = {start, any_offset(&from, 2)};
        sim_pluecker line = sim_pluecker_make(segment);
        sim_bounds bounds = sim_convex_bounds(&box);
        if (sim_pluecker_meets(&line, &bounds)) {
            CHECK(least_distance(&box, segment, 1) < 1e-4);
        } else {
            for (int step = 0; step <= 16; step++) CHECK(!is_deep(&box, segment, step / 16.0));
        }
    }
}
