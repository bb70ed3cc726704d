/* The designers' text: splices, history and the file. */
#include "../support/cases.h"
#include "edit/disk.h"
#include "editing.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <uchar.h>
#include <unistd.h>

Test(edit_text, new_entries_follow_the_files_style) {
    static const char *const cases[][2] = {
        {"{\n  \"format\": 1\n}\n", "{\n  \"format\": 1,\n  \"food\": [\n    {\"species\": "
                                    "\"fruit\", \"at\": [3, 4.5]}\n  ]\n}\n"},
        {"{\"format\":1}", "{\"format\":1,\"food\":[{\"species\":\"fruit\",\"at\":[3,4.5]}]}"},
        {"{\r\n\t\"format\": 1,\r\n\t\"food\": [\r\n\t\t{ \"at\": [1, 2] } // ripe\r\n\t]\r\n}",
         "{\r\n\t\"format\": 1,\r\n\t\"food\": [\r\n\t\t{ \"at\": [1, 2] }, // ripe\r\n"
         "\t\t{ \"species\": \"fruit\", \"at\": [3, 4.5] }\r\n\t]\r\n}"},
        {"{\n \"format\": 1,\n \"f\\u006fod\": [ {\"at\": [1, 2]}, ],\n}",
         "{\n \"format\": 1,\n \"f\\u006fod\": [ {\"at\": [1, 2]},\n"
         "                {\"species\": \"fruit\", \"at\": [3, 4.5]}, ],\n}"},
        {"{\n \"format\": 1,\n \"food\": [\n  {\n   \"at\": [\n    1,\n    2\n   ]\n  }\n ]\n}",
         "{\n \"format\": 1,\n \"food\": [\n  {\n   \"at\": [\n    1,\n    2\n   ]\n  },\n  {\n"
         "   \"species\": \"fruit\",\n   \"at\": [\n    3,\n    4.5\n   ]\n  }\n ]\n}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        editor *self = editing(cases[i][0]);
        thing made;
        DOES(self, thing_place, THING_FOOD, "fruit", ground(3, 4.5f), &made);
        cr_assert_str_eq(editor_text(self), cases[i][1]);
        DOES(self, thing_delete, made);
        if (made.index > 0) cr_assert_str_eq(editor_text(self), cases[i][0]);
        editor_close(self);
    }
}

Test(edit_text, a_drag_is_one_step_and_rewrites_only_what_changed) {
    const char *text = "{\"format\": 1, \"props\": [{\"at\": [1e1, /* z */ 2.50], \"yaw\": 3.0}]}";
    editor *self = editing(text);
    const stage *shown = editor_show(self);
    editor_begin(self);
    for (int z = 3; z < 7; z++) {
        editor_rewind(self);
        DOES(self, thing_move, nth(THING_PROP, 0), ground(10, (float)z));
    }
    editor_end(self);
    cr_assert_neq(editor_show(self), shown);
    cr_assert_eq(number_at(shown->scenario, "props.0.at.1"), 2.5);
    assert_contains(editor_text(self), "{\"at\": [1e1, /* z */ 6], \"yaw\": 3.0}");
    cr_assert_str_eq(editor_undo_label(self), "move prop");
    cr_assert(editor_undo(self) && !editor_undo(self) && !editor_is_unsaved(self));
    cr_assert_str_eq(editor_text(self), text);
    editor_close(self);
}

static uint32_t below(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) % limit;
}

