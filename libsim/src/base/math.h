/* Arithmetic that gives the same bits on every machine. Of libm, only sqrt, fabs and floor do. */
#ifndef SIM_BASE_MATH_H
#define SIM_BASE_MATH_H

#include <math.h>
#include <stdint.h>

#define SIM_PI 3.14159265358979323846

/* By compare and select, because fminf and the vector instructions disagree on zeros and NaN. */
static inline float sim_min(float a, float b) {
    return a < b ? a : b;
}
static inline float sim_max(float a, float b) {
    return a > b ? a : b;
}
/* NaN becomes `low`. */
static inline float sim_clamp(float value, float low, float high) {
    return sim_min(sim_max(value, low), high);
}
static inline uint32_t sim_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}
static inline uint32_t sim_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* The whole part of `value`, kept within 0 to count - 1. Casting out of range is not portable. */
static inline uint32_t sim_cell_index(float value, uint32_t count) {
    return (uint32_t)(int32_t)sim_clamp(value, 0, (float)(count - 1));
}

static inline float sim_radians(double degrees) {
    return (float)(degrees * (SIM_PI / 180));
}
static inline double sim_degrees(float radians) {
    return (double)radians * (180 / SIM_PI);
}

/* Within one unit in the last place for angles up to 1e6 radians; larger ones count as 0. An angle
 * that is the nearest float to a quarter turn gives exactly 0 and 1, so that walls stay square. */
void sim_sincos(float radians, float *sine, float *cosine);
/* -pi to pi, and 0 for (0, 0). */
float sim_atan2(float y, float x);
enum { SIM_ANGLES_AT_ONCE = 16 };
/* The same bits as sim_atan2 of each pair, several times as fast. */
void sim_atan2_each(const float y[SIM_ANGLES_AT_ONCE], const float x[SIM_ANGLES_AT_ONCE],
                    float angles[SIM_ANGLES_AT_ONCE]);

#endif
