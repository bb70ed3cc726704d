#include "land/drape.h"

#include "core/list.h"

#include <islesim/inspect.h>
#include <png.h>

static const char KEY[] = "terrain.texture";

bool drape_read(const stage *level, uint32_t widest, drape *image, sim_error *error) {
    *image = (drape){0};
    const char *name =
        cJSON_GetStringValue(json_member(json_member(level->scenario, "terrain"), "texture"));
    size_t size = 0;
    const void *bytes = name ? sim_inspect_asset(level->level, name, &size) : NULL;
    if (!bytes) return true;
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size))
        return json_refuse(error, KEY, "\"%s\" is damaged: %s", name, png.message);
    if (png.width > widest || png.height > widest) {
        png_image_free(&png);
        return json_refuse(error, KEY, "expected at most %u pixels a side, got %u x %u", widest,
                           png.width, png.height);
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or 16-bit pictures would come out pale */
    colour *pixels = allocate((size_t)png.width * png.height, sizeof *pixels);
    if (!png_image_finish_read(&png, NULL, pixels, 0, NULL)) {
        free(pixels);
        return json_refuse(error, KEY, "\"%s\" is damaged: %s", name, png.message);
    }
    *image = (drape){pixels, (int)png.width, (int)png.height};
    return true;
}
