// The sky, infinitely far off. land/sky.c builds it.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 2) in vec4 colour;
layout(location = 3) in uvec4 bones;
uniform vec2 drift; // the cosine and sine of how far the clouds have gone round
out vec4 paint;

const uint BODY = 1u, STAR = 2u, CLOUD = 3u;

void main() {
    vec3 way = position;
    if (bones.x == CLOUD) way.xz = vec2(dot(way.xz, drift), way.z * drift.x - way.x * drift.y);
    float height = abs(way.y);
    vec3 air = mix(zenith.rgb, haze.rgb, exp2(-5.0 * height));
    paint = vec4(air, 1);
    if (bones.x == BODY) paint = vec4(colour.rgb, 1) * colour.a;
    if (bones.x == STAR) {
        float twinkle = 0.8 + 0.2 * sin(eye.w * 2.5 + colour.r * 300.0);
        paint = vec4(colour.rgb, 1) * colour.a * twinkle * sun.w * smoothstep(0.0, 0.16, height);
    }
    if (bones.x == CLOUD) {
        vec3 shaded = mix(haze.rgb, sky_light.rgb, 0.45) * mix(1.08, 0.75, sun.w);
        vec3 bright = min(sky_light.rgb + sun_light.rgb * 0.8, 1.0) * mix(1.0, 0.72, sun.w);
        paint.rgb = mix(air, mix(shaded, bright, colour.r), min(0.55 + 3.5 * height, 1.0));
    }
    gl_Position = (to_clip * vec4(way, 0)).xyww;
    gl_Position.z *= 0.9999999;
}
#endif

#ifdef FRAGMENT
in vec4 paint;
out vec4 pixel;

void main() { pixel = paint; }
#endif
