/* Where a tick's time goes, from the file of `run --timing`. */
#include "kinds.h"
#include "rows.h"
#include "text.h"

#include <math.h>

static const double most_seconds = 1e12;

typedef struct timing {
    uint64_t ticks, agent_ticks, threads;
    const char *simd;
    const cJSON *phases;
    double seconds; /* of all phases */
} timing;

static exit_status read_timing(const plot_input *input, timing *run) {
    const cJSON *root = input->document, *phase;
    sim_error error;
    *run = (timing){.threads = 1, .simd = "unknown instructions"};
    if (!json_require(root, "ticks", &error) ||
        !json_get_whole(root, "ticks", 0, UINT64_MAX, &run->ticks, &error) ||
        !json_get_whole(root, "agent_ticks", 0, UINT64_MAX, &run->agent_ticks, &error) ||
        !json_get_whole(root, "threads", 1, UINT32_MAX, &run->threads, &error) ||
        !json_get_text(root, "simd", &run->simd, &error) ||
        !json_get_object(root, "phases", &run->phases, &error))
        return input_refuse(input, "", &error);
    cJSON_ArrayForEach (phase, run->phases) {
        if (!cJSON_IsNumber(phase) || phase->valuedouble < 0 || phase->valuedouble > most_seconds) {
            json_expected(&error, phase->string, "a number of seconds", phase);
            return input_refuse(input, "phases", &error);
        }
        run->seconds += phase->valuedouble;
    }
    return EXIT_DONE;
}

exit_status plot_phases(const plot_input *input, figure *drawing) {
    timing run;
    TRY(read_timing(input, &run));
    double ticks = fmax((double)run.ticks, 1), longest = 0;
    row_chart chart = {0};
    figure_data(drawing, "phases.dat", "# row, seconds a tick\n");
    const cJSON *phase;
    cJSON_ArrayForEach (phase, run.phases) {
        row *added = rows_add(&chart, phase->string);
        if (!added) continue;
        double each = phase->valuedouble / ticks;
        longest = fmax(longest, each);
        snprintf(added->note, sizeof added->note, "%s  (%.1f%%)", rows_duration(each).text,
                 run.seconds > 0 ? 100 * phase->valuedouble / run.seconds : 0);
        figure_data(drawing, "phases.dat", "%zu %.10g\n", chart.count - 1, each);
    }

    char title[96], subtitle[512];
    snprintf(title, sizeof title, "Time by phase: %s a tick",
             rows_duration(run.seconds / ticks).text);
    snprintf(subtitle, sizeof subtitle, "%s: %s ticks of %s agents on average, %s thread%s, %.32s.",
             input->name, text_count(run.ticks).text,
             text_count((uint64_t)fmin(round((double)run.agent_ticks / ticks), 1e18)).text,
             text_count(run.threads).text, run.threads == 1 ? "" : "s", run.simd);
    double factor = longest >= 1e-3 ? 1e3 : 1e6, end = fmax(longest * factor, 1e-3);
    rows_begin(&chart, drawing, title, subtitle,
               longest >= 1e-3 ? "Mean wall time a tick (ms)" : "Mean wall time a tick (\xc2\xb5s)",
               32);
    figure_write(drawing, "set xrange [0:%.10g]\nset xtics %g\n", end * 1.02, round_step(end / 7));
    if (chart.count)
        figure_plot(drawing,
                    "\"phases.dat\" using (0):1:(0):($2*%g):($1-0.33):($1+0.33) with boxxyerror "
                    "fs solid noborder lc rgb \"#%06x\"",
                    factor, BLUE);
    figure_end_plot(drawing);
    return EXIT_DONE;
}
