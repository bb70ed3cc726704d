#include "answers.h"

#include "text.h"

#include <inttypes.h>

static bool is_leap(const sim_path *path, size_t point) {
    return path->by_leap && path->by_leap[point];
}

static void write_leaps(json_writer *json, const sim_path *path) {
    bool any = false;
    for (size_t i = 0; i < path->count; i++) {
        if (!is_leap(path, i)) continue;
        if (!any) json_array(json, "leaps", JSON_LINE);
        any = true;
        json_integer(json, NULL, (int64_t)i);
    }
    if (any) json_close(json);
}

static void write_path(json_writer *json, const sim_path *path, bool has_heights) {
    json_object(json, NULL, JSON_LINE);
    json_string(json, "status", path_status_name(path->status));
    json_double(json, "length", path->length);
    json_integer(json, "expanded", path->expanded);
    json_array(json, "points", JSON_LINE);
    for (size_t i = 0; i < path->count; i++) {
        json_array(json, NULL, JSON_LINE);
        json_float(json, NULL, path->points[i].x);
        if (has_heights) json_float(json, NULL, path->points[i].y);
        json_float(json, NULL, path->points[i].z);
        json_close(json);
    }
    json_close(json);
    write_leaps(json, path);
    json_close(json);
}

/* As --from takes it. */
static short_text place_text(const answer_sheet *sheet, sim_vec3 at) {
    short_text place;
    if (sheet->ground->level)
        snprintf(place.text, sizeof place.text, "%.2f,%.2f,%.2f", at.x, at.y, at.z);
    else
        snprintf(place.text, sizeof place.text, "%g,%g", at.x, at.z);
    return place;
}

static int place_columns(const answer_sheet *sheet) {
    return sheet->ground->level ? 22 : 10;
}

void answers_begin(answer_sheet *sheet) {
    if (sheet->as_json) {
        sheet->json = (json_writer){.to = stdout};
        json_object(&sheet->json, NULL, JSON_BLOCK);
        json_array(&sheet->json, "paths", JSON_BLOCK);
        return;
    }
    int columns = place_columns(sheet);
    printf("%6s  %-*s %-*s %-11s %10s %10s %7s\n", "query", columns, "from", columns, "to",
           "status", "length", "expanded", "points");
}

static void print_row(const answer_sheet *sheet, sim_segment query, const sim_path *path) {
    int columns = place_columns(sheet);
    printf("%6" PRIu64 "  %-*s %-*s %-11s %10.3f %10s %7s\n", sheet->searches.count, columns,
           place_text(sheet, query.from).text, columns, place_text(sheet, query.to).text,
           path_status_name(path->status), path->length, text_count(path->expanded).text,
           text_count(path->count).text);
    if (!sheet->lists_points || path->count == 0) return;
    if (path->status == SIM_PATH_UNREACHABLE) {
        printf("\n  The nearest place in reach is %s.\n", place_text(sheet, path->points[0]).text);
        return;
    }
    enum { LINE_COLUMNS = 80 };
    for (int used = LINE_COLUMNS, i = 0; (size_t)i < path->count; i++) {
        if (used + columns > LINE_COLUMNS) used = printf("\n%6s", i ? "" : "via");
        used += printf("  %s%s", is_leap(path, (size_t)i) ? "leap to " : "",
                       place_text(sheet, path->points[i]).text);
    }
    printf("\n");
}

void answers_add(answer_sheet *sheet, sim_segment query, const sim_path *path, double seconds) {
    histogram_add(&sheet->searches, seconds);
    sheet->counts[path->status]++;
    sheet->expanded += path->expanded;
    if (path->status == SIM_PATH_COMPLETE) sheet->length += path->length;
    if (sheet->as_json)
        write_path(&sheet->json, path, sheet->ground->level != NULL);
    else
        print_row(sheet, query, path);
}

static void print_summary(const answer_sheet *sheet) {
    uint64_t count = sheet->searches.count, complete = sheet->counts[SIM_PATH_COMPLETE];
    printf("\n%s %s", text_count(count).text, count == 1 ? "path" : "paths");
    const char *joint = ":";
    for (sim_path_status status = 0; status < COUNT_OF(sheet->counts); status++) {
        if (!sheet->counts[status]) continue;
        printf("%s %s %s", joint, text_count(sheet->counts[status]).text, path_status_name(status));
        joint = ",";
    }
    printf("\n");
    if (count > 1 && complete > 0)
        printf("  %-10s %.3f%s on average, of the complete ones\n", "length",
               sheet->length / (double)complete, sheet->ground->level ? " m" : "");
    if (count > 1)
        printf("  %-10s %s nodes on average\n", "expanded",
               text_count((sheet->expanded + count / 2) / count).text);
    if (count > 1) printf("  %-10s %s\n", "took", text_duration(sheet->searches.total).text);
}

void answers_end(answer_sheet *sheet) {
    if (!sheet->as_json) {
        print_summary(sheet);
        return;
    }
    json_close(&sheet->json);
    json_close(&sheet->json);
}
