/* Two floors over each other are a body's height apart, so the patches near one plane never overlap
 * and can be drawn on one bitmap. A large slope gets a plane of its own. All else is sliced level,
 * which takes far fewer polygons than following each facet. */
#include "nav/mesh/bake_tile.h"

static const float SAME = 0.01f; /* m, and metres a metre, within which two planes are one */

static bool is_level(sim_surface floor) {
    return fabsf(floor.gradient.x) + fabsf(floor.gradient.z) < SAME;
}

static float height_off(const sim_kiln *kiln, const sim_sheet *sheet,
                        const sim_floor_patch *patch) {
    return fabsf(patch->floor.height -
                 sim_sheet_height(sheet, sim_kiln_middle(kiln, patch->square)));
}

static bool lies_in(const sim_kiln *kiln, const sim_sheet *sheet, const sim_floor_patch *patch) {
    sim_xz lean = sim_xz_advance(patch->floor.gradient, sheet->plane.gradient, -1);
    return fabsf(lean.x) + fabsf(lean.z) < SAME && height_off(kiln, sheet, patch) < SAME;
}

static void add_sheet(sim_kiln *kiln, sim_xz anchor, sim_surface plane) {
    sim_sheet sheet = {anchor, plane, .cells = SIM_NO_CELLS, .first_patch = SIM_NONE};
    SIM_LIST_ADD(&kiln->pool, kiln->sheets, sheet);
}

static bool is_worth_a_plane(const sim_kiln *kiln, const sim_sheet *sheet) {
    sim_xz span = {(float)(sheet->cells.x1 - sheet->cells.x0) * kiln->cell,
                   (float)(sheet->cells.z1 - sheet->cells.z0) * kiln->cell};
    float rise = fabsf(sheet->plane.gradient.x) * span.x + fabsf(sheet->plane.gradient.z) * span.z;
    float area = (float)sheet->area * kiln->cell * kiln->cell, radius = kiln->plan->body.radius;
    return rise > 4 * kiln->plan->thickness && area > 24 * radius * radius;
}

static void find_slopes(sim_kiln *kiln) {
    for (uint32_t i = 0; i < kiln->patches.count; i++) {
        const sim_floor_patch *patch = &kiln->patches.at[i];
        if (!patch->flat || is_level(patch->floor)) continue;
        uint32_t found = kiln->sheets.count - 1; /* most likely a recent one */
        while (found > 0 && !lies_in(kiln, &kiln->sheets.at[found], patch)) found--;
        if (found == 0) {
            found = kiln->sheets.count;
            add_sheet(kiln, sim_kiln_middle(kiln, patch->square), patch->floor);
            if (kiln->pool.failed) return;
        }
        sim_sheet *sheet = &kiln->sheets.at[found];
        sheet->cells = sim_cell_box_join(sheet->cells, sim_square_cells(patch->square));
        sheet->area += patch->square.size * patch->square.size;
    }
    uint32_t kept = 1;
    for (uint32_t i = 1; i < kiln->sheets.count; i++)
        if (is_worth_a_plane(kiln, &kiln->sheets.at[i]))
            kiln->sheets.at[kept++] = kiln->sheets.at[i];
    kiln->sheets.count = kept;
}

/* A slope takes its own patches, and the creases round it. 0 if no sheet takes the patch. */
static uint32_t sheet_for(const sim_kiln *kiln, const sim_floor_patch *patch) {
    uint32_t rim = (uint32_t)(kiln->plan->body.radius / kiln->cell) + 1;
    sim_cell_box at = sim_square_cells(patch->square);
    for (uint32_t i = 1; i < kiln->sheets.count; i++) {
        const sim_sheet *sheet = &kiln->sheets.at[i];
        if (height_off(kiln, sheet, patch) > kiln->plan->thickness) continue;
        if (sheet->area == 0) return i;
        if (patch->flat ? lies_in(kiln, sheet, patch)
                        : at.x1 + rim > sheet->cells.x0 && at.x0 < sheet->cells.x1 + rim &&
                              at.z1 + rim > sheet->cells.z0 && at.z0 < sheet->cells.z1 + rim)
            return i;
    }
    return 0;
}

static void place(sim_kiln *kiln, uint32_t index, float level) {
    sim_floor_patch *patch = &kiln->patches.at[index];
    uint32_t found = sheet_for(kiln, patch);
    if (found == 0) {
        found = kiln->sheets.count;
        add_sheet(kiln, kiln->origin, (sim_surface){level, {0, 0}});
        if (kiln->pool.failed) return;
    }
    patch->next = kiln->sheets.at[found].first_patch;
    kiln->sheets.at[found].first_patch = index;
}

void sim_kiln_sort_into_sheets(sim_kiln *kiln) {
    kiln->sheets.count = 0;
    add_sheet(kiln, kiln->origin, (sim_surface){0});
    if (kiln->pool.failed) return;
    find_slopes(kiln);
    /* Level floors come first, so that no slice cuts one whose height wavers a little. */
    const sim_floor_patch *patches = kiln->patches.at;
    for (uint32_t i = 0; i < kiln->patches.count; i++)
        if (patches[i].flat && is_level(patches[i].floor)) place(kiln, i, patches[i].floor.height);
    float slice = 1.99f * kiln->plan->thickness;
    for (uint32_t i = 0; i < kiln->patches.count; i++)
        if (!patches[i].flat || !is_level(patches[i].floor))
            place(kiln, i, floorf(patches[i].floor.height / slice + 0.5f) * slice);
}
