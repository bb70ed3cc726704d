// The ground. Each vertex says how sandy, rocky, snowy and lush it is, and each pixel cuts those
// at 0, which gives crisp edges from few triangles. DRAPED has the scenario's image in their place,
// and DUNES has sand in place of grass.
uniform sampler2D picture, mottle;
uniform float sea_level, beach_width;
uniform vec2 uplands; // the heights of the lowest land and of the snowline
uniform vec2 extent;

#ifdef DUNES
const vec3 GRASS = vec3(0.88, 0.72, 0.46), DRY_GRASS = vec3(0.90, 0.73, 0.45);
const vec3 LUSH = vec3(0.955, 0.94, 0.90);
#else
const vec3 GRASS = vec3(0.38, 0.66, 0.22), DRY_GRASS = vec3(0.56, 0.71, 0.24);
const vec3 LUSH = vec3(0.85, 0.94, 0.97); // a tint
#endif
const vec3 SAND = vec3(0.93, 0.81, 0.55), WET_SAND = vec3(0.78, 0.66, 0.45);
const vec3 ROCK = vec3(0.76, 0.58, 0.42), HIGH_ROCK = vec3(0.60, 0.57, 0.62);
const vec3 SNOW = vec3(0.92, 0.93, 0.95);

#ifdef VERTEX
#define PASSED out
#else
#define PASSED in
#endif
PASSED vec4 cover; // sand, rock, snow and lushness, each present above 0
PASSED vec3 tones; // how dry the grass is, how wet the sand, and how grey the rock
PASSED vec3 at;
#ifdef HIGH
PASSED vec4 shape; // the normal, and the light that hollows lose
#else
PASSED vec4 light; // w is the share of haze
flat PASSED float facet;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 lie; // m from the shore, and the bulge

void main() {
    at = position;
    gl_Position = to_clip * vec4(at, 1);
    vec4 broad = textureLod(mottle, at.xz / 610.0, 0.0) - 0.5;
    vec4 patches = textureLod(mottle, mat2(0.8, 0.6, -0.6, 0.8) * at.xz / 130.0, 0.0) - 0.5;
    float above_sea = at.y - sea_level, steepness = 1.0 - normal.y;
    float altitude = (at.y - uplands.x) / (uplands.y - uplands.x); // 1 at the snowline
    cover.x = max(min(1.75 - above_sea, (beach_width - lie.x) * 0.2) + patches.x * 0.9, -4.0);
    cover.y = (steepness - 0.25 + 0.2 * smoothstep(0.45, 0.95, altitude)) * 6.0 + patches.y * 0.7;
    cover.z = (altitude - 1.0) * 6.0 - steepness * 1.2 + 0.6 + patches.z * 1.2 - lie.y * 0.4;
    cover.w = patches.w + broad.y * 0.8 - lie.y * 0.2;
    tones = vec3(clamp(0.35 + broad.x * 1.7 + lie.y * 0.4, 0.0, 1.0),
                 1.25 - max(above_sea * 3.5, lie.x * 0.3), clamp(altitude * 1.7 - 0.45 + broad.z, 0.0, 1.0));
    float openness = 1.0 + 0.1 * min(lie.y, 0.3);
#ifdef HIGH
    shape = vec4(normal, openness);
#else
    float clear = clarity(at);
    light = vec4(lit(vec4(1), at, normal) * openness * clear, 1.0 - clear);
    float chance = fract(sin(dot(at.xz, vec2(12.9898, 7.233))) * 437.585);
    facet = 1.0 + (chance - 0.5) * (0.055 + 0.2 * clamp(cover.y, 0.0, 1.0));
#endif
}
#endif

#ifdef FRAGMENT
out vec4 pixel;

#if defined(DRAPED)
vec3 paint(inout vec3 normal) { return texture(picture, at.xz / extent).rgb * 0.9; }
#elif defined(HIGH)
float cut(float value) { return clamp(value / (fwidth(value) + 1e-4) + 0.5, 0.0, 1.0); }

