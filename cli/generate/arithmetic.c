#include "generate/arithmetic.h"

point facing(double yaw) {
    double angle = (yaw - 360 * floor(yaw / 360 + 0.5)) / DEGREES_PER_RADIAN;
    /* Taylor's series, which ten terms bring within 1e-8 over a half turn. */
    point sum = {0, 0};
    double term = 1;
    for (int power = 1; power < 20; power += 2) {
        sum.z += term;
        term *= angle / power;
        sum.x += term;
        term *= -angle / (power + 1);
    }
    return sum;
}

/* SplitMix64: Steele, Lea and Flood, OOPSLA 2014. */
uint64_t dice_bits(dice *stream) {
    uint64_t bits = stream->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

dice dice_for(uint64_t seed, uint64_t purpose) {
    dice stream = {seed};
    stream.state = dice_bits(&stream) ^ purpose;
    stream.state = dice_bits(&stream);
    return stream;
}

double dice_between(dice *stream, double low, double high) {
    return mix(low, high, (double)(dice_bits(stream) >> 11) * 0x1p-53);
}

uint32_t dice_below(dice *stream, uint32_t limit) {
    return (uint32_t)(((dice_bits(stream) >> 32) * limit) >> 32);
}

/* The height at `at` of a randomly tilted plane through a corner of the lattice. */
static double corner_plane(uint64_t seed, double column, double row, point at) {
    dice stream = {seed + (uint64_t)(int64_t)column * 0xd1b54a32d192ed03u +
                   (uint64_t)(int64_t)row * 0x8cb92ba72f3d8dd7u};
    uint64_t bits = dice_bits(&stream);
    point tilt = {(double)(bits & 0xffff) * 0x1p-15 - 1, (double)(bits >> 48) * 0x1p-15 - 1};
    return point_dot(tilt, point_minus(at, (point){column, row}));
}

double noise(uint64_t seed, point at, double wavelength) {
    at = (point){at.x / wavelength, at.z / wavelength};
    double column = floor(at.x), row = floor(at.z);
    double across = ease(0, 1, at.x - column), down = ease(0, 1, at.z - row);
    double near =
        mix(corner_plane(seed, column, row, at), corner_plane(seed, column + 1, row, at), across);
    double far = mix(corner_plane(seed, column, row + 1, at),
                     corner_plane(seed, column + 1, row + 1, at), across);
    return clamp(1.6 * mix(near, far, down), -1, 1);
}

/* Turned and shifted, so that the lattices of two octaves never line up. */
static point next_octave(point at) {
    return (point){1.6 * at.x - 1.2 * at.z + 171.3, 1.2 * at.x + 1.6 * at.z - 93.7};
}

double rolling_noise(uint64_t seed, point at, double wavelength, int octaves) {
    double sum = 0, total = 0, weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        at = octave ? next_octave(at) : at;
        sum += weight * noise(seed, at, wavelength);
        total += weight;
        weight *= 0.47;
    }
    return sum / total;
}

double ridged_noise(uint64_t seed, point at, double wavelength, int octaves) {
    double sum = 0, total = 0, weight = 1, roughness = 1;
    for (int octave = 0; octave < octaves; octave++) {
        at = octave ? next_octave(at) : at;
        double crest = 1 - fabs(noise(seed, at, wavelength));
        sum += weight * roughness * crest * crest;
        total += weight;
        roughness = lesser(1, 1.5 * crest * crest);
        weight *= 0.48;
    }
    return sum / total;
}
