/* An SRTM tile: one degree a side, in signed big-endian 16-bit metres with no header. Its name,
 * such as N19W156, is its south-west corner. */
#include "io/heightmap/ascii.h"
#include "io/heightmap/raster.h"

#include <string.h>

static bool corner_at(const char *text, int *latitude) {
    int side = sim_ascii_lower(text[0]);
    if (side != 'n' && side != 's') return false;
    if (!sim_ascii_is_digit(text[1]) || !sim_ascii_is_digit(text[2])) return false;
    int next = sim_ascii_lower(text[text[3] == '_' ? 4 : 3]);
    int degrees = (text[1] - '0') * 10 + (text[2] - '0');
    *latitude = side == 'n' ? degrees : -degrees;
    return (next == 'e' || next == 'w') && *latitude >= -90 && *latitude < 90;
}

static double middle_latitude(const sim_import *in) {
    const char *slash = strrchr(in->name, '/');
    int south_edge;
    for (const char *at = slash ? slash + 1 : in->name; *at; at++)
        if (corner_at(at, &south_edge)) return south_edge + 0.5;
    sim_warn(in->warner, in->name, NULL,
             "the name gives no latitude, as N19W156.hgt does, so the tile is taken to be square");
    return 0;
}

sim_status sim_read_hgt(const sim_import *in, sim_raster *raster) {
    SIM_TRY(sim_raster_create_headerless(in, 2, raster));
    raster->units = SIM_RASTER_SURVEY;
    sim_raster_space_by_degrees(raster, 1.0 / (raster->columns - 1), 1.0 / (raster->rows - 1),
                                middle_latitude(in));
    for (size_t i = 0; i < sim_raster_count(raster); i++) {
        int32_t metres = in->bytes.data[2 * i] << 8 | in->bytes.data[2 * i + 1];
        if (metres > INT16_MAX) metres -= 1 << 16;
        raster->samples[i] = metres == INT16_MIN ? NAN : (float)metres;
    }
    return SIM_OK;
}
