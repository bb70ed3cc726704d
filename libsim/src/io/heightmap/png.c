/* PNG, with values as stored: no gamma, and alpha is ignored. A colour counts as R + G + B of three
 * times the full scale, which is their mean without a rounding. */
#include "io/heightmap/raster.h"

#include <png.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, BEST_DEFLATE_RATIO = 1032 };

typedef struct decoder {
    const sim_import *in;
    sim_pool scratch;
    size_t offset;
    png_structp png;
    png_infop info;
    size_t sample_bytes, pixel_bytes, colours; /* colours: 1 or 3 samples that make a height */
    png_colorp palette;                        /* NULL unless pixels are indices */
    int palette_size;
} decoder;

/* The pixels that one pass over the image holds. */
typedef struct lattice {
    uint32_t column, row, column_step, row_step;
} lattice;

static void on_error(png_structp png, png_const_charp message) {
    const decoder *from = png_get_error_ptr(png);
    (void)sim_import_fail(from->in, 0, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    return sim_pool_alloc(png_get_mem_ptr(png), size, 1);
}

static void on_free(png_structp png, png_voidp memory) {
    sim_pool_free(png_get_mem_ptr(png), memory);
}

static void on_read(png_structp png, png_bytep out, size_t size) {
    decoder *from = png_get_io_ptr(png);
    if (size > from->in->bytes.size - from->offset) png_error(png, "the file ends too soon");
    memcpy(out, from->in->bytes.data + from->offset, size);
    from->offset += size;
}

static float pixel_value(const decoder *from, const uint8_t *pixel) {
    if (from->palette) {
        if (*pixel >= from->palette_size) png_error(from->png, "a pixel is not in the palette");
        png_color colour = from->palette[*pixel];
        return (float)(colour.red + colour.green + colour.blue);
    }
    int sum = 0;
    for (size_t i = 0; i < from->colours; i++, pixel += from->sample_bytes)
        sum += from->sample_bytes == 2 ? pixel[0] << 8 | pixel[1] : pixel[0];
    return (float)sum;
}

static void read_pass(const decoder *from, lattice pass, uint8_t *line, sim_raster *raster) {
    if (pass.column >= raster->columns) return; /* the file holds no rows for an empty pass */
    for (size_t row = pass.row; row < raster->rows; row += pass.row_step) {
        png_read_row(from->png, line, NULL);
        const uint8_t *pixel = line;
        for (size_t column = pass.column; column < raster->columns; column += pass.column_step) {
            raster->samples[row * raster->columns + column] = pixel_value(from, pixel);
            pixel += from->pixel_bytes;
        }
    }
}

static void read_info(decoder *from) {
    png_structp png = from->png;
    png_set_read_fn(png, from, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);         /* ours are checked below */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips all metadata */
    png_read_info(png, from->info);
}

static sim_status read_header(decoder *from, sim_raster *raster) {
    png_structp png = from->png;
    read_info(from);
    uint32_t columns = png_get_image_width(png, from->info);
    uint32_t rows = png_get_image_height(png, from->info);
    SIM_TRY(sim_raster_check_size(from->in, columns, rows));
    if (png_get_rowbytes(png, from->info) * rows / BEST_DEFLATE_RATIO > from->in->bytes.size)
        png_error(png, "the file ends too soon");
    SIM_TRY(sim_raster_create(from->in, columns, rows, raster));

    int depth = png_get_bit_depth(png, from->info), type = png_get_color_type(png, from->info);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(png, from->info, &from->palette, &from->palette_size);
    from->colours = type & PNG_COLOR_MASK_COLOR ? 3 : 1;
    from->sample_bytes = depth == 16 ? 2 : 1;
    from->pixel_bytes = from->sample_bytes * png_get_channels(png, from->info);
    raster->units = SIM_RASTER_FRACTION;
    raster->full_scale = (double)from->colours * (from->palette ? UINT8_MAX : (1 << depth) - 1);
    png_set_packing(png); /* a byte for each pixel of 1, 2 or 4 bits */
    png_read_update_info(png, from->info);
    return SIM_OK;
}

static sim_status read_image(decoder *from, sim_raster *raster) {
    static const lattice adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                    {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    SIM_TRY(read_header(from, raster));
    uint8_t *line = SIM_ALLOC(&from->scratch, uint8_t, png_get_rowbytes(from->png, from->info));
    if (!line) return SIM_ERR_MEMORY;
    if (png_get_interlace_type(from->png, from->info) == PNG_INTERLACE_NONE)
        read_pass(from, (lattice){0, 0, 1, 1}, line, raster);
    else
        for (size_t i = 0; i < SIM_COUNT(adam7); i++) read_pass(from, adam7[i], line, raster);
    png_read_end(from->png, NULL);
    return SIM_OK;
}

static sim_status skim_image(decoder *from) {
    read_info(from);
    uint32_t columns = png_get_image_width(from->png, from->info);
    uint32_t rows = png_get_image_height(from->png, from->info);
    if (columns > SIM_MAX_TEXTURE_SIDE || rows > SIM_MAX_TEXTURE_SIDE)
        return sim_import_fail(from->in, 0, "%u x %u pixels is over the limit of %d a side",
                               columns, rows, SIM_MAX_TEXTURE_SIDE);
    for (int passes = png_set_interlace_handling(from->png); passes > 0; passes--)
        for (uint32_t row = 0; row < rows; row++) png_read_row(from->png, NULL, NULL);
    png_read_end(from->png, NULL);
    return SIM_OK;
}

/* libpng reports an error by jumping back here, so this frame keeps no state. */
static sim_status read_or_catch(decoder *from, sim_raster *raster) {
    if (setjmp(png_jmpbuf(from->png))) return SIM_ERR_INVALID;
    return raster ? read_image(from, raster) : skim_image(from);
}

/* Without a raster, the pixels are dropped. */
static sim_status decode(const sim_import *in, sim_raster *raster) {
    if (in->bytes.size < SIGNATURE_BYTES || png_sig_cmp(in->bytes.data, 0, SIGNATURE_BYTES) != 0)
        return sim_import_fail(in, 0, "this is not a PNG: it does not start with PNG's signature");
    decoder from = {.in = in, .scratch.allocator = in->pool->allocator};
    from.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &from, on_error, on_warning,
                                        &from.scratch, on_allocate, on_free);
    from.info = png_create_info_struct(from.png);
    sim_status status = from.info ? read_or_catch(&from, raster) : SIM_ERR_MEMORY;
    bool out_of_memory = from.scratch.failed || status == SIM_ERR_MEMORY;
    png_destroy_read_struct(&from.png, &from.info, NULL);
    sim_pool_release(&from.scratch);
    return out_of_memory ? sim_fail_memory(in->err) : status;
}

sim_status sim_read_png(const sim_import *in, sim_raster *raster) {
    return decode(in, raster);
}

sim_status sim_check_png(const sim_import *in) {
    return decode(in, NULL);
}
