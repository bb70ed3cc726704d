/* A bit for each cell of a tile. */
#ifndef SIM_NAV_MESH_BAKE_BITMAP_H
#define SIM_NAV_MESH_BAKE_BITMAP_H

#include "base/math.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sim_bitmap {
    uint64_t *words;
    uint32_t side, stride; /* cells, and words of a row */
} sim_bitmap;

/* The high ends are left out. */
typedef struct sim_cell_box {
    uint32_t x0, z0, x1, z1;
} sim_cell_box;

#define SIM_NO_CELLS ((sim_cell_box){UINT32_MAX, UINT32_MAX, 0, 0})

static inline sim_cell_box sim_cell_box_join(sim_cell_box a, sim_cell_box b) {
    return (sim_cell_box){sim_min_u32(a.x0, b.x0), sim_min_u32(a.z0, b.z0), sim_max_u32(a.x1, b.x1),
                          sim_max_u32(a.z1, b.z1)};
}

static inline uint64_t *sim_bitmap_row(const sim_bitmap *bitmap, uint32_t z) {
    return bitmap->words + (size_t)z * bitmap->stride;
}

/* Nothing is set outside. */
static inline bool sim_bitmap_has(const sim_bitmap *bitmap, int32_t x, int32_t z) {
    return (uint32_t)x < bitmap->side && (uint32_t)z < bitmap->side &&
           (sim_bitmap_row(bitmap, (uint32_t)z)[x / 64] >> (x % 64) & 1);
}

/* The bits of a row's word that are in a box, which must reach that word. */
static inline uint64_t sim_bitmap_mask(sim_cell_box box, uint32_t word) {
    uint64_t mask = box.x0 > word * 64 ? UINT64_MAX << (box.x0 % 64) : UINT64_MAX;
    return box.x1 < word * 64 + 64 ? mask & ~(UINT64_MAX << (box.x1 % 64)) : mask;
}

static inline void sim_bitmap_paint(sim_bitmap *bitmap, sim_cell_box box, bool set) {
    for (uint32_t word = box.x0 / 64; word * 64 < box.x1; word++) {
        uint64_t mask = sim_bitmap_mask(box, word);
        for (uint32_t z = box.z0; z < box.z1; z++) {
            uint64_t *bits = sim_bitmap_row(bitmap, z) + word;
            *bits = set ? *bits | mask : *bits & ~mask;
        }
    }
}

static inline bool sim_bitmap_is_all(const sim_bitmap *bitmap, sim_cell_box box, bool set) {
    for (uint32_t word = box.x0 / 64; word * 64 < box.x1; word++) {
        uint64_t mask = sim_bitmap_mask(box, word);
        for (uint32_t z = box.z0; z < box.z1; z++)
            if ((sim_bitmap_row(bitmap, z)[word] & mask) != (set ? mask : 0)) return false;
    }
    return true;
}

#endif
