// What every shader shares. gl/lighting.c fills the block.
layout(std140) uniform frame {
    mat4 to_clip;   // of this pass
    mat4 to_sun[2]; // the to_clip of each cascade of shadows, the nearest first
    vec4 eye;       // w is the seconds since the run began
    vec4 sun;       // the way toward it, or the moon; w is 0 by day and 1 at night
    vec4 sun_light, sky_light, ground_light;
    vec4 haze;          // its colour; w is its thickness, in 1/m
    vec4 zenith;        // the sky's colour overhead; w is the number of lamps
    vec4 survey_map;    // from x and z to the terrain's surveys: a scale and an offset
    vec4 shadow_grain;  // m: a pixel of each cascade, and then a cell of the surveys
    vec4 lamp_rows[12]; // for each lamp its place and reach, and then its colour
};

uniform sampler2D shade_tops; // the height below which the terrain hides the sun

float clear_of_hills(vec3 at) {
    vec2 place = at.xz * survey_map.xy + survey_map.zw;
    vec2 beyond = max(abs(place - 0.5) - 0.5, 0.0) / survey_map.xy; // m past the terrain's edge
    float top = textureLod(shade_tops, place, 0.0).r - 2.0 * (beyond.x + beyond.y);
    float blur = 0.3 + shadow_grain.z * 0.8 + distance(at, eye.xyz) * 0.008;
    return clamp((at.y - top) / blur + 0.9, 0.0, 1.0);
}

// The share of the sun that reaches a point.
#if defined(HIGH) && defined(FRAGMENT)
uniform sampler2DArrayShadow sun_depths;

// Gives 1 in y well within the cascade, and 0 outside it.
vec2 clear_of_things(int cascade, vec3 at, vec3 normal) {
    float grain = shadow_grain[cascade];
    vec3 lifted = at + normal * grain * 2.5 + sun.xyz * grain * 1.5;
    vec3 place = (to_sun[cascade] * vec4(lifted, 1)).xyz * 0.5 + 0.5;
    vec3 off_middle = abs(place - 0.5);
    float within = 1.0 - smoothstep(0.43, 0.495, max(max(off_middle.x, off_middle.y), off_middle.z));
    if (within == 0.0) return vec2(1, 0);
    float pixel_width = 1.0 / float(textureSize(sun_depths, 0).x), sum = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 beside = vec2(i % 3 - 1, i / 3 - 1) * pixel_width;
        sum += texture(sun_depths, vec4(place.xy + beside, cascade, place.z));
    }
    return vec2(sum / 9.0, within);
}

float sunlit(vec3 at, vec3 normal) {
    vec2 close = clear_of_things(0, at, normal), wide = vec2(1, 0);
    if (close.y < 1.0) wide = clear_of_things(1, at, normal);
    return mix(mix(1.0, wide.x, wide.y), close.x, close.y) * clear_of_hills(at);
}
#else
float sunlit(vec3 at, vec3 normal) { return clear_of_hills(at); }
#endif

vec3 lamplight(vec3 at, vec3 normal) {
    vec3 sum = vec3(0);
    for (int i = 0; i < int(zenith.w); i++) {
        vec3 toward = (lamp_rows[2 * i].xyz - at) / lamp_rows[2 * i].w;
        float away = length(toward) + 1e-4, left = max(1.0 - away, 0.0);
        sum += lamp_rows[2 * i + 1].rgb * left * left * (1.0 + 0.45 * dot(normal, toward) / away);
    }
    return sum / (0.8 + 0.6 * sum.r); // so that a flash beside a fire bleaches nothing
}

// Colours fade at night, and the darkest lift a little so that they can still be made out.
vec3 moonlit(vec3 paint) {
    return mix(paint, vec3(dot(paint, vec3(0.27, 0.52, 0.11)) + 0.14), 0.5 * sun.w);
}

// The light of the sky and the sun. Sunlit ground throws some back on walls that face away.
vec3 daylight(vec3 at, vec3 normal) {
    float facing_sun = max(dot(normal, sun.xyz), 0.0);
    float thrown_back = 0.36 * max(0.35 - dot(normal.xz, sun.xz), 0.0) * (1.0 - normal.y * normal.y);
    return mix(ground_light.rgb, sky_light.rgb, normal.y * 0.5 + 0.5) +
           sun_light.rgb * (facing_sun * (1.4 - 0.5 * facing_sun) * sunlit(at, normal) + thrown_back);
}

// paint.a is how far light applies.
vec3 daylit(vec4 paint, vec3 at, vec3 normal) {
    return mix(paint.rgb, moonlit(paint.rgb) * daylight(at, normal), paint.a);
}

// The share of a lamp's light that a paint gives back.
vec3 lamp_gain(vec4 paint) { return mix(moonlit(paint.rgb), paint.rgb, 0.4) * paint.a; }

// At low quality, call this and `hazed` for each vertex.
vec3 lit(vec4 paint, vec3 at, vec3 normal) {
    return daylit(paint, at, normal) + lamp_gain(paint) * lamplight(at, normal);
}

// The share of a point's own colour that reaches the eye.
float clarity(vec3 at) { return 1.0 / (1.0 + distance(at, eye.xyz) * haze.w); }

vec3 hazed(vec3 colour, vec3 at) { return mix(haze.rgb, colour, clarity(at)); }
