#include "land/ground.h"

static const float WALL_DEPTH = 3, LONGEST_STEP = 1.3f; /* m */
static const int toward_x[SIDES] = {0, 1, 0, -1}, toward_z[SIDES] = {-1, 0, 1, 0};

static int least(int a, int b) {
    return a < b ? a : b;
}

static void widen(height_range *range, height_range by) {
    range->low = by.low < range->low ? by.low : range->low;
    range->high = by.high > range->high ? by.high : range->high;
}

static height_range tile_range(const stage *level, size_t x, size_t z) {
    size_t columns = level->info.columns, rows = level->info.rows;
    size_t east = ((x + 1) * (columns - 1) + GROUND_TILES - 1) / GROUND_TILES;
    size_t south = ((z + 1) * (rows - 1) + GROUND_TILES - 1) / GROUND_TILES;
    height_range range = {INFINITY, -INFINITY};
    for (size_t row = z * (rows - 1) / GROUND_TILES; row <= south; row++)
        for (size_t column = x * (columns - 1) / GROUND_TILES; column <= east; column++) {
            float height = level->heights[row * columns + column];
            widen(&range, (height_range){height, height});
        }
    return range;
}

/* Cells are divided alike along x and z, which keeps their diagonals, unless all is level. */
static void divide_cells(ground *self) {
    const sim_level_info *info = &self->stage->info;
    int columns = (int)info->columns - 1, rows = (int)info->rows - 1, parts = 1;
    float longest = fmaxf(info->extent_x / (float)columns, info->extent_z / (float)rows);
    while (longest / (float)parts > LONGEST_STEP && (columns + rows) * parts < 1 << 16) parts *= 2;
    bool flat = self->all.low == self->all.high;
    self->cells_x = flat ? (int)ceilf(info->extent_x) : columns * parts;
    self->cells_z = flat ? (int)ceilf(info->extent_z) : rows * parts;
    self->step_x = info->extent_x / (float)self->cells_x;
    self->step_z = info->extent_z / (float)self->cells_z;
    while (self->side << self->top_level < self->cells_x ||
           self->side << self->top_level < self->cells_z)
        self->top_level++;
}

ground *ground_create(const stage *level, quality wanted) {
    ground *self = allocate(1, sizeof *self);
    self->stage = level;
    self->side = wanted == QUALITY_HIGH ? 32 : 8;
    self->most_chunks = wanted == QUALITY_HIGH ? 320 : 210;
    self->all = (height_range){INFINITY, -INFINITY};
    for (size_t z = 0; z < GROUND_TILES; z++)
        for (size_t x = 0; x < GROUND_TILES; x++)
            widen(&self->all, self->tiles[z][x] = tile_range(level, x, z));
    divide_cells(self);
    self->heights = survey_heights(level);
    if (level->info.has_sea) self->shores = survey_shores(&self->heights, level->info.sea_level);
    return self;
}

void ground_destroy(ground *self) {
    if (!self) return;
    free(self->heights.values);
    free(self->shores.values);
    free(self);
}

float ground_footing(const ground *self) {
    const sim_level_info *info = &self->stage->info;
    return fminf(self->all.low, info->has_sea ? info->sea_level : INFINITY) - WALL_DEPTH;
}

/* Distances are in the finest cells. */
typedef struct chooser {
    const ground *land;
    const lens *view;
    float x, z;   /* the nearest place to the eye */
    float aloof;  /* nothing counts as nearer than this */
    float detail; /* a chunk splits within this many of its widths; from 1 up, neighbours are never
                     two levels apart */
    chunk_list *chosen;
} chooser;

static bool on_terrain(const ground *self, int column, int row) {
    return column >= 0 && row >= 0 && column < self->cells_x && row < self->cells_z;
}

