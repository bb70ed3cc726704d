/* Brains, and the events that they add to the built-in ones. */
#include "entity/event_names.h"
#include "io/scenario/reader.h"

#include <stdio.h>
#include <string.h>

enum { MAX_EVENTS = 256 };

/* What is known of a state only while it is read. */
typedef struct state_source {
    const cJSON *value;
    uint32_t end; /* the index after its last descendant */
} state_source;

typedef struct brain_reader {
    sim_reader *in;
    const char **event_names;
    sim_brain *brain;
    sim_brain_state *states;
    state_source *sources;
} brain_reader;

uint32_t sim_find_event(const sim_blueprint *blueprint, const char *name) {
    for (uint32_t i = 0; i < blueprint->event_count; i++)
        if (!strcmp(blueprint->event_names[i], name)) return i;
    return SIM_NONE;
}

static sim_status read_event(brain_reader *reader, const cJSON *name, uint32_t *index) {
    sim_reader *in = reader->in;
    *index = sim_find_event(in->blueprint, name->valuestring);
    if (*index != SIM_NONE) return SIM_OK;
    if (in->blueprint->event_count == MAX_EVENTS)
        return sim_json_fail(in->err, name, "there are more than %d kinds of event", MAX_EVENTS);
    *index = in->blueprint->event_count++;
    reader->event_names[*index] = sim_pool_string(in->pool, name->valuestring);
    return reader->event_names[*index] ? SIM_OK : sim_fail_memory(in->err);
}

static sim_status read_variable(brain_reader *reader, const cJSON *name, uint32_t *index) {
    const sim_brain *brain = reader->brain;
    for (*index = 0; *index < brain->variable_count; ++*index)
        if (!strcmp(brain->variable_names[*index], name->valuestring)) return SIM_OK;
    sim_suggestion suggestion = {.unknown = name->valuestring};
    sim_suggestion_offer_keys(&suggestion, sim_json_get(reader->sources[0].value, "variables"));
    return sim_fail_unknown(reader->in->err, name, "variable", &suggestion);
}

static sim_status read_living_species(sim_reader *in, const cJSON *name, uint32_t *index) {
    SIM_TRY(sim_read_reference(in, name, "species", "species", index));
    if (sim_role_has_body(in->blueprint->species[*index].role)) return SIM_OK;
    return sim_json_fail(in->err, name,
                         "expected a species that is not food or a thing, got \"%s\"",
                         name->valuestring);
}

static sim_status read_argument(brain_reader *reader, const cJSON *call,
                                const sim_parameter *parameter, sim_argument *argument) {
    const cJSON *value = sim_json_get(call, parameter->name);
    if (parameter->type == SIM_PARAMETER_NUMBER) {
        argument->number = value ? sim_read_float(call, parameter->name) : -1;
        return SIM_OK;
    }
    if (parameter->type == SIM_PARAMETER_SELECTOR)
        return value ? sim_read_selector(reader->in, value, &argument->set) : SIM_OK;
    argument->index = SIM_NONE;
    if (!value) return SIM_OK;
    switch (parameter->type) {
    case SIM_PARAMETER_SPECIES: return read_living_species(reader->in, value, &argument->index);
    case SIM_PARAMETER_EVENT: return read_event(reader, value, &argument->index);
    case SIM_PARAMETER_VARIABLE: return read_variable(reader, value, &argument->index);
    case SIM_PARAMETER_DOING: return sim_read_doing(reader->in, value, &argument->index);
    case SIM_PARAMETER_MARKER_TAG:
        argument->index = sim_choice_index(sim_marker_tag_names, value->valuestring);
        return SIM_OK;
    default: argument->index = cJSON_IsTrue(value) ? 1 : 0; return SIM_OK;
    }
}

static sim_status read_call(brain_reader *reader, const cJSON *from, sim_key_type type,
                            sim_call *call) {
    const sim_vocabulary *vocabulary = sim_vocabulary_of(type);
    call->word = sim_word_find(vocabulary, sim_json_get(from, vocabulary->key)->valuestring);
    call->negated = sim_read_flag(from, "not");
    const sim_parameter *parameters = call->word->parameters;
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && parameters[i].name; i++)
        SIM_TRY(read_argument(reader, from, &parameters[i], &call->arguments[i]));
    return SIM_OK;
}

