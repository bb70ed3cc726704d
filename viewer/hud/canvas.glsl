// Flat triangles, in pixels from the top left, tinting a premultiplied atlas.
#ifdef VERTEX
layout(location = 0) in vec4 corner; // on the screen, and in the atlas
layout(location = 1) in vec4 colour;
uniform vec4 sizes; // of the screen, and of the atlas
out vec2 texel;
out vec4 tint;

void main() {
    gl_Position = vec4(corner.xy / sizes.xy * vec2(2, -2) + vec2(-1, 1), 0, 1);
    texel = corner.zw / sizes.zw;
    tint = vec4(colour.rgb * colour.a, colour.a);
}
#endif

#ifdef FRAGMENT
uniform sampler2D atlas;
in vec2 texel;
in vec4 tint;
out vec4 pixel;

void main() { pixel = tint * texture(atlas, texel); }
#endif
