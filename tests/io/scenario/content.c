/* What each key becomes in the blueprint, and what is refused. */
#include "entity/event_names.h"
#include "loading.h"

#define MARKER(keys)                                                                               \
    "'navigation': {'waymarkers': [{'name': 'nest', 'at': [1, 1]}, {'at': [2, 2], " keys "}]}"

Test(content, only_the_format_is_needed) {
    sim_level_def def = def_at(NULL);
    def.text = "{\"format\": 1}";
    const sim_blueprint *it = load_def(def);
    cr_expect(it->seed == 1 && it->tick_rate == 30 && it->ticks == 1800);
    cr_expect(it->terrain.extent.x == 512 && it->terrain.extent.z == 512);
    cr_expect(it->terrain.heights[0] == 0 && it->terrain.sea_level == SIM_NO_SEA);
    cr_expect(it->group_count == 0 && it->ending_count == 0 && it->asset_count == 0);
    def.text = "{}";
    refusal_of(def, "", "'format' is missing");
    def.text = "{\"teleporters\": [], \"format\": 2}";
    refusal_of(def, "format", "expected 1");
    def.text = "[]";
    refusal_of(def, "", "expected an object");
    def.text = NULL;
    refusal_of(def, "", "`path` or `text`");
}

Test(content, a_null_terrain_is_no_ground) {
    cr_expect_null(load("'terrain': null")->terrain.heights);
}

Test(content, a_seed_keeps_all_its_bits) {
    const sim_blueprint *it = load("'seed': 9223372036854775809");
    cr_expect_eq(it->seed, (UINT64_C(1) << 63) + 1);
    cr_expect(strstr(it->resolved, "\"seed\": \"9223372036854775809\""));
    cr_expect_eq(load("'seed': '7'")->seed, 7);
}

Test(content, a_malformed_file_is_refused_with_its_line_and_column) {
    static const char *const texts[] = {"{'format': 1}\n  more", "{'format': 1,\n  'format': 1}",
                                        "{'format': 1\n  'seed': 2}"};
    for (size_t i = 0; i < SIM_COUNT(texts); i++) {
        const char *path = scratch_text("broken.json", json(texts[i]));
        sim_error err = refusal_of(def_at(path), i == 1 ? "format" : "", "");
        cr_expect_str_eq(err.file, path);
        cr_expect(err.line == 2 && err.column == 3, "%s: %u:%u", texts[i], err.line, err.column);
    }
}

