/* The scenario has been loaded, so its brains are well formed and of bounded depth and size. */
#include "outline.h"

#include "report.h"
#include "suggest.h"
#include "wording.h"

#include <stdlib.h>
#include <string.h>

static const char *const branch_keys[] = {"sequence",   "selector",  "parallel",
                                          "invert",     "succeeder", "repeat",
                                          "until_fail", "cooldown",  NULL};
static const char *const chooser_keys[] = {"goals", "fuzzy", NULL};

static const cJSON *member_among(const cJSON *object, const char *const *keys) {
    while (*keys && !json_member(object, *keys)) keys++;
    return *keys ? json_member(object, *keys) : NULL;
}

static const cJSON *first_of(const cJSON *object, const char *key) {
    const cJSON *container = json_member(object, key);
    return container ? container->child : NULL;
}

/* The new line is at the end, and belongs to the last node. NULL after a printed error. */
static outline_line *add_line(outline *self, line_kind kind) {
    if (self->line_count == self->line_room) {
        self->line_room = 2 * self->line_room + 64;
        outline_line *lines = realloc(self->lines, self->line_room * sizeof *lines);
        if (!lines) return fail_memory(), NULL;
        self->lines = lines;
    }
    self->nodes[self->node_count - 1].line_count++;
    self->lines[self->line_count] = (outline_line){.kind = kind, .node = self->node_count - 1};
    return &self->lines[self->line_count++];
}

/* Returns its title, as add_line does. */
static outline_line *add_node(outline *self, node_kind kind, size_t parent, const cJSON *source) {
    if (self->node_count == self->node_room) {
        self->node_room = 2 * self->node_room + 16;
        outline_node *nodes = realloc(self->nodes, self->node_room * sizeof *nodes);
        if (!nodes) return fail_memory(), NULL;
        self->nodes = nodes;
    }
    size_t index = self->node_count++;
    self->nodes[index] = (outline_node){.kind = kind,
                                        .source = source,
                                        .parent = parent,
                                        .end = index + 1,
                                        .first_line = self->line_count};
    return add_line(self, LINE_TITLE);
}

/* A line for each word from `word` on. */
static exit_status add_words(outline *self, line_kind kind, const cJSON *word, const char *lead,
                             const char *then) {
    for (; word; word = word->next, lead = then) {
        outline_line *line = add_line(self, kind);
        if (!line) return EXIT_SYSTEM_FAILED;
        phrase_add(PHRASE(line->text), "%s ", lead);
        phrase_word(PHRASE(line->text), word);
    }
    return EXIT_DONE;
}

static exit_status add_rules(outline *self, const cJSON *rule) {
    for (; rule; rule = rule->next) {
        const cJSON *conditions = first_of(rule, "when");
        TRY(add_words(self, LINE_RULE, conditions, "if", "and"));
        if (!conditions && !add_line(self, LINE_RULE)) return EXIT_SYSTEM_FAILED;
        outline_line *line = &self->lines[self->line_count - 1];
        if (!conditions) phrase_add(PHRASE(line->text), "always");
        const char *to = text_at(rule, "to"), *push = text_at(rule, "push");
        const char *end = text_at(rule, "end");
        line->rule = rule;
        line->pushes = push != NULL;
        phrase_add(PHRASE(line->outcome), "%s%s",
                   to     ? ""
                   : push ? "push "
                   : end  ? "end in "
                          : "pop",
                   to     ? to
                   : push ? push
                   : end  ? end
                          : "");
    }
    return EXIT_DONE;
}

static exit_status add_any(outline *self, size_t parent, const cJSON *source);

/* The `do` of the last node: a line if it is one word, and otherwise a child after `rules`. */
static exit_status add_work(outline *self, const cJSON *work, const cJSON *rules) {
    size_t index = self->node_count - 1;
    bool is_word = json_member(work, "action") || json_member(work, "is");
    if (is_word) {
        outline_line *line = add_line(self, LINE_NOTE);
        if (!line) return EXIT_SYSTEM_FAILED;
        phrase_add(PHRASE(line->text), "do ");
        phrase_word(PHRASE(line->text), work);
    }
    TRY(add_words(self, LINE_NOTE, first_of(self->nodes[index].source, "exit"), "on exit", "then"));
    TRY(add_rules(self, rules));
    if (!is_word && cJSON_IsObject(work)) TRY(add_any(self, index, work));
    self->nodes[index].end = self->node_count;
    return EXIT_DONE;
}

static exit_status add_state(outline *self, size_t parent, const cJSON *source, const char *prefix,
                             const char *title) {
    size_t index = self->node_count;
    outline_line *line = add_node(self, NODE_STATE, parent, source);
    if (!line) return EXIT_SYSTEM_FAILED;
    bool uninterruptible = cJSON_IsTrue(json_member(source, "uninterruptible"));
    self->nodes[index].uninterruptible = uninterruptible;
    phrase_add(PHRASE(line->text), "%s%s%s", prefix, title,
               uninterruptible ? " (uninterruptible)" : "");
    TRY(add_words(self, LINE_NOTE, first_of(source, "enter"), "on entry", "then"));
    TRY(add_work(self, json_member(source, "do"), first_of(source, "transitions")));
    const char *initial = text_at(source, "initial");
    for (const cJSON *state = first_of(source, "states"); state; state = state->next) {
        size_t child = self->node_count;
        TRY(add_state(self, index, state, "", state->string));
        self->nodes[child].name = state->string;
        self->nodes[child].initial = initial && strcmp(initial, state->string) == 0;
    }
    self->nodes[index].end = self->node_count;
    return EXIT_DONE;
}

