#include "edit/workings.h"
#include "load.h"

#include <islesim/inspect.h>
#include <string.h>

enum { MOST_PLACED = 4096, MOST_BAKES = 6, ADOPTED_DECIMALS = 3 };
static const uint32_t LEFT_OUT = UINT32_MAX;
static const float USUAL_SPACING = 4; /* m */

static thing marker(uint32_t index) {
    return (thing){THING_WAYMARKER, index};
}

static const cJSON *entry_of(const editor *self, uint32_t index) {
    return self->now->things[THING_WAYMARKER].items[index].entry;
}

const waymarker_tie *waymarker_ties(const editor *self, size_t *count) {
    *count = self->now->ties.count;
    return self->now->ties.items;
}

static bool joins(waymarker_tie tie, tie_kind kind, uint32_t a, uint32_t b) {
    return tie.kind == kind && ((tie.from == a && tie.to == b) || (tie.from == b && tie.to == a));
}

static bool are_tied(const editor *self, tie_kind kind, uint32_t a, uint32_t b) {
    for (size_t i = 0; i < self->now->ties.count; i++)
        if (joins(self->now->ties.items[i], kind, a, b)) return true;
    return false;
}

bool waymarkers_are_linked(const editor *self, uint32_t a, uint32_t b) {
    return are_tied(self, TIE_LINK, a, b);
}

static void add_to(editor *self, uint32_t index, const char *key, const char *json) {
    size_t entry = own_entry(self, marker(index)), list = doc_member(&self->text, entry, key);
    if (list == NOWHERE || self->text.chars[list] != '[')
        list = doc_set(&self->text, entry, key, "[]");
    doc_append(&self->text, list, json);
}

/* An empty `links` stays, since without it the waymarker would join all in reach. */
static void take_from(editor *self, uint32_t index, const char *key, size_t position) {
    size_t entry = own_entry(self, marker(index)), list = doc_member(&self->text, entry, key);
    doc_remove(&self->text, list, doc_item(&self->text, list, position));
    if (strcmp(key, "links") != 0 && self->text.chars[list + 1] == ']')
        doc_unset(&self->text, entry, key);
}

static const char *key_of(tie_kind kind) {
    return kind == TIE_LINK ? "links" : "unlinks";
}

static void tie(editor *self, tie_kind kind, uint32_t from, uint32_t to) {
    document json = {0};
    const char *name = thing_look(self, marker(to))->name;
    if (name)
        doc_print_quoted(&json, name);
    else
        doc_print(&json, "%u", to);
    add_to(self, from, key_of(kind), json.chars);
    free(json.chars);
}

/* The ties of one list are in a row, in its order. */
static void untie(editor *self, tie_kind kind, uint32_t a, uint32_t b) {
    const waymarker_tie *ties = self->now->ties.items;
    for (size_t i = self->now->ties.count; i-- > 0;) {
        if (!joins(ties[i], kind, a, b)) continue;
        size_t first = i;
        while (first > 0 && ties[first - 1].kind == kind && ties[first - 1].from == ties[i].from)
            first--;
        take_from(self, ties[i].from, key_of(kind), i - first);
    }
}

static bool is_pair(editor *self, uint32_t a, uint32_t b) {
    return edit_subject(self, marker(a)) && edit_subject(self, marker(b)) &&
           (a != b || edit_refuse(self, "expected two different waymarkers"));
}

static bool lists_links(const editor *self, uint32_t index) {
    return value_given(entry_of(self, index), "links") != NULL;
}

bool waymarkers_link(editor *self, uint32_t a, uint32_t b) {
    if (!is_pair(self, a, b)) return false;
    if (are_tied(self, TIE_LINK, a, b)) return true;
    untie(self, TIE_UNLINK, a, b);
    /* A waymarker that gets `links` loses those that it had unasked, so spare one if possible. */
    bool from_b = lists_links(self, b) && !lists_links(self, a);
    tie(self, TIE_LINK, from_b ? b : a, from_b ? a : b);
    return edit_finish(self, "link", "waymarkers");
}

bool waymarkers_unlink(editor *self, uint32_t a, uint32_t b) {
    if (!is_pair(self, a, b)) return false;
    untie(self, TIE_LINK, a, b);
    if (!lists_links(self, a) && !lists_links(self, b) && !are_tied(self, TIE_UNLINK, a, b))
        tie(self, TIE_UNLINK, a, b);
    return edit_finish(self, "unlink", "waymarkers");
}

static uint32_t markers_in(const sim_level *level) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    return info.waymarker_count;
}

