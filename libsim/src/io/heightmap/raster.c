#include "io/heightmap/raster.h"

#include <string.h>

static const double metres_per_degree = 111195; /* on a sphere of the Earth's mean radius */

static bool within_limits(double columns, double rows) {
    return columns <= SIM_MAX_RASTER_SIDE && rows <= SIM_MAX_RASTER_SIDE &&
           columns * rows <= SIM_MAX_RASTER_SAMPLES;
}

sim_status sim_raster_check_size(const sim_import *in, uint32_t columns, uint32_t rows) {
    if (columns < 2 || rows < 2)
        return sim_import_fail(in, 0, "expected at least 2 x 2 samples, got %u x %u", columns,
                               rows);
    if (!within_limits(columns, rows))
        return sim_import_fail(in, 0,
                               "%u x %u samples is over the limit of %d a side and %d in all",
                               columns, rows, SIM_MAX_RASTER_SIDE, SIM_MAX_RASTER_SAMPLES);
    return SIM_OK;
}

sim_status sim_raster_create(const sim_import *in, uint32_t columns, uint32_t rows,
                             sim_raster *raster) {
    SIM_TRY(sim_raster_check_size(in, columns, rows));
    *raster = (sim_raster){.columns = columns, .rows = rows, .spacing = {1, 1}};
    raster->samples = SIM_ALLOC(in->pool, float, sim_raster_count(raster));
    return raster->samples ? SIM_OK : sim_fail_memory(in->err);
}

sim_status sim_raster_create_headerless(const sim_import *in, size_t sample_bytes,
                                        sim_raster *raster) {
    uint32_t columns = in->options->samples[0], rows = in->options->samples[1];
    bool square = columns == 0 && rows == 0;
    if (square) {
        double side = sqrt((double)in->bytes.size / (double)sample_bytes);
        columns = rows = sim_max_u32((uint32_t)(side + 0.5), 2);
    } else {
        SIM_TRY(sim_raster_check_size(in, columns, rows));
    }
    size_t expected = (size_t)columns * rows * sample_bytes;
    if (in->bytes.size == expected) return sim_raster_create(in, columns, rows, raster);
    return sim_import_fail_option(
        in, square ? NULL : "terrain.samples",
        "expected %zu bytes for %u x %u samples of %zu bits, got %zu%s", expected, columns, rows,
        8 * sample_bytes, in->bytes.size,
        square ? "; a file that is not square needs \"samples\": [columns, rows]" : "");
}

void sim_raster_space_by_degrees(sim_raster *raster, double east, double south, double latitude) {
    float sine, cosine;
    sim_sincos(sim_radians(latitude), &sine, &cosine);
    raster->spacing[0] = east * metres_per_degree * cosine;
    raster->spacing[1] = south * metres_per_degree;
}

static void replace_samples(const sim_import *in, sim_raster *raster, const sim_raster *with) {
    sim_pool_free(in->pool, raster->samples);
    raster->samples = with->samples;
    raster->columns = with->columns;
    raster->rows = with->rows;
}

sim_status sim_raster_crop(const sim_import *in, sim_raster *raster) {
    const uint32_t *crop = in->options->crop;
    uint32_t left = crop[0], top = crop[1], columns = crop[2], rows = crop[3];
    if ((left | top | columns | rows) == 0) return SIM_OK;
    if (columns < 2 || rows < 2 || (uint64_t)left + columns > raster->columns ||
        (uint64_t)top + rows > raster->rows)
        return sim_import_fail_option(in, "terrain.crop",
                                      "expected [column, row, columns, rows] of 2 x 2 or more "
                                      "within the file's %u x %u samples, got [%u, %u, %u, %u]",
                                      raster->columns, raster->rows, left, top, columns, rows);
    sim_raster part;
    SIM_TRY(sim_raster_create(in, columns, rows, &part));
    for (size_t row = 0; row < rows; row++)
        memcpy(part.samples + row * columns, raster->samples + (top + row) * raster->columns + left,
               columns * sizeof(float));
    replace_samples(in, raster, &part);
    return SIM_OK;
}

/* Where sample `index` of `count` falls along a side of `source_count` samples. */
typedef struct tap {
    size_t cell;
    double fraction;
} tap;

static tap tap_at(uint32_t index, uint32_t count, uint32_t source_count) {
    double at = (double)index * (source_count - 1) / (count - 1);
    uint32_t cell = sim_min_u32((uint32_t)at, source_count - 2);
    return (tap){cell, at - cell};
}

static double mix(double from, double to, double fraction) {
    return from + (to - from) * fraction;
}

static double samples_along(float metres, float cell_size) {
    double cells = floor((double)metres / cell_size + 0.5);
    return cells > 1 ? cells + 1 : 2;
}

sim_status sim_raster_resample(const sim_import *in, sim_raster *raster, sim_xz extent) {
    float cell_size = in->options->cell_size;
    if (!(cell_size > 0)) return SIM_OK;
    double columns = samples_along(extent.x, cell_size), rows = samples_along(extent.z, cell_size);
    if (!within_limits(columns, rows))
        return sim_import_fail_option(
            in, "terrain.cell_size",
            "cells of %g m make %.0f x %.0f samples, over the limit of %d a side and %d in all",
            cell_size, columns, rows, SIM_MAX_RASTER_SIDE, SIM_MAX_RASTER_SAMPLES);
    sim_raster result;
    SIM_TRY(sim_raster_create(in, (uint32_t)columns, (uint32_t)rows, &result));
    float *out = result.samples;
    for (uint32_t row = 0; row < result.rows; row++) {
        tap z = tap_at(row, result.rows, raster->rows);
        for (uint32_t column = 0; column < result.columns; column++) {
            tap x = tap_at(column, result.columns, raster->columns);
            const float *near = raster->samples + z.cell * raster->columns + x.cell;
            const float *far = near + raster->columns;
            *out++ = (float)mix(mix(near[0], near[1], x.fraction), mix(far[0], far[1], x.fraction),
                                z.fraction);
        }
    }
    replace_samples(in, raster, &result);
    return SIM_OK;
}
