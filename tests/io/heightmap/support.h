/* Makes heightmap files in memory, and loads them. */
#ifndef TESTS_IO_HEIGHTMAP_SUPPORT_H
#define TESTS_IO_HEIGHTMAP_SUPPORT_H

#include "../../support/files.h"
#include "io/heightmap/heightmap.h"

#include <criterion/criterion.h>

#define OPTIONS(...) ((sim_heightmap_options){__VA_ARGS__})
#define DEFAULTS OPTIONS(0)
/* Makes each sample of a file with this full scale come out as its stored value. */
#define AS_STORED(full_scale) .has_height = true, .height = {0, full_scale}

/* Holds the files and the heights until the test's process ends. */
extern sim_pool test_pool;

typedef struct loaded {
    sim_status status;
    sim_terrain terrain;
    sim_error error, warning; /* the last warning */
    int warnings;
} loaded;

/* Also asserts that nothing but the heights stays in the pool. */
loaded try_load(sim_pool *pool, const char *name, sim_bytes file, sim_heightmap_options options);
loaded load(const char *name, sim_bytes file, sim_heightmap_options options);
/* Asserts that the file is refused with `words` in the message. */
sim_error refusal(const char *name, sim_bytes file, sim_heightmap_options options,
                  const char *words);
float sample(const sim_terrain *terrain, uint32_t column, uint32_t row);

/* `values` holds each channel of each pixel, row by row. */
typedef struct picture {
    uint32_t columns, rows;
    const int *values;
    int depth, colour_type; /* a PNG's; entry i of a palette is (i, 2 i, 255 - i), modulo 256 */
    int palette_size;       /* 0 for all that the depth allows */
    bool interlaced;
} picture;

uint32_t channels_of(int colour_type);
/* Has a gAMA chunk, for a reader to ignore. */
sim_bytes png_file(picture image);
sim_bytes raw_file(picture image, bool big_endian);
sim_bytes asc_file(picture image, double cell_size);
sim_bytes f32_file(picture image);
/* Copies, in blocks of their exact size. */
sim_bytes bytes_file(const void *bytes, size_t size);
sim_bytes text_file(const char *text);
sim_bytes public_file(const char *name);

typedef struct named_file {
    const char *name;
    sim_bytes bytes;
    sim_heightmap_options
        options; /* what gives back the values, a metre apart, if they span 0-255 */
} named_file;

enum { FORMATS = 7 };
void in_each_format(picture image, named_file files[FORMATS]);

#endif
