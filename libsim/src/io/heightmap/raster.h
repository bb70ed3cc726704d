/* A heightmap's samples as its file stores them, and the steps from there to a terrain. */
#ifndef SIM_IO_HEIGHTMAP_RASTER_H
#define SIM_IO_HEIGHTMAP_RASTER_H

#include "io/heightmap/heightmap.h"

enum {
    SIM_MAX_RASTER_SIDE = 32769,
    SIM_MAX_RASTER_SAMPLES = 8193 * 8193, /* the largest world at a sample a metre */
    SIM_MAX_ELEVATION = 100000            /* m, up or down */
};

typedef enum sim_raster_units {
    SIM_RASTER_FRACTION, /* of `full_scale` */
    SIM_RASTER_SURVEY,   /* metres above the sea, in proportion to `spacing` */
    SIM_RASTER_WORLD     /* metres, whatever the world's size */
} sim_raster_units;

typedef struct sim_raster {
    float *samples; /* row by row; NaN is a void */
    uint32_t columns, rows;
    sim_raster_units units;
    double full_scale;
    double spacing[2]; /* m between samples along x and z */
} sim_raster;

/* One load in progress. */
typedef struct sim_import {
    sim_pool *pool;
    const char *name;
    sim_bytes bytes;
    const sim_heightmap_options *options;
    const sim_warner *warner;
    sim_error *err;
} sim_import;

#define sim_import_fail(in, line, ...)                                                             \
    sim_fail_in((in)->err, SIM_ERR_INVALID, (in)->name, line, __VA_ARGS__)
#define sim_import_fail_option(in, json_path, ...)                                                 \
    (sim_error_set((in)->err, SIM_ERR_INVALID, (in)->name, 0, 0, json_path, __VA_ARGS__),          \
     (sim_status)SIM_ERR_INVALID)

/* The readers. One that fails may leave `samples` for its caller to free, and nothing else. */
typedef sim_status sim_raster_reader(const sim_import *in, sim_raster *raster);
sim_raster_reader sim_read_png, sim_read_raw, sim_read_hgt, sim_read_asc, sim_read_f32;
/* Reads a PNG that is a texture, only for its faults. */
sim_status sim_check_png(const sim_import *in);

static inline size_t sim_raster_count(const sim_raster *raster) {
    return (size_t)raster->columns * raster->rows;
}

sim_status sim_raster_check_size(const sim_import *in, uint32_t columns, uint32_t rows);
/* Checks the size, then allocates the samples, 1 m apart. */
sim_status sim_raster_create(const sim_import *in, uint32_t columns, uint32_t rows,
                             sim_raster *raster);
/* The same for a file with no header, whose size comes from the `samples` option or is square. */
sim_status sim_raster_create_headerless(const sim_import *in, size_t sample_bytes,
                                        sim_raster *raster);
/* Sets `spacing` for samples that lie so many degrees apart around a latitude. */
void sim_raster_space_by_degrees(sim_raster *raster, double east, double south, double latitude);

sim_status sim_raster_crop(const sim_import *in, sim_raster *raster);
sim_status sim_raster_fill_voids(const sim_import *in, sim_raster *raster);
/* Turns the samples into the world's metres. */
sim_status sim_raster_scale(const sim_import *in, sim_raster *raster, sim_xz *extent,
                            float *sea_level);
sim_status sim_raster_resample(const sim_import *in, sim_raster *raster, sim_xz extent);

#endif
