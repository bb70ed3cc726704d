#include "findings.h"

#include "report.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_COLUMNS = 26, VALUE_COLUMNS = 9, INTERVAL_COLUMNS = 20, BROKEN_RUNS_SHOWN = 10 };

/* Takes over text from plan_label or plan_command. */
static exit_status print_owned(const char *before, char *text, const char *after) {
    if (!text) return fail_memory();
    fputs(before, stdout);
    text_print(stdout, text);
    fputs(after, stdout);
    free(text);
    return EXIT_DONE;
}

static short_text format_figure(double value, bool is_rate, bool with_sign) {
    short_text shown = {"none"};
    if (isnan(value)) return shown;
    if (is_rate) value *= 100;
    int decimals = is_rate ? 1 : fabs(value) >= 1000 ? 0 : fabs(value) >= 100 ? 1 : 2;
    if (!is_rate && value != 0 && fabs(value) < 0.1) decimals = 3;
    if (fabs(value) < (is_rate ? 0.05 : 0.0005)) value = 0; /* or it would read as -0.000 */
    snprintf(shown.text, sizeof shown.text, "%s%.*f%s", with_sign && value > 0 ? "+" : "", decimals,
             value, is_rate ? "%" : "");
    return shown;
}

static void print_estimate(estimate found, bool is_rate, bool is_difference, bool ends_line) {
    char interval[2 * sizeof(short_text) + 8] = "";
    if (!isnan(found.low))
        snprintf(interval, sizeof interval, " [%s, %s]",
                 format_figure(found.low, is_rate, is_difference).text,
                 format_figure(found.high, is_rate, is_difference).text);
    printf(" %*s%-*s%s", VALUE_COLUMNS, format_figure(found.value, is_rate, is_difference).text,
           ends_line ? 0 : INTERVAL_COLUMNS, interval, ends_line ? "\n" : "");
}

static bool ever_above_zero(const batch_tally *tally, figure of) {
    for (size_t variant = 0; variant < tally->plan->variant_count; variant++)
        if (tally_estimate(tally, variant, of).value > 0) return true;
    return false;
}

static void print_figures(const batch_tally *tally, size_t variant, bool rates) {
    const name_list *names = tally_names(tally, rates);
    for (figure of = {rates, 0}; of.index < names->count; of.index++) {
        if (!rates && !ever_above_zero(tally, of)) continue;
        const char *name = names->items[of.index].text;
        int spare = NAME_COLUMNS - text_width(name);
        fputs("  ", stdout);
        text_print(stdout, name);
        printf("%*s", spare > 0 ? spare : 0, "");
        print_estimate(tally_estimate(tally, variant, of), rates, false, variant == 0);
        if (variant > 0) print_estimate(tally_difference(tally, variant, of), rates, true, true);
    }
}

static exit_status print_bound(const batch_tally *tally, const bound *wanted) {
    const batch_plan *plan = tally->plan;
    for (size_t variant = 0; variant < plan->variant_count; variant++) {
        fputs(tally_within(tally, variant, wanted) ? "passed  " : "FAILED  ", stdout);
        text_print(stdout, wanted->text);
        double value = tally_bounded(tally, variant, wanted);
        if (isnan(value))
            fputs(": no run has it", stdout);
        else
            printf(": %.6g", value);
        TRY(print_owned(plan->sweep_count > 0 ? " with " : "", plan_label(plan, variant), "\n"));
    }
    return EXIT_DONE;
}

static exit_status print_broken_runs(const batch_tally *tally) {
    if (tally->broken_count == 0) return EXIT_DONE;
    printf("FAILED  the scenario's expectations, in %s of the runs:\n",
           text_count(tally->broken_count).text);
    uint64_t shown = 0;
    for (uint64_t run = 0; run < tally->plan->run_count && shown < BROKEN_RUNS_SHOWN; run++) {
        if (!tally_is_broken(tally, run)) continue;
        TRY(print_owned("  ", plan_command(tally->plan, run), "\n"));
        shown++;
    }
    if (shown < tally->broken_count)
        printf("  and %s more in summary.json\n", text_count(tally->broken_count - shown).text);
    return EXIT_DONE;
}

exit_status findings_print_table(const batch_tally *tally, const char *folder) {
    const batch_plan *plan = tally->plan;
    printf("%s %s on seeds %" PRIu64 " to %" PRIu64 ": rates and means, with 95%% intervals.\n",
           text_count(plan->run_count).text, plan->run_count == 1 ? "run" : "runs",
           plan->first_seed, plan_seed(plan, plan->seed_count - 1));
    if (plan->variant_count > 1)
        puts("On the right is the paired difference from the first variant.");
    for (size_t variant = 0; variant < plan->variant_count; variant++) {
        TRY(print_owned("\n", plan_label(plan, variant), plan->sweep_count > 0 ? "\n" : ""));
        print_figures(tally, variant, true);
        print_figures(tally, variant, false);
    }
    putchar('\n');
    for (size_t i = 0; i < tally->bound_count; i++) TRY(print_bound(tally, &tally->bounds[i]));
    TRY(print_broken_runs(tally));
    fputs("Wrote runs.csv and summary.json in ", stdout);
    text_print(stdout, folder);
    putchar('\n');
    return EXIT_DONE;
}
