#include "results.h"

#include "csv.h"
#include "findings.h"
#include "output.h"
#include "report.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char runs_name[] = "runs.csv", summary_name[] = "summary.json";

static exit_status check_file(const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    struct stat info;
    if (lstat(path, &info) != 0) return EXIT_DONE;
    if (!S_ISREG(info.st_mode))
        return fail(EXIT_BAD_INPUT, "%s: is in the way, and is not a plain file", path);
    if (output_is_behind(path, STDOUT_FILENO) || output_is_behind(path, STDERR_FILENO))
        return fail(EXIT_BAD_INPUT, "%s: the batch writes this file, so redirect elsewhere", path);
    return EXIT_DONE;
}

exit_status results_check(const char *folder) {
    if (access(folder, W_OK) != 0) return fail_on_file(folder, "write");
    TRY(check_file(folder, runs_name));
    return check_file(folder, summary_name);
}

/* As output_open, but with a fixed temporary name, so that the next attempt clears away what a
 * killed one left. The journal's lock keeps the name ours. */
static exit_status open_file(output_file *file, const char *folder, const char *name) {
    file->path = file->target;
    snprintf(file->target, sizeof file->target, "%s/%s", folder, name);
    snprintf(file->temporary, sizeof file->temporary, "%s/.%s.partial", folder, name);
    unlink(file->temporary);
    file->stream = fopen(file->temporary, "wx");
    return file->stream ? EXIT_DONE : fail_on_file(file->path, "write");
}

static exit_status write_rows(FILE *to, run_journal *journal, batch_tally *tally,
                              run_result *result, run_result *first) {
    const batch_plan *plan = tally->plan;
    csv_write_header(to, plan, tally->columns);
    for (uint64_t run = 0; run < plan->run_count && !ferror(to); run++) {
        uint64_t baseline = plan_baseline(plan, run);
        TRY(journal_read(journal, run, result));
        if (baseline != run) TRY(journal_read(journal, baseline, first));
        tally_add(tally, result, baseline == run ? result : first);
        csv_write_row(to, plan, tally->columns, result);
    }
    return EXIT_DONE;
}

static exit_status write_runs(FILE *to, run_journal *journal, batch_tally *tally) {
    run_result *result = malloc(result_size(tally->columns));
    run_result *first = malloc(result_size(tally->columns));
    exit_status status =
        result && first ? write_rows(to, journal, tally, result, first) : fail_memory();
    free(result);
    free(first);
    return status;
}

static exit_status write_both(const char *folder, run_journal *journal, batch_tally *tally,
                              output_file *runs, output_file *summary) {
    TRY(open_file(runs, folder, runs_name));
    TRY(write_runs(runs->stream, journal, tally));
    TRY(output_finish(runs));
    TRY(open_file(summary, folder, summary_name));
    TRY(findings_write_json(tally, summary->stream));
    TRY(output_finish(summary));
    TRY(output_commit(runs));
    return output_commit(summary);
}

exit_status results_write(const char *folder, run_journal *journal, batch_tally *tally) {
    output_file runs = {0}, summary = {0};
    exit_status status = write_both(folder, journal, tally, &runs, &summary);
    output_discard(&runs);
    output_discard(&summary);
    return status;
}
