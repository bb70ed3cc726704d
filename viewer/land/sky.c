/* A dome, the sun or the moon and stars, and clouds. Their vertices are directions from the eye,
 * and each is painted over those before it. */
#include "gl/gpu_mesh.h"
#include "gl/program.h"
#include "land/light.h"
#include "land/parts.h"

/* A vertex's bone, as sky.glsl reads it. */
enum { DOME, BODY, STAR, CLOUD };
enum { STARS = 520, CLOUDS = 22 };
static const float CLOUD_DRIFT = 0.0022f; /* radians a second */

typedef struct cloud {
    sim_vec3 middle;
    float radius;
    size_t first_index, index_count;
} cloud;

struct sky {
    gpu_mesh mesh;
    GLuint program;
    GLint drift;
    size_t dome_end, lights_end; /* indices */
    cloud clouds[2 * CLOUDS];
    size_t cloud_count;
};

static void add_dome(sculpture *out) {
    static const float pitches[] = {-90, -45, -20, -8, -2, 0, 2, 5, 9, 14, 21, 30, 45, 65, 90};
    enum { COUNT = sizeof pitches / sizeof *pitches };
    ring profile[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        profile[i] = (ring){fmaxf(cosf(pitches[i] * DEGREE), 0), sinf(pitches[i] * DEGREE)};
    out->bone = DOME;
    sculpt_lathe(out, placing_make(vec(0, 0, 0), vec(1, 1, 1), 0, 0, 0), profile, COUNT, 20);
}

/* Facing the eye at `toward`, with x to the right and y up, in radians. */
static placing pane_at(sim_vec3 toward) {
    sim_vec3 right = vec_unit(vec_cross(toward, vec(0, 1, 0)));
    return (placing){toward, right, vec_cross(right, toward), toward};
}

typedef struct disc {
    float x, y, radius;
    colour middle, rim;
} disc;

static void add_disc(sculpture *out, const placing *pane, disc shape, uint32_t sides) {
    out->paint = shape.middle;
    uint32_t hub = sculpt_vertex(out, placing_apply(pane, vec(shape.x, shape.y, 0)), pane->at);
    out->paint = shape.rim;
    for (uint32_t i = 0; i < sides; i++) {
        float angle = TURN * (float)i / (float)sides;
        sim_vec3 rim =
            vec(shape.x + shape.radius * cosf(angle), shape.y + shape.radius * sinf(angle), 0);
        sculpt_vertex(out, placing_apply(pane, rim), pane->at);
        sculpt_join(out, hub, hub + 1 + i, hub + 1 + (i + 1) % sides);
    }
}

static void add_stars(sculpture *out) {
    out->bone = STAR;
    for (uint32_t i = 0; i < STARS; i++) {
        float height = mixed(0.04f, 0.99f, powf(chance_of(i, 1), 1.4f)),
              size = powf(chance_of(i, 2), 5);
        placing pane = pane_at(vec_facing(chance_of(i, 3) * TURN, asinf(height)));
        colour tint = colour_mix(rgb(0xbcd4ff), rgb(0xfff0c0), chance_of(i, 4)), faint = tint;
        faint.alpha = 60;
        add_disc(out, &pane, (disc){0, 0, mixed(0.0018f, 0.005f, size), tint, faint}, 4);
    }
}

/* It is drawn lower than its light comes from, so that a walker's camera sees it. sea.glsl's
 * glints agree. */
static void add_sun_or_moon(sculpture *out, const ambience *day) {
    static const float craters[][3] = {{-0.018f, 0.016f, 0.012f},
                                       {0.02f, -0.004f, 0.008f},
                                       {-0.004f, -0.026f, 0.01f},
                                       {0.016f, 0.028f, 0.005f}};
    sim_vec3 toward = day->toward_sun;
    placing pane = pane_at(vec_unit(vec(toward.x, toward.y * 0.36f, toward.z)));
    bool moon = day->night > 0.6f;
    uint32_t glow = moon ? 0x9fc0ff : 0xfff6cf;
    out->bone = BODY;
    add_disc(out, &pane, (disc){0, 0, 0.26f, rgba(glow, moon ? 50 : 110), rgba(glow, 0)}, 28);
    add_disc(out, &pane, (disc){0, 0, 0.085f, rgba(glow, 200), rgba(glow, 20)}, 28);
    add_disc(out, &pane, (disc){0, 0, 0.05f, rgb(0xfffff4), rgb(moon ? 0xe6eeff : 0xfff7b8)}, 28);
    for (size_t i = 0; moon && i < sizeof craters / sizeof *craters; i++)
        add_disc(out, &pane,
                 (disc){craters[i][0], craters[i][1], craters[i][2], rgb(0xd3dcf0), rgb(0xc8d3ec)},
                 12);
}

/* A disc that is cut off at the cloud's flat base, and is shaded toward that. */
static void add_puff(sculpture *out, const placing *pane, disc shape, float size, uint32_t sides) {
    size_t first = out->vertices.count;
    add_disc(out, pane, shape, sides);
    for (size_t i = first; i < out->vertices.count; i++) {
        vertex *each = &out->vertices.items[i];
        float height = vec_dot(vec_sub(each->position, pane->at), pane->y);
        if (height < 0) each->position = vec_along(each->position, pane->y, -0.85f * height);
        each->colour.red =
            (uint8_t)(each->colour.red * clamped(0.45f + 2.2f * height / size, 0, 1));
    }
}

/* Red is how sunlit a puff is: a row in shade, and a smaller row in the light before it. */
static cloud add_cloud(sculpture *out, uint32_t seed, float hemisphere, uint32_t sides) {
    float rise = chance_of(seed, 5),
          size = mixed(0.07f, 0.17f, rise) * mixed(0.7f, 1.25f, chance_of(seed, 6));
    float yaw = ((float)seed + chance_of(seed, 7) * 0.7f) * TURN / CLOUDS;
    float pitch = hemisphere > 0 ? mixed(1.5f, 30, rise * rise) : -mixed(6, 40, rise);
    placing pane = pane_at(vec_facing(yaw, pitch * DEGREE));
    cloud self = {pane.at, size * 1.4f, out->indices.count, 0};
    uint32_t puffs = 5 + (uint32_t)(chance_of(seed, 8) * 2);
    out->bone = CLOUD;
    for (int bright = 0; bright < 2; bright++)
        for (uint32_t i = 0; i < puffs; i++) {
            float along = 2 * (float)i / (float)(puffs - 1) - 1;
            float radius =
                size * (0.42f - 0.2f * along * along) * mixed(0.75f, 1.15f, chance_of(seed, 9 + i));
            colour tone = rgb(bright ? 0xff0000 : 0xa00000);
            float inset = bright ? radius * 0.13f : 0;
            add_puff(out, &pane,
                     (disc){along * size * 0.68f - inset * 0.6f, radius * 0.55f + inset * 0.8f,
                            radius - inset, tone, tone},
                     size, sides);
        }
    self.index_count = out->indices.count - self.first_index;
    return self;
}

sky *sky_create(const stage *level, quality wanted) {
    GLuint program = program_make("sky", wanted, "");
    if (!program) return NULL;
    sky *self = allocate(1, sizeof *self);
    self->program = program;
    self->drift = glGetUniformLocation(program, "drift");
    ambience day = ambience_of(level);
    sculpture all = {.smooth = true};
    add_dome(&all);
    self->dome_end = all.indices.count;
    if (day.night > 0.3f) add_stars(&all);
    add_sun_or_moon(&all, &day);
    self->lights_end = all.indices.count;
    /* With no terrain the level floats, so there are clouds below it too. */
    self->cloud_count = level->heights ? CLOUDS : 2 * CLOUDS;
    for (uint32_t i = 0; i < self->cloud_count; i++)
        self->clouds[i] = add_cloud(&all, i, i < CLOUDS ? 1 : -1, wanted == QUALITY_HIGH ? 32 : 14);
    self->mesh = gpu_mesh_make(&all);
    sculpture_release(&all);
    return self;
}

void sky_destroy(sky *self) {
    if (!self) return;
    gpu_mesh_release(&self->mesh);
    glDeleteProgram(self->program);
    free(self);
}

void sky_draw(const sky *self, const show *frame) {
    static const float PROBE_DISTANCE = 1000; /* m, anywhere within the frustum's depth */
    float drift = (float)fmod(frame->seconds * CLOUD_DRIFT, TURN);
    float cosine = cosf(drift), sine = sinf(drift);
    glUseProgram(self->program);
    glUniform2f(self->drift, cosine, sine);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    gpu_mesh_draw(&self->mesh, 0, self->dome_end, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gpu_mesh_draw(&self->mesh, self->dome_end, self->lights_end - self->dome_end, 1);
    glDisable(GL_BLEND);
    for (size_t i = 0; i < self->cloud_count; i++) {
        const cloud *each = &self->clouds[i];
        sim_vec3 way = each->middle;
        way = vec(way.x * cosine + way.z * sine, way.y, way.z * cosine - way.x * sine);
        if (lens_sees_ball(&frame->lens, vec_along(frame->lens.eye, way, PROBE_DISTANCE),
                           each->radius * PROBE_DISTANCE))
            gpu_mesh_draw(&self->mesh, each->first_index, each->index_count, 1);
    }
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
}
