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
    &sight_workload,       &broadphase_workload, &boxbox_workload,  &boxbox_overlap_workload,
    &mover_workload,       &paths_workload,      &nexthop_workload, &bake_workload,
    &bake_tables_workload, &crowd_workload,      &world_workload,   &detail_workload,
    &snapshot_workload,    &trace_workload,      &raybox_workload,  &partitions_workload};

enum { LEAST_SIZE = 100, LARGEST_SIZE = 1000000 };

typedef struct request {
    bool chosen[COUNT_OF(workloads)], any_chosen;
    bool quick, no_peers, json, help, version;
    const char *scenario, *size;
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
         "  --size N       Run crowd, world and detail with this many creatures only\n"
         "  --no-peers     Leave the peers out of crowd and world, as for profiling\n"
         "  --version      Print the release\n"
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

static bool is_option(const char *word, const char *name) {
    size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && (word[length] == '\0' || word[length] == '=');
}

/* Takes what follows the word's '=', or else the next word. `usage` is such as "--size N". */
static exit_status read_value(const char *word, char ***rest, const char *usage,
                              const char **value) {
    int name = (int)strcspn(word, "=");
    if (*value) return fail(EXIT_BAD_INPUT, "%.*s is given twice", name, word);
    const char *text = word[name] ? word + name + 1 : **rest ? *(*rest)++ : "";
    if (!*text || strncmp(text, "--", 2) == 0)
        return fail(EXIT_BAD_INPUT, "%.*s needs a value: %s", name, word, usage);
    *value = text;
    return EXIT_DONE;
}

static exit_status read_size(const char *text, uint32_t *size) {
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || value < LEAST_SIZE || value > LARGEST_SIZE)
        return fail(EXIT_BAD_INPUT, "--size: expected a whole number from %d to %d, got '%s'",
                    LEAST_SIZE, LARGEST_SIZE, text);
    *size = (uint32_t)value;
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
        else if (strcmp(word, "--version") == 0)
            asked->version = true;
        else if (strcmp(word, "--no-peers") == 0)
            asked->no_peers = true;
        else if (is_option(word, "--scenario"))
            TRY(read_value(word, &words, "--scenario F", &asked->scenario));
        else if (is_option(word, "--size"))
            TRY(read_value(word, &words, "--size N", &asked->size));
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
        if (row->mean_speed > 0) printf(", \"mean_speed\": %.3f", row->mean_speed);
        if (row->rays_per_op > 0) printf(", \"rays_per_op\": %.3f", row->rays_per_op);
        if (row->p99_over_median > 0) printf(", \"p99_over_median\": %.2f", row->p99_over_median);
        if (row->state_bytes) printf(", \"state_bytes\": %" PRIu64, row->state_bytes);
        if (row->peak_bytes) printf(", \"peak_bytes\": %" PRIu64, row->peak_bytes);
        if (row->at_full_detail) printf(", \"at_full_detail\": %" PRIu64, row->at_full_detail);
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
        if (row->mean_speed > 0) printf("  at %.2f m/s", row->mean_speed);
        if (row->rays_per_op > 0) printf("  %.2f rays an op", row->rays_per_op);
        if (row->p99_over_median > 0) printf("  p99 %.2fx the median", row->p99_over_median);
        if (row->state_bytes) printf("  %s bytes of state each", text_count(row->state_bytes).text);
        if (row->peak_bytes) printf("  peak %s", text_bytes(row->peak_bytes).text);
        if (row->at_full_detail)
            printf("  %s at full detail", text_count(row->at_full_detail).text);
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
    if (asked.version) {
        printf("islesim-bench %s\n", sim_version());
        return EXIT_DONE;
    }
    bench self = {.quick = asked.quick, .no_peers = asked.no_peers, .scenario = asked.scenario};
    if (asked.size) TRY(read_size(asked.size, &self.size));
    sim_level *level = NULL;
    if (asked.scenario) {
        sim_level_def def = scenario_def(asked.scenario, (text_list){0});
        TRY(load_level(&def, &level));
    }
    self.level = level;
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
