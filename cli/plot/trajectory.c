#include "trajectory.h"

#include "kinds.h"

#include <math.h>
#include <stdlib.h>

enum { PLOT_WIDTH = 680, GAP = 44, MOST_MARKED_ROWS = 60 };
enum { DROP = 2, WINDAGE, VELOCITY }; /* columns of the data */

typedef struct panel {
    int column;
    double height;
    const char *label;
    double level; /* of a line to compare with */
    const char *level_name;
} panel;

static void write_rows(figure *drawing, const char *file, const sim_shot_row *rows, size_t count) {
    figure_data(drawing, file, "# range, drop, windage, velocity, time\n");
    for (const sim_shot_row *row = rows; row < rows + count; row++)
        figure_data(drawing, file, "%.9g %.9g %.9g %.9g %.9g\n", row->range, row->drop,
                    row->windage, row->velocity, row->time);
}

static void write_scale(const range_table *table, figure *drawing, panel part) {
    double low = part.level, high = part.level;
    for (const sim_shot_row *row = table->curve; row < table->curve + table->curve_count; row++) {
        double value = part.column == DROP      ? row->drop
                       : part.column == WINDAGE ? row->windage
                                                : row->velocity;
        low = fmin(low, value);
        high = fmax(high, value);
    }
    if (part.column == VELOCITY) low = 0;
    double margin = high - low < 0.01 ? 0.01 : 0.06 * (high - low);
    high += margin;
    if (part.column != VELOCITY) low -= margin;
    figure_write(drawing, "set yrange [%.9g:%.9g]\nset ytics %g\n", low, high,
                 round_step((high - low) / (part.height / 24)));
}

static void write_panel(const range_table *table, figure *drawing, panel part) {
    const style look = {BLUE, CIRCLE};
    bool marked = table->count <= MOST_MARKED_ROWS;
    if (part.column == DROP) legend_line(drawing, look.colour, "The shot");
    if (part.column == DROP && marked) legend_point(drawing, look, "Rows of the table");
    legend_line(drawing, ORANGE, part.level_name);
    write_scale(table, drawing, part);
    figure_plot(drawing, "%.9g with lines lw 1.4 lc rgb \"#%06x\"", part.level, ORANGE);
    figure_plot(drawing, "\"curve.dat\" using 1:%d with lines lw 1.8 lc rgb \"#%06x\"", part.column,
                look.colour);
    char source[48];
    snprintf(source, sizeof source, "\"rows.dat\" using 1:%d", part.column);
    if (marked) figure_plot_points(drawing, source, look, 0.9);
    figure_end_plot(drawing);
    figure_write(drawing, "unset label\nunset arrow\n");
}

void trajectory_write(const range_table *table, const char *name, figure *drawing) {
    const panel panels[] = {
        {DROP, 250, "Height (m)", 0, "Sight line"},
        {WINDAGE, 140, "To the right (m)", 0, "Sight line"},
        {VELOCITY, 140, "Speed (m/s)", table->report.speed_of_sound, "Speed of sound"},
    };
    box area = {FIGURE_LEFT + 10, FIGURE_TOP + 8, PLOT_WIDTH, 0};
    double bottom = area.top - GAP, end = table->curve[table->curve_count - 1].range;
    for (size_t i = 0; i < COUNT_OF(panels); i++) bottom += GAP + panels[i].height;
    char title[320];
    snprintf(title, sizeof title, "Trajectory of %s", name);
    figure_begin(drawing, area.left + area.width + LEGEND_WIDTH, bottom + FIGURE_BOTTOM, title,
                 range_table_caption(table).text);
    write_rows(drawing, "curve.dat", table->curve, table->curve_count);
    write_rows(drawing, "rows.dat", table->rows, table->count);
    figure_write(drawing, "set grid xtics ytics ls 100\nset xrange [0:%.9g]\nset multiplot\n",
                 end > 0 ? 1.01 * end : 1);
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        area.height = panels[i].height;
        figure_axes(drawing, area, i + 1 == COUNT_OF(panels) ? "Range (m)" : NULL, panels[i].label);
        write_panel(table, drawing, panels[i]);
        area.top += area.height + GAP;
    }
    figure_write(drawing, "unset multiplot\n");
}

exit_status plot_trajectory(const plot_input *input, figure *drawing) {
    range_table table;
    exit_status status = range_table_load(&table, input->path);
    if (status == EXIT_DONE) trajectory_write(&table, input->name, drawing);
    free(table.rows);
    return status;
}
