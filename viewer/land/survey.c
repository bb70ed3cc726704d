#include "land/survey.h"

#include "core/list.h"

static const float FINEST_STEP = 0.25f, ABYSS = -1e5f; /* m */

static field field_like(const field *other) {
    field self = *other;
    self.values = allocate((size_t)self.columns * (size_t)self.rows, sizeof(float));
    return self;
}

static float *sample(const field *self, int column, int row) {
    return &self->values[(size_t)row * (size_t)self->columns + (size_t)column];
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

field survey_heights(const stage *level) {
    const sim_level_info *info = &level->info;
    field self = {.columns = 2, .rows = 2, .step_x = 1, .step_z = 1};
    if (level->heights) {
        float cells = info->columns > 1024 || info->rows > 1024 ? 1024 : 512;
        float step = fmaxf(fmaxf(info->extent_x, info->extent_z) / cells, FINEST_STEP);
        self.columns = (int)ceilf(info->extent_x / step) + 1;
        self.rows = (int)ceilf(info->extent_z / step) + 1;
        self.step_x = info->extent_x / (float)(self.columns - 1);
        self.step_z = info->extent_z / (float)(self.rows - 1);
    }
    self = field_like(&self);
    for (int row = 0; row < self.rows; row++)
        for (int column = 0; column < self.columns; column++)
            *sample(&self, column, row) =
                level->heights
                    ? stage_ground(level, (float)column * self.step_x, (float)row * self.step_z)
                    : ABYSS;
    return self;
}

/* Each row takes the top of the ground or of the shade in the row nearer the sun, and lowers it. */
field survey_shade(const field *heights, sim_vec3 toward_sun) {
    field self = field_like(heights);
    float fall = self.step_z * toward_sun.y / toward_sun.z;
    float drift = self.step_z * toward_sun.x / toward_sun.z / self.step_x; /* columns */
    int whole = (int)floorf(drift), last = self.rows - 1;
    for (int column = 0; column < self.columns; column++)
        *sample(&self, column, last) = *sample(heights, column, last) - fall;
    for (int row = last; row-- > 0;)
        for (int column = 0; column < self.columns; column++) {
            float tops[2];
            for (int i = 0; i < 2; i++) {
                int from = column + whole + i;
                tops[i] =
                    from < 0 || from >= self.columns
                        ? *sample(heights, column, row)
                        : greater(*sample(heights, from, row + 1), *sample(&self, from, row + 1));
            }
            *sample(&self, column, row) = mixed(tops[0], tops[1], drift - (float)whole) - fall;
        }
    return self;
}

/* m from a sample to where the water's edge crosses the grid lines beside it. */
static float nearest_crossing(const field *heights, int column, int row, float sea_level) {
    float here = *sample(heights, column, row) - sea_level, steepest[2] = {0, 0};
    for (int side = 0; side < 4; side++) {
        int axis = side / 2, way = side % 2 * 2 - 1;
        int x = column + (axis ? 0 : way), z = row + (axis ? way : 0);
        if (x < 0 || z < 0 || x >= heights->columns || z >= heights->rows) continue;
        float there = *sample(heights, x, z) - sea_level;
        if ((here > 0) == (there > 0)) continue;
        float step = axis ? heights->step_z : heights->step_x;
        steepest[axis] = greater(steepest[axis], fabsf(there - here) / step);
    }
    float slope = sqrtf(steepest[0] * steepest[0] + steepest[1] * steepest[1]);
    return slope > 0 ? fabsf(here) / slope : SHORELESS;
}

/* One half of a chamfer transform: `way` is 1 from the north-west, or -1 from the south-east. */
static void spread(field *self, int way) {
    float diagonal = hypotf(self->step_x, self->step_z);
    for (int j = 0; j < self->rows; j++)
        for (int i = 0; i < self->columns; i++) {
            int row = way > 0 ? j : self->rows - 1 - j;
            int column = way > 0 ? i : self->columns - 1 - i;
            float *here = sample(self, column, row), best = *here;
            if (i > 0) best = lesser(best, here[-way] + self->step_x);
            if (j > 0) {
                const float *behind = sample(self, column, row - way);
                best = lesser(best, *behind + self->step_z);
                if (i > 0) best = lesser(best, behind[-way] + diagonal);
                if (i + 1 < self->columns) best = lesser(best, behind[way] + diagonal);
            }
            *here = best;
        }
}

field survey_shores(const field *heights, float sea_level) {
    field self = field_like(heights);
    for (int row = 0; row < self.rows; row++)
        for (int column = 0; column < self.columns; column++)
            *sample(&self, column, row) = nearest_crossing(heights, column, row, sea_level);
    spread(&self, 1);
    spread(&self, -1);
    for (size_t i = 0; i < (size_t)self.columns * (size_t)self.rows; i++)
        if (heights->values[i] <= sea_level) self.values[i] *= -1;
    return self;
}

float field_at(const field *self, float x, float z) {
    float east = lesser(greater(x / self->step_x, 0), (float)self->columns - 1);
    float south = lesser(greater(z / self->step_z, 0), (float)self->rows - 1);
    int column = (int)lesser(east, (float)self->columns - 2);
    int row = (int)lesser(south, (float)self->rows - 2);
    const float *north = sample(self, column, row), *next = north + self->columns;
    east -= (float)column;
    return mixed(mixed(north[0], north[1], east), mixed(next[0], next[1], east),
                 south - (float)row);
}

void field_mapping(const field *self, float mapping[4]) {
    mapping[0] = 1 / (self->step_x * (float)self->columns);
    mapping[1] = 1 / (self->step_z * (float)self->rows);
    mapping[2] = 0.5f / (float)self->columns;
    mapping[3] = 0.5f / (float)self->rows;
}
