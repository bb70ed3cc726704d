/* A batch's outcome rates, or the mean of one metric, with their intervals. One sweep of numbers
 * runs along the x axis; anything else gets a row for each variant. */
#include "kinds.h"
#include "report.h"
#include "rows.h"
#include "suggest.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PLOT_WIDTH = 660, PLOT_HEIGHT = 400 };
static const double largest = 1e30;

typedef struct sweep {
    const plot_input *input;
    const cJSON *variants, *sweeps;
    const char *scenario, *series[STYLE_COUNT]; /* outcomes, or the metric */
    size_t series_count, variant_count;
    uint64_t runs;
    double confidence;
    bool numeric;
    double least_x, most_x, low, high; /* the swept numbers, and the span of all intervals */
} sweep;

typedef struct file_name {
    char text[32];
} file_name;

static file_name file_of(size_t series) {
    file_name name;
    snprintf(name.text, sizeof name.text, "sweep-%u.dat", (unsigned)series + 1);
    return name;
}

static const char *text_of(const cJSON *item) {
    return cJSON_IsString(item) ? item->valuestring : "";
}

static exit_status choose_metric(sweep *self, const cJSON *metrics) {
    const char *wanted = self->input->metric;
    suggestion nearest = {.typed = wanted};
    const cJSON *item;
    cJSON_ArrayForEach (item, metrics) {
        if (strcmp(text_of(item), wanted) == 0) {
            self->series[self->series_count++] = wanted;
            return EXIT_DONE;
        }
        suggestion_offer(&nearest, text_of(item));
    }
    if (nearest.best)
        return fail(EXIT_BAD_INPUT, "--metric: the batch has no '%s'; did you mean '%s'?", wanted,
                    nearest.best);
    return fail(EXIT_BAD_INPUT, "--metric: the batch has no '%s'; \"metrics\" in %s lists them",
                wanted, self->input->path);
}

static exit_status read_summary(sweep *self) {
    const cJSON *root = self->input->document, *names = NULL, *item;
    const char *list = self->input->metric ? "metrics" : "outcomes";
    uint64_t format = 1;
    sim_error error;
    if (!json_get_whole(root, "format", 1, 1, &format, &error) ||
        !json_get_array(root, "variants", &self->variants, &error) ||
        !json_get_array(root, "sweeps", &self->sweeps, &error) ||
        !json_get_text(root, "scenario", &self->scenario, &error) ||
        !json_get_whole(root, "runs", 0, UINT64_MAX, &self->runs, &error) ||
        !json_get_number(root, "confidence", 0, 1, &self->confidence, &error) ||
        !json_require(root, list, &error) || !json_get_array(root, list, &names, &error))
        return input_refuse(self->input, "", &error);
    self->variant_count = (size_t)cJSON_GetArraySize(self->variants);
    if (self->input->metric) return choose_metric(self, names);
    if (cJSON_GetArraySize(names) > STYLE_COUNT)
        warn("the plot has room for only the first %d outcomes", STYLE_COUNT);
    cJSON_ArrayForEach (item, names) {
        if (self->series_count < STYLE_COUNT) self->series[self->series_count++] = text_of(item);
    }
    return EXIT_DONE;
}

/* NAN unless the variant's first value is a number. */
static double number_of(const cJSON *variant) {
    const char *text = text_of(cJSON_GetArrayItem(json_member(variant, "values"), 0));
    char *end;
    double number = strtod(text, &end);
    return end != text && !*end && fabs(number) <= largest ? number : NAN;
}

static void choose_layout(sweep *self) {
    self->numeric = cJSON_GetArraySize(self->sweeps) == 1;
    self->least_x = INFINITY;
    self->most_x = -INFINITY;
    const cJSON *variant;
    cJSON_ArrayForEach (variant, self->variants) {
        double x = number_of(variant);
        self->numeric &= !isnan(x);
        self->least_x = fmin(self->least_x, x);
        self->most_x = fmax(self->most_x, x);
    }
    self->numeric &= self->most_x - self->least_x > 1e-6 * fmax(fabs(self->most_x), 1e-6);
}

/* With one seed a mean has no interval. */
static bool read_bound(const cJSON *estimate, const char *key, double *bound, sim_error *error) {
    return cJSON_IsNull(json_member(estimate, key)) ||
           json_get_number(estimate, key, -largest, largest, bound, error);
}

