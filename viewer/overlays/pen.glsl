// What a pen has drawn: flat faces, or with STROKE the quads round its lines.
#ifdef VERTEX
layout(location = 0) in vec3 at;
layout(location = 1) in vec4 place;
layout(location = 2) in vec4 style;
layout(location = 3) in vec4 tint;
uniform int coat; // 0 where it is hidden, 1 its casing, 2 its ink
out vec4 paint, within;

void main() {
    gl_Position = to_clip * vec4(at, 1);
    vec4 own = tint;
#ifdef STROKE
    gl_Position = vec4(gl_Position.xyz / gl_Position.w + vec3(style.zw, 0), 1);
    within = place;
    if (coat == 0) own.a *= style.y;
    if (coat == 1) {
        own = vec4(0.06, 0.08, 0.18, tint.a * 0.7);
        within.w += style.x;
    }
#else
    if (style.x > 0.0) gl_Position = vec4(style.zw, -1, 1); // the wash
#endif
    paint = vec4(own.rgb * own.a, own.a);
}
#endif

#ifdef FRAGMENT
in vec4 paint, within;
out vec4 pixel;

void main() {
#ifdef STROKE
    float away = length(vec2(max(abs(within.x) - within.z, 0.0), within.y));
    pixel = paint * clamp(within.w + 0.5 - away, 0.0, 1.0);
#else
    pixel = paint;
#endif
}
#endif
