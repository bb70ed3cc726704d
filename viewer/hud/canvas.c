/* All is triangles over one atlas, which holds the picture, a white patch and the glyphs met so
 * far. Edges are smoothed by a fringe a pixel wide. */
#include "hud/glyphs.h"

#include "gl/gpu_mesh.h"
#include "gl/program.h"

#include <string.h>

enum {
    ATLAS_WIDTH = 2048,
    ATLAS_HEIGHT = 1024,
    WHITE_AT = PICTURE_SIDE + 2, /* pixels from the left, on the first row */
    SHELVES_LEFT = PICTURE_SIDE + 4,
    GLYPH_SLOTS = 4096,
    MAX_CORNERS = 68
};

typedef struct corner {
    float x, y, u, v; /* pixels */
    colour ink;
} corner;

typedef struct glyph {
    uint64_t key; /* 0 for an empty slot */
    area shape;   /* from the pen */
    float u, v;
    int advance;
} glyph;

struct canvas {
    font *letters;
    GLuint program, array, buffer, atlas;
    float width, height, scale;
    LIST(corner) corners;
    const colour *picture;
    int shelf_x, shelf_y, shelf_height, glyph_count;
    glyph glyphs[GLYPH_SLOTS];
};

static void upload(const canvas *self, int x, int y, int width, int height, const colour *pixels) {
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static void make_atlas(canvas *self) {
    colour *blank = allocate((size_t)ATLAS_WIDTH * ATLAS_HEIGHT, sizeof *blank);
    blank[WHITE_AT] = rgb(0xffffff);
    glGenTextures(1, &self->atlas);
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_WIDTH, ATLAS_HEIGHT, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, blank);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    free(blank);
    self->shelf_x = SHELVES_LEFT;
}

canvas *canvas_create(void) {
    canvas *self = allocate(1, sizeof *self);
    self->letters = font_open();
    if (self->letters) self->program = program_make("canvas", QUALITY_LOW, "");
    if (!self->program) {
        canvas_destroy(self);
        return NULL;
    }
    self->scale = 1;
    make_atlas(self);
    glGenVertexArrays(1, &self->array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(corner), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(corner),
                          (void *)offsetof(corner, ink));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return self;
}

void canvas_destroy(canvas *self) {
    if (!self) return;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures(1, &self->atlas);
    font_close(self->letters);
    free(self->corners.items);
    free(self);
}

void canvas_begin(canvas *self, int width_pixels, int height_pixels, float scale) {
    self->width = (float)width_pixels;
    self->height = (float)height_pixels;
    self->scale = scale;
}

/* Only the picture needs filtering, which is most of what a pixel costs in software. */
static void flush(canvas *self, GLint filter) {
    if (!self->corners.count) return;
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(self->program);
    glUniform4f(glGetUniformLocation(self->program, "sizes"), self->width, self->height,
                ATLAS_WIDTH, ATLAS_HEIGHT);
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->corners.count * sizeof(corner)),
                 self->corners.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)self->corners.count);
    triangles_count(self->corners.count / 3);
    self->corners.count = 0;
}

void canvas_end(canvas *self) {
    flush(self, GL_NEAREST);
}

area canvas_bounds(const canvas *self) {
    return (area){0, 0, self->width / self->scale, self->height / self->scale};
}

float canvas_scale(const canvas *self) {
    return self->scale;
}

font *canvas_font(const canvas *self) {
    return self->letters;
}

static void add_triangle(canvas *self, corner a, corner b, corner c) {
    *LIST_ADD(self->corners) = a;
    *LIST_ADD(self->corners) = b;
    *LIST_ADD(self->corners) = c;
}

static void add_quad(canvas *self, corner a, corner b, corner c, corner d) {
    add_triangle(self, a, b, c);
    add_triangle(self, a, c, d);
}

static corner plain(float x, float y, colour ink) {
    return (corner){x, y, WHITE_AT + 0.5f, 0.5f, ink};
}

