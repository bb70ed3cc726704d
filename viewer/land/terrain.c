#include "gl/gpu_mesh.h"
#include "gl/layer.h"
#include "gl/program.h"

typedef struct terrain {
    gpu_mesh mesh;
    GLuint program;
} terrain;

static sim_vec3 ground_at(const stage *level, float x, float z) {
    return vec(x, stage_ground(level, x, z), z);
}

static void *create(const stage *level, quality wanted) {
    enum { CELLS = 160 };
    terrain *self = allocate(1, sizeof *self);
    sculpture ground = {0};
    float east = level->info.extent_x / CELLS, south = level->info.extent_z / CELLS;
    for (int row = 0; level->heights && row < CELLS; row++)
        for (int column = 0; column < CELLS; column++) {
            float x = (float)column * east, z = (float)row * south;
            bool wet = level->info.has_sea && stage_ground(level, x, z) < level->info.sea_level;
            ground.paint = rgb(wet ? 0x3aa0d8 : 0x7cc04a);
            sculpt_quad(&ground, ground_at(level, x, z), ground_at(level, x, z + south),
                        ground_at(level, x + east, z + south), ground_at(level, x + east, z));
        }
    self->mesh = gpu_mesh_make(&ground);
    sculpture_release(&ground);
    self->program = program_make("plain", wanted, "");
    return self;
}

static void draw(void *state, const show *frame, draw_pass pass, const lens *through) {
    (void)frame, (void)through;
    terrain *self = state;
    if (pass != PASS_SOLID) return;
    glUseProgram(self->program);
    gpu_mesh_draw(&self->mesh, 0, self->mesh.index_count, 1);
}

static void destroy(void *state) {
    terrain *self = state;
    gpu_mesh_release(&self->mesh);
    glDeleteProgram(self->program);
    free(self);
}

const layer terrain_layer = {create, draw, destroy};
