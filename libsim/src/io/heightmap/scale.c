/* From a file's own units to the world's metres. */
#include "io/heightmap/raster.h"

static const float default_height[2] = {0, 80};
static const double largest_default_survey = 4096; /* m a side */

/* Takes `from` to `to`, and stretches each `span` above it to `new_span`. */
typedef struct mapping {
    double from, span, to, new_span;
} mapping;

static double map_height(mapping map, double sample) {
    return map.to + map.new_span * ((sample - map.from) / map.span);
}

/* `shrink` is the world's metres for one of the file's. */
static sim_status choose_extent(const sim_import *in, const sim_raster *raster, sim_xz *extent,
                                double *shrink) {
    double width = raster->spacing[0] * (raster->columns - 1);
    double depth = raster->spacing[1] * (raster->rows - 1);
    double x = in->options->size[0], z = in->options->size[1];
    if (x == 0) {
        double most = raster->units == SIM_RASTER_SURVEY ? largest_default_survey : SIM_MAX_EXTENT;
        double longest = width > depth ? width : depth;
        *shrink = longest > most ? most / longest : 1;
        x = width * *shrink;
        z = depth * *shrink;
    } else if (z == 0) {
        *shrink = x / width;
        z = depth * *shrink;
    } else {
        *shrink = sqrt((x / width) * (z / depth));
    }
    *extent = (sim_xz){(float)x, (float)z};
    if (extent->x > 0 && extent->z > 0 && sim_max(extent->x, extent->z) <= SIM_MAX_EXTENT)
        return SIM_OK;
    return sim_import_fail_option(in, "terrain.size",
                                  "the world would be %g x %g m, but a side is at most %g m", x, z,
                                  SIM_MAX_EXTENT);
}

static mapping choose_mapping(const sim_heightmap_options *options, const sim_raster *raster,
                              double shrink, float lowest, float highest) {
    const float *height = options->has_height ? options->height : default_height;
    double range = (double)height[1] - height[0];
    if (raster->units == SIM_RASTER_FRACTION)
        return (mapping){0, raster->full_scale, height[0], range};
    if (options->has_height)
        return (mapping){lowest, highest > lowest ? (double)highest - lowest : 1, height[0], range};
    return (mapping){0, 1, 0, raster->units == SIM_RASTER_SURVEY ? shrink : 1};
}

sim_status sim_raster_scale(const sim_import *in, sim_raster *raster, sim_xz *extent,
                            float *sea_level) {
    double shrink;
    SIM_TRY(choose_extent(in, raster, extent, &shrink));

    size_t count = sim_raster_count(raster);
    float lowest = FLT_MAX, highest = -FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        lowest = sim_min(lowest, raster->samples[i]);
        highest = sim_max(highest, raster->samples[i]);
    }
    mapping map = choose_mapping(in->options, raster, shrink, lowest, highest);
    double low = map_height(map, lowest), high = map_height(map, highest);
    if (!(fabs(low) <= SIM_MAX_ELEVATION && fabs(high) <= SIM_MAX_ELEVATION))
        return sim_import_fail_option(
            in, in->options->has_height ? "terrain.height" : "terrain.size",
            "the ground would lie from %g to %g m, but the limit is %d m up or down", low, high,
            SIM_MAX_ELEVATION);
    for (size_t i = 0; i < count; i++)
        raster->samples[i] = (float)map_height(map, raster->samples[i]);

    /* A survey's sea moves with its samples, so the coast stays put under any `height`. */
    bool has_coast = raster->units == SIM_RASTER_SURVEY && lowest <= 0;
    *sea_level = has_coast ? (float)map_height(map, sim_min(highest, 0)) : SIM_NO_SEA;
    if (raster->units == SIM_RASTER_SURVEY && !in->options->has_height) *sea_level = 0;
    if (in->options->has_sea_level) *sea_level = in->options->sea_level;
    return SIM_OK;
}
