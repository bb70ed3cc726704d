// Blob shadows, or with SPECKS the dots that stand for distant figures.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 measure;
out vec4 paint;
out vec2 across;

void main() {
    across = measure;
#ifdef SPECKS
    gl_Position = to_clip * vec4(position, 1);
    gl_PointSize = measure.x;
    paint = vec4(hazed(lit(colour, position, normalize(eye.xyz - position + sun.xyz * 50.0)), position), 1);
#else
    // Drawn nearer than it is, since distant terrain is drawn coarsely.
    gl_Position = to_clip * vec4(mix(position, eye.xyz, 0.008), 1);
    paint = vec4(0, 0.02, 0.12, 1) * colour.a * clarity(position);
#endif
}
#endif

#ifdef FRAGMENT
in vec4 paint;
in vec2 across;
out vec4 pixel;

void main() {
#ifdef SPECKS
    pixel = paint;
#else
    pixel = paint * clamp(1.7 - 1.7 * dot(across, across), 0.0, 1.0);
#endif
}
#endif
