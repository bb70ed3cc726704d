/* Heights from a host's memory: little-endian floats, in metres. */
#include "io/heightmap/raster.h"

#include <string.h>

sim_status sim_read_f32(const sim_import *in, sim_raster *raster) {
    SIM_TRY(sim_raster_create_headerless(in, sizeof(float), raster));
    raster->units = SIM_RASTER_WORLD;
    for (size_t i = 0; i < sim_raster_count(raster); i++) {
        uint32_t bits = 0;
        for (size_t byte = 0; byte < sizeof bits; byte++)
            bits |= (uint32_t)in->bytes.data[sizeof bits * i + byte] << (8 * byte);
        memcpy(&raster->samples[i], &bits, sizeof bits);
        if (fabsf(raster->samples[i]) > SIM_MAX_ELEVATION)
            return sim_import_fail(in, 0, "column %zu, row %zu: expected -%d to %d m, got %g",
                                   i % raster->columns, i / raster->columns, SIM_MAX_ELEVATION,
                                   SIM_MAX_ELEVATION, raster->samples[i]);
    }
    return SIM_OK;
}
