/* Traces the outlines of each sheet. Where two sheets meet, their outlines share edges. */
#include "nav/mesh/bake_tile.h"

/* Follows an outline from the low corner of a cell. Cells that touch at a corner stay apart. */
static void trace_loop(sim_kiln *kiln, const sim_bitmap *bitmap, sim_dot start, uint32_t sheet) {
    static const sim_dot ahead[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const sim_dot on_right[4] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    int32_t scale = (int32_t)(SIM_TILE_UNITS / bitmap->side);
    uint32_t first = kiln->rough_knots.count, way = 0;
    sim_dot at = start;
    do {
        uint32_t index = kiln->rough_knots.count, left = (way + 3) % 4;
        sim_knot knot = {{at.x * scale, at.z * scale}, index - 1, index + 1, SIM_NONE, sheet};
        SIM_LIST_ADD(&kiln->pool, kiln->rough_knots, knot);
        sim_dot from = at;
        bool inside;
        do {
            at = (sim_dot){at.x + ahead[way].x, at.z + ahead[way].z};
            inside = sim_bitmap_has(bitmap, at.x + on_right[way].x, at.z + on_right[way].z);
        } while (inside &&
                 !sim_bitmap_has(bitmap, at.x + on_right[left].x, at.z + on_right[left].z));
        if (way == 0) {
            sim_cell_box run = {(uint32_t)from.x, (uint32_t)at.z, (uint32_t)at.x,
                                (uint32_t)at.z + 1};
            sim_bitmap_paint(&kiln->traced, run, true);
        }
        way = inside ? left : (way + 1) % 4;
    } while (way != 0 || !sim_dot_same(at, start));
    if (kiln->pool.failed) return;
    kiln->rough_knots.at[first].previous = kiln->rough_knots.count - 1;
    kiln->rough_knots.at[kiln->rough_knots.count - 1].next = first;
}

/* Leaves the box clear. */
static void trace_bitmap(sim_kiln *kiln, sim_bitmap *bitmap, sim_cell_box box, uint32_t sheet) {
    for (uint32_t z = box.z0; z < box.z1; z++) {
        for (uint32_t word = box.x0 / 64; word * 64 < box.x1; word++) {
            uint64_t starts = sim_bitmap_row(bitmap, z)[word];
            if (z > 0) starts &= ~sim_bitmap_row(bitmap, z - 1)[word];
            while ((starts &= ~sim_bitmap_row(&kiln->traced, z)[word]) != 0) {
                sim_dot start = {(int32_t)word * 64 + __builtin_ctzll(starts), (int32_t)z};
                trace_loop(kiln, bitmap, start, sheet);
            }
        }
    }
    sim_bitmap_paint(bitmap, box, false);
    sim_bitmap_paint(&kiln->traced, box, false);
}

static void trace_sheet(sim_kiln *kiln, uint32_t sheet) {
    sim_cell_box all = SIM_NO_CELLS;
    for (uint32_t i = kiln->sheets.at[sheet].first_patch; i != SIM_NONE;
         i = kiln->patches.at[i].next) {
        sim_cell_box box = sim_square_cells(kiln->patches.at[i].square);
        sim_bitmap_paint(&kiln->canvas, box, true);
        all = sim_cell_box_join(all, box);
    }
    if (all.x1 > 0) trace_bitmap(kiln, &kiln->canvas, all, sheet);
}

/* The point of a rough knot's edge at a place along its line. */
static sim_dot dot_along(const sim_kiln *kiln, uint32_t edge, int32_t place) {
    const sim_knot *knot = &kiln->rough_knots.at[edge];
    bool along_x = kiln->rough_knots.at[knot->next].at.z == knot->at.z;
    return along_x ? (sim_dot){place, knot->at.z} : (sim_dot){knot->at.x, place};
}

static float footing_on(const sim_kiln *kiln, uint32_t sheet, sim_xz at) {
    const sim_bake_plan *plan = kiln->plan;
    if (sheet == 0) return sim_terrain_surface(&plan->scene->terrain, at).height;
    return sim_bake_footing(plan, at, sim_sheet_height(&kiln->sheets.at[sheet], at)).height;
}

static bool sheets_meet(const void *context, uint32_t edge, uint32_t other, int32_t from,
                        int32_t to) {
    const sim_kiln *kiln = context;
    sim_xz at = sim_kiln_place(kiln, dot_along(kiln, edge, (from + to) / 2));
    return sim_bake_same_floor(kiln->plan, footing_on(kiln, kiln->rough_knots.at[edge].sheet, at),
                               footing_on(kiln, kiln->rough_knots.at[other].sheet, at));
}

static bool find_seams(sim_kiln *kiln) {
    sim_seams *seams = &kiln->seams;
    seams->pool = &kiln->pool;
    seams->meet = sheets_meet;
    seams->context = kiln;
    bool several = kiln->sheets.count > 1;
    uint32_t side = kiln->ground.side, scale = SIM_TILE_UNITS / side;
    if (!sim_seams_begin(seams, several ? 2 * side + 2 : 0, kiln->rough_knots.count)) return false;
    for (uint32_t i = 0; several && i < kiln->rough_knots.count; i++) {
        sim_dot from = kiln->rough_knots.at[i].at;
        sim_dot to = kiln->rough_knots.at[kiln->rough_knots.at[i].next].at;
        if (from.z == to.z)
            sim_seams_offer(seams, 2 * ((uint32_t)from.z / scale), i, from.x, to.x);
        else
            sim_seams_offer(seams, 2 * ((uint32_t)from.x / scale) + 1, i, from.z, to.z);
    }
    return !kiln->pool.failed;
}

/* Starts an edge, unless the last knot of its own rough edge already does. */
static uint32_t tie_knot(sim_kiln *kiln, sim_dot at, uint32_t sheet, bool may_repeat) {
    uint32_t index = kiln->knots.count;
    if (may_repeat && sim_dot_same(kiln->knots.at[index - 1].at, at)) return index - 1;
    kiln->knots.at[kiln->knots.count++] = (sim_knot){at, index - 1, index + 1, SIM_NONE, sheet};
    return index;
}

/* Copies the outlines, with a knot at both ends of each seam. */
static void split_at_seams(sim_kiln *kiln) {
    const sim_seams *seams = &kiln->seams;
    size_t most = kiln->rough_knots.count + 2 * (size_t)seams->found.count;
    if (!SIM_LIST_HOLD(&kiln->pool, kiln->knots, most) ||
        !SIM_LIST_HOLD(&kiln->pool, kiln->work, seams->found.count))
        return;
    uint32_t *knot_of_seam = kiln->work.at;
    for (uint32_t i = 0, first = 0; i < kiln->rough_knots.count; i++) {
        sim_knot rough = kiln->rough_knots.at[i];
        sim_sheet *sheet = &kiln->sheets.at[rough.sheet];
        if (sheet->end == 0) sheet->begin = kiln->knots.count;
        tie_knot(kiln, rough.at, rough.sheet, false);
        for (uint32_t j = seams->first_seam.at[i]; j != SIM_NONE; j = seams->found.at[j].next) {
            sim_dot end = dot_along(kiln, i, seams->found.at[j].to);
            knot_of_seam[j] =
                tie_knot(kiln, dot_along(kiln, i, seams->found.at[j].from), rough.sheet, true);
            if (!sim_dot_same(end, kiln->rough_knots.at[rough.next].at))
                tie_knot(kiln, end, rough.sheet, false);
        }
        sheet->end = kiln->knots.count;
        if (rough.next > i) continue;
        kiln->knots.at[first].previous = kiln->knots.count - 1;
        kiln->knots.at[kiln->knots.count - 1].next = first;
        first = kiln->knots.count;
    }
    for (uint32_t i = 0; i < seams->found.count; i++)
        kiln->knots.at[knot_of_seam[i]].twin = knot_of_seam[i ^ 1];
}

void sim_kiln_trace_outlines(sim_kiln *kiln) {
    uint32_t side = kiln->ground.side;
    kiln->rough_knots.count = kiln->knots.count = 0;
    trace_bitmap(kiln, &kiln->ground, (sim_cell_box){0, 0, side, side}, 0);
    for (uint32_t sheet = 1; sheet < kiln->sheets.count; sheet++) trace_sheet(kiln, sheet);
    if (!kiln->pool.failed && find_seams(kiln)) split_at_seams(kiln);
}
