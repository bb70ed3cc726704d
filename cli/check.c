#include "census.h"
#include "json.h"
#include "load.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

typedef struct inspection {
    sim_level *level;
    sim_world *world;
    sim_error *warnings; /* those of the load, then the lint's findings */
    size_t warning_count, capacity;
    uint32_t finding_count;
    bool out_of_memory;
} inspection;

static void keep_warning(const sim_error *warning, void *user) {
    inspection *found = user;
    print_warning(warning, NULL);
    if (found->warning_count == found->capacity) {
        size_t capacity = 2 * found->capacity + 16;
        sim_error *grown = realloc(found->warnings, capacity * sizeof *grown);
        found->out_of_memory |= !grown;
        if (!grown) return;
        found->warnings = grown;
        found->capacity = capacity;
    }
    found->warnings[found->warning_count++] = *warning;
}

/* Makes a world too, so that a scenario that passes also starts. */
static exit_status inspect(inspection *found, sim_level_def level_def) {
    level_def.warn = keep_warning;
    level_def.user = found;
    TRY(load_level(&level_def, &found->level));

    sim_error error;
    if (lint_and_populate(found->level, level_def.path, keep_warning, found, &found->finding_count,
                          &found->world, &error) != SIM_OK)
        return fail_with(&error);
    return found->out_of_memory ? fail_memory() : EXIT_DONE;
}

static void write_warning(json_writer *json, const sim_error *warning, bool from_lint) {
    json_object(json, NULL, JSON_LINE);
    if (warning->file[0]) json_string(json, "file", warning->file);
    if (warning->line) json_integer(json, "line", warning->line);
    if (warning->column) json_integer(json, "column", warning->column);
    if (warning->json_path[0]) json_string(json, "path", warning->json_path);
    json_string(json, "message", warning->message);
    json_bool(json, "lint", from_lint);
    json_close(json);
}

static void print_json(const inspection *found, const sim_level_info *info) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_bool(&json, "ok", found->finding_count == 0);
    json_integer(&json, "props", info->prop_count);
    json_integer(&json, "bridges", info->bridge_count);
    json_integer(&json, "waymarkers", info->waymarker_count);
    json_integer(&json, "creatures", census_of_role(found->world, SIM_ROLE_CREATURE).alive);
    json_integer(&json, "players", census_of_role(found->world, SIM_ROLE_PLAYER).alive);
    json_integer(&json, "food", census_of_role(found->world, SIM_ROLE_FOOD).alive);
    json_array(&json, "warnings", JSON_BLOCK);
    for (size_t i = 0; i < found->warning_count; i++)
        write_warning(&json, &found->warnings[i], found->warning_count - i <= found->finding_count);
    json_close(&json);
    json_close(&json);
}

static void print_count(const char *label, uint32_t count) {
    if (count > 0) printf("  %-11s %s\n", label, text_count(count).text);
}

static void print_for_people(const inspection *found, const sim_level_info *info,
                             const char *path) {
    text_print(stdout, path);
    if (found->finding_count == 0)
        printf(" is valid.\n");
    else
        printf(" loads, but has %s likely %s.\n", text_count(found->finding_count).text,
               found->finding_count == 1 ? "mistake" : "mistakes");
    printf("  %-11s ", "terrain");
    if (info->has_terrain)
        printf("%g x %g m, %u x %u samples", info->extent_x, info->extent_z, info->columns,
               info->rows);
    else
        printf("none");
    if (info->has_sea) printf(", sea at %g m", info->sea_level);
    printf("\n");
    print_count("props", info->prop_count);
    print_count("bridges", info->bridge_count);
    print_count("waymarkers", info->waymarker_count);
    print_count("creatures", census_of_role(found->world, SIM_ROLE_CREATURE).alive);
    print_count("players", census_of_role(found->world, SIM_ROLE_PLAYER).alive);
    print_count("food", census_of_role(found->world, SIM_ROLE_FOOD).alive);
}

static void print_result(const inspection *found, const arguments *parsed, bool resolved) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(found->level, &info);
    if (resolved)
        printf(info.resolved[strlen(info.resolved) - 1] == '\n' ? "%s" : "%s\n", info.resolved);
    else if (parsed->json)
        print_json(found, &info);
    else
        print_for_people(found, &info, parsed->operands[0]);
}

static exit_status check(char **words) {
    text_list settings = {0};
    bool resolved = false;
    const option options[] = {
        set_option(&settings),
        {.name = "--resolved",
         .help = "Print the scenario with every default filled in",
         .flag = &resolved},
    };
    arguments parsed;
    if (!options_parse(&check_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;

    inspection found = {0};
    exit_status status = inspect(&found, scenario_def(parsed.operands[0], settings));
    if (status == EXIT_DONE) {
        print_result(&found, &parsed, resolved);
        if (found.finding_count > 0) status = EXIT_CHECK_FAILED;
    }
    sim_world_destroy(found.world);
    sim_level_destroy(found.level);
    free(found.warnings);
    return status;
}

const command check_command = {"check", "SCENARIO",
                               "Validate a scenario and look for mistakes in its level", check};
