// Blob shadows, or with SPECKS the flat pictures that stand for distant figures.
uniform ivec2 views; // across and up a sheet of those

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 measure;
flat out vec4 paint;

#ifdef SPECKS
flat out vec3 light, mist;
flat out vec2 view;

void main() {
    gl_Position = to_clip * vec4(position, 1);
    gl_PointSize = measure.x;
    paint = colour;
    vec3 normal = normalize(normalize(eye.xyz - position) + vec3(0, 0.9, 0));
    light = (lit(vec4(1), position, normal) + sky_light.rgb * (0.3 + 0.6 * sun.w)) * clarity(position);
    mist = haze.rgb * (1.0 - clarity(position));
    view = vec2(int(measure.y) % views.x, int(measure.y) / views.x);
}
#else
out vec2 across;

void main() {
    // Drawn nearer than it is, since distant terrain is drawn coarsely.
    gl_Position = to_clip * vec4(mix(position, eye.xyz, 0.008), 1);
    paint = vec4(0, 0.02, 0.12, 1) * colour.a * clarity(position);
    across = measure;
}
#endif
#endif

#ifdef FRAGMENT
flat in vec4 paint;
out vec4 pixel;

#ifdef SPECKS
uniform sampler2D sheet;
flat in vec3 light, mist;
flat in vec2 view;

void main() {
    vec4 own = texture(sheet, (view + vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)) / vec2(views));
    if (own.a < 0.25) discard;
    pixel = vec4(own.rgb * mix(paint.rgb, vec3(1), step(0.75, own.a)) * light + mist, 1);
}
#else
in vec2 across;

void main() { pixel = paint * clamp(1.7 - 1.7 * dot(across, across), 0.0, 1.0); }
#endif
#endif
