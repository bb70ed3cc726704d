#include "generate/compose.h"

#include "generate/place.h"
#include "load.h"
#include "report.h"
#include "text.h"
#include "text_stream.h"

#include <islesim/world.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Areas in m². */
enum { LEAST_LAND = 1000, LEAST_LAND_PER_CREATURE = 20 };
enum { LAND_PER_FRUIT = 700, LEAST_HABITAT = 250000 };
enum { LEAST_FRUIT = 20, MOST_SPARE_FRUIT = 5000 };
enum { ISLAND_ATTEMPTS = 16 };
static const double MOST_CUT_OFF = 0.005; /* of the land, by props */

typedef struct workshop {
    level_plan *plan;
    sim_level_def def; /* lacks only the text */
    sim_level *level;  /* the latest draft */
    land ground;
} workshop;

static void clear_workshop(workshop *shop) {
    sim_level_destroy(shop->level);
    free(shop->ground.sites);
    shop->level = NULL;
    shop->ground.sites = NULL;
}

/* The user has seen no scenario yet, so a finding names the flag and not the key. */
static sim_error in_flags(const sim_error *finding, const char *draft_path) {
    static const char *const flags[][2] = {
        {"terrain.size", "--size"},           {"terrain.height", "--height"},
        {"terrain.samples", "--samples"},     {"terrain.byte_order", "--byte-order"},
        {"terrain.heightmap", "--heightmap"},
    };
    sim_error told = *finding;
    if (strcmp(told.file, draft_path) == 0) {
        told.file[0] = '\0';
        told.line = told.column = 0;
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (strcmp(told.json_path, flags[i][0]) == 0)
            snprintf(told.json_path, sizeof told.json_path, "%s", flags[i][1]);
    size_t length = strlen(told.message), room = sizeof told.message - length;
    if (strstr(told.message, "\"samples\""))
        snprintf(told.message + length, room, ", that is --samples COLS,ROWS");
    return told;
}

static void warn_in_flags(const sim_error *warning, void *shop) {
    sim_error told = in_flags(warning, ((const workshop *)shop)->def.path);
    print_warning(&told, NULL);
}

static exit_status fail_in_flags(const workshop *shop, const sim_error *error) {
    sim_error told = in_flags(error, shop->def.path);
    return fail_with(&told);
}

static exit_status load_draft(workshop *shop) {
    text_stream draft;
    if (!text_stream_open(&draft)) return fail_memory();
    plan_write(shop->plan, draft.to);
    char *text = text_stream_close(&draft);
    if (!text) return fail_memory();
    sim_level_destroy(shop->level);
    sim_level_def def = shop->def;
    def.text = text;
    sim_error error;
    sim_status status = sim_level_create(&def, &shop->level, &error);
    free(text);
    shop->def.warn = NULL; /* later drafts would say the same */
    return status == SIM_OK ? EXIT_DONE : fail_in_flags(shop, &error);
}

static exit_status survey(workshop *shop, composition *out) {
    TRY(load_draft(shop));
    if (!land_survey(shop->level, &shop->ground)) return fail_memory();
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(shop->level, &info);
    *out = (composition){{info.extent_x, info.extent_z}, land_area(&shop->ground)};
    return EXIT_DONE;
}

static const char *advice(const level_plan *plan) {
    return plan->isle ? "try a larger --size or fewer --creatures"
                      : "try a larger --size, a flatter --height, a lower --sea-level or fewer "
                        "--creatures";
}

static exit_status require_land(const workshop *shop) {
    uint32_t creatures = shop->plan->creatures;
    uint64_t found = (uint64_t)land_area(&shop->ground);
    uint64_t needed = LEAST_LAND + (uint64_t)LEAST_LAND_PER_CREATURE * creatures;
    if (found >= needed) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "too little land: the largest connected walkable area is %s square metres, and a "
                "level with %s creature%s needs %s; %s",
                text_count(found).text, text_count(creatures).text, creatures == 1 ? "" : "s",
                text_count(needed).text, advice(shop->plan));
}

static exit_status fail_for_clearing(const workshop *shop, const char *what) {
    return fail(EXIT_BAD_INPUT,
                "too little land: %s square metres are connected and walkable, but they hold no "
                "clearing for %s; try a larger --size, a flatter --height or a lower --sea-level",
                text_count((uint64_t)land_area(&shop->ground)).text, what);
}

static void bound_area(level_plan *plan, const land *ground) {
    point low = ground->sites[0].at, high = low;
    for (const site *each = ground->sites; each < ground->sites + ground->site_count; each++) {
        low = (point){lesser(low.x, each->at.x), lesser(low.z, each->at.z)};
        high = (point){greater(high.x, each->at.x), greater(high.z, each->at.z)};
    }
    plan->area_low = low;
    plan->area_high = high;
}

/* Returns whether there was any. */
static bool scatter_stranded_fruit(level_plan *plan, const land *ground) {
    uint32_t kept = 0, listed = plan->listed_fruit;
    for (uint32_t i = 0; i < listed; i++)
        if (land_holds(ground, plan->fruit[i])) plan->fruit[kept++] = plan->fruit[i];
    plan->listed_fruit = kept;
    plan->scattered_fruit += listed - kept;
    return kept < listed;
}