/* Of the chunk at this level that holds the cell. */
static bool splits(const chooser *with, int level, int column, int row) {
    int cells = with->land->side << level;
    float half = (float)cells / 2;
    float off_x = fabsf((float)(column - column % cells) + half - with->x) - half;
    float off_z = fabsf((float)(row - row % cells) + half - with->z) - half;
    return level > 0 && fmaxf(fmaxf(off_x, off_z), with->aloof) < with->detail * (float)cells;
}

static void note_neighbours(const chooser *with, chunk *piece) {
    int cells = with->land->side << piece->level;
    for (int side = 0; side < SIDES; side++) {
        int column = piece->column + toward_x[side] * cells;
        int row = piece->row + toward_z[side] * cells;
        if (!on_terrain(with->land, column, row))
            piece->outer |= 1u << side;
        else if (!splits(with, piece->level + 1, column, row))
            piece->coarser |= 1u << side;
    }
}

static bool in_view(const chooser *with, const chunk *piece) {
    static const float MURK = 4; /* m of water, through which nothing shows */
    const ground *land = with->land;
    int cells = land->side << piece->level;
    int east = least(piece->column + cells, land->cells_x);
    int south = least(piece->row + cells, land->cells_z);
    height_range range = {INFINITY, -INFINITY};
    for (int z = piece->row * GROUND_TILES / land->cells_z;
         z * land->cells_z < south * GROUND_TILES; z++)
        for (int x = piece->column * GROUND_TILES / land->cells_x;
             x * land->cells_x < east * GROUND_TILES; x++)
            widen(&range, land->tiles[z][x]);
    const sim_level_info *info = &land->stage->info;
    if (info->has_sea && with->view->eye.y > info->sea_level && range.high < info->sea_level - MURK)
        return false;
    if (!piece->column || !piece->row || east == land->cells_x || south == land->cells_z)
        range.low = ground_footing(land);
    return lens_sees_box(
        with->view,
        vec((float)piece->column * land->step_x, range.low, (float)piece->row * land->step_z),
        vec((float)east * land->step_x, range.high, (float)south * land->step_z));
}

static void visit(const chooser *with, chunk piece) {
    if (!on_terrain(with->land, piece.column, piece.row) || !in_view(with, &piece)) return;
    if (!splits(with, piece.level, piece.column, piece.row)) {
        note_neighbours(with, &piece);
        *LIST_ADD(*with->chosen) = piece;
        return;
    }
    int half = with->land->side << (piece.level - 1);
    int nearest =
        (with->x > (float)(piece.column + half)) + 2 * (with->z > (float)(piece.row + half));
    for (int i = 0; i < 4; i++)
        visit(with, (chunk){.level = piece.level - 1,
                            .column = piece.column + (i ^ nearest) % 2 * half,
                            .row = piece.row + (i ^ nearest) / 2 * half});
}

void ground_choose(const ground *self, const lens *view, chunk_list *chosen) {
    /* From afar few chunks are in view, so each can be finer. */
    static const float ALOOF_SHARE = 0.3f;
    const sim_level_info *info = &self->stage->info;
    sim_vec3 under =
        vec(clamped(view->eye.x, 0, info->extent_x), 0, clamped(view->eye.z, 0, info->extent_z));
    under.y = stage_ground(self->stage, under.x, under.z);
    chooser with = {.land = self,
                    .view = view,
                    .x = under.x / self->step_x,
                    .z = under.z / self->step_z,
                    .aloof = ALOOF_SHARE * vec_distance(under, view->eye) /
                             fmaxf(self->step_x, self->step_z),
                    .detail = self->top_level > 6 ? 2 : 2.8f,
                    .chosen = chosen};
    do {
        chosen->count = 0;
        visit(&with, (chunk){.level = self->top_level});
        if (with.detail == 1) with.aloof = with.aloof * 2 + 1;
        with.detail = fmaxf(with.detail * 0.88f, 1);
    } while (chosen->count > self->most_chunks);
}

/* The surface row by row, and then for each side the top and the foot of its wall. */
size_t ground_vertex_count(const ground *self) {
    size_t along = (size_t)self->side + 1;
    return along * along + along * 2 * SIDES;
}