static void add_polygon(canvas *self, const corner *edge, int count) {
    corner inner[MAX_CORNERS], outer[MAX_CORNERS];
    float twice_area = 0;
    for (int i = 2; i < count; i++)
        twice_area += (edge[i - 1].x - edge[0].x) * (edge[i].y - edge[0].y) -
                      (edge[i].x - edge[0].x) * (edge[i - 1].y - edge[0].y);
    if (!(fabsf(twice_area) > 1e-3f) || !edge[0].ink.alpha) return;
    for (int i = 0; i < count; i++) {
        corner from = edge[(i + count - 1) % count], at = edge[i], to = edge[(i + 1) % count];
        sim_vec3 in = vec_unit(vec(at.y - from.y, 0, from.x - at.x));
        sim_vec3 mitre = vec_add(in, vec_unit(vec(to.y - at.y, 0, at.x - to.x)));
        float squared = mitre.x * mitre.x + mitre.z * mitre.z;
        mitre = vec_scale(mitre, copysignf(1 / fmaxf(squared, 0.5f), twice_area));
        inner[i] = (corner){at.x - mitre.x, at.y - mitre.z, at.u, at.v, at.ink};
        outer[i] = (corner){at.x + mitre.x, at.y + mitre.z, at.u, at.v, {0}};
    }
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        if (i >= 2) add_triangle(self, inner[0], inner[i - 1], inner[i]);
        add_quad(self, inner[i], inner[next], outer[next], outer[i]);
    }
}

/* Few enough for a circle to stay within a third of a pixel. */
static int sides_for(float radius_pixels, float sweep) {
    return (int)clamped(ceilf(sqrtf(fmaxf(radius_pixels, 0)) * fabsf(sweep) * 0.62f), 1, 64);
}

static int round_box(const canvas *self, area box, float radius, colour fill, corner *edge) {
    radius = clamped(radius, 0, fminf(box.width, box.height) / 2);
    int sides = radius > 0 ? (sides_for(radius * self->scale, TURN) + 3) / 4 : 0, count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        float x = quarter == 0 || quarter == 3 ? box.x + box.width - radius : box.x + radius;
        float y = quarter < 2 ? box.y + box.height - radius : box.y + radius;
        bool touching = (quarter % 2 ? box.height : box.width) - 2 * radius < 0.01f;
        for (int i = 0; i <= sides - touching; i++) {
            float angle = ((float)quarter + (sides ? (float)i / (float)sides : 0)) * TURN / 4;
            edge[count++] = plain((x + radius * cosf(angle)) * self->scale,
                                  (y + radius * sinf(angle)) * self->scale, fill);
        }
    }
    return count;
}

void canvas_box(canvas *self, area box, float corner_radius, colour fill) {
    if (!(box.width > 0 && box.height > 0)) return;
    corner edge[MAX_CORNERS];
    add_polygon(self, edge, round_box(self, box, corner_radius, fill, edge));
}

void canvas_picture(canvas *self, area box, float corner_radius, const colour *pixels, area part) {
    canvas_end(self);
    if (pixels != self->picture) {
        upload(self, 0, 0, PICTURE_SIDE, PICTURE_SIDE, pixels);
        self->picture = pixels;
    }
    corner edge[MAX_CORNERS];
    int count = round_box(self, box, corner_radius, rgb(0xffffff), edge);
    for (int i = 0; i < count; i++) {
        float across = (edge[i].x / self->scale - box.x) / box.width;
        float down = (edge[i].y / self->scale - box.y) / box.height;
        edge[i].u = 0.5f + (part.x + across * part.width) * (PICTURE_SIDE - 1);
        edge[i].v = 0.5f + (part.y + down * part.height) * (PICTURE_SIDE - 1);
    }
    add_polygon(self, edge, count);
    flush(self, GL_LINEAR);
}

void canvas_disc(canvas *self, float x, float y, float radius, colour fill) {
    canvas_box(self, (area){x - radius, y - radius, 2 * radius, 2 * radius}, radius, fill);
}

void canvas_polygon(canvas *self, const float xs[], const float ys[], int corners, colour fill) {
    corner edge[MAX_CORNERS];
    int count = 0;
    for (; count < corners && count < MAX_CORNERS; count++)
        edge[count] = plain(xs[count] * self->scale, ys[count] * self->scale, fill);
    add_polygon(self, edge, count);
}

void canvas_triangle(canvas *self, const float xs[3], const float ys[3], colour fill) {
    canvas_polygon(self, xs, ys, 3, fill);
}

