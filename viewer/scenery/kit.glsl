// Copies of a mould. With DEPTH, for the shadow pass; with CLEAR, unlit and blended. With DARK
// even low quality finds lamplight for each pixel, since a floor's corners may be far from any lamp.
#if defined(HIGH) && !defined(DEPTH) && !defined(CLEAR)
#define BY_PIXEL
#elif defined(DARK)
#define BY_PIXEL
#define LAMPS_ALONE
#endif

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in uvec4 bones;
layout(location = 5) in vec3 origin;
layout(location = 6) in mat3 axes;
layout(location = 9) in vec4 tint;
uniform bool two_sided;
#ifdef BY_PIXEL
out vec3 at, facing;
#else
vec3 at, facing;
#endif
out vec4 paint;
#ifdef LAMPS_ALONE
out vec3 gain;
#endif

void main() {
    at = origin + axes * position;
    float gust = eye.w * 1.7 + origin.x * 0.21 + origin.z * 0.13;
    at.xz += sin(vec2(gust, gust * 0.73 + 1.0)) * (0.01 * float(bones.x) * min(position.y, 8.0));
    gl_Position = to_clip * vec4(at, 1);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    facing = normalize(cofactors * normal);
    if (two_sided && dot(facing, eye.xyz - at) < 0.0) facing = -facing;
    paint = colour * tint;
#if defined(CLEAR)
    paint = vec4(hazed(paint.rgb, at), 1) * paint.a;
#elif defined(LAMPS_ALONE)
    gain = lamp_gain(paint) * clarity(at);
    paint = vec4(hazed(daylit(paint, at, facing), at), 1);
#elif !defined(HIGH)
    paint = vec4(hazed(lit(paint, at, facing), at), 1);
#endif
}
#endif

#ifdef FRAGMENT
#ifdef BY_PIXEL
in vec3 at, facing;
#endif
#ifdef LAMPS_ALONE
in vec3 gain;
#endif
in vec4 paint;
out vec4 pixel;

void main() {
#if defined(LAMPS_ALONE)
    pixel = vec4(paint.rgb + gain * lamplight(at, facing), 1);
#elif defined(BY_PIXEL)
    pixel = vec4(hazed(lit(paint, at, normalize(facing)), at), 1);
#else
    pixel = paint;
#endif
}
#endif
