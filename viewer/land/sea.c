/* One disc that follows the eye. A chart of the shores gives it its shallows and its surf. */
#include "gl/gpu_mesh.h"
#include "gl/program.h"
#include "gl/texture.h"
#include "land/parts.h"

enum { RINGS = 26, SPOKES = 24 };
static const float INNER_RADIUS = 3, HORIZON = 300000; /* m */

struct sea {
    gpu_mesh disc;
    GLuint program, chart;
    bool see_through;
};

static gpu_mesh make_disc(void) {
    ring profile[RINGS + 1] = {{0}};
    for (int i = 0; i < RINGS; i++)
        profile[i].radius = HORIZON * powf(INNER_RADIUS / HORIZON, (float)i / (RINGS - 1));
    sculpture disc = {.smooth = true};
    sculpt_lathe(&disc, placing_make(vec(0, 0, 0), vec(1, 1, 1), 0, 0, 0), profile, RINGS + 1,
                 SPOKES);
    gpu_mesh mesh = gpu_mesh_make(&disc);
    sculpture_release(&disc);
    return mesh;
}

/* m from the shore, and m of depth. */
static GLuint make_chart(const ground *land) {
    size_t count = (size_t)land->shores.columns * (size_t)land->shores.rows;
    float(*samples)[2] = allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        samples[i][0] = -land->shores.values[i];
        samples[i][1] = land->stage->info.sea_level - land->heights.values[i];
    }
    GLuint chart = texture_of_floats(*samples, land->shores.columns, land->shores.rows, 2);
    free(samples);
    return chart;
}

sea *sea_create(const ground *land, quality wanted) {
    const sim_level_info *info = &land->stage->info;
    GLuint program = program_make("sea", wanted, info->has_sea ? "" : "#define MEADOW\n");
    if (!program) return NULL;
    glUniform1i(glGetUniformLocation(program, "mottle"), MOTTLE_UNIT);
    glUniform1f(glGetUniformLocation(program, "level"),
                info->has_sea ? info->sea_level : ground_footing(land));
    glUniform2f(glGetUniformLocation(program, "extent"), info->extent_x, info->extent_z);
    sea *self = allocate(1, sizeof *self);
    *self = (sea){make_disc(), program, info->has_sea ? make_chart(land) : 0,
                  info->has_sea && wanted == QUALITY_HIGH};
    return self;
}

void sea_destroy(sea *self) {
    if (!self) return;
    gpu_mesh_release(&self->disc);
    glDeleteProgram(self->program);
    glDeleteTextures(1, &self->chart);
    free(self);
}

void sea_draw(const sea *self) {
    glUseProgram(self->program);
    texture_bind(OWN_UNIT, GL_TEXTURE_2D, self->chart);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (self->see_through) glEnable(GL_BLEND);
    gpu_mesh_draw(&self->disc, 0, self->disc.index_count, 1);
    glDisable(GL_BLEND);
}
