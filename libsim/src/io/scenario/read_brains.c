/* The structure of brains. Nodes are numbered first, so that a rule can name a later one. */
#include "entity/event_names.h"
#include "io/scenario/brain_reader.h"

#include <stdio.h>
#include <string.h>

/* What is known of a node only while it is read. */
typedef struct source {
    const cJSON *value; /* a subtree's is the brain that it names */
    const cJSON *brain; /* in which it is written */
    const cJSON *name;  /* or NULL */
    sim_node_kind kind;
    bool is_substate; /* one of the `states` of its parent */
    uint32_t parent, end, nesting;
} source;

typedef struct tree_reader {
    sim_brain_reader words;
    sim_reader *in;
    source *sources; /* room for SIM_MAX_NODES */
    sim_node *nodes;
    uint32_t count;
    size_t bytes_before; /* in the pool, before the first brain */
} tree_reader;

static sim_node_kind kind_of(const cJSON *value) {
    if (sim_json_get(value, "action")) return SIM_NODE_ACTION;
    if (sim_json_get(value, "is")) return SIM_NODE_CONDITION;
    return sim_node_form_of(value)->kind;
}

/* The `name` of a word that has such a parameter is that parameter. */
static const cJSON *name_of(const cJSON *value, sim_node_kind kind) {
    if (kind == SIM_NODE_ACTION || kind == SIM_NODE_CONDITION) {
        const sim_vocabulary *words =
            sim_vocabulary_of(kind == SIM_NODE_ACTION ? SIM_KEY_ACTION : SIM_KEY_CONDITION);
        const sim_word *built_in = words->named(sim_json_get(value, words->key)->valuestring);
        if (built_in && sim_word_takes(built_in, "name")) return NULL;
    }
    return sim_json_get(value, "name");
}

static sim_status open_subtree(tree_reader *reader, const cJSON *name, source *node) {
    uint32_t unused;
    SIM_TRY(sim_read_reference(reader->in, name, "brains", "brain", &unused));
    node->value = node->brain =
        sim_json_get(sim_json_get(reader->in->root, "brains"), name->valuestring);
    for (uint32_t above = node->parent; above != SIM_NONE; above = reader->sources[above].parent)
        if (reader->sources[above].brain == node->brain)
            return sim_json_fail(reader->in->err, name,
                                 "brains use each other as subtrees in a circle, back to \"%s\"",
                                 name->valuestring);
    return sim_read_variables(&reader->words, sim_json_get(node->value, "variables"));
}

static sim_status number(tree_reader *reader, source node);

static sim_status number_child(tree_reader *reader, uint32_t parent, const cJSON *value) {
    const source *above = &reader->sources[parent];
    source node = {value, above->brain, .parent = parent, .nesting = above->nesting + 1};
    node.is_substate = above->kind == SIM_NODE_STATE && sim_json_parent(value) != above->value;
    bool is_option = above->kind == SIM_NODE_FUZZY || above->kind == SIM_NODE_GOALS;
    node.kind = node.is_substate ? SIM_NODE_STATE : is_option ? SIM_NODE_OPTION : kind_of(value);
    if (!node.is_substate) node.name = name_of(value, node.kind);
    const cJSON *subtree = sim_json_get(value, "subtree");
    if (subtree) SIM_TRY(open_subtree(reader, subtree, &node));
    return number(reader, node);
}

static sim_status number(tree_reader *reader, source node) {
    if (reader->count == SIM_MAX_NODES)
        return sim_json_fail(reader->in->err, reader->sources[0].value,
                             "expected at most %d states and nodes, with those of its subtrees",
                             SIM_MAX_NODES);
    if (node.nesting == SIM_MAX_NODE_DEPTH)
        return sim_json_fail(reader->in->err, node.value,
                             "the nodes of \"%s\" nest more than %d deep",
                             reader->words.brain->name, SIM_MAX_NODE_DEPTH - 1);
    uint32_t index = reader->count++;
    reader->sources[index] = node;
    const cJSON *several = NULL, *one = sim_json_get(node.value, "do"), *child = NULL;
    if (node.kind == SIM_NODE_STATE) {
        several = sim_json_get(node.value, "states");
        if (one && several->child)
            return sim_json_fail(reader->in->err, one,
                                 "only a state without \"states\" of its own can have \"do\"");
    } else if (node.kind >= SIM_NODE_SEQUENCE && node.kind <= SIM_NODE_GOALS) {
        const cJSON *below = sim_json_get(node.value, sim_node_form_of(node.value)->key);
        *(cJSON_IsArray(below) ? &several : &one) = below;
    }
    if (one) SIM_TRY(number_child(reader, index, one));
    cJSON_ArrayForEach (child, several) SIM_TRY(number_child(reader, index, child));
    reader->sources[index].end = reader->count;
    return SIM_OK;
}