void canvas_line(canvas *self, float x0, float y0, float x1, float y1, float width, colour ink) {
    float thinnest = 1 / self->scale; /* below a pixel, it fades instead */
    ink.alpha = (uint8_t)(ink.alpha * clamped(width / thinnest, 0, 1));
    sim_vec3 side = vec_scale(vec_unit(vec(y1 - y0, 0, x0 - x1)), fmaxf(width, thinnest) / 2);
    canvas_polygon(self, (float[]){x0 + side.x, x1 + side.x, x1 - side.x, x0 - side.x},
                   (float[]){y0 + side.z, y1 + side.z, y1 - side.z, y0 - side.z}, 4, ink);
}

void canvas_arc(canvas *self, float x, float y, float radius, float from, float sweep, float width,
                colour ink) {
    float scale = self->scale, half = fmaxf(width * scale, 1) / 2;
    const float offsets[4] = {-half - 0.5f, 0.5f - half, half - 0.5f, half + 0.5f};
    corner rungs[2][4];
    for (int i = 0, sides = sides_for(radius * scale, sweep); i <= sides; i++) {
        float angle = from + sweep * (float)i / (float)sides;
        corner *now = rungs[i % 2], *before = rungs[1 - i % 2];
        for (int k = 0; k < 4; k++) {
            float reach = radius * scale + offsets[k];
            now[k] = plain(x * scale + reach * sinf(angle), y * scale - reach * cosf(angle),
                           k % 3 ? ink : (colour){0});
            if (i && k) add_quad(self, before[k - 1], before[k], now[k], now[k - 1]);
        }
    }
}

/* Glyphs stand side by side on shelves. When all is full, it draws what waits and starts anew. */
static void make_room(canvas *self, int width, int height) {
    if (self->shelf_x + width > ATLAS_WIDTH) {
        self->shelf_y += self->shelf_height;
        self->shelf_x = SHELVES_LEFT;
        self->shelf_height = 0;
    }
    if (self->shelf_y + height > ATLAS_HEIGHT || self->glyph_count >= GLYPH_SLOTS / 2) {
        canvas_end(self);
        memset(self->glyphs, 0, sizeof self->glyphs);
        self->shelf_x = SHELVES_LEFT;
        self->shelf_y = self->shelf_height = self->glyph_count = 0;
    }
    if (height > self->shelf_height) self->shelf_height = height;
}

static glyph *slot_of(canvas *self, uint64_t key) {
    size_t slot = (key * 0x9e3779b97f4a7c15u >> 40) % GLYPH_SLOTS;
    while (self->glyphs[slot].key && self->glyphs[slot].key != key) slot = (slot + 1) % GLYPH_SLOTS;
    return &self->glyphs[slot];
}

static glyph *add_glyph(canvas *self, glyph_name name, uint64_t key) {
    glyph_image image = font_render(self->letters, name);
    if (image.width > ATLAS_WIDTH - SHELVES_LEFT || image.height > ATLAS_HEIGHT)
        image.width = image.height = 0;
    make_room(self, image.width, image.height);
    size_t count = (size_t)image.width * (size_t)image.height;
    colour *pixels = allocate(count + 1, sizeof *pixels);
    for (size_t i = 0; i < count; i++) memset(&pixels[i], image.cover[i], sizeof *pixels);
    upload(self, self->shelf_x, self->shelf_y, image.width, image.height, pixels);
    free(pixels);
    free(image.cover);
    glyph *made = slot_of(self, key);
    area shape = {(float)image.left, (float)image.top, (float)image.width, (float)image.height};
    *made = (glyph){key, shape, (float)self->shelf_x, (float)self->shelf_y, image.advance};
    self->shelf_x += image.width;
    self->glyph_count++;
    return made;
}

int canvas_glyph(canvas *self, glyph_name name, float x, float y, colour ink) {
    uint64_t key = (uint64_t)name.code << 32 | (uint64_t)name.pixels << 16 |
                   (uint64_t)name.rim << 1 | name.bold;
    const glyph *found = slot_of(self, key);
    if (!found->key) found = add_glyph(self, name, key);
    if (!ink.alpha || name.code == ' ' || x > self->width || y > self->height)
        return found->advance;
    float width = found->shape.width, height = found->shape.height, u = found->u, v = found->v;
    x += found->shape.x;
    y += found->shape.y;
    add_quad(self, (corner){x, y, u, v, ink}, (corner){x + width, y, u + width, v, ink},
             (corner){x + width, y + height, u + width, v + height, ink},
             (corner){x, y + height, u, v + height, ink});
    return found->advance;
}