/* A list of actions is an `enter` or an `exit`. */
static sim_status read_calls(brain_reader *reader, const cJSON *list, sim_key_type type,
                             sim_calls *calls) {
    if (!list->child) return SIM_OK;
    sim_call *items = SIM_ALLOC(reader->in->pool, sim_call, sim_json_count(list));
    if (!items) return sim_fail_memory(reader->in->err);
    calls->items = items;
    for (const cJSON *from = list->child; from; from = from->next) {
        sim_call *call = &items[calls->count++];
        SIM_TRY(read_call(reader, from, type, call));
        if (type == SIM_KEY_ACTION && !call->word->instant)
            return sim_json_fail(reader->in->err, from,
                                 "\"%s\" takes time, so it belongs in \"do\", not in \"%s\"",
                                 call->word->name, list->string);
    }
    return SIM_OK;
}

/* SIM_NONE if no state lies at `path` below `scope`. */
static uint32_t find_below(const brain_reader *reader, uint32_t scope, const char *path) {
    size_t length = strcspn(path, "/");
    for (uint32_t i = scope + 1; i < reader->sources[scope].end; i = reader->sources[i].end) {
        const char *name = reader->sources[i].value->string;
        if (strncmp(name, path, length) != 0 || name[length]) continue;
        return path[length] ? find_below(reader, i, path + length + 1) : i;
    }
    return SIM_NONE;
}

static sim_status fail_target(const brain_reader *reader, uint32_t from, const cJSON *to) {
    sim_suggestion suggestion = {.unknown = to->valuestring};
    for (uint32_t scope = from; scope != SIM_NONE; scope = reader->states[scope].parent)
        sim_suggestion_offer_keys(&suggestion,
                                  sim_json_get(reader->sources[scope].value, "states"));
    for (uint32_t i = 1; i < reader->brain->state_count; i++)
        sim_suggestion_offer(&suggestion, reader->states[i].path);
    return sim_fail_unknown(reader->in->err, to, "state", &suggestion);
}

static sim_status read_transitions(brain_reader *reader, uint32_t index) {
    const cJSON *list = sim_json_get(reader->sources[index].value, "transitions");
    if (!list->child) return SIM_OK;
    sim_transition *transitions = SIM_ALLOC(reader->in->pool, sim_transition, sim_json_count(list));
    if (!transitions) return sim_fail_memory(reader->in->err);
    sim_brain_state *state = &reader->states[index];
    state->transitions = transitions;
    for (const cJSON *from = list->child; from; from = from->next) {
        sim_transition *transition = &transitions[state->transition_count++];
        SIM_TRY(
            read_calls(reader, sim_json_get(from, "when"), SIM_KEY_CONDITION, &transition->when));
        const cJSON *to = sim_json_get(from, "to");
        transition->target = SIM_NONE;
        for (uint32_t scope = index; scope != SIM_NONE && transition->target == SIM_NONE;
             scope = reader->states[scope].parent)
            transition->target = find_below(reader, scope, to->valuestring);
        if (transition->target == SIM_NONE) return fail_target(reader, index, to);
    }
    return SIM_OK;
}

static sim_status read_state(brain_reader *reader, uint32_t index) {
    sim_brain_state *state = &reader->states[index];
    const cJSON *from = reader->sources[index].value, *children = sim_json_get(from, "states");
    const cJSON *initial = sim_json_get(from, "initial"), *activity = sim_json_get(from, "do");
    if (initial && !sim_json_get(children, initial->valuestring)) {
        sim_suggestion suggestion = {.unknown = initial->valuestring};
        sim_suggestion_offer_keys(&suggestion, children);
        return sim_fail_unknown(reader->in->err, initial, "child state", &suggestion);
    }
    if (activity && children->child)
        return sim_json_fail(reader->in->err, activity,
                             "only a state without \"states\" of its own can have \"do\"");
    state->initial = initial ? find_below(reader, index, initial->valuestring) : SIM_NONE;
    state->uninterruptible = sim_read_flag(from, "uninterruptible");
    SIM_TRY(read_calls(reader, sim_json_get(from, "enter"), SIM_KEY_ACTION, &state->enter));
    SIM_TRY(read_calls(reader, sim_json_get(from, "exit"), SIM_KEY_ACTION, &state->exit));
    if (activity) SIM_TRY(read_call(reader, activity, SIM_KEY_ACTION, &state->activity));
    return read_transitions(reader, index);
}