Test(content, each_mistake_is_named_and_placed) {
    static const char *const cases[][3] = {
        {"'tikcs': 1", "tikcs", "did you mean 'ticks'?"},
        {"'Tick-Rate': 1", "Tick-Rate", "did you mean 'tick_rate'?"},
        {"'partition': {'zzz': 1}", "partition.zzz", "expected one of kind"},
        {"'navigation': {'regions': [[5, 0, 1, 9]]}", "navigation.regions.0", "x0 below x1"},
        {MARKER("'links': [2]"), "navigation.waymarkers.1.links.0", "from 0 to 1, got 2"},
        {MARKER("'links': ['nets']"), "navigation.waymarkers.1.links.0", "'nest'"},
        {MARKER("'jump_to': 1"), "navigation.waymarkers.1.jump_to", "another waymarker"},
        {MARKER("'name': 'nest'"), "navigation.waymarkers.1.name", "has this name already"},
        {MARKER("'face': [2, 2]"), "navigation.waymarkers.1.face", "a place apart"},
        {MARKER("'face': 7"), "navigation.waymarkers.1.face", "or a waymarker"},
        {MARKER("'boundary': true"), "navigation.waymarkers.1.boundary", "navigation.regions"},
        {MARKER("'links': [0], 'unlinks': [0]"), "navigation.waymarkers.1.unlinks", "both linked"},
        {"'creatures': [{'species': 'walker', 'via': ['gate']}]", "creatures.0.via.0",
         "unknown waymarker"},
        {"'species': {'wasp': {'steering': {'flee': {'during': 'vere'}}}}",
         "species.wasp.steering.flee.during", "'veer'"},
        {"'species': {'wasp': {'steering': {'flock': {'spacing': 9}}}}",
         "species.wasp.steering.flock.spacing", "range of 5 m"},
        {"'species': {'wasp': {'steering': {'clearance': 9}}}", "species.wasp.steering.clearance",
         "ceiling of 4 m"},
        {"'species': {'player': {'steering': {}}}", "species.player.steering",
         "only a creature steers"},
        {"'ticks': 1.5", "ticks", "expected a whole number"},
        {"'ticks': '9'", "ticks", "got '9'"},
        {"'ticks': null", "ticks", "got null"},
        {"'seed': -1", "seed", "got -1"},
        {"'props': {}", "props", "expected a list"},
        {"'props': [{'shape': 'box'}]", "props.0", "'at' is missing"},
        {"'props': [{'at': [1]}]", "props.0.at", "[x, z] or [x, y, z], got a list of 1"},
        {"'props': [{'at': [1, 1e39]}]", "props.0.at.1", "got 1e39"},
        {"'props': [{'at': [1, 1], 'shape': 'spere'}]", "props.0.shape", "mean 'sphere'"},
        {"'props': [{'at': [1, 1], 'model': 'tre'}]", "props.0.model", "mean 'tree'"},
        {"'props': [{'at': [1, 1], 'model': 'tree', 'shape': 'box'}]", "props.0", "got both"},
        {"'props': [{'at': [1, 1], 'model': 'tree', 'size': 2}]", "props.0.size", "'scale'"},
        {"'props': [{'at': [1, 1], 'shape': 'cylinder', 'size': [1, 2, 3]}]", "props.0.size",
         "round"},
        {"'props': [{'at': [1, 1], 'shape': 'sphere', 'size': [1, 2, 1]}]", "props.0.size",
         "one diameter"},
        {"'bridges': [{'from': [1, 1], 'to': [1, 5, 1]}]", "bridges.0.to", "at least 0.1 m"},
        {"'creatures': [{}]", "creatures.0", "'species' is missing"},
        {"'creatures': [{'species': 'wlaker'}]", "creatures.0.species", "mean 'walker'"},
        {"'creatures': [{'species': 'fruit'}]", "creatures.0.species", "role is 'creature'"},
        {"'creatures': [{'species': 'walker', 'hunger': [1, 0]}]", "creatures.0.hunger", "lower"},
        {"'food': [{'at': [1, 1], 'area': [0, 0, 2, 2]}]", "food.0", "got both"},
        {"'food': [{'area': [3, 0, 2, 2]}]", "food.0.area", "x0 <= x1"},
        {"'food': [{'count': 4e6}, {'count': 4e6}]", "food.1.count", "entities in all"},
        {"'food': [{'count': 3}], 'capacity': 2", "capacity", "at least the 3"},
        {"'species': {'a.b': {}}", "species.a.b", "none of"},
        {"'species': {'a': {'radius': -1}}", "species.a.radius", "0.05 to 4 m, got -1"},
        {"'species': {'a': {'brain': 'zzz'}}", "species.a.brain", "unknown brain"},
        {"'species': {'a': {'weapon': ['gun', 'gun']}}", "species.a.weapon.1", "listed twice"},
        {"'weapons': {'a': {'kind': 'projectile'}}", "weapons.a", "\"round\" is missing"},
        {"'weapons': {'a': {'round': {'muzzle_velocity': 9}}}", "weapons.a.round", "only a weapon"},
        {"'weapons': {'a': {'arc': 9}}", "weapons.a.arc", "only a weapon"},
        {"'weapons': {'rifle': {'zero_range': 9000}}", "weapons.rifle.zero_range", "not carry"},
        {"'materials': {'a': {'blocks': [], 'density': 9}}", "materials.a", "expected both"},
        {"'terrain': {'material': 'zzz'}", "terrain.material", "unknown material"},
        {"'species': {'a': {'weapon': 'zzz'}}", "species.a.weapon", "unknown weapon"},
        {"'species': {'a': {'senses': {'notices': ['fod']}}}", "species.a.senses.notices.0",
         "mean 'food'"},
        {"'terrain': {'height': [5, 1]}", "terrain.height", "lower"},
        {"'terrain': {'crop': [0, 0, 0, 0]}", "terrain.crop", "2 x 2"},
        {"'terrain': {'heightmap': 'none.png'}", "terrain.heightmap", "none.png: cannot read"},
        {"'expect': [{}]", "expect.0", "'event', 'never' or 'outcome'"},
        {"'expect': [{'event': 'dyed'}]", "expect.0.event", "mean 'died'"},
        {"'expect': [{'never': 'saw', 'count': 2}]", "expect.0.count", "not go with 'never'"},
        {"'expect': [{'outcome': 'timeuot'}]", "expect.0.outcome", "mean 'timeout'"},
        {"'food': [{'name': 'snack'}], 'expect': [{'event': 'ate', 'target': 'snak'}]",
         "expect.0.target", "mean 'snack'"},
        {"'end': [{'outcome': 'won'}]", "end.0", "'gone' or 'event'"},
        {"'end': [{'outcome': 'a', 'gone': 'food', 'event': 'ate'}]", "end.0.event", "not go"},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        sim_error err = refusal(cases[i][0], cases[i][1], cases[i][2]);
        cr_expect_str_eq(err.file, scratch_path("test.json"));
        cr_expect(err.line == 2 && err.column > 0, "%s", cases[i][0]);
    }
}

