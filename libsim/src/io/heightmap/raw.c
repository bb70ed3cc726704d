/* RAW and R16: unsigned 16-bit samples with no header. */
#include "io/heightmap/raster.h"

static double sample_at(const uint8_t *bytes, size_t index, bool big_endian) {
    const uint8_t *pair = bytes + 2 * index;
    return big_endian ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
}

static double mean_step(const uint8_t *bytes, size_t count, bool big_endian) {
    double sum = 0;
    for (size_t i = 1; i < count; i++)
        sum += fabs(sample_at(bytes, i, big_endian) - sample_at(bytes, i - 1, big_endian));
    return sum / (double)count;
}

/* Nothing in the file gives its byte order, but the wrong one turns smooth ground into noise. */
static bool looks_swapped(const uint8_t *bytes, size_t count, bool big_endian) {
    enum { ENOUGH_SAMPLES = 1024, NOISY_STEP = 4096, SMOOTHER = 8 };
    if (count < ENOUGH_SAMPLES) return false;
    double step = mean_step(bytes, count, big_endian);
    return step > NOISY_STEP && step > SMOOTHER * mean_step(bytes, count, !big_endian);
}

sim_status sim_read_raw(const sim_import *in, sim_raster *raster) {
    SIM_TRY(sim_raster_create_headerless(in, 2, raster));
    raster->units = SIM_RASTER_FRACTION;
    raster->full_scale = UINT16_MAX;
    bool big_endian = in->options->big_endian;
    size_t count = sim_raster_count(raster);
    for (size_t i = 0; i < count; i++)
        raster->samples[i] = (float)sample_at(in->bytes.data, i, big_endian);
    if (looks_swapped(in->bytes.data, count, big_endian))
        sim_warn(in->warner, in->name, "terrain.byte_order",
                 "the heights look like noise; try the byte order \"%s\"",
                 big_endian ? "little" : "big");
    return SIM_OK;
}
