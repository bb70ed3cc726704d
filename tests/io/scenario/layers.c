/* Extending, the library, settings, and the resolved text that comes of them. */
#include "io/scenario/keys.h"
#include "loading.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char family[] =
    "'species': {'young': {'extends': 'parent', 'speed': 1},"
    "            'parent': {'extends': 'sentry', 'speed': 2, 'senses': {'sight': {'cone': 90}}}}";

static const char *save(const char *name, const char *text) {
    return scratch_text(name, json(text));
}

/* A 2 x 2 RAW heightmap in a folder, beside a scenario that names it. */
static void save_base(void) {
    cr_assert_eq(mkdir(scratch_path("the base"), 0700), 0);
    scratch_bytes("the base/land.r16", "\0\0\0\0\0\0\xFF\xFF", 8);
    save("the base/land.json",
         "{'format': 1, 'seed': 5, 'ticks': 6, 'food': [{}, {}],"
         "'terrain': {'heightmap': 'land.r16', 'size': 40, 'height': [1, 3]}}");
    save("the base/middle.json", "{'extends': './land.json', 'ticks': 7}");
}

Test(layers, a_scenario_lies_over_those_that_it_extends) {
    save_base();
    const sim_blueprint *it = load_def(def_at(save(
        "top.json", "{'extends': 'the base/middle.json', 'terrain': {'size': 20}, 'food': [{}]}")));
    cr_expect(it->seed == 5 && it->ticks == 7 && it->group_count == 1);
    cr_expect(it->terrain.extent.x == 20 && it->terrain.heights[3] == 3);
    cr_assert_eq(it->asset_count, 1);
    cr_expect_str_eq(it->assets->name, "the base/land.r16");
    cr_expect_eq(it->assets->bytes.size, 8);
}

Test(layers, a_mistake_is_placed_in_the_file_that_made_it) {
    const char *base = save("base.json", "{\n\n'creatures': [{'species': 'zzz'}]}");
    sim_error err = refusal("'extends': 'base.json'", "creatures.0.species", "unknown species");
    cr_expect_str_eq(err.file, base);
    cr_expect(err.line == 3 && err.column == 16);
    refusal("'extends': 'none.json'", "extends", "none.json: cannot read");
}

Test(layers, circles_and_long_chains_are_refused) {
    save("b.json", "{'extends': 'a.json'}");
    refusal_of(def_at(save("a.json", "{'extends': 'b.json'}")), "extends", "circle, back to");
    save("0.json", "{'format': 1, 'terrain': null, 'seed': 9}");
    const char *last = NULL;
    for (int i = 1; i <= SIM_MAX_EXTENDS + 1; i++) {
        if (i > SIM_MAX_EXTENDS) cr_expect_eq(load_def(def_at(last))->seed, 9);
        last = save(formatted("%d.json", i), formatted("{'extends': '%d.json'}", i - 1));
    }
    refusal_of(def_at(last), "extends", "deep");
    refusal("'species': {'a': {'extends': 'b'}, 'b': {'extends': 'c'}, 'c': {'extends': 'b'}}",
            "species.b.extends", "circle");
    refusal("'species': {'a': {'extends': 'sentyr'}}", "species.a.extends", "mean 'sentry'");
}

Test(layers, a_species_inherits_deeply) {
    const sim_species *young = species_named(load(family), "young");
    cr_expect(young->speed == 1 && young->sight.cone == sim_radians(90));
    cr_expect_eq(young->sight.range, 60);
}

Test(layers, species_merge_over_the_library_and_models_replace) {
    const sim_blueprint *it = load("'species': {'sentry': {'senses': {'sight': {'cone': 10}}}},"
                                   "'models': {'arch': {'parts': [{}]}},"
                                   "'props': [{'model': 'arch', 'at': [1, 1]}]");
    sim_sight sight = species_named(it, "sentry")->sight;
    cr_expect(sight.cone == sim_radians(10) && sight.range == 60);
    cr_expect_eq(it->props->part_count, 1);
    refusal("'models': {'arch': {}}", "models.arch", "'parts' is missing");
}

Test(layers, the_order_of_keys_changes_nothing) {
    cr_expect_str_eq(
        load("'seed': 2, 'species': {'b': {'speed': 1, 'step': 0}, 'a': {}}")->resolved,
        load("'species': {'a': {}, 'b': {'step': 0, 'speed': 1}}, 'seed': 2")->resolved);
}

Test(settings, reach_defaults_lists_and_every_name) {
    const sim_blueprint *it = load_def(def_with(
        "'food': [{}, {}], 'players': [{}]",
        SETTINGS("food.1.count=5", "food.*.name=a=b", "players=[]", "species.*.memory.size=3",
                 "ticks=1", "ticks=2e1", "navigation.spacing=4")));
    cr_assert_eq(it->group_count, 2);
    cr_expect(it->groups[0].count == 1 && it->groups[1].count == 5);
    cr_expect_str_eq(it->groups[0].name, "a=b");
    cr_expect(it->ticks == 20 && it->marker_plan.spacing == 4);
    for (uint32_t i = 0; i < it->species_count; i++) cr_expect_eq(it->species[i].memory_size, 3);
}

Test(settings, reach_the_heirs_that_do_not_say_otherwise) {
    const sim_blueprint *it =
        load_def(def_with(family, SETTINGS("species.young.health=7", "species.sentry.health=8",
                                           "species.sentry.senses.sight.range=9",
                                           "species.sentry.step=0.25", "species.parent.speed=10")));
    const sim_species *young = species_named(it, "young");
    cr_expect(young->health == 7 && species_named(it, "parent")->health == 8);
    cr_expect(young->sight.range == 9 && young->step == 0.25f && young->speed == 1);
}