// Three numbers from 0 to 1 for a square of a grid.
vec3 chances(vec2 square) {
    vec3 chance = fract(square.xyx * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    return fract((chance.xxy + chance.yzz) * chance.zyx);
}

// A tilt for each slab of a crazy paving, which makes smooth cliffs look hewn.
vec3 hewn(vec2 place) {
    vec4 nearest = vec4(0, 0, 0, 9);
    for (int i = 0; i < 4; i++) {
        vec2 square = floor(place - 0.5) + vec2(i % 2, i / 2);
        vec3 chance = chances(square);
        float away = distance(place, square + 0.15 + 0.7 * chance.xy);
        if (away < nearest.w) nearest = vec4(chance.zxy - 0.5, away);
    }
    return nearest.xyz;
}

// At most one dot in each square, fading once it is smaller than a pixel.
float dots(vec2 place, float share, float radius) {
    vec3 chance = chances(floor(place));
    float blur = length(fwidth(place)) * 0.5 + 1e-4;
    float away = distance(fract(place), 0.25 + 0.5 * chance.xy) - radius * (0.5 + 0.5 * chance.x);
    return step(chance.z, share) * clamp(0.5 - away / blur, 0.0, 1.0) * clamp(1.5 - blur / radius, 0.0, 1.0);
}

vec3 paint(inout vec3 normal) {
    vec4 coarse = texture(mottle, at.xz / 37.0) - 0.5;
    vec4 fine = texture(mottle, mat2(0.6, 0.8, -0.8, 0.6) * at.xz / 7.0) - 0.5;

    vec3 grass = mix(GRASS, DRY_GRASS, tones.x);
    float lush = cover.w + coarse.x * 0.22 + fine.x * 0.07;
    grass *= mix(vec3(1), LUSH, 0.6 * cut(lush + 0.03) + 0.6 * cut(lush - 0.17));
    grass *= 1.0 + 0.04 * cut(coarse.y + fine.y * 0.35 - 0.16) + 0.09 * dots(at.xz * 2.3, 0.3, 0.17) -
             0.08 * dots(at.zx * 3.1 + 9.0, 0.25, 0.16);

    float ripples = sin((at.x + at.z * 0.6) * 6.0 + coarse.z * 22.0);
    float resolved = clamp(1.0 - length(fwidth(at.xz)) * 3.0, 0.0, 1.0);
    vec3 sand = mix(SAND, WET_SAND, smoothstep(0.3, 0.8, tones.y + coarse.w * 0.4));
    sand *= 1.0 - 0.035 * cut(ripples - 0.9 + coarse.y * 3.0) * resolved + coarse.x * 0.05 -
            0.13 * dots(at.xz * 4.0, 0.07, 0.14) + 0.1 * dots(at.zx * 2.7, 0.06, 0.14);

    float strata = texture(mottle, vec2((at.x + at.z) / 420.0, at.y / 30.0)).x - 0.5;
    vec3 rock = mix(ROCK, HIGH_ROCK, tones.z) * (0.95 + 0.05 * cut(strata) - 0.04 * cut(-0.17 - strata));

    float sandy = cover.x + coarse.z * 0.25 + fine.z * 0.12;
    float rocky = cover.y + coarse.w * 0.3 + fine.w * 0.08;
    float bare = cut(rocky), snowy = cut(cover.z + coarse.y * 0.4);
    grass *= mix(vec3(1), LUSH * 0.95, cut(max(sandy + 0.05, rocky + 0.07))); // the lip of the turf
    vec3 facet = normalize(cross(dFdx(at), dFdy(at)));
    normal = normalize(mix(normal, facet, mix(0.3, 0.9, max(bare, snowy))));
    vec3 slab = hewn((at.xz + at.y * vec2(0.23, 0.15)) / 3.2) * clamp(1.5 - length(fwidth(at)) * 0.5, 0.0, 1.0);
    normal = normalize(normal + slab * 0.6 * bare);
    rock *= 1.0 + 0.12 * slab.y;
    return mix(mix(mix(grass, sand, cut(sandy)), rock, bare), SNOW, snowy);
}
#else
vec3 paint(inout vec3 normal) {
    vec4 share = clamp(cover * vec4(30, 20, 20, 60), 0.0, 1.0);
    vec3 grass = mix(GRASS, DRY_GRASS, tones.x) * mix(vec3(1), LUSH, share.w);
    vec3 sand = mix(SAND, WET_SAND, clamp(tones.y, 0.0, 1.0));
    vec3 rock = mix(ROCK, HIGH_ROCK, tones.z);
    return mix(mix(mix(grass, sand, share.x), rock, share.y), SNOW, share.z) * facet;
}
#endif

void main() {
#ifdef HIGH
    vec3 normal = normalize(shape.xyz);
    vec3 colour = paint(normal) * shape.w;
    pixel = vec4(hazed(lit(vec4(colour, 1), at, normal), at), 1);
#else
    vec3 unused = vec3(0);
    pixel = vec4(moonlit(paint(unused)) * light.rgb + haze.rgb * light.w, 1);
#endif
}
#endif