static const char *joined(sim_pool *pool, const char *above, const char *name, const char *suffix) {
    size_t size = strlen(above) + strlen(name) + strlen(suffix) + 2;
    char *path = SIM_ALLOC(pool, char, size);
    if (path) snprintf(path, size, "%s%s%s%s", above, *above ? "/" : "", name, suffix);
    return path;
}

static sim_status name_node(tree_reader *reader, uint32_t index) {
    const source *from = &reader->sources[index];
    sim_node *node = &reader->nodes[index];
    const sim_node *parent = &reader->nodes[node->parent];
    sim_pool *pool = reader->in->pool;
    if (from->name && strchr(from->name->valuestring, '/'))
        return sim_json_fail(reader->in->err, from->name, "expected a name without /");
    if (from->is_substate || from->name) {
        const char *name = from->name ? from->name->valuestring : from->value->string;
        node->name = sim_pool_string(pool, name);
        node->label = node->path = joined(pool, parent->path, name, "");
    } else {
        char place[16] = "";
        if (reader->sources[node->parent].end != from->end || node->place > 0)
            snprintf(place, sizeof place, "[%u]", node->place);
        const char *word = node->call ? node->call->word->name : sim_node_kind_name(node);
        node->path = parent->path;
        node->label = joined(pool, parent->label, node->subtree ? node->subtree : word, place);
    }
    return pool->failed ? sim_fail_memory(reader->in->err) : SIM_OK;
}

/* Gives a node its place among the others, its word and its name. */
static sim_status link_node(tree_reader *reader, uint32_t index) {
    const source *from = &reader->sources[index];
    sim_node *node = &reader->nodes[index], *parent = &reader->nodes[from->parent];
    bool parent_is_scope = parent->kind == SIM_NODE_STATE || parent->kind == SIM_NODE_OPTION;
    *node = (sim_node){.kind = from->kind,
                       .parent = from->parent,
                       .end = from->end,
                       .place = parent->child_count++,
                       .scope = parent_is_scope ? from->parent : parent->scope,
                       .option = from->kind == SIM_NODE_OPTION ? index : parent->option,
                       .machine = from->is_substate ? parent->machine : index,
                       .depth = from->is_substate ? parent->depth + 1 : 0};
    if (node->depth == SIM_MAX_BRAIN_DEPTH)
        return sim_json_fail(reader->in->err, from->value, "states nest more than %d deep",
                             SIM_MAX_BRAIN_DEPTH - 1);
    if (from->value == from->brain)
        node->subtree = sim_pool_string(reader->in->pool, from->brain->string);
    if (node->kind == SIM_NODE_ACTION || node->kind == SIM_NODE_CONDITION) {
        sim_call *call = SIM_ALLOC(reader->in->pool, sim_call, 1);
        if (!call) return sim_fail_memory(reader->in->err);
        node->call = call;
        reader->words.variables = sim_json_get(from->brain, "variables");
        SIM_TRY(sim_read_call(&reader->words, from->value,
                              node->kind == SIM_NODE_ACTION ? SIM_KEY_ACTION : SIM_KEY_CONDITION,
                              call));
    }
    return name_node(reader, index);
}

/* The state or the goal at `path` below `scope`; 0 if there is none. */
static uint32_t find_below(const tree_reader *reader, uint32_t scope, const char *path) {
    size_t length = strcspn(path, "/");
    SIM_EACH_CHILD (child, reader->nodes, scope) {
        const sim_node *node = &reader->nodes[child];
        if (!reader->sources[child].is_substate && node->kind != SIM_NODE_OPTION) continue;
        if (strncmp(node->name, path, length) != 0 || node->name[length]) continue;
        return path[length] ? find_below(reader, child, path + length + 1) : child;
    }
    return 0;
}

static sim_status find_target(const tree_reader *reader, uint32_t from, const cJSON *to,
                              uint32_t *target) {
    const sim_node *nodes = reader->nodes;
    uint32_t root = nodes[from].machine;
    for (uint32_t scope = from;; scope = nodes[scope].parent) {
        *target = find_below(reader, scope, to->valuestring);
        if (*target) return SIM_OK;
        if (scope == root) break;
    }
    sim_suggestion suggestion = {.unknown = to->valuestring};
    for (uint32_t scope = from;; scope = nodes[scope].parent) {
        SIM_EACH_CHILD (child, nodes, scope)
            if (reader->sources[child].is_substate || nodes[child].kind == SIM_NODE_OPTION)
                sim_suggestion_offer(&suggestion, nodes[child].name);
        if (scope == root) break;
    }
    size_t above = strlen(nodes[root].path);
    for (uint32_t i = root + 1; i < nodes[root].end; i++)
        if (nodes[i].machine == root)
            sim_suggestion_offer(&suggestion, nodes[i].path + above + (above > 0));
    return sim_fail_unknown(reader->in->err, to,
                            nodes[from].kind == SIM_NODE_GOALS ? "goal" : "state", &suggestion);
}

