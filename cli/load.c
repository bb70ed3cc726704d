#include "load.h"

#include "report.h"
#include "text.h"

#include <islesim/replay.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_THREADS = 256 };

option set_option(text_list *settings) {
    return (option){.name = "--set",
                    .value = "KEY=VALUE",
                    .help = "Change the scenario, such as creatures.0.count=50; may be repeated",
                    .list = settings};
}

option threads_option(uint64_t *threads) {
    return (option){.name = "--threads",
                    .value = "N",
                    .help = "Threads to use; 0, the default, is one for each core",
                    .whole = threads,
                    .most = MAX_THREADS};
}

option place_option(const char *name, const char *help, number_list *place) {
    return (option){.name = name,
                    .value = "X,[Y,]Z",
                    .help = help,
                    .numbers = place,
                    .least = 2,
                    .most = 3,
                    .low = -FARTHEST_PLACE,
                    .high = FARTHEST_PLACE};
}

const char *cache_of(const char *scenario, cache_name *name) {
    struct stat info;
    if (!scenario || stat(scenario, &info) != 0 || !S_ISREG(info.st_mode)) return NULL;
    const char *ending = strrchr(scenario, '.');
    if (!ending || strcasecmp(ending, ".json") != 0) ending = scenario + strlen(scenario);
    snprintf(name->text, sizeof name->text, "%.*s.navcache", (int)(ending - scenario), scenario);
    return name->text;
}

const char *cache_state_name(sim_cache_state state) {
    static const char *const names[] = {[SIM_CACHE_MISSING] = "missing",
                                        [SIM_CACHE_CURRENT] = "current",
                                        [SIM_CACHE_STALE] = "stale",
                                        [SIM_CACHE_DAMAGED] = "damaged"};
    return names[state];
}

sim_level_def scenario_def(const char *path, text_list settings) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = path;
    def.settings = settings.items;
    def.setting_count = settings.count;
    def.warn = print_warning;
    return def;
}

bool is_trace_name(const char *path) {
    return name_ends_in(path, ".jsonl") || name_ends_in(path, ".jsonl.gz");
}

bool is_trace_file(const char *path) {
    struct stat info;
    if (!path || stat(path, &info) != 0 || !S_ISREG(info.st_mode)) return false;
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    sim_trace *trace = NULL;
    bool opened = sim_trace_open(&def, &trace, NULL) == SIM_OK;
    sim_trace_close(trace);
    return opened;
}

exit_status fail_to_load(const char *path, const sim_error *error) {
    if (error->status != SIM_ERR_INVALID || !is_trace_file(path)) return fail_with(error);
    return fail(EXIT_BAD_INPUT,
                "%s: this is a trace, not a scenario; 'islesim replay' simulates it again", path);
}

exit_status load_level(const sim_level_def *def, sim_level **level) {
    cache_name cache;
    sim_level_def cached = *def;
    cached.cache = cache_of(def->path, &cache);
    sim_error error;
    return sim_level_create(&cached, level, &error) == SIM_OK ? EXIT_DONE
                                                              : fail_to_load(def->path, &error);
}

exit_status load_guarded_level(const sim_level_def *def, output_guard *outputs, sim_level **level) {
    cache_name cache;
    if (cache_of(def->path, &cache)) guard_input(cache.text, outputs);
    TRY(outputs->status);
    sim_level_def guarded = *def;
    guarded.reading = guard_input;
    guarded.user = outputs;
    TRY(load_level(&guarded, level));
    return outputs->status;
}

void explain_baking(const sim_level *level, const char *scenario) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    cache_name cache;
    if (info.cache == SIM_CACHE_CURRENT) return;
    if (!cache_of(scenario, &cache))
        note("baked the navigation, since only a scenario in a file has a cache");
    else
        (info.cache == SIM_CACHE_DAMAGED ? warn : note)(
            "baked the navigation, since %s is %s; 'islesim bake' saves it", cache.text,
            cache_state_name(info.cache));
}

enum { MISTAKES_SHOWN = 5 };

static void show_mistake(const sim_error *finding, void *shown) {
    if ((*(uint32_t *)shown)++ < MISTAKES_SHOWN) print_warning(finding, NULL);
}

void warn_of_mistakes(const sim_level *level) {
    uint32_t shown = 0;
    if (sim_level_lint(level, show_mistake, &shown) > MISTAKES_SHOWN)
        warn("`islesim check` lists the other likely mistakes");
}

sim_status lint_and_populate(const sim_level *level, const char *file, sim_warning_fn *report,
                             void *user, uint32_t *findings, sim_world **world, sim_error *error) {
    *findings = sim_level_lint(level, report, user);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_status status = sim_world_create(&def, world, error);
    if (status == SIM_OK && *findings == 0 && sim_world_verify(*world, error) == SIM_ERR_CHECK) {
        snprintf(error->file, sizeof error->file, "%s", file);
        report(error, user);
        ++*findings;
    }
    return status;
}
