#include "guard.h"
#include "json.h"
#include "load.h"
#include "paths/atlas.h"
#include "progress.h"
#include "report.h"
#include "text.h"

#include <islesim/bake.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { PERCENT = 100, NAME_BYTES = 256 };

/* A sim_baked with its own texts. */
typedef struct baked_part {
    sim_baked figures;
    char what[16], species[NAME_BYTES];
} baked_part;

typedef struct bakery {
    cache_name cache;
    sim_cache_state found;
    baked_part *parts;
    size_t count;
    bool out_of_memory;
    char at_work[2 * NAME_BYTES]; /* the part that the bar is for */
    progress_bar bar;
} bakery;

static void show_progress(const char *what, const char *species, float share, void *user) {
    bakery *self = user;
    char part[sizeof self->at_work];
    snprintf(part, sizeof part, "%s%s%s", what, species ? " for " : "", species ? species : "");
    if (strcmp(part, self->at_work) != 0) {
        memcpy(self->at_work, part, sizeof part);
        progress_clear(&self->bar);
        note("baking the %s", part);
        self->bar = progress_start("percent", PERCENT);
    }
    progress_update(&self->bar, (uint64_t)(share * PERCENT));
}

static void keep_part(const sim_baked *part, void *user) {
    bakery *self = user;
    baked_part *grown = realloc(self->parts, (self->count + 1) * sizeof *grown);
    self->out_of_memory |= !grown;
    if (!grown) return;
    self->parts = grown;
    baked_part *kept = &grown[self->count++];
    kept->figures = *part;
    snprintf(kept->what, sizeof kept->what, "%s", part->what);
    snprintf(kept->species, sizeof kept->species, "%s", part->species ? part->species : "");
}

static uint64_t total_bytes(const bakery *self) {
    uint64_t total = 0;
    for (size_t i = 0; i < self->count; i++) total += self->parts[i].figures.bytes;
    return total;
}

static uint64_t file_bytes(const bakery *self) {
    struct stat info;
    return stat(self->cache.text, &info) == 0 ? (uint64_t)info.st_size : 0;
}

static void write_part(json_writer *json, const baked_part *part) {
    const sim_baked *figures = &part->figures;
    json_object(json, NULL, JSON_LINE);
    json_string(json, "what", part->what);
    json_string(json, "species", part->species[0] ? part->species : NULL);
    json_integer(json, "nodes", (int64_t)figures->nodes);
    if (figures->regions) json_integer(json, "regions", figures->regions);
    json_integer(json, "bytes", (int64_t)figures->bytes);
    if (figures->worst_detour > 0) {
        json_rounded(json, "mean_detour", figures->mean_detour, 6);
        json_rounded(json, "worst_detour", figures->worst_detour, 6);
    }
    json_close(json);
}

static void print_json(const bakery *self, bool check_only) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_string(&json, "file", self->cache.text);
    json_string(&json, "cache", cache_state_name(check_only ? self->found : SIM_CACHE_CURRENT));
    if (!check_only) {
        json_string(&json, "was", cache_state_name(self->found));
        json_array(&json, "parts", JSON_BLOCK);
        for (size_t i = 0; i < self->count; i++) write_part(&json, &self->parts[i]);
        json_close(&json);
        json_integer(&json, "bytes", (int64_t)total_bytes(self));
        json_integer(&json, "file_bytes", (int64_t)file_bytes(self));
    }
    json_close(&json);
}

static void print_part(const baked_part *part, int species_columns) {
    const sim_baked *figures = &part->figures;
    printf("  %-11s ", part->what);
    text_print(stdout, part->species);
    printf("%*s %9s %8s %9s", species_columns - text_width(part->species), "",
           text_count(figures->nodes).text,
           figures->regions ? text_count(figures->regions).text : "",
           text_bytes(figures->bytes).text);
    if (figures->worst_detour > 0)
        printf("  %+.1f%% mean, %+.1f%% worst", (figures->mean_detour - 1) * PERCENT,
               (figures->worst_detour - 1) * PERCENT);
    printf("\n");
}