static sim_status read_move(tree_reader *reader, uint32_t index, const cJSON *from,
                            sim_transition *rule) {
    const cJSON *to = sim_json_get(from, "to"), *push = sim_json_get(from, "push");
    const cJSON *end = sim_json_get(from, "end");
    bool pop = sim_read_flag(from, "pop");
    if ((to != NULL) + (push != NULL) + pop + (end != NULL) != 1)
        return sim_json_fail(reader->in->err, from,
                             "expected exactly one of \"to\", \"push\", \"pop\" and \"end\"");
    if (end)
        rule->move =
            sim_read_choice(from, "end", sim_ending_names) ? SIM_MOVE_FAIL : SIM_MOVE_SUCCEED;
    else
        rule->move = pop ? SIM_MOVE_POP : push ? SIM_MOVE_PUSH : SIM_MOVE_TO;
    uint32_t root = reader->nodes[index].machine;
    if (push) reader->nodes[root].stack = sim_read_whole(reader->sources[root].value, "stack");
    return to || push ? find_target(reader, index, to ? to : push, &rule->target) : SIM_OK;
}

static sim_status read_rules(tree_reader *reader, uint32_t index, const char *key) {
    const cJSON *list = sim_json_get(reader->sources[index].value, key);
    if (!list->child) return SIM_OK;
    sim_transition *rules = SIM_ALLOC(reader->in->pool, sim_transition, sim_json_count(list));
    if (!rules) return sim_fail_memory(reader->in->err);
    sim_node *node = &reader->nodes[index];
    node->transitions = rules;
    for (const cJSON *from = list->child; from; from = from->next) {
        sim_transition *rule = &rules[node->transition_count++];
        SIM_TRY(sim_read_calls(&reader->words, sim_json_get(from, "when"), SIM_KEY_CONDITION,
                               &rule->when));
        SIM_TRY(read_move(reader, index, from, rule));
    }
    return SIM_OK;
}

static sim_status read_state(tree_reader *reader, uint32_t index) {
    sim_node *state = &reader->nodes[index];
    const cJSON *from = reader->sources[index].value, *children = sim_json_get(from, "states");
    const cJSON *initial = sim_json_get(from, "initial");
    if (initial && !sim_json_get(children, initial->valuestring)) {
        sim_suggestion suggestion = {.unknown = initial->valuestring};
        sim_suggestion_offer_keys(&suggestion, children);
        return sim_fail_unknown(reader->in->err, initial, "child state", &suggestion);
    }
    state->initial = initial ? find_below(reader, index, initial->valuestring) : 0;
    state->uninterruptible = sim_read_flag(from, "uninterruptible");
    SIM_TRY(
        sim_read_calls(&reader->words, sim_json_get(from, "enter"), SIM_KEY_ACTION, &state->enter));
    SIM_TRY(
        sim_read_calls(&reader->words, sim_json_get(from, "exit"), SIM_KEY_ACTION, &state->exit));
    return read_rules(reader, index, "transitions");
}

static sim_status read_option(tree_reader *reader, uint32_t index) {
    const source *from = &reader->sources[index];
    sim_node *option = &reader->nodes[index];
    if (find_below(reader, option->parent, option->name) != index)
        return sim_json_fail(reader->in->err, from->name, "\"%s\" is already in this list",
                             option->name);
    const char *key = reader->nodes[option->parent].kind == SIM_NODE_FUZZY ? "degree" : "score";
    return sim_read_calls(&reader->words, sim_json_get(from->value, key), SIM_KEY_MEASURE,
                          &option->measures);
}

