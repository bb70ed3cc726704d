/* The layer of the terrain, the sea and the sky. */
#include "gl/layer.h"
#include "gl/texture.h"
#include "land/parts.h"

enum { MOTTLE_PIXELS = 256, MOTTLE_CELLS = 16 };

typedef struct landscape {
    ground *land; /* NULL without terrain, as are the next two */
    terrain *surface;
    sea *water;
    sky *air;
    GLuint mottle;
} landscape;

/* Gradient noise that repeats: 0 to 1, and 0.5 on average. */
static float mottle_at(const sim_vec3 slopes[MOTTLE_CELLS * MOTTLE_CELLS], int x, int y) {
    enum { SPAN = MOTTLE_PIXELS / MOTTLE_CELLS };
    float east = (float)(x % SPAN) / SPAN, south = (float)(y % SPAN) / SPAN, corners[4];
    for (int i = 0; i < 4; i++) {
        int right = i % 2, down = i / 2;
        sim_vec3 slope = slopes[(y / SPAN + down) % MOTTLE_CELLS * MOTTLE_CELLS +
                                (x / SPAN + right) % MOTTLE_CELLS];
        corners[i] = slope.x * (east - (float)right) + slope.z * (south - (float)down);
    }
    east *= east * (3 - 2 * east);
    south *= south * (3 - 2 * south);
    return 0.5f + 0.7f * mixed(mixed(corners[0], corners[1], east),
                               mixed(corners[2], corners[3], east), south);
}

/* Four unrelated noises, one in each channel. */
static GLuint make_mottle(quality wanted) {
    uint8_t(*pixels)[MOTTLE_PIXELS][4] = allocate(MOTTLE_PIXELS, sizeof *pixels);
    for (int channel = 0; channel < 4; channel++) {
        sim_vec3 slopes[MOTTLE_CELLS * MOTTLE_CELLS];
        for (uint32_t i = 0; i < MOTTLE_CELLS * MOTTLE_CELLS; i++)
            slopes[i] = vec_facing(chance_of(i, (uint32_t)channel) * TURN, 0);
        for (int y = 0; y < MOTTLE_PIXELS; y++)
            for (int x = 0; x < MOTTLE_PIXELS; x++) /* shifted, so that their lattices differ */
                pixels[(y + channel * 5) % MOTTLE_PIXELS][(x + channel * 7) % MOTTLE_PIXELS]
                      [channel] = (uint8_t)(255 * mottle_at(slopes, x, y));
    }
    GLuint texture = texture_of_colours(pixels, MOTTLE_PIXELS, MOTTLE_PIXELS, GL_REPEAT);
    if (wanted == QUALITY_LOW) /* half the work for each pixel of the sea */
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    free(pixels);
    return texture;
}

static void destroy(void *state) {
    landscape *self = state;
    sky_destroy(self->air);
    sea_destroy(self->water);
    terrain_destroy(self->surface);
    ground_destroy(self->land);
    glDeleteTextures(1, &self->mottle);
    free(self);
}

static void *create(const stage *level, quality wanted) {
    landscape *self = allocate(1, sizeof *self);
    self->mottle = make_mottle(wanted);
    if (level->heights) {
        self->land = ground_create(level, wanted);
        self->surface = terrain_create(self->land, wanted);
        self->water = sea_create(self->land, wanted);
    }
    self->air = sky_create(level, wanted);
    if (self->air && (!self->land || (self->surface && self->water))) return self;
    destroy(self);
    return NULL;
}

/* The terrain's own shadows are baked, so it draws none. */
static void draw(void *state, const show *frame, draw_pass pass, const lens *through) {
    landscape *self = state;
    texture_bind(MOTTLE_UNIT, GL_TEXTURE_2D, self->mottle);
    if (pass == PASS_SOLID && self->land) terrain_draw(self->surface, through);
    if (pass != PASS_BACKDROP) return;
    if (self->land) sea_draw(self->water);
    sky_draw(self->air, frame);
}

static void restage(void *state, const stage *level) {
    landscape *self = state;
    if (self->land) self->land->stage = level;
}

const layer land_layer = {create, draw, destroy, restage};
