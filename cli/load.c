#include "load.h"

#include "report.h"

#include <islesim/replay.h>
#include <sys/stat.h>

option set_option(text_list *settings) {
    return (option){.name = "--set",
                    .value = "KEY=VALUE",
                    .help = "Change the scenario, such as creatures.0.count=50; may be repeated",
                    .list = settings};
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

static bool is_trace(const char *path) {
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
    if (error->status != SIM_ERR_INVALID || !is_trace(path)) return fail_with(error);
    return fail(EXIT_BAD_INPUT,
                "%s: this is a trace, not a scenario; 'islesim replay' simulates it again", path);
}

exit_status load_level(const sim_level_def *def, sim_level **level) {
    sim_error error;
    return sim_level_create(def, level, &error) == SIM_OK ? EXIT_DONE
                                                          : fail_to_load(def->path, &error);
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
