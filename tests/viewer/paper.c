#include "paper.h"

#include <stdio.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

struct canvas {
    char texts[1 << 14];
    float places[1 << 14][2]; /* by where a text begins */
};

static canvas sheet;

void canvas_box(canvas *self, area box, float corner_radius, colour fill) {}
void canvas_disc(canvas *self, float x, float y, float radius, colour fill) {}
void canvas_line(canvas *self, float x0, float y0, float x1, float y1, float width, colour ink) {}
void canvas_polygon(canvas *self, const float xs[], const float ys[], int corners, colour fill) {}
void canvas_triangle(canvas *self, const float xs[3], const float ys[3], colour fill) {}

area canvas_measure(canvas *self, lettering style, const char *text) {
    return (area){0, 0, style.size / 2 * (float)strlen(text), style.size};
}

area canvas_text(canvas *self, float x, float y, lettering style, const char *text) {
    size_t used = strlen(self->texts);
    self->places[used][0] = x;
    self->places[used][1] = y + style.size / 2;
    snprintf(self->texts + used, sizeof self->texts - used, "%s\n", text);
    return canvas_measure(self, style, text);
}

const char *painted_by(mode *viewer, const show *frame) {
    sheet.texts[0] = '\0';
    viewer->paint(viewer, frame, &sheet);
    return sheet.texts;
}

bool painted_where(const char *text, float *x, float *y) {
    size_t length = strlen(text);
    bool found = false;
    for (const char *at = sheet.texts; (at = strstr(at, text)); at++) {
        if ((at > sheet.texts && at[-1] != '\n') || at[length] != '\n') continue;
        *x = sheet.places[at - sheet.texts][0];
        *y = sheet.places[at - sheet.texts][1];
        found = true;
    }
    return found;
}
