/* Draws the chunks in view with one call, from a buffer that keeps those drawn most recently. */
#include "gl/gpu_mesh.h"
#include "gl/program.h"
#include "gl/texture.h"
#include "land/drape.h"
#include "land/parts.h"
#include "report.h"

#include <string.h>

enum { SLOTS = 512, STITCHINGS = 1 << SIDES, MOST_DRAWS = SLOTS * (1 + SIDES) };

typedef struct slot {
    chunk held;
    uint64_t drawn_in; /* a frame's number; 0 while it is empty */
} slot;

typedef struct index_range {
    size_t first, count;
} index_range;

struct terrain {
    const ground *land;
    GLuint program, array, vertices, indices, picture;
    index_range ranges[STITCHINGS + SIDES]; /* each stitching of the surface, and then each wall */
    slot slots[SLOTS];
    uint64_t frame;
    chunk_list chosen;
    ground_vertex *scratch;
    GLsizei draw_count, counts[MOST_DRAWS];
    GLint bases[MOST_DRAWS];
    const void *offsets[MOST_DRAWS];
};

static void prepare_indices(terrain *self) {
    size_t side = (size_t)self->land->side, used = 0;
    uint16_t *indices = allocate(6 * side * side * (STITCHINGS + SIDES), sizeof *indices);
    for (int i = 0; i < STITCHINGS + SIDES; i++) {
        size_t count = i < STITCHINGS
                           ? ground_surface_indices(self->land, (unsigned)i, indices + used)
                           : ground_wall_indices(self->land, i - STITCHINGS, indices + used);
        self->ranges[i] = (index_range){used, count};
        used += count;
    }
    glGenBuffers(1, &self->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(used * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    free(indices);
}

static size_t slot_bytes(const terrain *self) {
    return ground_vertex_count(self->land) * sizeof(ground_vertex);
}

static void prepare_vertices(terrain *self) {
    GLsizei stride = sizeof(ground_vertex);
    self->scratch = allocate(1, slot_bytes(self));
    glGenBuffers(1, &self->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(SLOTS * slot_bytes(self)), NULL, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride,
                          (void *)offsetof(ground_vertex, normal));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(ground_vertex, shore));
    for (GLuint i = 0; i < 3; i++) glEnableVertexAttribArray(i);
}

/* Where the beach ends and the snow begins. Only real mountains have snow. */
static void describe_land(const terrain *self) {
    static const float LEAST_SNOWLINE = 64, WIDEST_BEACH = 15; /* m */
    const sim_level_info *info = &self->land->stage->info;
    float base = info->has_sea ? fmaxf(info->sea_level, self->land->all.low) : self->land->all.low;
    float snowline = base + fmaxf((self->land->all.high - base) * 0.8f, LEAST_SNOWLINE);
    GLuint program = self->program;
    glUniform1i(glGetUniformLocation(program, "mottle"), MOTTLE_UNIT);
    glUniform1f(glGetUniformLocation(program, "sea_level"),
                info->has_sea ? info->sea_level : -1e5f);
    glUniform1f(glGetUniformLocation(program, "beach_width"),
                fminf(WIDEST_BEACH, 0.035f * fmaxf(info->extent_x, info->extent_z)));
    glUniform2f(glGetUniformLocation(program, "uplands"), base, snowline);
    glUniform2f(glGetUniformLocation(program, "extent"), info->extent_x, info->extent_z);
}

static const char *style_of(const stage *level, bool draped) {
    const char *material =
        cJSON_GetStringValue(json_member(json_member(level->scenario, "terrain"), "material"));
    if (draped) return "#define DRAPED\n";
    return material && strcmp(material, "sand") == 0 ? "#define DUNES\n" : "";
}

terrain *terrain_create(const ground *land, quality wanted) {
    GLint widest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &widest);
    drape image;
    sim_error error;
    if (!drape_read(land->stage, (uint32_t)widest, &image, &error)) {
        fail_with(&error);
        return NULL;
    }
    terrain *self = allocate(1, sizeof *self);
    self->land = land;
    if (image.pixels)
        self->picture =
            texture_of_colours(image.pixels, image.width, image.height, GL_CLAMP_TO_EDGE);
    free(image.pixels);
    self->program = program_make("terrain", wanted, style_of(land->stage, self->picture));
    if (!self->program) {
        terrain_destroy(self);
        return NULL;
    }
    describe_land(self);
    glGenVertexArrays(1, &self->array);
    glBindVertexArray(self->array);
    prepare_indices(self);
    prepare_vertices(self);
    return self;
}

void terrain_destroy(terrain *self) {
    if (!self) return;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(1, &self->vertices);
    glDeleteBuffers(1, &self->indices);
    glDeleteTextures(1, &self->picture);
    free(self->chosen.items);
    free(self->scratch);
    free(self);
}

/* There are more slots than chunks in a frame, so the stalest is never one of this frame's. */
static size_t slot_for(terrain *self, const chunk *piece) {
    size_t stalest = 0;
    for (size_t i = 0; i < SLOTS; i++) {
        const slot *each = &self->slots[i];
        if (each->drawn_in && each->held.column == piece->column && each->held.row == piece->row &&
            each->held.level == piece->level)
            return i;
        if (each->drawn_in < self->slots[stalest].drawn_in) stalest = i;
    }
    ground_vertices(self->land, piece, self->scratch);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(stalest * slot_bytes(self)),
                    (GLsizeiptr)slot_bytes(self), self->scratch);
    return stalest;
}

static void add_draw(terrain *self, size_t place, index_range range) {
    self->counts[self->draw_count] = (GLsizei)range.count;
    self->offsets[self->draw_count] = (void *)(range.first * sizeof(uint16_t));
    self->bases[self->draw_count++] = (GLint)(place * ground_vertex_count(self->land));
    triangles_count(range.count / 3);
}

void terrain_draw(terrain *self, const lens *view) {
    glUseProgram(self->program);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    texture_bind(OWN_UNIT, GL_TEXTURE_2D, self->picture);
    ground_choose(self->land, view, &self->chosen);
    self->frame++;
    self->draw_count = 0;
    for (size_t i = 0; i < self->chosen.count; i++) {
        const chunk *piece = &self->chosen.items[i];
        size_t place = slot_for(self, piece);
        self->slots[place] = (slot){*piece, self->frame};
        add_draw(self, place, self->ranges[piece->coarser]);
        for (int side = 0; side < SIDES; side++)
            if (piece->outer & 1u << side) add_draw(self, place, self->ranges[STITCHINGS + side]);
    }
    if (self->draw_count > 0)
        glMultiDrawElementsBaseVertex(GL_TRIANGLES, self->counts, GL_UNSIGNED_SHORT, self->offsets,
                                      self->draw_count, self->bases);
}
