/* Points, random numbers and noise that give the same bits on every machine: of libm, only sqrt,
 * fabs and floor do. Make one random draw a statement, as C leaves the order of arguments open. */
#ifndef CLI_GENERATE_ARITHMETIC_H
#define CLI_GENERATE_ARITHMETIC_H

#include <math.h>
#include <stdint.h>

#define DEGREES_PER_RADIAN 57.29577951308232

typedef struct point {
    double x, z;
} point;

static inline point point_step(point from, point way, double length) {
    return (point){from.x + way.x * length, from.z + way.z * length};
}
static inline point point_minus(point a, point b) {
    return (point){a.x - b.x, a.z - b.z};
}
static inline double point_dot(point a, point b) {
    return a.x * b.x + a.z * b.z;
}
static inline double point_distance(point a, point b) {
    point gap = point_minus(a, b);
    return sqrt(point_dot(gap, gap));
}
/* To the decimetre, as a scenario spells it. */
static inline point point_rounded(point at) {
    return (point){floor(at.x * 10 + 0.5) / 10, floor(at.z * 10 + 0.5) / 10};
}

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}
static inline double greater(double a, double b) {
    return a > b ? a : b;
}
static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}
static inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}
/* Rises smoothly from 0 at `start` to 1 at `end`, which may be the smaller. */
static inline double ease(double start, double end, double value) {
    double t = clamp((value - start) / (end - start), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The unit vector that a yaw in degrees faces: its sine and its cosine. */
point facing(double yaw);

typedef struct dice {
    uint64_t state;
} dice;

/* Each `purpose` has a stream of its own. */
dice dice_for(uint64_t seed, uint64_t purpose);
uint64_t dice_bits(dice *stream);
double dice_between(dice *stream, double low, double high);
uint32_t dice_below(dice *stream, uint32_t limit);

/* Gradient noise within -1 to 1, with features about `wavelength` apart. */
double noise(uint64_t seed, point at, double wavelength);
/* A sum of ever finer noise, within -1 to 1. */
double rolling_noise(uint64_t seed, point at, double wavelength, int octaves);
/* Sharp crests between smooth valleys, 0 to 1. */
double ridged_noise(uint64_t seed, point at, double wavelength, int octaves);

#endif