Test(settings, one_that_matches_nothing_or_does_not_fit_is_refused) {
    static const char *const cases[][3] = {
        {"tiks=1", "tiks", "did you mean 'ticks'?"},
        {"species.*.sped=1", "species.*.sped", "did you mean 'speed'?"},
        {"food.0.count=1", "food.0.count", "food is a list of 0"},
        {"ticks.a=1", "ticks.a", "ticks is 1800"},
        {"ticks=many", "ticks", "got 'many'"},
        {"terrain={\"sise\": 1}", "terrain.sise", "did you mean 'size'?"},
        {"species=3", "species", "expected an object"},
        {"extends=a.json", "extends", "only a file"},
        {"description=\xFF", "", "UTF-8"},
        {"ticks", "", "KEY=VALUE"},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        sim_error err = refusal_of(def_with("", SETTINGS(cases[i][0])), cases[i][1], cases[i][2]);
        cr_expect_str_eq(err.file, "--set");
    }
}

/* Returns the status, and on success checks that it is the same scenario on the same ground. */
static sim_status reload_sealed(const sim_blueprint *original, uint32_t asset_count) {
    sim_level_def def = def_at(scratch_path("test.json"));
    def.text = original->resolved;
    sim_level *level = NULL;
    SIM_TRY(sim_level_create_sealed(&def, original->assets, asset_count, &level, NULL));
    const sim_blueprint *again = sim_level_blueprint(level);
    cr_expect_str_eq(again->resolved, original->resolved);
    cr_assert(again->terrain.columns == original->terrain.columns &&
              again->terrain.rows == original->terrain.rows);
    for (uint32_t i = 0; i < again->terrain.columns * again->terrain.rows; i++)
        cr_expect_eq(again->terrain.heights[i], original->terrain.heights[i]);
    sim_level_destroy(level);
    return SIM_OK;
}

Test(resolved, loads_again_to_itself_and_sealed_reads_no_file) {
    save_base();
    sim_level_def def = def_with(formatted("'extends': 'the base/land.json', %s", family),
                                 SETTINGS("species.sentry.radius=0.30000000000000004"));
    const sim_blueprint *original = load_def(def);
    def.text = original->resolved;
    def.setting_count = 0;
    cr_expect_str_eq(load_def(def)->resolved, original->resolved);
    cr_expect_eq(reload_sealed(original, 1), SIM_OK);
    cr_expect_eq(reload_sealed(original, 0), SIM_ERR_INVALID);
}

Test(resolved, sealed_has_neither_extends_nor_the_library) {
    save("base.json", "{}");
    static const char *const members[] = {"'extends': 'base.json'", "'food': [{}]",
                                          "'creatures': [{'species': 'walker'}]"};
    for (size_t i = 0; i < SIM_COUNT(members); i++) {
        sim_level_def def = def_with(members[i], NULL);
        load_def(def);
        sim_level *level = NULL;
        cr_expect_eq(sim_level_create_sealed(&def, NULL, 0, &level, NULL), SIM_ERR_INVALID);
    }
}

Test(resolved, carries_heights_from_memory_as_an_asset) {
    sim_level_def def = def_with("'terrain': {'heightmap': 'none.png', 'size': [20, 10]}", NULL);
    def.heights = (const float[]){1, 2, 3, 4, 5, 6.5f};
    def.height_columns = 3;
    def.height_rows = 2;
    const sim_blueprint *it = load_def(def);
    cr_expect(it->terrain.columns == 3 && it->terrain.heights[5] == 6.5f);
    cr_expect_eq(reload_sealed(it, 1), SIM_OK);
    def.height_rows = 1;
    refusal_of(def, "", "at least 2 x 2");
}

Test(resolved, a_fault_found_further_down_gets_its_line) {
    save_base();
    sim_error err = refusal("'terrain': {'heightmap': 'the base/land.r16',\n'crop': [0, 0, 9, 9]}",
                            "terrain.crop", "");
    cr_expect_str_eq(err.file, scratch_path("test.json"));
    cr_expect_eq(err.line, 3);
}

typedef struct budget {
    int allowed, live;
} budget;

static void *allocate_within(size_t bytes, void *user) {
    budget *left = user;
    if (left->allowed-- == 0) return NULL;
    left->live++;
    return malloc(bytes);
}

static void release_within(void *memory, void *user) {
    ((budget *)user)->live--;
    free(memory);
}

Test(loading, any_one_failed_allocation_is_an_error_and_leaks_nothing) {
    save_base();
    sim_level_def def = def_with(
        formatted(
            "'extends': 'the base/land.json', %s, 'seed': 1e19,"
            "'players': [{'name': 'a', 'script': [{'fire': true}]}],"
            "'expect': [{'event': 'saw', 'who': 'a'}], 'end': [{'outcome': 'x', 'gone': 'food'}]",
            family),
        SETTINGS("description=text"));
    for (int failing = 0;; failing++) {
        budget left = {.allowed = failing};
        def.allocator = (sim_allocator){allocate_within, release_within, &left};
        sim_level *level = NULL;
        sim_status status = sim_level_create(&def, &level, NULL);
        sim_level_destroy(level);
        cr_assert_eq(left.live, 0);
        cr_assert_eq(status, left.allowed < 0 ? SIM_ERR_MEMORY : SIM_OK, "allocation %d", failing);
        if (status == SIM_OK) break;
    }
}