static exit_status write_estimate(sweep *self, const cJSON *variant, size_t index, size_t series,
                                  figure *drawing) {
    const char *group = self->input->metric ? "means" : "rates";
    const cJSON *estimate = json_member(json_member(variant, group), self->series[series]);
    if (self->input->metric && cJSON_IsNull(json_member(estimate, "value")))
        return EXIT_DONE; /* no run of this variant has the metric */
    double value = 0, factor = self->input->metric ? 1 : 100;
    sim_error error;
    bool read = json_require(estimate, "value", &error) &&
                json_get_number(estimate, "value", -largest, largest, &value, &error);
    double low = value, high = value;
    if (!read || !read_bound(estimate, "low", &low, &error) ||
        !read_bound(estimate, "high", &high, &error)) {
        char place[128];
        snprintf(place, sizeof place, "variants.%zu.%s.%.64s", index, group, self->series[series]);
        return input_refuse(self->input, place, &error);
    }
    self->low = fmin(self->low, fmin(low, value) * factor);
    self->high = fmax(self->high, fmax(high, value) * factor);
    figure_data(drawing, file_of(series).text, "%.10g %.10g %.10g %.10g\n",
                self->numeric ? number_of(variant) : (double)index, value * factor, low * factor,
                high * factor);
    return EXIT_DONE;
}

static exit_status write_data(sweep *self, figure *drawing) {
    for (size_t series = 0; series < self->series_count; series++) {
        FILE *file = figure_file(drawing, file_of(series).text);
        if (!file) return drawing->status;
        fputs("# ", file);
        text_print(file, self->series[series]);
        fprintf(file, "\n# %s value low high\n", self->numeric ? "swept" : "variant");
        size_t index = 0;
        const cJSON *variant;
        cJSON_ArrayForEach (variant, self->variants) {
            TRY(write_estimate(self, variant, index++, series, drawing));
        }
    }
    if (!self->input->metric || self->low <= self->high) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "--metric: no run of the batch has '%s'", self->input->metric);
}

static void join_keys(const sweep *self, char *text, size_t size) {
    text[0] = '\0';
    const cJSON *item;
    cJSON_ArrayForEach (item, self->sweeps) {
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%s%s", used ? ", " : "",
                 text_of(json_member(item, "key")));
    }
}

/* Such as "speed=4, count=12". The title has the whole keys. */
static void name_variant(const sweep *self, const cJSON *variant, char *text, size_t size) {
    text[0] = '\0';
    const cJSON *item;
    int index = 0;
    cJSON_ArrayForEach (item, json_member(variant, "values")) {
        const char *key = text_of(json_member(cJSON_GetArrayItem(self->sweeps, index++), "key"));
        const char *dot = strrchr(key, '.');
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%s%s=%s", used ? ", " : "", dot ? dot + 1 : key,
                 text_of(item));
    }
}

typedef struct wording {
    char keys[256], title[400], subtitle[512], value[160];
} wording;

static wording wording_of(const sweep *self) {
    const char *metric = self->input->metric, *slash = strrchr(self->scenario, '/');
    wording words;
    join_keys(self, words.keys, sizeof words.keys);
    snprintf(words.value, sizeof words.value, metric ? "Mean of %.100s" : "Share of runs (%%)",
             metric);
    char keys[sizeof words.keys];
    memcpy(keys, words.keys, sizeof keys);
    snprintf(words.title, sizeof words.title, "%s%.100s%s%s", metric ? "Mean " : "Outcomes",
             metric ? metric : "", *keys ? " by " : "", keys);
    uint64_t seeds = self->variant_count ? self->runs / self->variant_count : 0;
    snprintf(words.subtitle, sizeof words.subtitle, "Batch %s of %.100s: %s seed%s a variant.",
             self->input->name, slash ? slash + 1 : self->scenario, text_count(seeds).text,
             seeds == 1 ? "" : "s");
    size_t used = strlen(words.subtitle);
    if (seeds > 1 || !metric)
        snprintf(words.subtitle + used, sizeof words.subtitle - used,
                 " Whiskers are %g%% confidence intervals.", 100 * self->confidence);
    return words;
}

static void write_value_axis(const sweep *self, figure *drawing, char axis) {
    bool fixed = !self->input->metric || self->low > self->high;
    double low = fixed ? 0 : self->low, high = fixed ? 100 : self->high;
    double margin = fmax((high - low) * (fixed ? 0.03 : 0.08), fabs(high) * 1e-6);
    if (high - low < 1e-9) margin = fmax(1, fabs(high) / 10);
    figure_write(drawing, "set %crange [%.10g:%.10g]\nset %ctics %g\n", axis, low - margin,
                 high + margin, axis, round_step((high - low + 2 * margin) / 9));
}

