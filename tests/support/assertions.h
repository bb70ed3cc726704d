/* Criterion's assertions under their own names, as one branch and one call each. The originals
 * expand to some twenty statements, which more than doubles the time to compile and lint a test.
 * Every test file gets this header from the build. Assertions not listed here stay Criterion's. */
#ifndef TESTS_SUPPORT_ASSERTIONS_H
#define TESTS_SUPPORT_ASSERTIONS_H

/* As with the originals, a count may be compared with an int. */
#pragma GCC system_header

#include <criterion/criterion.h>

/* A format starts with a space that is not shown, so that it is never empty. */
_Noreturn void assertion_failed(const char *file, int line, const char *claim, const char *format,
                                ...) __attribute__((cold, format(printf, 4, 5)));
void expectation_failed(const char *file, int line, const char *claim, const char *format, ...)
    __attribute__((cold, format(printf, 4, 5)));

/* False if either is NULL. Keeps the two, for the failure that follows to show. */
bool strings_compare_as(bool equal, const char *actual, const char *expected);

#define HOLDS_(kind, condition, claim, ...)                                                        \
    ((condition) ? (void)0 : kind##_failed(__FILE__, __LINE__, claim, " " __VA_ARGS__))

/* clang-format off */
#undef cr_assert_fail
#define cr_assert_fail(...) assertion_failed(__FILE__, __LINE__, "this is not reached", " " __VA_ARGS__)
#undef cr_assert
#define cr_assert(c, ...) HOLDS_(assertion, c, #c, __VA_ARGS__)
#undef cr_assert_not
#define cr_assert_not(c, ...) HOLDS_(assertion, !(c), "!(" #c ")", __VA_ARGS__)
#undef cr_assert_eq
#define cr_assert_eq(a, b, ...) HOLDS_(assertion, (a) == (b), #a " == " #b, __VA_ARGS__)
#undef cr_assert_neq
#define cr_assert_neq(a, b, ...) HOLDS_(assertion, (a) != (b), #a " != " #b, __VA_ARGS__)
#undef cr_assert_lt
#define cr_assert_lt(a, b, ...) HOLDS_(assertion, (a) < (b), #a " < " #b, __VA_ARGS__)
#undef cr_assert_leq
#define cr_assert_leq(a, b, ...) HOLDS_(assertion, (a) <= (b), #a " <= " #b, __VA_ARGS__)
#undef cr_assert_gt
#define cr_assert_gt(a, b, ...) HOLDS_(assertion, (a) > (b), #a " > " #b, __VA_ARGS__)
#undef cr_assert_geq
#define cr_assert_geq(a, b, ...) HOLDS_(assertion, (a) >= (b), #a " >= " #b, __VA_ARGS__)
#undef cr_assert_null
#define cr_assert_null(a, ...) HOLDS_(assertion, (a) == NULL, #a " == NULL", __VA_ARGS__)
#undef cr_assert_not_null
#define cr_assert_not_null(a, ...) HOLDS_(assertion, (a) != NULL, #a " != NULL", __VA_ARGS__)
#undef cr_assert_float_eq
#define cr_assert_float_eq(a, b, within, ...) \
    HOLDS_(assertion, (b) - (a) <= (within) && (a) - (b) <= (within), \
           #a " is within " #within " of " #b, __VA_ARGS__)
#undef cr_assert_str_eq
#define cr_assert_str_eq(a, b, ...) \
    HOLDS_(assertion, strings_compare_as(true, a, b), #a " reads as " #b, __VA_ARGS__)
#undef cr_assert_str_neq
#define cr_assert_str_neq(a, b, ...) \
    HOLDS_(assertion, strings_compare_as(false, a, b), #a " differs from " #b, __VA_ARGS__)

#undef cr_expect_fail
#define cr_expect_fail(...) expectation_failed(__FILE__, __LINE__, "this is not reached", " " __VA_ARGS__)
#undef cr_expect
#define cr_expect(c, ...) HOLDS_(expectation, c, #c, __VA_ARGS__)
#undef cr_expect_not
#define cr_expect_not(c, ...) HOLDS_(expectation, !(c), "!(" #c ")", __VA_ARGS__)
#undef cr_expect_eq
#define cr_expect_eq(a, b, ...) HOLDS_(expectation, (a) == (b), #a " == " #b, __VA_ARGS__)
#undef cr_expect_neq
#define cr_expect_neq(a, b, ...) HOLDS_(expectation, (a) != (b), #a " != " #b, __VA_ARGS__)
#undef cr_expect_lt
#define cr_expect_lt(a, b, ...) HOLDS_(expectation, (a) < (b), #a " < " #b, __VA_ARGS__)
#undef cr_expect_leq
#define cr_expect_leq(a, b, ...) HOLDS_(expectation, (a) <= (b), #a " <= " #b, __VA_ARGS__)
#undef cr_expect_gt
#define cr_expect_gt(a, b, ...) HOLDS_(expectation, (a) > (b), #a " > " #b, __VA_ARGS__)
#undef cr_expect_geq
#define cr_expect_geq(a, b, ...) HOLDS_(expectation, (a) >= (b), #a " >= " #b, __VA_ARGS__)
#undef cr_expect_null
#define cr_expect_null(a, ...) HOLDS_(expectation, (a) == NULL, #a " == NULL", __VA_ARGS__)
#undef cr_expect_not_null
#define cr_expect_not_null(a, ...) HOLDS_(expectation, (a) != NULL, #a " != NULL", __VA_ARGS__)
#undef cr_expect_float_eq
#define cr_expect_float_eq(a, b, within, ...) \
    HOLDS_(expectation, (b) - (a) <= (within) && (a) - (b) <= (within), \
           #a " is within " #within " of " #b, __VA_ARGS__)
#undef cr_expect_str_eq
#define cr_expect_str_eq(a, b, ...) \
    HOLDS_(expectation, strings_compare_as(true, a, b), #a " reads as " #b, __VA_ARGS__)
#undef cr_expect_str_neq
#define cr_expect_str_neq(a, b, ...) \
    HOLDS_(expectation, strings_compare_as(false, a, b), #a " differs from " #b, __VA_ARGS__)
/* clang-format on */

#endif