/* Any blanks and comments may lie between tokens. cJSON, on the bare text, is the reference. */
Test(edit_text, splices_agree_with_a_tree_whatever_the_layout) {
    static const char *const gaps[] = {"", "", " ", "\n", "\r\n  ", " // ],\"\n", "/* {, */", "\r"};
    for (uint32_t seed = 0; seed < 2000; seed++) {
        uint32_t state = seed, count = below(&state, 4);
        document text = {0};
        cJSON *tree = cJSON_CreateArray();
        doc_print(&text, "[");
        for (uint32_t i = 0; i < count; i++) {
            cJSON_AddItemToArray(tree, cJSON_CreateNumber(i));
            doc_print(&text, "%s%u", gaps[below(&state, 8)], i);
            doc_print(&text, "%s", gaps[below(&state, 8)]);
            if (i + 1 < count || seed % 2) doc_print(&text, ",");
        }
        doc_print(&text, "%s]", gaps[below(&state, 8)]);
        for (int step = 0; step < 6; step++) {
            uint32_t index = below(&state, count + 1);
            if (index == count) {
                cJSON_AddItemToArray(tree, cJSON_Parse("{\"a\":[1,2]}"));
                size_t added = doc_append(&text, 0, "{\"a\":[1,2]}");
                cr_assert_eq(added, doc_item(&text, 0, count++), "%s", text.chars);
            } else {
                cJSON_DeleteItemFromArray(tree, (int)index);
                doc_remove(&text, 0, doc_item(&text, 0, index));
                count--;
            }
            document bare = {0};
            for (size_t at = 0; at < text.length; at = doc_skip(&text, at + 1))
                if (text.chars[at] != ',' || text.chars[doc_skip(&text, at + 1)] != ']' || !count)
                    doc_print(&bare, "%c", text.chars[at]);
            cJSON *read = cJSON_ParseWithOpts(bare.chars, NULL, true);
            cr_assert(cJSON_Compare(read, tree, true), "seed %u: %s", seed, text.chars);
            cJSON_Delete(read);
            free(bare.chars);
        }
        cJSON_Delete(tree);
        free(text.chars);
    }
}

static void assert_holds(const char *path, const char *bytes, size_t size) {
    size_t found_size;
    const char *found = read_file(path, &found_size);
    cr_assert(found_size == size && !memcmp(found, bytes, size), "%s", path);
}

static const char *hash_of(const char *path) {
    const program_result run = ISLESIM("run", path, "--ticks", "3", "--json");
    return string_at(json_parse(run.out), "hash");
}

/* A run bakes the level, so one scenario for each thousand cases is also edited and run. */
Test(edit_text, every_shipped_scenario_is_saved_as_it_was) {
    cr_assert_eq(system(formatted("cp -r '%s/scenarios' '%s'", SOURCE_DIR, scratch_path("all"))),
                 0);
    glob_t found;
    glob(scratch_path("all/*.json"), 0, NULL, &found);
    glob(scratch_path("all/[!l]*/*.json"), GLOB_APPEND, NULL, &found);
    cr_assert_gt(found.gl_pathc, 50);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        const char *path = found.gl_pathv[i], *bytes = read_file(path, &size);
        bool runs = found.gl_pathc - i <= (size_t)test_cases() / 1000;
        const char *hash = runs ? hash_of(path) : NULL;
        editor *self = opened(path);
        if (runs) {
            DOES(self, thing_place, THING_FOOD, "fruit", (map_spot){{1, 1, 1}, false}, NULL);
            cr_assert(editor_save(self, false) == SAVE_DONE && editor_undo(self), "%s", path);
        }
        unlink(path); /* so that it is really written */
        cr_assert_eq(editor_save(self, false), SAVE_DONE);
        assert_holds(path, bytes, size);
        if (runs) cr_assert_str_eq(hash_of(path), hash, "%s", path);
        editor_close(self);
    }
    globfree(&found);
}

Test(edit_text, a_save_keeps_the_encoding) {
    const char16_t *texts[] = {
        u"\uFEFF{\"format\": 1, \"food\": [{\"name\": \"\u00E9\U0001F34E\", \"at\": [1, 2]}]}",
        u"\uFEFF{\"format\": 1, \"food\": [{\"name\": \"\u00E9\U0001F34E\", \"at\": [7, 2]}]}"};
    for (int form = 0; form < 4; form++) {
        char bytes[2][200];
        size_t size = 0;
        for (int i = 0; i < 2; i++) {
            size = 0;
            for (const char16_t *unit = texts[i] + form / 2; *unit; unit++, size += 2) {
                bytes[i][size + (size_t)form % 2] = (char)(*unit & 0xFF);
                bytes[i][size + 1 - (size_t)form % 2] = (char)(*unit >> 8);
            }
        }
        editor *self = opened(scratch_bytes("wide.json", bytes[0], size));
        cr_assert_str_eq(thing_look(self, nth(THING_FOOD, 0))->name, "\u00E9\U0001F34E");
        DOES(self, thing_move, nth(THING_FOOD, 0), ground(7, 2));
        cr_assert_eq(editor_save(self, false), SAVE_DONE);
        assert_holds(editor_path(self), bytes[1], size);
        editor_close(self);
    }
}