/* Room around a prop does not prove that waymarkers lead round it, so thin them until they do. */
static exit_status keep_land_whole(workshop *shop) {
    level_plan *plan = shop->plan;
    for (;;) {
        TRY(load_draft(shop));
        double cut_off = land_follow(&shop->ground, shop->level, plan->nest);
        bool only_nest = plan->prop_count == 1;
        if (cut_off <= (only_nest ? 0.25 : MOST_CUT_OFF) &&
            land_holds(&shop->ground, plan->player)) {
            if (!scatter_stranded_fruit(plan, &shop->ground)) return EXIT_DONE;
        } else if (only_nest) {
            return fail_for_clearing(shop, "the nest");
        } else {
            plan->prop_count /= 2;
        }
    }
}

/* What `check` and the start of `run` would do. */
static exit_status try_out(workshop *shop) {
    sim_world *world;
    sim_error error;
    uint32_t findings;
    sim_status status =
        lint_and_populate(shop->level, "", warn_in_flags, shop, &findings, &world, &error);
    sim_world_destroy(world);
    return status == SIM_OK ? EXIT_DONE : fail_in_flags(shop, &error);
}

static exit_status furnish(workshop *shop) {
    level_plan *plan = shop->plan;
    bound_area(plan, &shop->ground);
    place_props(plan, &shop->ground);
    double fruit = clamp(land_area(&shop->ground) / LAND_PER_FRUIT, LEAST_FRUIT, MOST_SPARE_FRUIT);
    place_fruit(plan, &shop->ground, (uint32_t)greater(fruit, plan->creatures));
    if (!place_player(plan, &shop->ground)) return fail_for_clearing(shop, "the player");
    plan->populated = true;
    TRY(keep_land_whole(shop));
    return try_out(shop);
}

static exit_status settle_heightmap(workshop *shop, composition *out) {
    level_plan *plan = shop->plan;
    TRY(survey(shop, out));
    TRY(require_land(shop));
    if (!place_nest(plan, &shop->ground)) return fail_for_clearing(shop, "the nest, 12 m across");
    /* A few creatures on a continent would never meet each other or the player. */
    land_narrow(&shop->ground, plan->nest,
                greater(LEAST_HABITAT, (double)plan->creatures * LAND_PER_FRUIT));
    return furnish(shop);
}

exit_status compose_on_heightmap(level_plan *plan, const char *path, composition *out) {
    /* The drafts pose as a file beside the heightmap, so that its bare name finds it. */
    char draft_path[PATH_MAX + 16];
    int folder_length = (int)(strlen(path) - strlen(plan->terrain.heightmap));
    snprintf(draft_path, sizeof draft_path, "%.*s(draft)", folder_length, path);
    workshop shop = {.plan = plan};
    sim_level_def_init(&shop.def, sizeof shop.def);
    shop.def.path = draft_path;
    shop.def.warn = warn_in_flags;
    shop.def.user = &shop;
    exit_status status = settle_heightmap(&shop, out);
    clear_workshop(&shop);
    return status;
}

static float *heights_of(const island *isle) {
    size_t count = (size_t)isle->side * isle->side;
    float *heights = malloc(count * sizeof *heights);
    for (size_t i = 0; heights && i < count; i++)
        heights[i] = (float)mix(isle->low, isle->high, isle->pixels[i] / 65535.0);
    return heights;
}

static bool landmarks_are_joined(const island *isle, const land *ground) {
    for (int i = 0; i < ISLAND_BRIDGES; i++) {
        const island_bridge *bridge = &isle->bridges[i];
        point span = point_minus(bridge->to, bridge->from);
        if (!land_holds(ground, point_step(bridge->from, span, -0.1)) ||
            !land_holds(ground, point_step(bridge->to, span, 0.1)))
            return false;
    }
    return land_holds(ground, isle->nest);
}

/* Leaves the plan unpopulated if the island's landmarks are not all joined. */
static exit_status settle_island(workshop *shop, composition *out) {
    level_plan *plan = shop->plan;
    TRY(survey(shop, out));
    if (!landmarks_are_joined(plan->isle, &shop->ground)) return EXIT_DONE;
    TRY(require_land(shop));
    plan->nest = plan->isle->nest;
    plan->nest_yaw = plan->isle->nest_yaw;
    return furnish(shop);
}

static exit_status try_island(level_plan *plan, composition *out) {
    float *heights = heights_of(plan->isle);
    if (!heights) return fail_memory();
    workshop shop = {.plan = plan};
    sim_level_def_init(&shop.def, sizeof shop.def);
    shop.def.path = "(draft)";
    shop.def.heights = heights;
    shop.def.height_columns = shop.def.height_rows = plan->isle->side;
    exit_status status = settle_island(&shop, out);
    clear_workshop(&shop);
    free(heights);
    return status;
}

exit_status compose_island(level_plan *plan, island *isle, composition *out) {
    plan->isle = isle;
    plan->terrain.has_sea_level = true;
    dice shapes = dice_for(plan->seed, 0);
    for (int attempt = 0; attempt < ISLAND_ATTEMPTS && !plan->populated; attempt++) {
        free(isle->pixels);
        if (!island_generate(attempt ? dice_bits(&shapes) : plan->seed, plan->terrain.size, isle))
            return fail_memory();
        TRY(try_island(plan, out));
    }
    if (!plan->populated)
        return fail(EXIT_BAD_INPUT, "this seed gives no island whose nest can be reached; try "
                                    "another --seed or --size");
    plan->terrain.heightmap = ISLAND_HEIGHTMAP;
    plan->terrain.has_height = true;
    plan->terrain.low = isle->low;
    plan->terrain.high = isle->high;
    return EXIT_DONE;
}
