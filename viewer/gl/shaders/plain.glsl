// A sculpture that is already in the world's axes. With DEPTH, for the shadow pass.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
out vec3 at, facing;
out vec4 paint;

void main() {
    gl_Position = to_clip * vec4(position, 1);
    at = position;
    facing = normal;
#ifdef HIGH
    paint = colour;
#else
    paint = vec4(hazed(lit(colour, position, normal), position), 1);
#endif
}
#endif

#ifdef FRAGMENT
in vec3 at, facing;
in vec4 paint;
out vec4 pixel;

void main() {
#if defined(HIGH) && !defined(DEPTH)
    pixel = vec4(hazed(lit(paint, at, normalize(facing)), at), 1);
#else
    pixel = paint;
#endif
}
#endif
