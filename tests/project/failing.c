/* Each marked line must be reported, and no other. */
#include <criterion/criterion.h>
#include <math.h>

#define STOPS(name, assertion)                                                                     \
    Test(failing, name) {                                                                          \
        assertion;                                                                                 \
        cr_expect_fail("went on");                                                                 \
    }

STOPS(fail, cr_assert_fail())                      /* FAILS */
STOPS(truth, cr_assert(false, "with %d", 7))       /* FAILS */
STOPS(untruth, cr_assert_not(true))                /* FAILS */
STOPS(eq, cr_assert_eq(1, 2))                      /* FAILS */
STOPS(neq, cr_assert_neq(1, 1))                    /* FAILS */
STOPS(lt, cr_assert_lt(1, 1))                      /* FAILS */
STOPS(leq, cr_assert_leq(2, 1))                    /* FAILS */
STOPS(gt, cr_assert_gt(1, 1))                      /* FAILS */
STOPS(geq, cr_assert_geq(1, 2))                    /* FAILS */
STOPS(null, cr_assert_null(""))                    /* FAILS */
STOPS(not_null, cr_assert_not_null(NULL))          /* FAILS */
STOPS(below, cr_assert_float_eq(1, 2, 0.5))        /* FAILS */
STOPS(above, cr_assert_float_eq(2, 1, 0.5))        /* FAILS */
STOPS(not_a_number, cr_assert_float_eq(NAN, 1, 9)) /* FAILS */
STOPS(str_eq, cr_assert_str_eq("one", "two"))      /* FAILS */
STOPS(str_neq, cr_assert_str_neq("one", "one"))    /* FAILS */
STOPS(no_string, cr_assert_str_neq(NULL, "one"))   /* FAILS */

Test(failing, expectations) {
    cr_expect_fail();              /* FAILS */
    cr_expect(false);              /* FAILS */
    cr_expect_not(true);           /* FAILS */
    cr_expect_eq(1, 2);            /* FAILS */
    cr_expect_neq(1, 1);           /* FAILS */
    cr_expect_lt(1, 1);            /* FAILS */
    cr_expect_leq(2, 1);           /* FAILS */
    cr_expect_gt(1, 1);            /* FAILS */
    cr_expect_geq(1, 2);           /* FAILS */
    cr_expect_null("");            /* FAILS */
    cr_expect_not_null(NULL);      /* FAILS */
    cr_expect_float_eq(1, 2, 0.5); /* FAILS */
    cr_expect_float_eq(2, 1, 0.5); /* FAILS */
    cr_expect_str_eq("a", NULL);   /* FAILS */
    cr_expect_str_neq("a", "a");   /* FAILS */
    cr_expect_leq(1, 1);
    cr_expect_geq(1, 1);
    cr_expect_float_eq(1, 1.5, 0.5);
}
