#include "variants.h"

#include "digest.h"
#include "json_read.h"
#include "load.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct loaded_level {
    sim_level *level;
    variant_facts facts;
    size_t users;
    struct loaded_level *next;
} loaded_level;

/* One load of a variant. */
typedef struct loading {
    const batch_plan *plan;
    name_list *warnings; /* digests of those printed so far; NULL to print none */
    sim_level *level;
    cJSON *resolved;
    variant_facts facts;
    cache_name cache;
    bool read_a_stream;
} loading;

static bool no_memory(sim_error *error) {
    *error = (sim_error){.status = SIM_ERR_MEMORY, .message = "out of memory"};
    return false;
}

static void note_file(const char *path, void *user) {
    loading *load = user;
    struct stat info;
    /* The cache changes no result, so a batch resumes after a bake. */
    if (stat(path, &info) != 0 || strcmp(path, load->cache.text) == 0) return;
    if (!S_ISREG(info.st_mode))
        load->read_a_stream = true;
    else if (strcmp(path, load->plan->scenario) != 0)
        load->facts.assets = digest_file(load->facts.assets, path);
}

/* Most warnings are the same in every variant. */
static void warn_once(const sim_error *warning, void *user) {
    name_list *seen = ((loading *)user)->warnings;
    char digest[24];
    snprintf(digest, sizeof digest, "%" PRIx64,
             digest_text(digest_text(0, warning->json_path), warning->message));
    if (names_find(seen, digest) == seen->count && names_add(seen, "", digest) == EXIT_DONE)
        print_warning(warning, NULL);
}

static bool learn_facts(loading *load, sim_error *error) {
    if (load->read_a_stream)
        return json_refuse(error, NULL,
                           "a batch reads its scenario more than once, so that and "
                           "what it names must be files, not pipes or devices");
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(load->level, &info);
    load->facts.ticks = load->plan->has_ticks ? load->plan->ticks : info.ticks;
    load->resolved = json_parse_text(info.resolved, strlen(info.resolved), error);
    if (!load->resolved) return false;
    cJSON_DeleteItemFromObjectCaseSensitive(load->resolved, "ticks");
    char *text = cJSON_PrintUnformatted(load->resolved);
    if (!text) return no_memory(error);
    load->facts.scenario = digest_text(0, text);
    cJSON_free(text);
    return true;
}

/* Call finish_loading afterwards, whatever this returns. */
static bool load_variant(const variant_set *variants, size_t variant, loading *load,
                         sim_error *error) {
    const batch_plan *plan = load->plan = variants->plan;
    size_t fixed = plan->settings.count, count = fixed + plan->sweep_count;
    const char **settings = calloc(count + 1, sizeof *settings);
    if (!settings) return no_memory(error);
    for (size_t i = 0; i < count; i++)
        settings[i] = i < fixed ? plan->settings.items[i] : plan_setting(plan, variant, i - fixed);

    sim_level_def def = scenario_def(plan->scenario, (text_list){settings, count});
    def.cache = cache_of(plan->scenario, &load->cache);
    def.threads.count = variants->load_threads;
    def.warn = load->warnings ? warn_once : NULL;
    def.reading = note_file;
    def.user = load;
    sim_status status = sim_level_create(&def, &load->level, error);
    free(settings);
    return status == SIM_OK && learn_facts(load, error);
}

static void finish_loading(loading *load) {
    cJSON_Delete(load->resolved);
    sim_level_destroy(load->level);
}

/* Takes the level from `load`. */
static bool keep_level(variant_set *variants, loading *load) {
    loaded_level *kept = malloc(sizeof *kept);
    if (!kept) return false;
    *kept = (loaded_level){.level = load->level, .facts = load->facts, .next = variants->loaded};
    variants->loaded = kept;
    load->level = NULL;
    return true;
}

static void drop_unused(loaded_level **link) {
    while (*link) {
        loaded_level *entry = *link;
        if (entry->users > 0) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        sim_level_destroy(entry->level);
        free(entry);
    }
}

sim_status variants_create_world(const variant_set *variants, const sim_level *level, uint64_t run,
                                 sim_world **world, sim_error *error) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = plan_seed(variants->plan, run);
    def.ticks = variants->facts[plan_variant(variants->plan, run)].ticks;
    def.threads.count = 1;
    return sim_world_create(&def, world, error);
}

