/* Does all that the library must never do. It is compiled and inspected, but never run. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

double offend_with_libm(float x) {
    return sinf(x) + pow(x, x) + sqrt(x);
}

int offend_with_the_locale(const char *a, const char *b) {
    return strcasecmp(a, b);
}

void offend_by_stopping(int status) {
    printf("%d\n", status);
    if (status) exit(status);
    abort();
}

int offender_zeroed;
const char *offender_pointing = "";
const char *const offender_constant = "";
_Thread_local int offender_per_thread;

int offend_by_remembering(unsigned seed) {
    static int counted = 1;
    srand(seed);
    return counted++;
}

#ifdef __x86_64__
__attribute__((target("fma")))
#endif
float offend_by_fusing(float a, float b, float c) {
    return __builtin_fmaf(a, b, c);
}
