#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include <stdlib.h>

/* How many random cases a property test tries: ISLESIM_TEST_CASES, or 1,000. */
static inline int test_cases(void) {
    const char *asked = getenv("ISLESIM_TEST_CASES");
    long count = asked ? strtol(asked, NULL, 10) : 0;
    return count > 0 && count <= 100000000 ? (int)count : 1000;
}

#endif
