#include "rows.h"

#include "report.h"

#include <math.h>

enum { PLOT_WIDTH = 520, WIDEST_LABEL = 340, LEAST_HEIGHT = 60 };

row *rows_add(row_chart *self, const char *label) {
    if (self->count == MOST_ROWS) {
        self->left_out++;
        return NULL;
    }
    row *added = &self->rows[self->count++];
    snprintf(added->label, sizeof added->label, "%s", label);
    return added;
}

void rows_begin(const row_chart *self, figure *drawing, const char *title, const char *subtitle,
                const char *x_label, double pitch) {
    double labels = 20, count = fmax((double)self->count, 1);
    for (const row *each = self->rows; each < self->rows + self->count; each++)
        labels = fmax(labels, figure_text_width(each->label) * (each->heading ? 1.05 : 1));
    labels = fmin(labels, WIDEST_LABEL);
    box area = {labels + 40, FIGURE_TOP + 4, PLOT_WIDTH, fmax(count * pitch, LEAST_HEIGHT)};
    char full_title[256];
    snprintf(full_title, sizeof full_title,
             self->left_out ? "%.160s (the first %d rows)" : "%.160s", title, MOST_ROWS);
    if (self->left_out) warn("the plot has room for only the first %d rows", MOST_ROWS);
    figure_begin(drawing, area.left + area.width + LEGEND_WIDTH,
                 area.top + area.height + FIGURE_BOTTOM, full_title, subtitle);
    figure_axes(drawing, area, x_label, NULL);
    figure_write(drawing,
                 "set border 1\nunset ytics\nset grid xtics ls 100\nset yrange [%g:-0.5]\n",
                 count - 0.5);
    if (self->count == 0) figure_notice(drawing, "There are no results");
    for (size_t i = 0; i < self->count; i++) {
        const row *each = &self->rows[i];
        double y = area.top + ((double)i + 0.5) * area.height / count;
        figure_label(drawing, area.left - 12, y, each->label, labels,
                     each->heading ? "right font \"Arial Bold,10\"" : "right");
        if (*each->note)
            figure_label(drawing, area.left + area.width + 14, y, each->note, LEGEND_WIDTH - 20,
                         "left");
    }
}

duration_text rows_duration(double seconds) {
    static const char *const units[] = {"s", "ms", "\xc2\xb5s", "ns"};
    size_t unit = 0;
    for (; seconds > 0 && seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++) seconds *= 1000;
    duration_text result;
    snprintf(result.text, sizeof result.text, seconds < 999.5 ? "%.3g %s" : "%.0f %s", seconds,
             units[unit]);
    return result;
}