Test(content, props_and_bridges_keep_their_measures) {
    const sim_blueprint *it =
        load("'models': {'post': {'parts': [{}, {'shape': 'sphere', 'at': [0, 1, 2], 'size': 3}]}},"
             "'props': [{'model': 'post', 'at': [4, 5], 'scale': 2, 'yaw': 270},"
             "          {'name': 'wall', 'shape': 'box', 'at': [1, 2, 3], 'size': [4, 5, 6]}],"
             "'bridges': [{'from': [1, 2, 3], 'to': [9, 3]}]");
    const sim_prop *post = &it->props[0], *wall = &it->props[1];
    cr_expect(post->part_count == 2 && post->scale == 2 && post->yaw == sim_radians(-90));
    cr_expect(post->place.on_terrain && post->place.at.x == 4 && post->place.at.z == 5);
    cr_expect(post->parts[1].shape.form == SIM_FORM_SPHERE && post->parts[1].shape.half.y == 1.5f);
    cr_expect(post->parts[1].shape.centre.y == 2.5f && post->parts[1].shape.centre.z == 2);
    cr_expect_str_eq(wall->name, "wall");
    cr_expect(!wall->place.on_terrain && wall->place.at.y == 2 && wall->parts->shape.half.z == 3);
    cr_expect(it->bridges->width == 3 && it->bridges->thickness == 0.3f);
    cr_expect(!it->bridges->from.on_terrain && it->bridges->to.on_terrain);
}

Test(content, groups_come_as_players_then_food_then_creatures) {
    const sim_blueprint *it =
        load("'creatures': [{'species': 'walker', 'count': 1e1, 'area': [1, 2, 23, 24],"
             "               'goal': [5, 6], 'hunger': [0.25, 0.5]},"
             "              {'species': 'walker', 'hunger': 0.75}],"
             "'food': [{}], 'players': [{'yaw': 90}]");
    const sim_group *groups = it->groups;
    cr_assert_eq(it->group_count, 4);
    cr_expect_str_eq(it->species[groups[0].species].name, "player");
    cr_expect_str_eq(it->species[groups[1].species].name, "fruit");
    cr_expect(groups[0].has_yaw && groups[0].yaw == sim_radians(90) && !groups[1].has_yaw);
    cr_expect(groups[2].count == 10 && groups[2].area_low.z == 2 && groups[2].area_high.x == 23);
    cr_expect(groups[2].goal.given && !groups[2].home.given && !groups[2].place.given);
    cr_expect(groups[2].hunger_low == 0.25f && groups[2].hunger_high == 0.5f);
    cr_expect(groups[3].hunger_low == 0.75f && groups[3].hunger_high == 0.75f);
    cr_expect_str_eq(groups[3].json_path, "creatures.1");
}

