/* Fills each void from its rim inwards, a ring at a time. A sample takes the mean of its known
 * neighbours, so a filled void is never higher or lower than its rim. */
#include "io/heightmap/raster.h"

/* The voids in the order of filling. A queued sample holds infinity, so it is queued once. */
typedef struct filling {
    sim_raster *raster;
    uint32_t *queue;
    float *values; /* held back until a ring is done, so that no direction is favoured */
    size_t queued;
} filling;

/* A sample and those around it. Returns their number. */
static uint32_t neighbourhood(const sim_raster *raster, uint32_t index, uint32_t around[9]) {
    uint32_t column = index % raster->columns, row = index / raster->columns, count = 0;
    uint32_t right = sim_min_u32(column + 1, raster->columns - 1);
    uint32_t bottom = sim_min_u32(row + 1, raster->rows - 1);
    for (uint32_t z = row - (row > 0); z <= bottom; z++)
        for (uint32_t x = column - (column > 0); x <= right; x++)
            around[count++] = z * raster->columns + x;
    return count;
}

/* NaN if none is known. */
static float mean_of_known_neighbours(const sim_raster *raster, uint32_t index) {
    uint32_t around[9], count = neighbourhood(raster, index, around), known = 0;
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(raster->samples[around[i]])) continue;
        sum += raster->samples[around[i]];
        known++;
    }
    return known ? (float)(sum / known) : NAN;
}

static void enqueue(filling *fill, uint32_t index) {
    fill->raster->samples[index] = INFINITY;
    fill->queue[fill->queued++] = index;
}

static void fill_ring(filling *fill, size_t begin, size_t end) {
    float *samples = fill->raster->samples;
    for (size_t i = begin; i < end; i++)
        fill->values[i] = mean_of_known_neighbours(fill->raster, fill->queue[i]);
    for (size_t i = begin; i < end; i++) {
        samples[fill->queue[i]] = fill->values[i];
        uint32_t around[9], count = neighbourhood(fill->raster, fill->queue[i], around);
        for (uint32_t n = 0; n < count; n++)
            if (isnan(samples[around[n]])) enqueue(fill, around[n]);
    }
}

static void fill_rings(filling *fill) {
    const sim_raster *raster = fill->raster;
    for (uint32_t i = 0; i < sim_raster_count(raster); i++)
        if (isnan(raster->samples[i]) && !isnan(mean_of_known_neighbours(raster, i)))
            enqueue(fill, i);
    for (size_t done = 0; done < fill->queued;) {
        size_t ring_end = fill->queued;
        fill_ring(fill, done, ring_end);
        done = ring_end;
    }
}

sim_status sim_raster_fill_voids(const sim_import *in, sim_raster *raster) {
    size_t count = sim_raster_count(raster), voids = 0;
    for (size_t i = 0; i < count; i++) voids += isnan(raster->samples[i]) != 0;
    if (voids == 0) return SIM_OK;
    if (voids == count) {
        bool cropped = in->options->crop[2] > 0;
        return sim_import_fail_option(in, cropped ? "terrain.crop" : NULL,
                                      "all %zu samples%s are voids (no data)", count,
                                      cropped ? " of the crop" : "");
    }
    filling fill = {.raster = raster};
    fill.queue = SIM_ALLOC(in->pool, uint32_t, voids);
    fill.values = SIM_ALLOC(in->pool, float, voids);
    bool allocated = fill.queue && fill.values;
    if (allocated) fill_rings(&fill);
    sim_pool_free(in->pool, fill.queue);
    sim_pool_free(in->pool, fill.values);
    if (!allocated) return sim_fail_memory(in->err);
    sim_warn(in->warner, in->name, NULL, "filled %zu %s (no data) from the ground around %s", voids,
             voids == 1 ? "void" : "voids", voids == 1 ? "it" : "them");
    return SIM_OK;
}
