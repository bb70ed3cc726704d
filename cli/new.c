/* islesim new: a playable level, on a generated island or on the user's heightmap. */
#include "generate/compose.h"
#include "generate/save.h"
#include "json.h"
#include "options.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ISLAND_SIZE = 512, DEFAULT_CREATURES = 14, MOST_CREATURES = 1000000 };
enum { MOST_SIZE = 8192, MOST_ELEVATION = 100000, MOST_SAMPLES = 65536 };

typedef struct request {
    const char *folder, *heightmap, *byte_order;
    uint64_t seed, creatures;
    double size, sea_level;
    number_list height, samples;
    bool has_sea_level, json;
} request;

static exit_status plan_island(const request *asked, terrain_plan *terrain) {
    const char *misplaced = asked->height.count    ? "--height"
                            : asked->has_sea_level ? "--sea-level"
                            : asked->samples.count ? "--samples"
                            : asked->byte_order    ? "--byte-order"
                                                   : NULL;
    if (misplaced)
        return fail(EXIT_BAD_INPUT, "%s describes a heightmap, so it needs --heightmap", misplaced);
    terrain->size = asked->size > 0 ? asked->size : DEFAULT_ISLAND_SIZE;
    if (terrain->size >= ISLAND_MIN_SIZE) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "--size: %g m is too little land for a generated island, which needs %d m or more",
                terrain->size, ISLAND_MIN_SIZE);
}

static exit_status plan_heightmap(const request *asked, terrain_plan *terrain) {
    const double *height = asked->height.values, *samples = asked->samples.values;
    const char *order = asked->byte_order, *slash = strrchr(asked->heightmap, '/');
    *terrain = (terrain_plan){
        .heightmap = slash ? slash + 1 : asked->heightmap,
        .size = asked->size,
        .has_height = asked->height.count > 0,
        .low = height[0],
        .high = height[1],
        .has_sea_level = asked->has_sea_level,
        .sea_level = asked->sea_level,
        .columns = (uint32_t)samples[0],
        .rows = (uint32_t)samples[1],
        .byte_order = order,
    };
    if (!terrain->heightmap[0])
        return fail(EXIT_BAD_INPUT, "--heightmap: expected a file, got '%s'", asked->heightmap);
    if (!text_is_utf8(terrain->heightmap))
        return fail(EXIT_BAD_INPUT,
                    "--heightmap: a scenario cannot name '%s', which is not UTF-8; rename the file",
                    terrain->heightmap);
    if (terrain->columns != samples[0] || terrain->rows != samples[1])
        return fail(EXIT_BAD_INPUT, "--samples: expected two whole numbers");
    if (order && strcmp(order, "little") != 0 && strcmp(order, "big") != 0)
        return fail(EXIT_BAD_INPUT, "--byte-order: expected 'little' or 'big', got '%s'", order);
    return EXIT_DONE;
}

static void print_pair(json_writer *json, const char *key, point pair) {
    json_array(json, key, JSON_LINE);
    json_rounded(json, NULL, pair.x, 3);
    json_rounded(json, NULL, pair.z, 3);
    json_close(json);
}

static void print_json(const destination *where, const level_plan *plan, const composition *made) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_string(&json, "scenario", where->scenario);
    json_string(&json, "heightmap", where->heightmap);
    json_seed(&json, "seed", plan->seed);
    print_pair(&json, "size", made->extent);
    json_integer(&json, "land", (int64_t)made->land);
    print_pair(&json, "nest", plan->nest);
    json_integer(&json, "creatures", plan->creatures);
    json_integer(&json, "food", plan->listed_fruit + plan->scattered_fruit);
    json_integer(&json, "props", plan->prop_count);
    json_close(&json);
}

static void print_summary(const destination *where, const level_plan *plan,
                          const composition *made) {
    fputs("Wrote ", stdout);
    text_print(stdout, where->scenario);
    printf("\n  terrain    %.0f x %.0f m, with %s square metres of connected land\n",
           made->extent.x, made->extent.z, text_count((uint64_t)made->land).text);
    printf("  nest       at %g,%g\n", plan->nest.x, plan->nest.z);
    printf("  creatures  %s\n", text_count(plan->creatures).text);
    printf("  fruit      %s\n", text_count(plan->listed_fruit + plan->scattered_fruit).text);
    printf("  props      %s\n", text_count(plan->prop_count).text);
}

static exit_status make_level(const request *asked, level_plan *plan, island *isle) {
    const char *source = asked->heightmap;
    plan->seed = asked->seed;
    plan->creatures = (uint32_t)asked->creatures;
    TRY(source ? plan_heightmap(asked, &plan->terrain) : plan_island(asked, &plan->terrain));
    destination where;
    TRY(destination_choose(&where, asked->folder,
                           source ? plan->terrain.heightmap : ISLAND_HEIGHTMAP, source));
    composition made;
    TRY(source ? compose_on_heightmap(plan, source, &made) : compose_island(plan, isle, &made));
    TRY(save_level(&where, plan));
    (asked->json ? print_json : print_summary)(&where, plan, &made);
    return EXIT_DONE;
}

static exit_status run_new(char **words) {
    request asked = {.seed = 1, .creatures = DEFAULT_CREATURES};
    const option options[] = {
        {"--heightmap", "F", "A .png, .raw, .r16, .hgt or .asc file; by default a generated island",
         .text = &asked.heightmap},
        {"--size", "M", "The width in metres (default 512 for an island)", .number = &asked.size,
         .low = 1, .high = MOST_SIZE},
        {"--height", "LO,HI", "Metres that the heightmap's range stands for",
         .numbers = &asked.height, .least = 2, .most = 2, .low = -MOST_ELEVATION,
         .high = MOST_ELEVATION},
        {"--sea-level", "M", "Ground at or below this height is sea", .number = &asked.sea_level,
         .low = -MOST_ELEVATION, .high = MOST_ELEVATION, .given = &asked.has_sea_level},
        {"--samples", "COLS,ROWS", "The shape of a RAW file that is not square",
         .numbers = &asked.samples, .least = 2, .most = 2, .low = 2, .high = MOST_SAMPLES},
        {"--byte-order", "ORDER", "Of a RAW file: little (the default) or big",
         .text = &asked.byte_order},
        {"--creatures", "N", "How many to start with, the alphas included (default 14)",
         .whole = &asked.creatures, .most = MOST_CREATURES},
        {"--seed", "N", "Shapes the island and places all that is on it (default 1)",
         .whole = &asked.seed, .most = UINT64_MAX},
    };
    arguments parsed;
    if (!options_parse(&new_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    asked.folder = parsed.operands[0];
    asked.json = parsed.json;

    level_plan *plan = calloc(1, sizeof *plan);
    if (!plan) return fail_memory();
    island isle = {0};
    exit_status status = make_level(&asked, plan, &isle);
    free(isle.pixels);
    free(plan);
    return status;
}

const command new_command = {"new", "DIR", "Make a playable level on an island or your heightmap",
                             run_new};