Test(edit_text, a_save_goes_through_links_and_a_failed_one_loses_nothing) {
    const char *text = "\xEF\xBB\xBF{\"format\": 1}", *real = scratch_text("real.json", text);
    cr_assert(chmod(real, 0640) == 0 && symlink("real.json", scratch_path("link.json")) == 0);
    editor *self = opened(scratch_path("link.json"));
    DOES(self, thing_place, THING_PROP, "rock", ground(5, 5), NULL);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, limit.rlim_max});
    save_result result = editor_save(self, false);
    setrlimit(RLIMIT_FSIZE, &limit);
    cr_assert(result == SAVE_FAILED && editor_is_unsaved(self));
    assert_contains(editor_message(self), "too large");
    cr_assert_str_eq(read_file(real, NULL), text);

    cr_assert(editor_save(self, false) == SAVE_DONE && !editor_is_unsaved(self));
    cr_assert_str_eq(read_file(real, NULL), formatted("\xEF\xBB\xBF%s", editor_text(self)));
    struct stat info;
    cr_assert(stat(real, &info) == 0 && (info.st_mode & 0777) == 0640);
    cr_assert_eq(editor_poll(self), DISK_QUIET);
    editor_close(self);
}

Test(edit_text, changes_on_disk_reload_unless_that_would_lose_something) {
    scratch_text("base.json", "{\"format\": 1}");
    editor *self = editing("{\"extends\": \"base.json\"}");
    cr_assert_eq(editor_poll(self), DISK_QUIET);
    scratch_text("base.json", "{\"format\": 1, \"food\": [{\"at\": [1, 1]}]}");
    cr_assert(editor_poll(self) == DISK_RELOADED && thing_count(self, THING_FOOD) == 1);
    scratch_text("base.json", "{\"format\": 1,\n \"fod\": []}");
    cr_assert_eq(editor_poll(self), DISK_BROKEN);
    cr_assert_eq(editor_poll(self), DISK_QUIET);
    assert_contains(editor_trouble(self), "base.json:2:");
    cr_assert_eq(thing_count(self, THING_FOOD), 1);
    scratch_text("base.json", "{\"format\": 1}");
    cr_assert(editor_poll(self) == DISK_RELOADED && !editor_trouble(self));

    scratch_text("level.json", "{\"format\": 1");
    cr_assert_eq(editor_poll(self), DISK_BROKEN);
    cr_assert_eq(editor_poll(self), DISK_QUIET);
    cr_assert_eq(editor_save(self, false), SAVE_CONFLICT);
    scratch_text("level.json", "{\"format\": 1}");
    cr_assert(editor_poll(self) == DISK_RELOADED && !editor_is_unsaved(self));

    DOES(self, thing_place, THING_FOOD, NULL, ground(5, 5), NULL);
    scratch_text("level.json", "{\"format\": 1, \"seed\": 2}");
    cr_assert_eq(editor_poll(self), DISK_CONFLICT);
    cr_assert_eq(editor_poll(self), DISK_QUIET);
    cr_assert_eq(editor_save(self, false), SAVE_CONFLICT);
    cr_assert(editor_reload(self) && editor_stage(self)->info.seed == 2);
    cr_assert(editor_undo(self) && thing_count(self, THING_FOOD) == 1);
    scratch_text("level.json", "{}");
    cr_assert_eq(editor_save(self, true), SAVE_DONE);
    cr_assert_str_eq(read_file(editor_path(self), NULL), editor_text(self));
    cr_assert_eq(truncate(editor_path(self), 65 << 20), 0);
    cr_assert_eq(editor_save(self, false), SAVE_CONFLICT, "it is there, if too large to read");
    editor_close(self);
}

