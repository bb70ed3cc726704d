// Water out to the horizon, or with MEADOW a plain. A river is the sea between close shores.
uniform sampler2D chart, mottle; // the chart has m from the shore, and m of depth
uniform float level;
uniform vec2 extent;

const vec3 UP = vec3(0, 1, 0);

#ifdef VERTEX
layout(location = 0) in vec3 position;
out vec3 at;
out vec4 light; // w is the clarity

void main() {
    at = vec3(position.x + eye.x, level, position.z + eye.z);
    gl_Position = to_clip * vec4(at, 1);
    gl_Position.z = min(gl_Position.z, gl_Position.w * 0.999999); // it outreaches the far plane
    light = vec4(sky_light.rgb + sun_light.rgb * sun.y + lamplight(at, UP), clarity(at));
}
#endif

#ifdef FRAGMENT
in vec3 at;
in vec4 light;
out vec4 pixel;

const vec3 SHALLOWS = vec3(0.33, 0.86, 0.80), LAGOON = vec3(0.07, 0.68, 0.80);
const vec3 DEEPS = vec3(0.04, 0.40, 0.76), FOAM = vec3(0.98);

float unit(float value) { return clamp(value, 0.0, 1.0); }

vec3 water(float depth) {
    return mix(mix(SHALLOWS, LAGOON, unit(depth * 0.6)), DEEPS, unit(depth * 0.2 - 0.2));
}

// As the chart; beyond the terrain's edge the bed falls away.
vec2 sounding() {
    vec2 beyond = max(max(-at.xz, at.xz - extent), 0.0);
    return max(texture(chart, at.xz * survey_map.xy + survey_map.zw).xy, 0.0) +
           (beyond.x + beyond.y) * vec2(1, 0.25);
}

// Above 0 in foam: a fringe that laps, and lines that roll in to it and break up farther out.
float surf(float shore, float wobble) {
    float fringe = 0.5 + 0.9 * abs(fract(eye.w * 0.17) - 0.5) + wobble * 0.8 - shore;
    float crest = abs(fract((shore + wobble * 1.3) * 0.4 + eye.w * 0.17) - 0.5) * 2.5;
    return max(fringe, 0.3 - shore * 0.075 + wobble * 0.55 - crest);
}

#if defined(MEADOW)
void main() {
    float lush = unit((texture(mottle, at.xz / 700.0).x - 0.5) * 40.0);
    vec3 colour = mix(vec3(0.36, 0.60, 0.24), vec3(0.33, 0.58, 0.25), lush);
    colour = moonlit(colour) * light.rgb;
    pixel = vec4(mix(haze.rgb, colour, light.w), 1);
}
#elif defined(HIGH)
float cut(float value) { return unit(value / (fwidth(value) + 1e-4) + 0.5); }

void main() {
    vec2 found = sounding();
    vec4 swell = texture(mottle, at.xz / vec2(150, 95) + eye.w * vec2(0.002, 0.006)) - 0.5;
    vec4 chop = texture(mottle, at.xz / vec2(41, 26) + eye.w * vec2(-0.006, 0.014)) - 0.5;
    vec4 cross_chop = texture(mottle, mat2(0.8, 0.6, -0.6, 0.8) * at.xz / 23.0 + eye.w * 0.012) - 0.5;
    vec2 tilt = swell.xy * 0.25 + (chop.xy + cross_chop.xy) * 0.3;
    vec3 normal = normalize(vec3(tilt.x, 1, tilt.y)), view = normalize(at - eye.xyz);
    vec3 mirrored = reflect(view, normal);
    float resolved = unit(1.2 - length(fwidth(at.xz)) * 1.2);

    float depth = max(found.y, min(found.x * 0.04, 2.0));
    vec3 colour = water(depth * (1.0 + swell.z * 0.5)) * (1.0 + 0.07 * cut(swell.w + chop.w * 0.35 - 0.08));
    float lace = cut(0.018 - abs(chop.z + cross_chop.z * 0.6)) * resolved;
    colour = mix(colour, FOAM, lace * mix(0.3, 0.07, unit(depth * 0.25)));
    float foam = max(cut(surf(found.x, chop.w + cross_chop.w * 0.4)),
                     cut(swell.z + chop.y * 0.6 - 0.43) * unit(depth * 0.3 - 1.0) * (0.8 - 0.6 * resolved));
    colour = lit(vec4(mix(colour, FOAM, foam), 1), at, UP) * 0.93;

    float grazing = pow(1.0 - unit(-dot(view, normal)), 5.0) * (1.0 - foam);
    colour = mix(colour, mix(haze.rgb, zenith.rgb, 0.45), grazing * 0.5);
    float aim = max(dot(mirrored, normalize(sun.xyz * vec3(1, 0.36, 1))), 0.0);
    float sparkle = texture(mottle, at.xz / 7.0 - eye.w * 0.03).x - 0.5 + cross_chop.y * 0.4;
    float glint = cut(min(aim - 0.99 + sparkle * 0.04, sparkle + 1.0 - resolved - 0.1)) * sunlit(at, UP);
    colour += normalize(sun_light.rgb + 0.2) * (glint * (0.25 + 0.65 * resolved) + pow(aim, 40.0) * 0.22);

    vec2 inside = min(at.xz, extent - at.xz); // past the edge there is no bed to see
    float opacity = max(0.5 + depth * 0.2, 1.0 - min(inside.x, inside.y) * 0.1);
    pixel = vec4(hazed(colour, at), 1) * unit(max(opacity + grazing * 0.4, max(foam, glint)));
}
#else
void main() {
    vec2 found = sounding();
    vec2 chop = texture(mottle, at.xz / vec2(60, 38) + eye.w * vec2(-0.004, 0.012)).xy - 0.5;
    float glint = unit((chop.x + chop.y - 0.5) * 30.0);
    float foam = max(unit(surf(found.x, chop.x) * 20.0), glint * 0.6);
    vec3 colour = water(max(found.y, min(found.x * 0.04, 2.0))) + unit((chop.y - 0.08) * 40.0) * 0.045;
    pixel = vec4(mix(haze.rgb, moonlit(mix(colour, FOAM, foam)) * light.rgb, light.w), 1);
}
#endif
#endif
