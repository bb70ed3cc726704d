/* Every pair of forms against the slow measures. */
#include "../support/cases.h"
#include "oracle.h"
#include "specimens.h"

#include <criterion/criterion.h>

/* Criterion's own assertions are too slow to make millions of. */
#define CHECK(claim)                                                                               \
    if (!(claim))                                                                                  \
    cr_assert_fail("%s: forms %u and %u, case %d", #claim, t->a.form, t->b.form, t->number)

typedef struct trial {
    sim_convex a, b;
    body of_a, of_b;
    int number;
    double tolerance; /* m */
    double rounding;  /* m, of a position */
} trial;

static void measure(trial *t) {
    body_of(&t->of_a, &t->a, t->b.centre);
    body_of(&t->of_b, &t->b, t->b.centre);
    t->tolerance = 1e-5 + 4 * FLT_EPSILON * (t->of_a.size + t->of_b.size);
    t->rounding = FLT_EPSILON * (sim_vec3_length(t->b.centre) + t->of_b.size);
}

static void check_contact(const trial *t, const sim_touch *touch) {
    sim_dvec normal = sim_dvec_of(touch->normal);
    sim_dvec point = sim_dvec_between(t->b.centre, touch->point);
    CHECK(fabs(sim_dvec_length(normal) - 1) < 1e-6);
    CHECK(fabs(gap_along(&t->of_a, &t->of_b, normal) + touch->depth) <= t->tolerance);
    /* The points lie on the shapes, which for shapes apart proves that nothing is nearer. */
    bool curved = t->a.form == SIM_FORM_CYLINDER || t->b.form == SIM_FORM_CYLINDER;
    double near = 4 * t->tolerance + t->rounding + (curved && touch->depth > 0 ? 2e-3 : 0);
    CHECK(distance_to(&t->b, t->b.centre, point) <= near);
    CHECK(distance_to(&t->a, t->b.centre, sim_dvec_advance(point, normal, -touch->depth)) <= near);
    if (touch->depth > 0) CHECK(widest_gap(&t->of_a, &t->of_b) <= -touch->depth + t->tolerance);
}

static sim_touch check_pair(trial *t) {
    measure(t);
    sim_touch touch, other;
    CHECK(sim_convex_contact(&t->a, &t->b, 1e4f, &touch));
    check_contact(t, &touch);
    if (fabsf(touch.depth) > t->tolerance) {
        CHECK(sim_convex_overlap(&t->a, &t->b) == (touch.depth > 0));
        CHECK(sim_convex_contact(&t->a, &t->b, 0, &other) == (touch.depth > 0));
    }
    if (fabs(touch.depth + 0.1) > t->tolerance)
        CHECK(sim_convex_contact(&t->a, &t->b, 0.1f, &other) == (touch.depth > -0.1f));
    return touch;
}

/* Each in turn is `a`. A quarter of the pairs are first moved until they touch. */
static void check_form(sim_form form) {
    static trial t;
    specimens from;
    specimens_open(&from, 100 + form);
    int cases = test_cases();
    for (sim_form other = 0; other <= form; other++) {
        int overlaps = 0;
        for (t.number = 0; t.number < cases; t.number++) {
            next_case(&from);
            t.a = any_shape(&from, t.number % 2 ? form : other);
            t.b = any_shape(&from, t.number % 2 ? other : form);
            sim_touch touch;
            if (one_in(&from, 4) && sim_convex_contact(&t.a, &t.b, 1e4f, &touch))
                t.a.centre = sim_vec3_advance(t.a.centre, touch.normal, touch.depth);
            overlaps += check_pair(&t).depth > 0;
        }
        cr_assert(cases < 1000 || (overlaps > cases / 50 && overlaps < cases * 9 / 10),
                  "forms %d and %d overlap in %d cases", form, other, overlaps);
    }
    specimens_close(&from);
}

Test(pairs, spheres_capsules_and_boxes_agree_with_the_slow_measures) {
    for (sim_form form = SIM_FORM_SPHERE; form <= SIM_FORM_CAPSULE; form++) check_form(form);
}

Test(pairs, cylinders_agree_with_the_slow_measures) {
    check_form(SIM_FORM_CYLINDER);
}

Test(pairs, quads_and_triangles_agree_with_the_slow_measures) {
    check_form(SIM_FORM_QUAD);
    check_form(SIM_FORM_TRIANGLE);
}

Test(pairs, kdops_agree_with_the_slow_measures) {
    check_form(SIM_FORM_KDOP);
}

Test(pairs, hulls_agree_with_the_slow_measures) {
    check_form(SIM_FORM_HULL);
}

Test(pairs, exact_touching_counts_for_every_pair) {
    specimens from;
    specimens_open(&from, 7);
    for (int i = 0, cases = test_cases(); i < cases; i++) {
        do next_case(&from);
        while (!from.on_grid);
        sim_convex a = any_shape(&from, (sim_form)(i % SIM_FORM_TRIANGLE));
        sim_convex b = any_shape(&from, (sim_form)(i / SIM_FORM_TRIANGLE % SIM_FORM_TRIANGLE));
        a.centre =
            sim_vec3_add(a.centre, sim_vec3_sub(sim_convex_support(&b, (sim_vec3){0, 1, 0}),
                                                sim_convex_support(&a, (sim_vec3){0, -1, 0})));
        sim_touch touch;
        cr_assert(sim_convex_overlap(&a, &b) && sim_convex_contact(&a, &b, 0, &touch) &&
                      fabsf(touch.depth) < 1e-6f,
                  "case %d", i);
        a.centre.y += 0x1p-9f;
        cr_assert_not(sim_convex_overlap(&a, &b), "case %d", i);
    }
    specimens_close(&from);
}

/* The signed distance after `a` has moved, by the contact that the tests above hold to account. */
static float gap_after(const trial *t, sim_vec3 by, float fraction) {
    sim_convex a = t->a, b = t->b;
    a.centre = sim_vec3_advance(sim_vec3_sub(a.centre, b.centre), by, fraction);
    b.centre = (sim_vec3){0, 0, 0};
    sim_touch touch;
    CHECK(sim_convex_contact(&a, &b, 1e4f, &touch));
    return -touch.depth;
}

/* By ternary search, as the gap is convex. */
static float least_gap(const trial *t, sim_vec3 by, float high) {
    float low = 0;
    for (int i = 0; i < 24; i++) {
        float first = low + (high - low) * 0.45f, second = low + (high - low) * 0.55f;
        if (gap_after(t, by, first) < gap_after(t, by, second))
            high = second;
        else
            low = first;
    }
    return gap_after(t, by, low);
}

static bool check_sweep(trial *t, sim_vec3 by) {
    measure(t);
    double slop = 2 * t->tolerance + t->rounding;
    float fraction, start = gap_after(t, by, 0);
    sim_touch touch;
    if (!sim_convex_sweep(&t->a, by, &t->b, &fraction, &touch)) {
        CHECK(least_gap(t, by, 1) >= -slop);
        return false;
    }
    CHECK(fraction >= 0 && fraction <= 1);
    CHECK(least_gap(t, by, 1) <= slop + 1e-5);
    if (start < -slop) CHECK(fraction == 0 && fabsf(touch.depth + start) <= slop);
    CHECK(gap_after(t, by, fraction) <= 0.001 + t->tolerance);
    if (fraction > 0) {
        CHECK(least_gap(t, by, fraction) >= 0.0005 - t->tolerance);
        CHECK(sim_vec3_dot(touch.normal, by) < 1e-6f);
    }
    return true;
}

Test(pairs, a_sweep_stops_just_short_of_the_first_meeting) {
    static trial t;
    specimens from;
    specimens_open(&from, 8);
    int cases = test_cases(), hits = 0;
    for (t.number = 0; t.number < cases; t.number++) {
        next_case(&from);
        t.a = any_shape(&from, (sim_form)(t.number % SIM_FORM_COUNT));
        t.b = any_shape(&from, (sim_form)(t.number / SIM_FORM_COUNT % SIM_FORM_COUNT));
        sim_vec3 by = any_offset(&from, 6);
        t.a.centre = sim_vec3_advance(t.a.centre, by, -0.75f);
        hits += check_sweep(&t, by);
    }
    cr_assert(cases < 1000 || (hits > cases / 4 && hits < cases * 9 / 10));
    specimens_close(&from);
}

Test(pairs, a_body_lands_on_a_vast_floor_with_its_exact_normal_and_slides_along_it) {
    sim_vec3 far = {8000, 64, 8000};
    sim_convex floors[] = {sim_convex_upright(SIM_FORM_YAW_BOX, sim_vec3_raise(far, -1),
                                              (sim_vec3){500, 1, 500}, sim_xz_from_yaw(1)),
                           sim_convex_triangle((sim_vec3){7000, 64, 7000},
                                               (sim_vec3){8000, 64, 8100},
                                               (sim_vec3){8190, 64, 7900})};
    for (size_t i = 0; i < SIM_COUNT(floors); i++) {
        for (sim_form form = SIM_FORM_AABB; form <= SIM_FORM_CYLINDER; form++) {
            sim_convex walker = sim_convex_upright(form, sim_vec3_raise(far, 3),
                                                   (sim_vec3){0.4f, 1, 0.4f}, (sim_xz){0, 1});
            float fraction;
            sim_touch touch;
            cr_assert(
                sim_convex_sweep(&walker, (sim_vec3){1, -4, 1}, &floors[i], &fraction, &touch));
            cr_assert(fraction < 0.5f && fraction > 0.49975f);
            cr_assert(touch.normal.x == 0 && touch.normal.y == 1 && touch.normal.z == 0);
            walker.centre = sim_vec3_raise(far, 1);
            for (int up = -1; up <= 1; up++)
                cr_assert_eq(sim_convex_sweep(&walker, (sim_vec3){3, (float)up, 2}, &floors[i],
                                              &fraction, &touch),
                             up < 0);
        }
    }
}