static void print_table(const bakery *self, double seconds) {
    int columns = (int)strlen("species");
    bool has_detours = false;
    for (size_t i = 0; i < self->count; i++) {
        int length = text_width(self->parts[i].species);
        if (length > columns) columns = length;
        has_detours |= self->parts[i].figures.worst_detour > 0;
    }
    printf("  %-11s %-*s %9s %8s %9s%s\n", "part", columns, "species", "nodes", "regions", "size",
           has_detours ? "  detour" : "");
    for (size_t i = 0; i < self->count; i++) print_part(&self->parts[i], columns);
    printf("  %-11s %-*s %9s %8s %9s\n", "total", columns, "", "", "",
           text_bytes(total_bytes(self)).text);
    printf("Wrote %s to ", text_bytes(file_bytes(self)).text);
    text_print(stdout, self->cache.text);
    printf(" in %s.\n", text_duration(seconds).text);
}

static void print_state(const bakery *self) {
    text_print(stdout, self->cache.text);
    printf(" is %s%s.\n", cache_state_name(self->found),
           self->found == SIM_CACHE_CURRENT ? "" : "; 'islesim bake' writes it afresh");
}

/* Before the work, which can take minutes. */
static exit_status check_target(const bakery *self, const char *scenario) {
    struct stat info;
    if (lstat(self->cache.text, &info) == 0 && !S_ISREG(info.st_mode))
        return fail(EXIT_BAD_INPUT, "%s: cannot write: it is not a regular file", self->cache.text);
    output_guard guard = {0};
    guard_output(&guard, "the cache", self->cache.text);
    guard_input(scenario, &guard);
    return guard.status;
}

static exit_status name_cache(bakery *self, const char *scenario) {
    struct stat info;
    if (stat(scenario, &info) != 0) return fail_on_file(scenario, "read");
    if (is_grid_name(scenario))
        return fail(EXIT_BAD_INPUT, "%s: a grid has no cache; 'islesim path' bakes what it needs",
                    scenario);
    if (cache_of(scenario, &self->cache)) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "%s: expected a regular file, since the cache goes beside it",
                scenario);
}

static exit_status carry_out(bakery *self, sim_bake_def *def, bool as_json) {
    const char *scenario = def->level->path;
    TRY(name_cache(self, scenario));
    if (!def->check_only) TRY(check_target(self, scenario));
    def->progress = show_progress;
    def->baked = keep_part;
    def->user = self;
    double started = clock_seconds();
    sim_error error;
    sim_status status = sim_bake(def, &self->found, &error);
    progress_clear(&self->bar);
    if (status != SIM_OK) return fail_to_load(scenario, &error);
    if (self->out_of_memory) return fail_memory();

    if (as_json)
        print_json(self, def->check_only);
    else if (def->check_only)
        print_state(self);
    else
        print_table(self, clock_seconds() - started);
    return def->check_only && self->found != SIM_CACHE_CURRENT ? EXIT_CHECK_FAILED : EXIT_DONE;
}

static exit_status bake(char **words) {
    text_list settings = {0}, algos = {0};
    const char *species = USUAL_SPECIES;
    uint64_t threads = 0;
    bool check_only = false;
    const option options[] = {
        {"--check", NULL, "Only say whether the cache is current", .flag = &check_only},
        {"--algo", "A",
         "Bake for this algorithm (default regions, borders, navmesh); may be repeated",
         .list = &algos},
        {"--species", "NAME", "Also bake for this species (default walker)", .text = &species},
        threads_option(&threads),
        set_option(&settings),
    };
    arguments parsed;
    if (!options_parse(&bake_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;

    bakery self = {0};
    sim_level_def level = scenario_def(parsed.operands[0], settings);
    level.threads.count = (uint32_t)threads;
    level.cache = self.cache.text;
    sim_bake_def def;
    sim_bake_def_init(&def, sizeof def, &level);
    def.algos = algos.items;
    def.algo_count = algos.count;
    def.species = species;
    def.check_only = check_only;
    exit_status status = carry_out(&self, &def, parsed.json);
    free(self.parts);
    return status;
}

const command bake_command = {"bake", "SCENARIO",
                              "Precompute a level's navigation, so that it loads faster", bake};