static ground_vertex vertex_at(const ground *self, int column, int row, int level) {
    const stage *land = self->stage;
    float x = (float)least(column, self->cells_x) * self->step_x;
    float z = (float)least(row, self->cells_z) * self->step_z;
    float cells = level > 2 ? (float)(1 << (level - 2)) : 1;
    float dx = cells * self->step_x, dz = cells * self->step_z, wide = 5 * self->heights.step_x;
    sim_vec3 normal = vec((stage_ground(land, x - dx, z) - stage_ground(land, x + dx, z)) / dx, 2,
                          (stage_ground(land, x, z - dz) - stage_ground(land, x, z + dz)) / dz);
    float round = 0;
    for (int side = 0; side < SIDES; side++)
        round += field_at(&self->heights, x + (float)toward_x[side] * wide,
                          z + (float)toward_z[side] * wide);
    float y = stage_ground(land, x, z);
    return (ground_vertex){vec(x, y, z), vec_unit(normal),
                           self->shores.values ? field_at(&self->shores, x, z) : SHORELESS,
                           clamped((y - round / SIDES) / wide * 5, -1, 1)};
}

/* The surface's vertices along a side, clockwise from above. */
static int edge_index(int cells, int side, int step) {
    int columns[SIDES] = {step, cells, cells - step, 0},
        rows[SIDES] = {0, step, cells, cells - step};
    return rows[side] * (cells + 1) + columns[side];
}

void ground_vertices(const ground *self, const chunk *piece, ground_vertex *vertices) {
    ground_vertex *next = vertices;
    for (int row = 0; row <= self->side; row++)
        for (int column = 0; column <= self->side; column++)
            *next++ = vertex_at(self, piece->column + (column << piece->level),
                                piece->row + (row << piece->level), piece->level);
    for (int side = 0; side < SIDES; side++)
        for (int step = 0; step <= self->side; step++) {
            ground_vertex wall = vertices[edge_index(self->side, side, step)];
            wall.normal = vec((float)toward_x[side], 0, (float)toward_z[side]);
            wall.bulge = 0;
            *next++ = wall;
            wall.position.y = ground_footing(self);
            *next++ = wall;
        }
}

/* Beside a coarser chunk, every other vertex gives way to the one before it. */
static int stitched_index(int cells, unsigned coarser, int column, int row) {
    if ((row == 0 && coarser & 1u << NORTH) || (row == cells && coarser & 1u << SOUTH))
        column -= column % 2;
    if ((column == 0 && coarser & 1u << WEST) || (column == cells && coarser & 1u << EAST))
        row -= row % 2;
    return row * (cells + 1) + column;
}

static size_t add_triangle(uint16_t *indices, size_t count, int a, int b, int c) {
    if (a == b || b == c || c == a) return count;
    indices[count++] = (uint16_t)a;
    indices[count++] = (uint16_t)b;
    indices[count++] = (uint16_t)c;
    return count;
}

size_t ground_surface_indices(const ground *self, unsigned coarser, uint16_t *indices) {
    size_t count = 0;
    for (int row = 0; row < self->side; row++)
        for (int column = 0; column < self->side; column++) {
            int north_west = stitched_index(self->side, coarser, column, row);
            int north_east = stitched_index(self->side, coarser, column + 1, row);
            int south_west = stitched_index(self->side, coarser, column, row + 1);
            int south_east = stitched_index(self->side, coarser, column + 1, row + 1);
            count = add_triangle(indices, count, north_west, south_west, south_east);
            count = add_triangle(indices, count, north_west, south_east, north_east);
        }
    return count;
}

size_t ground_wall_indices(const ground *self, int outer_side, uint16_t *indices) {
    int along = self->side + 1, top = along * along + outer_side * along * 2;
    size_t count = 0;
    for (int step = 0; step < self->side; step++, top += 2) {
        count = add_triangle(indices, count, top, top + 2, top + 1);
        count = add_triangle(indices, count, top + 1, top + 2, top + 3);
    }
    return count;
}
