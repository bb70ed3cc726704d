#include "base/simd.h"
#include "bench.h"
#include "load.h"
#include "report.h"
#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>

static const workload *const workloads[] = {
    &sight_workload,   &broadphase_workload, &boxbox_workload,      &boxbox_overlap_workload,
    &raybox_workload,  &partitions_workload, &mover_workload,       &paths_workload,
    &nexthop_workload, &bake_workload,       &bake_tables_workload, &snapshot_workload};

typedef struct request {
    bool chosen[COUNT_OF(workloads)], any_chosen;
    bool quick, json, help;
    const char *scenario;
} request;

static void print_help(void) {
    puts("Usage: islesim-bench [WORKLOAD]... [OPTION]...\n\n"
         "Times islesim and its peers on the same input, after checking that their answers agree.\n"
         "\nWorkloads (all by default):");
    for (size_t i = 0; i < COUNT_OF(workloads); i++)
        printf("  %-14s %s\n", workloads[i]->name, workloads[i]->summary);
    puts("\nOptions:\n"
         "  --quick        Run fewer and shorter rounds\n"
         "  --scenario F   Use this level, in the workloads that take one\n"
         "  --json         Print one JSON document\n"
         "  --help         Print this help\n\n"
         "Exit status: 0 done, 1 answers differ, 2 bad usage or input, 3 the system failed.");
}

static exit_status choose_workload(request *asked, const char *name) {
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        if (strcmp(name, workloads[i]->name) != 0) continue;
        asked->chosen[i] = asked->any_chosen = true;
        return EXIT_DONE;
    }
    return fail(EXIT_BAD_INPUT, "unknown %s '%s'; 'islesim-bench --help' lists them",
                name[0] == '-' ? "option" : "workload", name);
}

static exit_status choose_scenario(request *asked, const char *path) {
    if (asked->scenario) return fail(EXIT_BAD_INPUT, "--scenario is given twice");
    if (!path || !*path || strncmp(path, "--", 2) == 0)
        return fail(EXIT_BAD_INPUT, "--scenario needs a value: --scenario F");
    asked->scenario = path;
    return EXIT_DONE;
}

static exit_status read_request(char **words, request *asked) {
    while (*words) {
        const char *word = *words++;
        if (strcmp(word, "--quick") == 0)
            asked->quick = true;
        else if (strcmp(word, "--json") == 0)
            asked->json = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            asked->help = true;
        else if (strcmp(word, "--scenario") == 0)
            TRY(choose_scenario(asked, *words ? *words++ : NULL));
        else if (strncmp(word, "--scenario=", strlen("--scenario=")) == 0)
            TRY(choose_scenario(asked, strchr(word, '=') + 1));
        else
            TRY(choose_workload(asked, word));
    }
    return EXIT_DONE;
}

static exit_status run_workloads(bench *self, const request *asked) {
    bool ran_bake = false;
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        const workload *each = workloads[i];
        bool fits = each->takes_scenario || !self->level;
        if (asked->any_chosen ? !asked->chosen[i] : !fits) continue;
        if (each == &bake_tables_workload && ran_bake) continue; /* `bake` ends with it */
        ran_bake |= each == &bake_workload;
        if (!fits) warn("%s makes its own input, and does not use the scenario", each->name);
        fprintf(stderr, "Running %s\n", each->name);
        exit_status status = each->run(self);
        sim_pool_release(&self->pool);
        TRY(status);
    }
    return EXIT_DONE;
}

static void print_json(const bench *self) {
    printf("{\"simd\": \"%s\", \"results\": [", sim_simd_name(sim_simd_best()));
    for (size_t i = 0; i < self->result_count; i++) {
        const result *row = &self->results[i];
        printf("%s\n  {\"workload\": \"%s\", \"size\": %" PRIu64
               ", \"impl\": \"%s\", \"threads\": %u, \"ns_per_op\": %.2f",
               i ? "," : "", row->workload, row->size, row->impl, row->threads, row->ns_per_op);
        if (row->bytes) printf(", \"bytes\": %" PRIu64, row->bytes);
        if (row->mean_length > 0) printf(", \"mean_length\": %.2f", row->mean_length);
        putchar('}');
    }
    puts("\n]}");
}

static void print_table(const bench *self) {
    printf("%-26s %10s  %-18s %7s %15s %9s\n", "workload", "size", "impl", "threads", "ns an op",
           "ratio");
    const result *ours = NULL;
    for (const result *row = self->results; row < self->results + self->result_count; row++) {
        if (!ours || ours->size != row->size || strcmp(ours->workload, row->workload) != 0) {
            putchar('\n');
            ours = row;
        }
        printf("%-26s %10s  %-18s %7u %15s %8.2fx", row->workload, text_count(row->size).text,
               row->impl, row->threads, text_count((uint64_t)llround(row->ns_per_op)).text,
               row->ns_per_op / ours->ns_per_op);
        if (row->bytes) printf("  %s bytes", text_count(row->bytes).text);
        if (row->mean_length > 0) printf("  mean length %.2f m", row->mean_length);
        putchar('\n');
    }
    printf("\nA ratio is the time over that of islesim, which uses %s here.\n",
           sim_simd_name(sim_simd_best()));
}

static exit_status run_request(char **words) {
    request asked = {0};
    TRY(read_request(words, &asked));
    if (asked.help) {
        print_help();
        return EXIT_DONE;
    }
    sim_level *level = NULL;
    if (asked.scenario) {
        sim_level_def def = scenario_def(asked.scenario, (text_list){0});
        TRY(load_level(&def, &level));
    }
    bench self = {.quick = asked.quick, .level = level};
    exit_status status = run_workloads(&self, &asked);
    if (status == EXIT_DONE) (asked.json ? print_json : print_table)(&self);
    sim_level_destroy(level);
    return status;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN); /* a closed pipe becomes a failed write, which is reported */
    exit_status status = run_request(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail(EXIT_SYSTEM_FAILED, "cannot write to standard output: %s", strerror(errno));
    return (int)status;
}