Test(content, a_script_runs_by_tick_then_look_move_fire) {
    const sim_group *player =
        load("'players': [{'yaw': 90, 'script': [{'tick': 9, 'yaw': 30}, {'tick': 2, 'fire': true},"
             "{'tick': 2, 'move': [1, 1]}, {'tick': 2, 'pitch': 10, 'move': [-1, 0.5]}]}]")
            ->groups;
    const sim_cue *cue = player->script;
    cr_assert_eq(player->cue_count, 4);
    cr_expect(cue[0].tick == 2 && cue[0].command.kind == SIM_COMMAND_LOOK);
    cr_expect(cue[0].command.yaw == sim_radians(90) && cue[0].command.pitch == sim_radians(10));
    cr_expect(cue[1].command.kind == SIM_COMMAND_MOVE && cue[1].command.right == -1);
    cr_expect(cue[2].tick == 2 && cue[2].command.kind == SIM_COMMAND_FIRE);
    cr_expect(cue[3].tick == 9 && cue[3].command.yaw == sim_radians(30));
    cr_expect_eq(cue[3].command.pitch, sim_radians(10));
}

Test(content, a_selector_picks_the_union_of_species_roles_and_tags) {
    const sim_blueprint *it = load("'species': {'a': {'tags': ['shy']}, 'b': {'tags': ['shy']},"
                                   "'c': {'senses': {'notices': ['shy', ['c', 'player']]}}}");
    const sim_species *c = species_named(it, "c");
    sim_species_set one = 1;
    cr_expect_eq(c->notice_count, 2);
    cr_expect_eq(c->notices[0], one << species_index(it, "a") | one << species_index(it, "b"));
    cr_expect_eq(c->notices[1], one << species_index(it, "c") | one << species_index(it, "player"));
}

Test(content, expectations_and_endings_say_what_they_watch) {
    const sim_blueprint *it =
        load("'creatures': [{'name': 'scout', 'species': 'sentry'}],"
             "'end': [{'outcome': 'won', 'gone': ['sentry']},"
             "        {'outcome': 'full', 'event': 'ate', 'count': 3}],"
             "'expect': [{'event': 'saw', 'who': 'scout', 'before': 120},"
             "           {'never': 'hit', 'target': 'player'}, {'outcome': 'won'}]");
    const sim_watch *saw = &it->expectations[0], *never = &it->expectations[1];
    cr_expect(saw->kind == SIM_WATCH_EVENT && saw->event == SIM_EVENT_SAW && saw->count == 1);
    cr_expect(saw->who.given && !saw->who.species && !saw->target.given && saw->before == 120);
    cr_expect_str_eq(saw->text, "saw by scout before tick 120");
    cr_expect(never->kind == SIM_WATCH_NEVER && never->before == UINT32_MAX);
    cr_expect(sim_species_in(never->target.species, species_index(it, "player")));
    cr_expect_eq(it->expectations[2].kind, SIM_WATCH_OUTCOME);
    cr_expect_eq(it->endings[0].kind, SIM_WATCH_GONE);
    cr_expect_eq(it->endings[0].who.species, UINT64_C(1) << species_index(it, "sentry"));
    cr_expect(it->endings[1].event == SIM_EVENT_ATE && it->endings[1].count == 3);
    cr_expect_str_eq(it->endings[1].outcome, "full");
}

static void count_warning(const sim_error *warning, void *count) {
    *(int *)count += strstr(warning->message, "no effect") != NULL;
}

Test(content, a_heightmap_option_without_a_heightmap_is_warned_of) {
    int count = 0;
    sim_level_def def = def_with("'terrain': {'size': 32, 'height': [0, 9]}", NULL);
    def.warn = count_warning;
    def.user = &count;
    load_def(def);
    cr_expect_eq(count, 1);
}