static bool edit_at_random(editor *self, uint32_t *state) {
    static const char *const settings[][2] = {{"name", "gate"}, {"name", "other"},
                                              {"name", ""},     {"count", "2"},
                                              {"yaw", "north"}, {"goal", "well"}};
    thing which = {.kind = (thing_kind)below(state, THING_VOLUME)};
    which.index =
        below(state, thing_count(self, which.kind) + (thing_count(self, which.kind) == 0));
    float x = (float)below(state, 4000) / 100, z = (float)below(state, 4000) / 100;
    uint32_t a = below(state, 3), b = below(state, 6);
    switch (below(state, 11)) {
    case 0: return thing_place(self, which.kind, NULL, ground(x, z), NULL);
    case 1: return thing_duplicate(self, which, ground(x, z), NULL);
    case 2: return thing_move(self, which, ground(x, z));
    case 3: return thing_turn(self, which, 9 * x, z, 0);
    case 4: return thing_scale(self, which, 0.5f + x / 40);
    case 5: return thing_set(self, which, settings[b][0], settings[b][1]);
    case 6: return waymarkers_link(self, a, b / 2);
    case 7: return waymarkers_unlink(self, a, b / 2);
    case 8: return thing_resize(self, which, vec(1 + x / 10, 2, 1 + z / 10));
    case 9:
        return thing_set(self, (thing){THING_WAYMARKER, a}, "tags",
                         b % 2 ? "[\"dead_end\"]" : "[]");
    default:
        if (!thing_look(self, which)) return false;
        DOES(self, thing_delete, which);
        return true;
    }
}

/* Each edit, undo and redo loads the level, so a seed counts as a thousand cases. */
Test(edit_text, any_edits_undone_give_the_original_and_redone_the_edited) {
    enum { EDITS = 40 };
    scratch_text(
        "base.json",
        "{\"format\": 1, \"terrain\": {\"size\": 40},\n"
        "\"creatures\": [{\"species\": \"walker\", \"at\": [2, 2], \"via\": [\"well\"]}],\n"
        "\"props\": [{\"name\": \"gate\", \"door\": \"open\", \"at\": [9, 9]}],\n"
        "\"expect\": [{\"event\": \"reached\", \"target\": \"well\"}]}");
    const char *original =
        "// A level\r\n{ \"extends\": \"base.json\",\r\n  \"navigation\": { \"waymarkers\": [\r\n"
        "    { \"at\": [5.0, 5e0], \"links\": [2, \"well\"] }, // first\r\n"
        "    { \"name\": \"well\", \"at\": [9, 5] }, { \"at\": [5, 9], \"jump_to\": 0 }, ] },\r\n"
        "  \"triggers\": [ /* one */ { \"area\": [0, 0, 4, 4], \"open\": \"gate\" } ] }\r\n";
    for (uint32_t seed = 0; seed < ((uint32_t)test_cases() + 999) / 1000; seed++) {
        editor *self = editing(original);
        const char *texts[EDITS + 1] = {original};
        const char *resolved = formatted("%s", editor_stage(self)->info.resolved);
        uint32_t state = seed * 2654435761u, steps = 0;
        for (int i = 0; i < EDITS; i++) {
            bool done = edit_at_random(self, &state);
            bool changed = strcmp(editor_text(self), texts[steps]) != 0;
            cr_assert(done || !changed);
            cr_assert(!strstr(editor_message(self), "expected ','"), "%s", editor_message(self));
            if (changed) texts[++steps] = formatted("%s", editor_text(self));
        }
        cr_assert_gt(steps, 3);
        for (uint32_t step = steps; step-- > 0;) {
            cr_assert(editor_undo(self));
            cr_assert_str_eq(editor_text(self), texts[step]);
        }
        cr_assert_str_eq(editor_stage(self)->info.resolved, resolved);
        while (editor_redo(self)) continue;
        cr_assert_str_eq(editor_text(self), texts[steps]);
        editor_close(self);
    }
}
