/* Holds docs/scenario.md to the table of keys. */
#include "io/scenario/keys.h"
#include "loading.h"

static const char *values_of(const sim_key *key) {
    const char *unit = key->unit ? formatted(" %s", key->unit) : "", *text = NULL;
    if (key->or_name) {
        sim_key plain = *key;
        plain.or_name = false;
        return formatted("name, or %s", values_of(&plain));
    }
    switch (key->type) {
    case SIM_KEY_FLAG: return "flag";
    case SIM_KEY_NUMBER: return formatted("%g to %g%s", key->low, key->high, unit);
    case SIM_KEY_WHOLE: return formatted("whole, %.0f to %.0f%s", key->low, key->high, unit);
    case SIM_KEY_SEED: return "whole, 64 bits";
    case SIM_KEY_TEXT: return "text";
    case SIM_KEY_NAME: return "name";
    case SIM_KEY_CONDITION: return "condition";
    case SIM_KEY_ACTION: return "action";
    case SIM_KEY_MEASURE: return "measure";
    case SIM_KEY_NODE: return "node";
    case SIM_KEY_RECORD: return "object";
    case SIM_KEY_MAP: return formatted("up to %u by name: %s", key->most, values_of(key->item));
    case SIM_KEY_CHOICE:
        for (const char *const *choice = key->choices; *choice; choice++)
            text = text ? formatted("%s, `%s`", text, *choice) : formatted("`%s`", *choice);
        return text;
    case SIM_KEY_LIST: break;
    }
    if (key->form && key->item->type == SIM_KEY_NAME) return "selector";
    text = key->form ? key->form : formatted("up to %u", key->most);
    return formatted("%s%s: %s", key->bare ? "one, or " : "", text, values_of(key->item));
}

/* Returns the number of rows that the keys need. */
static int expect_rows(const char *page, const char *prefix, const sim_key *keys,
                       const sim_key *listed_before) {
    int count = 0;
    for (const sim_key *key = keys; key->name; key++) {
        const char *fallback = key->fallback ? formatted("`%s`", key->fallback) : "required";
        const sim_key *twin = listed_before ? sim_key_find(listed_before, key->name) : NULL;
        const char *path = formatted("%s%s", prefix, key->name);
        /* Players, creatures and things share the keys of food, which the page gives once. */
        const char *shared =
            formatted("\n| `food.*.%s` | %s | %s |", key->name, fallback, values_of(key));
        if (twin && strstr(page, shared)) continue;
        const char *row = formatted("\n| `%s` | %s | %s |", path, fallback, values_of(key));
        cr_expect(strstr(page, row), "docs/scenario.md lacks the row%s", row);
        count++;
        if (key->keys) count += expect_rows(page, formatted("%s.", path), key->keys, NULL);
        if (key->item && key->item->item && key->item->item->keys)
            count += expect_rows(page, formatted("%s.*.*.", path), key->item->item->keys, NULL);
        if (key->item && key->item->keys && strcmp(key->name, "states") != 0) {
            bool shares =
                !strcmp(path, "players") || !strcmp(path, "creatures") || !strcmp(path, "things");
            count += expect_rows(page, formatted("%s.*.", path), key->item->keys,
                                 shares ? sim_key_find(keys, "food")->item->keys : NULL);
        }
    }
    return count;
}

Test(reference, lists_each_key_with_its_default_and_range_and_no_other) {
    const char *page = read_file(SOURCE_DIR "/docs/scenario.md", NULL);
    int rows = 0;
    for (const char *at = strstr(page, "\n| `"); at; at = strstr(at + 1, "\n| `")) rows++;
    /* The page gives once what all nodes take, and a machine's keys as those of a brain. */
    enum { COMMON_KEYS = 2 };
    for (const sim_node_form *form = sim_node_forms; strcmp(form->key, "states") != 0; form++)
        rows -= expect_rows(page, formatted("{%s}.", form->key), form->keys + COMMON_KEYS, NULL);
    cr_expect_eq(expect_rows(page, "", sim_scenario_key.keys, NULL), rows);
}

Test(reference, its_example_loads) {
    const char *start = strstr(read_file(SOURCE_DIR "/docs/scenario.md", NULL), "```json\n");
    cr_assert_not_null(start);
    start = strchr(start, '\n');
    sim_level_def def = def_at(NULL);
    def.text = formatted("%.*s", (int)(strstr(start, "```") - start), start);
    cr_expect_eq(load_def(def)->expectation_count, 1);
}
