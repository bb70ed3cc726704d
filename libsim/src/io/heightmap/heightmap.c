#include "io/heightmap/heightmap.h"

#include "io/heightmap/ascii.h"
#include "io/heightmap/raster.h"

#include <string.h>

static const struct {
    const char *ending;
    sim_raster_reader *read;
} formats[] = {
    {".png", sim_read_png}, {".raw", sim_read_raw}, {".r16", sim_read_raw},
    {".hgt", sim_read_hgt}, {".asc", sim_read_asc}, {".f32", sim_read_f32},
};

#define PICTURE_ADVICE(ending) "convert it to PNG, for example with: convert IN." ending " OUT.png"
#define TIFF_ADVICE                                                                                \
    "convert elevation data with: gdal_translate -of AAIGrid IN.tif OUT.asc, or a picture with: "  \
    "convert IN.tif -depth 16 OUT.png"
#define SIGNATURE(text) text, sizeof(text) - 1

/* Files that people often have in place of one that can be read. */
typedef struct stranger {
    const char *signature;
    size_t length;
    const char *kind, *advice;
} stranger;

static const stranger strangers[] = {
    {SIGNATURE("\xff\xd8\xff"), "a JPEG", PICTURE_ADVICE("jpg")},
    {SIGNATURE("II*\0"), "a TIFF", TIFF_ADVICE},
    {SIGNATURE("MM\0*"), "a TIFF", TIFF_ADVICE},
    {SIGNATURE("II+\0"), "a TIFF", TIFF_ADVICE},
    {SIGNATURE("MM\0+"), "a TIFF", TIFF_ADVICE},
    {SIGNATURE("GIF8"), "a GIF", PICTURE_ADVICE("gif")},
    {SIGNATURE("RIFF"), "a WebP or other RIFF file", PICTURE_ADVICE("webp")},
    {SIGNATURE("v/1\1"), "an OpenEXR picture", PICTURE_ADVICE("exr")},
    {SIGNATURE("PK\3\4"), "a zip archive", "unpack it with unzip"},
    {SIGNATURE("\x1f\x8b\x08"), "a gzip file", "unpack it with gunzip"},
    {SIGNATURE("version https://git-lfs"), "a Git LFS pointer", "get the file with: git lfs pull"},
};

static const stranger misnamed_png = {SIGNATURE("\x89PNG"), "a PNG", "its name must end in .png"};

static bool starts_with(sim_bytes bytes, const char *signature, size_t length) {
    return bytes.size >= length && memcmp(bytes.data, signature, length) == 0;
}

static sim_raster_reader *reader_for(const char *name) {
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < SIM_COUNT(formats); i++)
        if (sim_ascii_spells(ending, strlen(ending), formats[i].ending)) return formats[i].read;
    return NULL;
}

/* What the file's first bytes say that it is, unless that is what `tried` reads. Or NULL. */
static const stranger *recognise(sim_bytes bytes, sim_raster_reader *tried) {
    for (size_t i = 0; i < SIM_COUNT(strangers); i++)
        if (starts_with(bytes, strangers[i].signature, strangers[i].length)) return &strangers[i];
    bool is_png = starts_with(bytes, misnamed_png.signature, misnamed_png.length);
    return is_png && tried != sim_read_png ? &misnamed_png : NULL;
}

/* Only after a failure, since a file with no header may start with any bytes. */
static sim_status explain_refusal(const sim_import *in, sim_raster_reader *tried) {
    const stranger *found = recognise(in->bytes, tried);
    if (found) return sim_import_fail(in, 0, "this is %s; %s", found->kind, found->advice);
    if (tried) return SIM_ERR_INVALID;
    return sim_import_fail(in, 0, "expected a heightmap ending in .png, .raw, .r16, .hgt or .asc");
}

static sim_status read_raster(const sim_import *in, sim_raster *raster) {
    if (in->bytes.size == 0) return sim_import_fail(in, 0, "the file is empty");
    sim_raster_reader *read = reader_for(in->name);
    if (!read) return explain_refusal(in, NULL);
    sim_status status = read(in, raster);
    if (status == SIM_ERR_INVALID) return explain_refusal(in, read);
    SIM_TRY(status);
    const stranger *found = read == sim_read_f32 ? NULL : recognise(in->bytes, read);
    if (found)
        sim_warn(in->warner, in->name, NULL,
                 "this was read as bare samples, but starts as %s does; if it is one, %s",
                 found->kind, found->advice);

    const uint32_t *stated = in->options->samples;
    if ((stated[0] || stated[1]) && (stated[0] != raster->columns || stated[1] != raster->rows))
        return sim_import_fail_option(in, "terrain.samples",
                                      "the file has %u x %u samples, not %u x %u", raster->columns,
                                      raster->rows, stated[0], stated[1]);
    return SIM_OK;
}

static sim_status import(const sim_import *in, sim_raster *raster, sim_terrain *terrain) {
    sim_xz extent;
    float sea_level;
    SIM_TRY(read_raster(in, raster));
    SIM_TRY(sim_raster_crop(in, raster));
    SIM_TRY(sim_raster_fill_voids(in, raster));
    SIM_TRY(sim_raster_scale(in, raster, &extent, &sea_level));
    SIM_TRY(sim_raster_resample(in, raster, extent));
    *terrain = sim_terrain_make(raster->samples, raster->columns, raster->rows, extent, sea_level);
    return SIM_OK;
}

sim_status sim_heightmap_load(sim_pool *pool, const char *name, sim_bytes bytes,
                              const sim_heightmap_options *options, const sim_warner *warner,
                              sim_terrain *terrain, sim_error *err) {
    sim_import in = {pool, name, bytes, options, warner, err};
    sim_raster raster = {0};
    sim_locale locale = sim_os_enter_c_locale();
    sim_status status = import(&in, &raster, terrain);
    sim_os_leave_c_locale(locale);
    if (status != SIM_OK) sim_pool_free(pool, raster.samples);
    return status;
}

sim_status sim_texture_check(sim_pool *pool, const char *name, sim_bytes bytes, sim_error *err) {
    sim_import in = {.pool = pool, .name = name, .bytes = bytes, .err = err};
    sim_status status = sim_check_png(&in);
    return status == SIM_ERR_INVALID ? explain_refusal(&in, sim_read_png) : status;
}
