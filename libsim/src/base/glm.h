/* The one way in to cglm. Its SIMD paths fuse and reorder arithmetic, and it has no switch for
 * them, so they are hidden from it here. Its angle, rotation and slerp functions call libm's
 * trigonometry: keep them out of the simulation. */
#ifndef SIM_BASE_GLM_H
#define SIM_BASE_GLM_H

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__SSE3__")
#pragma push_macro("__SSE4_1__")
#pragma push_macro("__SSE4_2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__ARM_NEON")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#include <cglm/vec3.h>
#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
/* NOLINTEND(bugprone-reserved-identifier) */

#ifdef CGLM_SIMD
#error "cglm's SIMD paths would change results between machines"
#endif

#endif
