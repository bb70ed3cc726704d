/* From a heightmap file's bytes to a terrain. */
#ifndef SIM_IO_HEIGHTMAP_H
#define SIM_IO_HEIGHTMAP_H

#include "base/os.h"
#include "space/terrain.h"

enum { SIM_MAX_TEXTURE_SIDE = 16384 };

/* The scenario's `terrain`, with each value already in its own range. */
typedef struct sim_heightmap_options {
    bool big_endian;     /* RAW */
    uint32_t samples[2]; /* RAW and memory: columns and rows; 0 for a square file */
    uint32_t crop[4];    /* first column, first row, columns, rows; all 0 for none */
    float size[2];       /* m along x and z; a z of 0 keeps the aspect, and both 0 picks a size */
    bool has_height;
    float height[2]; /* m, low and high */
    bool has_sea_level;
    float sea_level; /* m */
    float cell_size; /* m; 0 keeps the samples */
} sim_heightmap_options;

/* `name` gives the format by its ending, and is the file in messages. The ending ".f32" stands
 * for heights from a host's memory: little-endian floats in metres, which `size` does not scale.
 * The heights go in `pool`; nothing else stays there. An error that is an option's fault has its
 * json_path, such as "terrain.crop". */
sim_status sim_heightmap_load(sim_pool *pool, const char *name, sim_bytes bytes,
                              const sim_heightmap_options *options, const sim_warner *warner,
                              sim_terrain *terrain, sim_error *err);

/* Decodes a PNG and keeps none of it, to refuse now what a viewer would refuse later. */
sim_status sim_texture_check(sim_pool *pool, const char *name, sim_bytes bytes, sim_error *err);

#endif
