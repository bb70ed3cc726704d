/* Benchmark results: each contender's time over islesim's at the same workload and size. */
#include "kinds.h"
#include "rows.h"
#include "text.h"

#include <math.h>
#include <string.h>

typedef struct result {
    const char *workload, *impl;
    uint64_t size, threads;
    double nanoseconds;
} result;

static bool read_result(const cJSON *item, result *entry, sim_error *error) {
    *entry = (result){.workload = "", .impl = "", .threads = 1};
    if (!cJSON_IsObject(item)) return json_expected(error, NULL, "an object", item);
    return json_require(item, "workload", error) && json_require(item, "impl", error) &&
           json_require(item, "ns_per_op", error) &&
           json_get_text(item, "workload", &entry->workload, error) &&
           json_get_text(item, "impl", &entry->impl, error) &&
           json_get_whole(item, "size", 0, UINT64_MAX, &entry->size, error) &&
           json_get_whole(item, "threads", 1, UINT32_MAX, &entry->threads, error) &&
           json_get_number(item, "ns_per_op", 1e-3, 1e18, &entry->nanoseconds, error);
}

static bool same_group(const result *a, const result *b) {
    return a->size == b->size && strcmp(a->workload, b->workload) == 0;
}

/* What the others are measured against: islesim's default path, or else the group's first. */
static const result *baseline_of(const result *first, const result *end) {
    for (const result *each = first; each < end; each++)
        if (same_group(each, first) && strcmp(each->impl, "islesim") == 0) return each;
    return first;
}

typedef struct race {
    row_chart chart;
    double least, most; /* ratios */
    bool has_ours, has_peers;
    bool other_baseline; /* some group lacks islesim */
} race;

static void add_row(race *all, const result *entry, double ratio, figure *drawing) {
    char label[128];
    snprintf(label, sizeof label, entry->threads > 1 ? "%.80s, %s threads" : "%.80s", entry->impl,
             text_count(entry->threads).text);
    row *added = rows_add(&all->chart, label);
    if (!added) return;
    snprintf(added->note, sizeof added->note,
             ratio < 999.5 ? "%s  (%.3g\xc3\x97)" : "%s  (%.0f\xc3\x97)",
             rows_duration(entry->nanoseconds / 1e9).text, ratio);
    bool ours = strncmp(entry->impl, "islesim", strlen("islesim")) == 0;
    *(ours ? &all->has_ours : &all->has_peers) = true;
    all->least = fmin(all->least, ratio);
    all->most = fmax(all->most, ratio);
    figure_data(drawing, ours ? "islesim.dat" : "peers.dat", "%zu %.10g %.10g\n",
                all->chart.count - 1, ratio, entry->nanoseconds);
}

static void add_group(race *all, const result *first, const result *end, figure *drawing) {
    char label[128];
    snprintf(label, sizeof label, "%.80s, %s", first->workload, text_count(first->size).text);
    row *heading = rows_add(&all->chart, label);
    if (heading) heading->heading = true;
    const result *baseline = baseline_of(first, end);
    all->other_baseline |= strcmp(baseline->impl, "islesim") != 0;
    for (const result *each = first; each < end; each++)
        if (same_group(each, first))
            add_row(all, each, each->nanoseconds / baseline->nanoseconds, drawing);
}

static void plot_contenders(figure *drawing, const char *file, style look) {
    figure_plot(drawing, "\"%s\" using (1):1:($2-1):(0) with vectors nohead lw 2 lc rgb \"#%06x\"",
                file, look.colour);
    char source[64];
    snprintf(source, sizeof source, "\"%s\" using 2:1", file);
    figure_plot_points(drawing, source, look, 1.2);
}

static void write_plot(const race *all, const plot_input *input, const char *simd,
                       figure *drawing) {
    char subtitle[512];
    snprintf(subtitle, sizeof subtitle,
             "%s, %.32s. Time for one operation, by workload and size; further left is faster.",
             input->name, simd);
    rows_begin(&all->chart, drawing, "Benchmark results", subtitle,
               all->other_baseline ? "Time relative to the row at 1\xc3\x97 (logarithmic)"
                                   : "Time relative to islesim (logarithmic)",
               23);
    figure_log_axis(drawing, "x", all->least / 1.25, fmax(all->most * 1.25, 2.2), 10);
    figure_write(drawing,
                 "set format x \"%%g\\303\\227\"\n"
                 "set arrow from 1,graph 0 to 1,graph 1 nohead lc rgb \"#%06x\"\n",
                 FAINT_INK);
    if (all->has_ours) plot_contenders(drawing, "islesim.dat", (style){BLUE, CIRCLE});
    if (all->has_peers) plot_contenders(drawing, "peers.dat", (style){ORANGE, SQUARE});
    figure_end_plot(drawing);
}

exit_status plot_bench(const plot_input *input, figure *drawing) {
    const cJSON *items = NULL, *item;
    const char *simd = "unknown instructions";
    sim_error error;
    if (!json_get_array(input->document, "results", &items, &error) ||
        !json_get_text(input->document, "simd", &simd, &error))
        return input_refuse(input, "", &error);
    race all = {.least = 1, .most = 1};
    result results[MOST_ROWS], *end = results;
    cJSON_ArrayForEach (item, items) {
        if (end == results + MOST_ROWS) break; /* with the headings, these overfill the chart */
        char place[32];
        snprintf(place, sizeof place, "results.%td", end - results);
        if (!read_result(item, end++, &error)) return input_refuse(input, place, &error);
    }
    for (const result *each = results; each < end; each++) {
        const result *first = results;
        while (!same_group(first, each)) first++;
        if (first == each) add_group(&all, first, end, drawing);
    }
    write_plot(&all, input, simd, drawing);
    return EXIT_DONE;
}