static uint32_t count_states(const cJSON *state) {
    uint32_t count = 1;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, sim_json_get(state, "states")) count += count_states(child);
    return count;
}

static const char *path_below(sim_pool *pool, const char *above, const char *name) {
    size_t size = strlen(above) + strlen(name) + 2;
    char *path = SIM_ALLOC(pool, char, size);
    if (path) snprintf(path, size, "%s%s%s", above, *above ? "/" : "", name);
    return path;
}

/* Numbers a state and then its descendants, so that a transition can name a later one. */
static sim_status lay_out(brain_reader *reader, const cJSON *value, uint32_t parent) {
    uint32_t index = reader->brain->state_count++;
    sim_brain_state *state = &reader->states[index];
    *state = (sim_brain_state){.path = "", .parent = parent};
    if (parent != SIM_NONE) {
        state->depth = reader->states[parent].depth + 1;
        state->path = path_below(reader->in->pool, reader->states[parent].path, value->string);
        if (!state->path) return sim_fail_memory(reader->in->err);
    }
    if (state->depth == SIM_MAX_BRAIN_DEPTH)
        return sim_json_fail(reader->in->err, value, "states nest more than %d deep",
                             SIM_MAX_BRAIN_DEPTH - 1);
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, sim_json_get(value, "states"))
        SIM_TRY(lay_out(reader, child, index));
    reader->sources[index] = (state_source){value, reader->brain->state_count};
    return SIM_OK;
}

static sim_status read_brain(brain_reader *reader, const cJSON *from) {
    sim_reader *in = reader->in;
    sim_brain *brain = reader->brain;
    uint32_t count = count_states(from);
    if (count > SIM_MAX_STATES)
        return sim_json_fail(in->err, from, "expected at most %d states, got %u", SIM_MAX_STATES,
                             count);
    brain->name = sim_pool_string(in->pool, from->string);
    brain->states = reader->states = SIM_ALLOC(in->pool, sim_brain_state, count);
    reader->sources = SIM_ALLOC(in->document->arena.pool, state_source, count);
    const cJSON *variables = sim_json_get(from, "variables");
    for (const cJSON *variable = variables->child; variable; variable = variable->next) {
        brain->variable_names[brain->variable_count] = sim_pool_string(in->pool, variable->string);
        brain->variable_starts[brain->variable_count++] =
            sim_read_float(variables, variable->string);
    }
    if (!reader->states || !reader->sources || in->pool->failed) return sim_fail_memory(in->err);
    SIM_TRY(lay_out(reader, from, SIM_NONE));
    for (uint32_t i = 0; i < brain->state_count; i++) SIM_TRY(read_state(reader, i));
    return SIM_OK;
}

sim_status sim_read_brains(sim_reader *in) {
    const cJSON *all = sim_json_get(in->root, "brains"), *each = NULL;
    sim_blueprint *blueprint = in->blueprint;
    sim_brain *brains = SIM_ALLOC(in->pool, sim_brain, sim_json_count(all));
    const char **event_names = SIM_ALLOC(in->pool, const char *, MAX_EVENTS);
    if (!brains || !event_names) return sim_fail_memory(in->err);
    for (int kind = 0; kind < SIM_BUILTIN_EVENT_COUNT; kind++)
        event_names[blueprint->event_count++] = sim_builtin_event_name((sim_event_kind)kind);
    blueprint->event_names = event_names;
    blueprint->brains = brains;
    cJSON_ArrayForEach (each, all) {
        brain_reader reader = {
            .in = in, .event_names = event_names, .brain = &brains[blueprint->brain_count++]};
        SIM_TRY(read_brain(&reader, each));
    }
    return SIM_OK;
}