/* Bakes the text, widening its spacing until all waymarkers can be placed. NULL once refused. */
static sim_level *bake_few_enough(editor *self) {
    float spacing =
        number_in(json_member(self->now->stage.scenario, "navigation"), "spacing", USUAL_SPACING);
    uint32_t count = 0;
    for (int bakes = 0; bakes < MOST_BAKES; bakes++) {
        if (bakes > 0) {
            spacing = fminf(ceilf(spacing * 1.1f * sqrtf((float)count / MOST_PLACED)), 256);
            doc_set_numbers(&self->text, own_section(self, "navigation"), "spacing", &spacing, 1,
                            0);
        }
        cache_name cache;
        sim_level_def def = edit_level_def(self, &cache);
        sim_level *level;
        sim_error error;
        if (sim_level_create(&def, &level, &error) != SIM_OK) {
            edit_refuse_with(self, &error, false);
            return NULL;
        }
        count = markers_in(level);
        if (count <= MOST_PLACED) {
            if (bakes > 0)
                edit_remark(self, "at most %d can be placed, so the spacing is now %g m",
                            MOST_PLACED, (double)spacing);
            return level;
        }
        sim_level_destroy(level);
    }
    edit_refuse(self, "even %g m apart there are %u waymarkers, and at most %d can be placed",
                (double)spacing, count, MOST_PLACED);
    return NULL;
}

static bool leads(const sim_level *level, size_t from, size_t to) {
    size_t other;
    for (size_t i = 0; sim_inspect_link(level, from, i, &other); i++)
        if (other == to) return true;
    return false;
}

/* Each link is listed once, at its later end. A jump leads one way only, and is no link. */
static void print_links(document *json, const sim_level *level, size_t from,
                        const uint32_t *entries) {
    doc_print(json, "[");
    size_t opened = json->length, to;
    for (size_t i = 0; sim_inspect_link(level, from, i, &to); i++)
        if (entries[to] < entries[from] && leads(level, to, from))
            doc_print(json, "%s%u", json->length > opened ? "," : "", entries[to]);
    doc_print(json, "]");
}

static void print_generated(document *json, const stage *ground, const sim_waymarker *found) {
    sim_vec3 at = found->position;
    bool is_flat = ground->heights && fabsf(at.y - stage_ground(ground, at.x, at.z)) < 0.01f;
    doc_print(json, "{\"at\":");
    doc_print_numbers(json, (float[]){at.x, is_flat ? at.z : at.y, at.z}, is_flat ? 2 : 3,
                      ADOPTED_DECIMALS);
    if (found->hiding_place || found->dead_end)
        doc_print(json, ",\"tags\":[%s%s%s]", found->hiding_place ? "\"hiding_place\"" : "",
                  found->hiding_place && found->dead_end ? "," : "",
                  found->dead_end ? "\"dead_end\"" : "");
}

/* `unwanted` goes by the entry that a waymarker would have if all were adopted. */
static void write_adopted(editor *self, const sim_level *level, const bool *unwanted) {
    uint32_t *entries = allocate(markers_in(level), sizeof *entries);
    uint32_t next = thing_count(self, THING_WAYMARKER), if_all = next;
    sim_waymarker found;
    for (size_t i = 0; sim_inspect_waymarker(level, i, &found); i++)
        entries[i] = found.placed ? found.entry : unwanted[if_all++] ? LEFT_OUT : next++;
    document added = {0}, links = {0};
    doc_print(&added, "[");
    for (size_t i = 0; sim_inspect_waymarker(level, i, &found); i++) {
        if (entries[i] == LEFT_OUT) continue;
        doc_assign(&links, "", 0);
        print_links(&links, level, i, entries);
        if (!found.placed) {
            if (added.length > 1) doc_print(&added, ",");
            print_generated(&added, &self->now->stage, &found);
            doc_print(&added, ",\"links\":%s}", links.chars);
        } else if (!lists_links(self, found.entry)) {
            doc_set(&self->text, own_entry(self, marker(found.entry)), "links", links.chars);
        }
    }
    doc_print(&added, "]");
    doc_set(&self->text, own_section(self, "navigation"), "generate", "false");
    doc_append_all(&self->text, own_list(self, kind_path(THING_WAYMARKER)), added.chars);
    free(entries);
    free(added.chars);
    free(links.chars);
}

static void note_unwanted(const sim_error *said, void *unwanted) {
    const char *list = kind_path(THING_WAYMARKER);
    if (strncmp(said->json_path, list, strlen(list)) != 0) return;
    char *key;
    unsigned long index = strtoul(said->json_path + strlen(list) + 1, &key, 10);
    if (index < MOST_PLACED && !strcmp(key, ".at")) ((bool *)unwanted)[index] = true;
}

/* Tries adopting all, to learn which `check` would fault, such as those on top of rocks. */
static void find_unwanted(editor *self, const sim_level *level, bool *unwanted) {
    document before = {0};
    doc_assign(&before, self->text.chars, self->text.length);
    write_adopted(self, level, unwanted);
    sim_level_def def = edit_level_def(self, NULL);
    sim_level *trial;
    if (sim_level_create(&def, &trial, NULL) == SIM_OK)
        sim_level_lint(trial, note_unwanted, unwanted);
    sim_level_destroy(trial);
    free(self->text.chars);
    self->text = before;
}

bool waymarkers_adopt(editor *self) {
    self->message[0] = '\0';
    if (self->model || !cJSON_IsTrue(value_at(self->now->stage.scenario, "navigation.generate")))
        return edit_refuse(self, "no waymarkers are generated here");
    sim_level *level = bake_few_enough(self);
    if (!level) return false;
    bool unwanted[MOST_PLACED] = {0};
    find_unwanted(self, level, unwanted);
    write_adopted(self, level, unwanted);
    sim_level_destroy(level);
    return edit_finish(self, "adopt", "waymarkers");
}
