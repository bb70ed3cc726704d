// Copies of a skinned figure. STIFF has one bone, DEPTH is for the shadow pass, and INK swells the
// back faces into an outline.
#if defined(HIGH) && !defined(DEPTH) && !defined(INK)
#define BY_PIXEL
#endif

// Figures get a little more light than the land, and a bright rim, so that they stand out from it.
vec3 starring(vec4 paint, vec4 flash, vec3 at, vec3 normal) {
    vec3 toward = normalize(eye.xyz - at);
    float facing = clamp(dot(normal, toward), 0.0, 1.0), rim = (1.0 - facing) * (1.0 - facing);
    vec3 fill = sky_light.rgb * (paint.rgb * facing * (0.2 + 0.9 * sun.w) + rim * rim * (0.3 + sun.w));
    vec3 colour = lit(paint, at, normal) + fill * paint.a;
#ifdef BY_PIXEL
    colour += sun_light.rgb * 0.22 * pow(max(dot(normal, normalize(toward + sun.xyz)), 0.0), 40.0);
#endif
    return hazed(mix(colour, flash.rgb, flash.a), at);
}

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in ivec4 bones;
layout(location = 4) in vec4 weights;
uniform samplerBuffer copies; // for each its dye, its flash, and three rows for each bone
uniform int stride;
uniform float pixel_angle;
out vec4 paint;
#ifdef BY_PIXEL
out vec3 at, facing;
flat out vec4 flashing;
#endif

mat3x4 rows_of(int bone) {
    int first = gl_InstanceID * stride + 2 + 3 * bone;
    return mat3x4(texelFetch(copies, first), texelFetch(copies, first + 1), texelFetch(copies, first + 2));
}

void main() {
#ifdef STIFF
    mat3x4 skin = rows_of(0);
#else
    mat3x4 skin = rows_of(bones.x) * weights.x + rows_of(bones.y) * weights.y +
                  rows_of(bones.z) * weights.z + rows_of(bones.w) * weights.w;
#endif
    vec3 place = vec4(position, 1) * skin, out_of = vec4(normal, 0) * skin;
    out_of /= max(length(out_of), 1e-6);
    vec4 dye = texelFetch(copies, gl_InstanceID * stride);
    vec4 flash = texelFetch(copies, gl_InstanceID * stride + 1);
    paint = colour.a > 0.5 && colour.a < 0.998 ? vec4(colour.rgb * dye.rgb, 1) : colour;
#if defined(INK)
    place += out_of * min(distance(place, eye.xyz) * pixel_angle * 1.3, 0.014);
    paint = vec4(hazed(paint.rgb * sky_light.rgb * 0.3, place), 1);
#elif defined(BY_PIXEL)
    at = place;
    facing = out_of;
    flashing = flash;
#elif !defined(DEPTH)
    paint = vec4(starring(paint, flash, place, out_of), 1);
#endif
    gl_Position = to_clip * vec4(place, 1);
}
#endif

#ifdef FRAGMENT
in vec4 paint;
out vec4 pixel;

#ifdef BY_PIXEL
in vec3 at, facing;
flat in vec4 flashing;

void main() { pixel = vec4(starring(paint, flashing, at, normalize(facing)), 1); }
#else
void main() { pixel = paint; }
#endif
#endif
