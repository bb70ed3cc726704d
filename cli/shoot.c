#include "guard.h"
#include "interrupt.h"
#include "json.h"
#include "options.h"
#include "plot/gnuplot.h"
#include "plot/trajectory.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void print_json(const range_table *table) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_array(&json, "rows", JSON_BLOCK);
    for (const sim_shot_row *row = table->rows; row < table->rows + table->count; row++) {
        json_object(&json, NULL, JSON_LINE);
        json_float(&json, "range", row->range);
        json_float(&json, "velocity", row->velocity);
        json_float(&json, "drop", row->drop);
        json_float(&json, "windage", row->windage);
        json_float(&json, "time", row->time);
        json_close(&json);
    }
    json_close(&json);
    json_float(&json, "elevation", (float)range_table_degrees(table));
    if (table->report.stability > 0)
        json_float(&json, "stability", table->report.stability);
    else
        json_null(&json, "stability");
    json_float(&json, "air_density", table->report.air_density);
    json_float(&json, "speed_of_sound", table->report.speed_of_sound);
    json_close(&json);
}

/* A dash if it is not `known`, and never "-0.000". */
static void print_cell(double value, int decimals, bool known) {
    if (known)
        printf(" %8.*f", decimals, fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value);
    else
        printf(" %8s", "-");
}

static void print_table(const range_table *table) {
    const sim_shot_report *report = &table->report;
    printf("%s\n\n"
           "   Range Velocity     Mach   Energy     Drop     Drop  Windage  Windage     Time\n"
           "       m      m/s                 J        m     mrad        m     mrad        s\n",
           range_table_caption(table).text);
    for (const sim_shot_row *row = table->rows; row < table->rows + table->count; row++) {
        double range = row->range, speed = row->velocity, energy = report->mass * speed * speed / 2;
        printf("%8g", range);
        print_cell(speed, 1, true);
        print_cell(speed / report->speed_of_sound, 2, true);
        print_cell(energy, report->mass < 0.002 ? 1 : 0, report->mass > 0);
        print_cell(row->drop, 3, true);
        print_cell(1000 * atan2(row->drop, range), 2, range > 0);
        print_cell(row->windage, 3, true);
        print_cell(1000 * atan2(row->windage, range), 2, range > 0);
        print_cell(row->time, 3, true);
        printf("\n");
    }
}

static bool ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static exit_status check_picture(const char *picture, const char *path) {
    if (!ends_in(picture, ".png") && !ends_in(picture, ".svg"))
        return fail(EXIT_BAD_INPUT, "--plot: expected a name that ends in .png or .svg, got '%s'",
                    picture);
    output_guard guard = {0};
    guard_output(&guard, "--plot", picture);
    guard_input(path, &guard);
    return guard.status;
}

static exit_status draw(const range_table *table, const char *path, const char *picture) {
    interrupt_catch(); /* so that Ctrl-C leaves no temporary folder */
    const char *slash = strrchr(path, '/');
    figure drawing;
    exit_status status = figure_open(&drawing, ends_in(picture, ".svg"));
    if (status == EXIT_DONE) {
        trajectory_write(table, slash ? slash + 1 : path, &drawing);
        status = gnuplot_deliver(&drawing, picture, false);
    }
    figure_close(&drawing);
    return status;
}

static exit_status shoot(char **words) {
    const char *picture = NULL;
    const option options[] = {
        {"--plot", "FILE", "Also draw the shot, as F.png or F.svg", .text = &picture},
    };
    arguments parsed;
    if (!options_parse(&shoot_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    const char *path = parsed.operands[0];
    if (picture) TRY(check_picture(picture, path));
    range_table table;
    exit_status status = range_table_load(&table, path);
    if (status == EXIT_DONE) (parsed.json ? print_json : print_table)(&table);
    if (status == EXIT_DONE && picture) status = draw(&table, path, picture);
    free(table.rows);
    return status;
}

const command shoot_command = {"shoot", "SHOT.json", "Print a bullet's range table", shoot};
