// A model in a studio: the BACKDROP, the TABLE, the model's SHADOW on that, or else the model.
uniform float enlarged;
uniform vec4 table;  // its middle and its radius, in the model's metres
uniform vec2 extras; // the side of a cell of the grid, and the opacity

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
out vec4 paint;
out vec2 place;

// The lamps go round with the eye, so no side is ever in the dark.
vec3 studio_lit(vec3 at) {
    vec3 toward = normalize(eye.xyz - at), out_of = normal / max(length(normal), 1e-6);
    if (dot(out_of, toward) < -0.3) out_of = -out_of;
    vec3 right = normalize(vec3(to_clip[0][0], to_clip[1][0], to_clip[2][0]));
    float key = max(dot(out_of, normalize(toward * 0.8 - right * 0.55 + vec3(0, 0.8, 0))), 0.0);
    vec3 light = mix(vec3(0.42, 0.43, 0.54), vec3(0.56, 0.58, 0.66), out_of.y * 0.5 + 0.5) +
                 vec3(0.56, 0.52, 0.42) * key;
    return colour.rgb * mix(vec3(1), light, colour.a);
}

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    vec3 at = position;
    paint = vec4(0.40, 0.50, 0.70, 1);
#if defined(TABLE)
    at = table.xyz + vec3(corner.x, 0, corner.y) * table.w;
#elif defined(SHADOW)
    at = vec3(at.x, table.y, at.z) + vec3(0.12, 0, -0.16) * max(at.y - table.y, 0.0);
#elif !defined(BACKDROP)
    paint = vec4(studio_lit(at * enlarged), 1) * extras.y;
#endif
    place = at.xz;
    gl_Position = to_clip * vec4(at * enlarged, 1);
#ifdef BACKDROP
    paint = vec4(mix(vec3(0.30, 0.39, 0.60), vec3(0.18, 0.24, 0.42), corner.y * 0.5 + 0.5), 1);
    gl_Position = vec4(corner, 0, 1);
#endif
}
#endif

#ifdef FRAGMENT
in vec4 paint;
in vec2 place;
out vec4 pixel;

// How much of a pixel is on a line, fading out where the lines crowd.
float ruled(vec2 cells) {
    vec2 grain = fwidth(cells), on = 1.0 - abs(fract(cells + 0.5) - 0.5) / grain;
    on = max(on, 0.0) * clamp(1.3 - 5.0 * grain, 0.0, 1.0);
    return max(on.x, on.y);
}

void main() {
    pixel = paint;
#ifdef TABLE
    float out_by = distance(place, table.xz) / table.w, grain = fwidth(out_by);
    vec2 axes = clamp(1.4 - abs(place) / fwidth(place), 0.0, 1.0);
    vec3 top = mix(vec3(0.53, 0.64, 0.83), vec3(0.44, 0.55, 0.76), out_by * out_by);
    top *= 1.0 - 0.16 * ruled(place / extras.x) - 0.2 * ruled(place / extras.x / 10.0);
    top = mix(mix(top, vec3(0.16, 0.42, 0.95), axes.x), vec3(0.85, 0.3, 0.32), axes.y);
    top = mix(top, vec3(0.72, 0.81, 0.95), clamp((out_by - 0.985) / grain, 0.0, 1.0));
    pixel = vec4(top, 1) * clamp((1.0 - out_by) / grain, 0.0, 1.0) * extras.y;
#endif
}
#endif
