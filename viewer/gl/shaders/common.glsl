// What every shader shares. gl/renderer.c fills the block.
layout(std140) uniform frame {
    mat4 to_clip; // of this pass
    mat4 to_sun;  // the sun's to_clip
    vec4 eye;     // w is the seconds since the run began
    vec4 sun;     // the way toward it; w is 0 by day and 1 at night
    vec4 sun_light, sky_light, ground_light;
    vec4 haze; // its colour; w is its thickness, in 1/m
};

// The share of the sun that reaches a point.
#if defined(HIGH) && defined(FRAGMENT)
uniform sampler2DShadow sun_depths;

float sunlit(vec3 at, vec3 normal) {
    vec3 place = (to_sun * vec4(at + normal * 0.12, 1)).xyz * 0.5 + 0.5;
    vec2 off_middle = abs(place.xy - 0.5);
    float beyond = smoothstep(0.42, 0.5, max(off_middle.x, off_middle.y));
    return max(texture(sun_depths, vec3(place.xy, place.z - 0.0002)), beyond);
}
#else
float sunlit(vec3 at, vec3 normal) { return 1.0; }
#endif

// paint.a is how far light applies. At low quality, call this and `hazed` for each vertex.
vec3 lit(vec4 paint, vec3 at, vec3 normal) {
    vec3 light = mix(ground_light.rgb, sky_light.rgb, normal.y * 0.5 + 0.5) +
                 sun_light.rgb * max(dot(normal, sun.xyz), 0.0) * sunlit(at, normal);
    return paint.rgb * mix(vec3(1), light, paint.a);
}

vec3 hazed(vec3 colour, vec3 at) {
    return mix(haze.rgb, colour, exp2(-distance(at, eye.xyz) * haze.w));
}