static exit_status add_option(outline *self, size_t parent, const cJSON *source) {
    outline_line *line = add_node(self, NODE_OPTION, parent, source);
    if (!line) return EXIT_SYSTEM_FAILED;
    const char *name = text_at(source, "name");
    const char *measured = json_member(source, "score") ? "score" : "degree";
    self->nodes[self->node_count - 1].name = name;
    phrase_add(PHRASE(line->text), "%s", name);
    TRY(add_words(self, LINE_NOTE, first_of(source, measured), measured, "times"));
    return add_work(self, json_member(source, "do"), NULL);
}

static exit_status add_any(outline *self, size_t parent, const cJSON *source) {
    const char *subtree = text_at(source, "subtree"), *name = text_at(source, "name");
    if (subtree)
        return add_state(self, parent, json_member(json_member(self->scenario, "brains"), subtree),
                         "subtree ", subtree);
    bool is_action = json_member(source, "action"),
         is_word = is_action || json_member(source, "is");
    if (!is_word && json_member(source, "states"))
        return add_state(self, parent, source, "", name ? name : "states");

    const cJSON *options = is_word ? NULL : member_among(source, chooser_keys);
    const cJSON *below = is_word || options ? options : member_among(source, branch_keys);
    node_kind kind = options ? NODE_CHOOSER : below ? NODE_BRANCH : NODE_CONDITION;
    size_t index = self->node_count;
    outline_line *line = add_node(self, is_action ? NODE_ACTION : kind, parent, source);
    if (!line) return EXIT_SYSTEM_FAILED;
    if (!below) {
        phrase_word(PHRASE(line->text), source);
        return EXIT_DONE;
    }
    if (name) phrase_add(PHRASE(line->text), "%s: ", name);
    phrase_node(PHRASE(line->text), source, below->string);
    TRY(add_rules(self, first_of(source, "rules")));
    if (!cJSON_IsArray(below)) TRY(add_any(self, index, below));
    for (const cJSON *item = cJSON_IsArray(below) ? below->child : NULL; item; item = item->next)
        TRY((options ? add_option : add_any)(self, index, item));
    self->nodes[index].end = self->node_count;
    return EXIT_DONE;
}

static size_t find_below(const outline_node *nodes, size_t scope, const char *path) {
    size_t length = strcspn(path, "/");
    EACH_CHILD (child, nodes, scope) {
        const char *name = nodes[child].name;
        if (name && strncmp(name, path, length) == 0 && !name[length])
            return path[length] ? find_below(nodes, child, path + length + 1) : child;
    }
    return 0;
}

/* Among the owner's children, then its siblings, then outward. */
static void find_target(const outline_node *nodes, outline_line *line) {
    const char *path = text_at(line->rule, line->pushes ? "push" : "to");
    for (size_t scope = line->node; path; scope = nodes[scope].parent) {
        line->target = find_below(nodes, scope, path);
        if (line->target || scope == 0) return;
    }
}

static exit_status refuse_species(const cJSON *all, const char *name) {
    char choices[400] = "";
    suggestion nearest = {.typed = name ? name : ""};
    for (const cJSON *species = all ? all->child : NULL; species; species = species->next) {
        if (!text_at(species, "brain")) continue;
        phrase_add(PHRASE(choices), *choices ? ", %s" : "%s", species->string);
        suggestion_offer(&nearest, species->string);
    }
    if (!name) return fail(EXIT_BAD_INPUT, "--kind brain needs --species, one of: %s", choices);
    if (json_member(all, name))
        return fail(EXIT_BAD_INPUT, "--species: '%s' has no brain; these have: %s", name, choices);
    if (nearest.best)
        return fail(EXIT_BAD_INPUT, "--species: unknown species '%s'; did you mean '%s'?", name,
                    nearest.best);
    return fail(EXIT_BAD_INPUT, "--species: unknown species '%s'; these have a brain: %s", name,
                choices);
}

exit_status outline_read(outline *self, const char *resolved, const char *species) {
    sim_error error;
    *self = (outline){.scenario = json_parse_text(resolved, strlen(resolved), &error)};
    if (!self->scenario) return fail_with(&error);
    const cJSON *all = json_member(self->scenario, "species");
    self->species = species;
    self->brain = species ? text_at(json_member(all, species), "brain") : NULL;
    if (!self->brain) return refuse_species(all, species);
    const cJSON *brain = json_member(json_member(self->scenario, "brains"), self->brain);
    self->description = text_at(brain, "description");
    TRY(add_state(self, 0, brain, "", self->brain));
    for (size_t i = 0; i < self->line_count; i++) find_target(self->nodes, &self->lines[i]);
    return EXIT_DONE;
}

void outline_release(outline *self) {
    cJSON_Delete(self->scenario);
    free(self->nodes);
    free(self->lines);
}