static exit_status note_outcomes(name_list *outcomes, const cJSON *resolved) {
    const cJSON *ends = json_member(resolved, "end"), *end = NULL;
    cJSON_ArrayForEach (end, ends) {
        const char *outcome = cJSON_GetStringValue(json_member(end, "outcome"));
        if (outcome) TRY(names_add(outcomes, "", outcome));
    }
    return EXIT_DONE;
}

/* The library calls every setting --set. The fault is a sweep's unless it arises without them. */
static void blame_sweep(const batch_plan *plan, sim_error *error) {
    if (plan->sweep_count == 0 || strcmp(error->file, "--set") != 0) return;
    sim_level_def def = scenario_def(plan->scenario, plan->settings);
    def.warn = NULL;
    sim_level *level = NULL;
    sim_error without;
    bool same = plan->settings.count > 0 && sim_level_create(&def, &level, &without) != SIM_OK &&
                strcmp(without.json_path, error->json_path) == 0 &&
                strcmp(without.message, error->message) == 0;
    sim_level_destroy(level);
    if (!same) snprintf(error->file, sizeof error->file, "--sweep");
}

static exit_status check_variant(variant_set *variants, size_t variant, loading *load) {
    sim_error error;
    if (!load_variant(variants, variant, load, &error)) {
        blame_sweep(variants->plan, &error);
        return fail_to_load(variants->plan->scenario, &error);
    }
    variants->facts[variant] = load->facts;
    sim_world *world = NULL;
    uint64_t first_run = variant * variants->plan->seed_count;
    if (variants_create_world(variants, load->level, first_run, &world, &error) != SIM_OK)
        return fail_with(&error);
    exit_status status = columns_note(&variants->columns, world);
    sim_world_destroy(world);
    TRY(status);
    TRY(note_outcomes(&variants->columns.outcomes, load->resolved));
    return variant > 0 || keep_level(variants, load) ? EXIT_DONE : fail_memory();
}

exit_status variants_check(variant_set *variants) {
    const batch_plan *plan = variants->plan;
    variants->facts = calloc(plan->variant_count, sizeof *variants->facts);
    if (!variants->facts) return fail_memory();
    name_list warnings = {0};
    exit_status status = EXIT_DONE;
    for (size_t variant = 0; variant < plan->variant_count && status == EXIT_DONE; variant++) {
        loading load = {.warnings = &warnings};
        status = check_variant(variants, variant, &load);
        finish_loading(&load);
        if (status == EXIT_DONE || plan->sweep_count == 0) continue;
        char *label = plan_label(plan, variant);
        if (label) fail(status, "that was in the variant %s", label);
        free(label);
    }
    free(warnings.items);
    return status == EXIT_DONE ? columns_finish(&variants->columns) : status;
}

void variants_release(variant_set *variants) {
    drop_unused(&variants->loaded);
    columns_release(&variants->columns);
    free(variants->facts);
}

static bool same_level(const variant_facts *a, const variant_facts *b) {
    return a->scenario == b->scenario && a->assets == b->assets;
}

static loaded_level *load_again(variant_set *variants, size_t variant, sim_error *error) {
    drop_unused(&variants->loaded);
    loading load = {0};
    bool loaded = load_variant(variants, variant, &load, error);
    if (loaded && !same_level(&load.facts, &variants->facts[variant]))
        loaded = json_refuse(error, NULL,
                             "the scenario or a file that it reads has changed since the batch "
                             "began, or differs between ranks");
    if (loaded && !keep_level(variants, &load)) loaded = no_memory(error);
    finish_loading(&load);
    return loaded ? variants->loaded : NULL;
}

/* The lock is held through a load: runs come in order, so other threads want the same level. */
const sim_level *variants_borrow(variant_set *variants, size_t variant, sim_error *error) {
    pthread_mutex_lock(&variants->lock);
    loaded_level *entry = variants->loaded;
    while (entry && !same_level(&entry->facts, &variants->facts[variant])) entry = entry->next;
    if (!entry) entry = load_again(variants, variant, error);
    if (entry) entry->users++;
    pthread_mutex_unlock(&variants->lock);
    return entry ? entry->level : NULL;
}

void variants_return(variant_set *variants, const sim_level *level) {
    pthread_mutex_lock(&variants->lock);
    for (loaded_level *entry = variants->loaded; entry; entry = entry->next)
        if (entry->level == level) entry->users--;
    if (variants->loaded) drop_unused(&variants->loaded->next);
    pthread_mutex_unlock(&variants->lock);
}
