#include "hud/font.h"

#include "core/list.h"
#include "core/vec.h"
#include "report.h"

#include <SDL_ttf.h>

static const char *const FOLDERS[] = {"/usr/share/fonts/truetype/", "/usr/share/fonts/opentype/",
                                      "/usr/share/fonts/", "/usr/local/share/fonts/",
                                      "/System/Library/Fonts/"};
/* Plain and bold, the best first. */
static const char *const FAMILIES[][2] = {
    {"dejavu/DejaVuSans.ttf", "dejavu/DejaVuSans-Bold.ttf"},
    {"dejavu-sans-fonts/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"TTF/DejaVuSans.ttf", "TTF/DejaVuSans-Bold.ttf"},
    {"noto/NotoSans-Regular.ttf", "noto/NotoSans-Bold.ttf"},
    {"liberation/LiberationSans-Regular.ttf", "liberation/LiberationSans-Bold.ttf"},
    {"Supplemental/Verdana.ttf", "Supplemental/Verdana Bold.ttf"},
};
/* For the scripts that those lack. */
static const char *const SPARES[] = {
    "noto/NotoSansCJK-Regular.ttc", "noto-cjk/NotoSansCJK-Regular.ttc",
    "droid/DroidSansFallbackFull.ttf", "wqy/wqy-microhei.ttc", "Supplemental/Arial Unicode.ttf"};

enum { RULER_SIZE = 200, KERNED_FROM = 20 };                 /* pixels */
static const float EM_SHARE = 0.82f, BASELINE_SHARE = 0.79f; /* of a line */

struct font {
    TTF_Font *faces[2];  /* plain and bold */
    TTF_Font *rulers[2]; /* the same at a fixed size, since resizing empties a face's cache */
    TTF_Font *spare;
    bool spare_sought;
};

static TTF_Font *open_installed(const char *file) {
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        char path[128];
        snprintf(path, sizeof path, "%s%s", FOLDERS[i], file);
        TTF_Font *face = TTF_OpenFont(path, RULER_SIZE);
        if (face) return face;
    }
    return NULL;
}

static void close_faces(font *self) {
    for (int bold = 0; bold < 2; bold++) {
        if (self->faces[bold]) TTF_CloseFont(self->faces[bold]);
        if (self->rulers[bold]) TTF_CloseFont(self->rulers[bold]);
    }
    if (self->spare) TTF_CloseFont(self->spare);
    *self = (font){0};
}

static bool open_faces(font *self, const char *const files[2], bool installed) {
    TTF_Font **faces[] = {self->faces, self->faces + 1, self->rulers, self->rulers + 1};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        *faces[i] = installed ? open_installed(files[i % 2]) : TTF_OpenFont(files[0], RULER_SIZE);
        if (*faces[i]) continue;
        close_faces(self);
        return false;
    }
    for (int bold = 0; bold < 2; bold++) TTF_SetFontHinting(self->faces[bold], TTF_HINTING_LIGHT);
    return true;
}

font *font_open(void) {
    if (TTF_Init() != 0) {
        fail(EXIT_SYSTEM_FAILED, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    font *self = allocate(1, sizeof *self);
    const char *named = getenv("ISLESIM_FONT");
    if (named && *named) {
        if (open_faces(self, (const char *[]){named, named}, false)) return self;
        fail(EXIT_SYSTEM_FAILED, "%s: ISLESIM_FONT names no TrueType or OpenType font: %s", named,
             TTF_GetError());
    } else {
        for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
            if (open_faces(self, FAMILIES[i], true)) return self;
        fail(EXIT_SYSTEM_FAILED,
             "found no font; install DejaVu Sans (fonts-dejavu-core on Debian), "
             "or set ISLESIM_FONT to the path of a .ttf file");
    }
    font_close(self);
    return NULL;
}

void font_close(font *self) {
    if (!self) return;
    close_faces(self);
    free(self);
    TTF_Quit();
}

static TTF_Font *face_for(font *self, glyph_name name) {
    for (int bold = name.bold; bold >= 0; bold--)
        if (TTF_GlyphIsProvided32(self->faces[bold], name.code)) return self->faces[bold];
    for (size_t i = 0; !self->spare_sought && !self->spare && i < COUNT_OF(SPARES); i++)
        self->spare = open_installed(SPARES[i]);
    self->spare_sought = true;
    bool spared = self->spare && TTF_GlyphIsProvided32(self->spare, name.code);
    return spared ? self->spare : self->faces[name.bold];
}

/* Stamps a soft disc about one pixel. */
static void spread(uint8_t *at, int row_length, int rim, uint8_t cover) {
    for (int y = -rim; y <= rim; y++)
        for (int x = -rim; x <= rim; x++) {
            float share = clamped((float)rim + 1 - sqrtf((float)(x * x + y * y)), 0, 1);
            uint8_t value = (uint8_t)(share * cover), *pixel = at + (ptrdiff_t)y * row_length + x;
            if (value > *pixel) *pixel = value;
        }
}

static uint8_t cover_at(const SDL_Surface *drawn, int x, int y) {
    const uint8_t *row = (const uint8_t *)drawn->pixels + (ptrdiff_t)y * drawn->pitch;
    return row[x];
}

glyph_image font_render(font *self, glyph_name name) {
    TTF_Font *face = face_for(self, name);
    TTF_SetFontSize(face, (int)fmaxf(roundf(name.pixels * EM_SHARE), 1));
    glyph_image image = {0};
    int bearing = 0, rim = name.rim;
    TTF_GlyphMetrics32(face, name.code, &bearing, NULL, NULL, NULL, &image.advance);
    /* Its palette runs from the one colour to the other, so an index is the cover. */
    SDL_Surface *drawn = TTF_RenderGlyph32_Shaded(face, name.code, (SDL_Color){255, 255, 255, 255},
                                                  (SDL_Color){0, 0, 0, 255});
    if (!drawn) return image;
    image.width = drawn->w + 2 * rim;
    image.height = drawn->h + 2 * rim;
    image.left = (bearing < 0 ? bearing : 0) - rim;
    image.top = (int)roundf(name.pixels * BASELINE_SHARE) - TTF_FontAscent(face) - rim;
    image.cover = allocate((size_t)image.width, (size_t)image.height);
    for (int y = 0; y < drawn->h; y++)
        for (int x = 0; x < drawn->w; x++)
            if (cover_at(drawn, x, y))
                spread(&image.cover[(y + rim) * image.width + x + rim], image.width, rim,
                       cover_at(drawn, x, y));
    SDL_FreeSurface(drawn);
    return image;
}

int font_kerning(font *self, uint32_t before, glyph_name name) {
    if (!before || name.pixels < KERNED_FROM) return 0;
    int ruled = TTF_GetFontKerningSizeGlyphs32(self->rulers[name.bold], before, name.code);
    return (int)roundf((float)ruled * name.pixels * EM_SHARE / RULER_SIZE);
}