static void write_legend(const sweep *self, figure *drawing) {
    for (size_t series = 0; !self->input->metric && series < self->series_count; series++)
        legend_trail(drawing, nth_style(series), self->series[series]);
}

/* Series stand a little apart, so that no whisker hides another. */
static double offset_of(const sweep *self, size_t series, double step) {
    return ((double)series - ((double)self->series_count - 1) / 2) * step;
}

/* A tic at each swept value, unless they would crowd. */
static void write_swept_tics(const sweep *self, figure *drawing) {
    enum { MOST_TICS = 12 };
    if (self->variant_count > MOST_TICS) return;
    const cJSON *a, *b;
    cJSON_ArrayForEach (a, self->variants) {
        for (b = a->next; b; b = b->next)
            if (fabs(number_of(a) - number_of(b)) < (self->most_x - self->least_x) / MOST_TICS)
                return;
    }
    cJSON_ArrayForEach (a, self->variants) {
        figure_write(drawing, "%s%.10g", a == self->variants->child ? "set xtics (" : ", ",
                     number_of(a));
    }
    figure_write(drawing, ")\n");
}

static void plot_along_x(const sweep *self, const wording *words, figure *drawing) {
    box area = {FIGURE_LEFT + 16, FIGURE_TOP + 8, PLOT_WIDTH, PLOT_HEIGHT};
    figure_begin(drawing, area.left + area.width + (self->input->metric ? 40 : LEGEND_WIDTH),
                 area.top + area.height + FIGURE_BOTTOM, words->title, words->subtitle);
    figure_axes(drawing, area, words->keys, words->value);
    double span = self->most_x - self->least_x;
    figure_write(drawing, "set grid ytics ls 100\nset xrange [%.10g:%.10g]\n",
                 self->least_x - span * 0.06, self->most_x + span * 0.06);
    write_swept_tics(self, drawing);
    write_value_axis(self, drawing, 'y');
    write_legend(self, drawing);
    for (size_t series = 0; series < self->series_count; series++) {
        style look = nth_style(series);
        char source[96];
        snprintf(source, sizeof source, "\"%s\" using ($1%+.6g):2", file_of(series).text,
                 offset_of(self, series, span * 0.009));
        figure_plot(drawing, "%s smooth unique with lines lw 1.6 lc rgb \"#50%06x\"", source,
                    look.colour);
        figure_plot(drawing, "%s:3:4 with yerrorbars pt -1 lw 1.4 lc rgb \"#%06x\"", source,
                    look.colour);
        figure_plot_points(drawing, source, look, 1.1);
    }
}

static void plot_in_rows(const sweep *self, const wording *words, figure *drawing) {
    row_chart chart = {0};
    const cJSON *variant;
    cJSON_ArrayForEach (variant, self->variants) {
        char label[sizeof chart.rows[0].label];
        name_variant(self, variant, label, sizeof label);
        rows_add(&chart, *label ? label : "all runs");
    }
    double slots = (double)self->series_count + 1.5;
    double pitch = fmax(11 * slots, LEGEND_STEP * slots / fmax((double)chart.count, 1));
    rows_begin(&chart, drawing, words->title, words->subtitle, words->value, pitch);
    write_value_axis(self, drawing, 'x');
    write_legend(self, drawing);
    for (size_t i = 0; chart.count > 1 && i < chart.count; i += 2)
        figure_write(drawing,
                     "set object rectangle from graph 0,first %zu-0.5 to graph 1,first %zu.5 "
                     "behind fc rgb \"#f5f5f5\" fs solid noborder\n",
                     i, i);
    for (size_t series = 0; chart.count > 0 && series < self->series_count; series++) {
        style look = nth_style(series);
        char source[96];
        snprintf(source, sizeof source, "\"%s\" using 2:($1%+.6g)", file_of(series).text,
                 offset_of(self, series, 1 / slots));
        figure_plot(drawing, "%s:3:4 with xerrorbars pt -1 lw 1.4 lc rgb \"#%06x\"", source,
                    look.colour);
        figure_plot_points(drawing, source, look, 1.1);
    }
}

exit_status plot_sweep(const plot_input *input, figure *drawing) {
    sweep self = {.input = input,
                  .scenario = "a scenario",
                  .confidence = 0.95,
                  .low = INFINITY,
                  .high = -INFINITY};
    TRY(read_summary(&self));
    choose_layout(&self);
    TRY(write_data(&self, drawing));
    wording words = wording_of(&self);
    (self.numeric ? plot_along_x : plot_in_rows)(&self, &words, drawing);
    figure_end_plot(drawing);
    return EXIT_DONE;
}
