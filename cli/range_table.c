#include "range_table.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

static void keep_row(const sim_shot_row *row, void *user) {
    range_table *table = user;
    if (!row->listed) {
        table->curve[table->curve_count++] = *row;
        return;
    }
    if (table->count == table->capacity) {
        size_t capacity = 2 * table->capacity + 16;
        sim_shot_row *rows = realloc(table->rows, capacity * sizeof *rows);
        table->out_of_memory |= !rows;
        if (!rows) return;
        table->rows = rows;
        table->capacity = capacity;
    }
    table->rows[table->count++] = *row;
}

exit_status range_table_load(range_table *table, const char *path) {
    *table = (range_table){.report.size = sizeof table->report};
    sim_shot_def def = {.size = sizeof def,
                        .path = path,
                        .samples = CURVE_POINTS,
                        .receive = keep_row,
                        .warn = print_warning,
                        .user = table};
    sim_error error;
    if (sim_inspect_shot(&def, &table->report, &error) != SIM_OK) return fail_with(&error);
    return table->out_of_memory ? fail_memory() : EXIT_DONE;
}

double range_table_degrees(const range_table *table) {
    return table->report.elevation * 57.29577951308232;
}

shot_caption range_table_caption(const range_table *table) {
    const sim_shot_report *report = &table->report;
    const char *model = strcmp(report->drag_model, "none") == 0    ? "No"
                        : strcmp(report->drag_model, "pejsa") == 0 ? "Pejsa"
                                                                   : report->drag_model;
    char spin[48] = "";
    if (report->stability > 0)
        snprintf(spin, sizeof spin, ", stability %.3g%s", report->stability,
                 report->stability < 1 ? " (tumbling)" : "");
    shot_caption caption;
    snprintf(caption.text, sizeof caption.text,
             "%s drag, elevation %.4g degrees, air %.4g kg/m^3, sound %.4g m/s%s.", model,
             range_table_degrees(table), report->air_density, report->speed_of_sound, spin);
    return caption;
}