static sim_status read_node(tree_reader *reader, uint32_t index) {
    const cJSON *from = reader->sources[index].value;
    sim_node *node = &reader->nodes[index];
    reader->words.variables = sim_json_get(reader->sources[index].brain, "variables");
    switch (node->kind) {
    case SIM_NODE_STATE: return read_state(reader, index);
    case SIM_NODE_OPTION: return read_option(reader, index);
    case SIM_NODE_SEQUENCE:
    case SIM_NODE_SELECTOR:
        node->random = sim_read_flag(from, "random");
        node->reactive = sim_read_flag(from, "reactive");
        return SIM_OK;
    case SIM_NODE_PARALLEL:
        node->count =
            sim_json_get(from, "succeed") ? sim_read_whole(from, "succeed") : node->child_count;
        if (node->count <= node->child_count) return SIM_OK;
        return sim_json_fail(reader->in->err, sim_json_get(from, "succeed"),
                             "expected at most %u, the number of its children, got %u",
                             node->child_count, node->count);
    case SIM_NODE_REPEAT: node->count = sim_read_whole(from, "times"); return SIM_OK;
    case SIM_NODE_COOLDOWN: node->amount = sim_read_float(from, "seconds"); return SIM_OK;
    case SIM_NODE_GOALS:
        node->amount = sim_read_float(from, "stickiness");
        return read_rules(reader, index, "rules");
    default: return SIM_OK;
    }
}

static sim_status check_pops(const tree_reader *reader, uint32_t index) {
    const sim_node *node = &reader->nodes[index];
    if (node->kind != SIM_NODE_STATE || reader->nodes[node->machine].stack > 0) return SIM_OK;
    const cJSON *rule = NULL;
    cJSON_ArrayForEach (rule, sim_json_get(reader->sources[index].value, "transitions"))
        if (sim_read_flag(rule, "pop"))
            return sim_json_fail(reader->in->err, sim_json_get(rule, "pop"),
                                 "no transition of this state machine has a \"push\"");
    return SIM_OK;
}

/* Each use of a subtree is a copy, so a short text can make very large brains. */
static sim_status for_each_node(tree_reader *reader, uint32_t first,
                                sim_status (*read)(tree_reader *, uint32_t)) {
    for (uint32_t i = first; i < reader->count; i++) {
        SIM_TRY(read(reader, i));
        if (reader->in->pool->bytes - reader->bytes_before > SIM_MAX_BRAIN_BYTES)
            return sim_json_fail(reader->in->err, reader->sources[0].value,
                                 "with a copy of each subtree wherever it is used, the brains are "
                                 "over the limit of %d MiB",
                                 SIM_MAX_BRAIN_BYTES >> 20);
    }
    return SIM_OK;
}

static sim_status read_brain(tree_reader *reader, const cJSON *from) {
    sim_reader *in = reader->in;
    sim_brain *brain = reader->words.brain;
    brain->name = sim_pool_string(in->pool, from->string);
    if (!brain->name) return sim_fail_memory(in->err);
    SIM_TRY(sim_read_variables(&reader->words, sim_json_get(from, "variables")));
    SIM_TRY(number(reader, (source){from, from, .kind = SIM_NODE_STATE, .parent = SIM_NONE}));
    brain->node_count = reader->count;
    brain->nodes = reader->nodes = SIM_ALLOC(in->pool, sim_node, reader->count);
    if (!reader->nodes) return sim_fail_memory(in->err);
    reader->nodes[0] = (sim_node){
        .kind = SIM_NODE_STATE, .path = "", .label = "", .parent = SIM_NONE, .end = reader->count};
    SIM_TRY(for_each_node(reader, 1, link_node));
    SIM_TRY(for_each_node(reader, 0, read_node));
    for (uint32_t i = 0; i < reader->count; i++) SIM_TRY(check_pops(reader, i));
    if (sim_brain_lay_out(brain, reader->nodes)) return SIM_OK;
    return sim_json_fail(in->err, from,
                         "it needs more than %d bytes for each creature; run less side by side, or "
                         "lower a \"stack\"",
                         4 * SIM_MAX_FRAME_WORDS);
}

sim_status sim_read_brains(sim_reader *in) {
    const cJSON *all = sim_json_get(in->root, "brains"), *each = NULL;
    sim_blueprint *blueprint = in->blueprint;
    sim_brain *brains = SIM_ALLOC(in->pool, sim_brain, sim_json_count(all));
    const char **event_names = SIM_ALLOC(in->pool, const char *, SIM_MAX_EVENTS);
    source *sources = SIM_ALLOC(in->document->arena.pool, source, SIM_MAX_NODES);
    if (!brains || !event_names || !sources) return sim_fail_memory(in->err);
    for (int kind = 0; kind < SIM_BUILTIN_EVENT_COUNT; kind++)
        event_names[blueprint->event_count++] = sim_builtin_event_name((sim_event_kind)kind);
    blueprint->event_names = event_names;
    blueprint->brains = brains;
    size_t bytes_before = in->pool->bytes;
    cJSON_ArrayForEach (each, all) {
        tree_reader reader = {
            .words = {in, event_names, .brain = &brains[blueprint->brain_count++]},
            .in = in,
            .sources = sources,
            .bytes_before = bytes_before};
        SIM_TRY(read_brain(&reader, each));
    }
    return SIM_OK;
}
