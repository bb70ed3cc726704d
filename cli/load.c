#include "load.h"

#include "report.h"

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

exit_status load_level(const sim_level_def *def, sim_level **level) {
    sim_error error;
    return sim_level_create(def, level, &error) == SIM_OK ? EXIT_DONE : fail_with(&error);
}
