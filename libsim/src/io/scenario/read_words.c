/* A brain's calls and variables, and the events that it adds to the built-in ones. */
#include "io/scenario/brain_reader.h"

#include <string.h>

uint32_t sim_find_event(const sim_blueprint *blueprint, const char *name) {
    for (uint32_t i = 0; i < blueprint->event_count; i++)
        if (!strcmp(blueprint->event_names[i], name)) return i;
    return SIM_NONE;
}

static sim_status add_event(sim_brain_reader *reader, const cJSON *blamed, const char *name,
                            uint32_t *index) {
    sim_reader *in = reader->in;
    *index = sim_find_event(in->blueprint, name);
    if (*index < SIM_BUILTIN_EVENT_COUNT)
        return sim_json_fail(in->err, blamed,
                             "only the simulation raises \"%s\": choose another name", name);
    if (*index != SIM_NONE) return SIM_OK;
    if (in->blueprint->event_count == SIM_MAX_EVENTS)
        return sim_json_fail(in->err, blamed, "there are more than %d kinds of event",
                             SIM_MAX_EVENTS);
    *index = in->blueprint->event_count++;
    reader->event_names[*index] = sim_pool_string(in->pool, name);
    return reader->event_names[*index] ? SIM_OK : sim_fail_memory(in->err);
}

/* The first use of a host's word gives it its events and its room in each creature's state. */
static sim_status use_host_word(sim_brain_reader *reader, const cJSON *call, sim_host_word *word) {
    reader->brain->has_host_words = true;
    if (word->used) return SIM_OK;
    sim_lexicon *lexicon = &reader->in->blueprint->lexicon;
    word->used = true;
    word->state_at = lexicon->state_words;
    lexicon->state_words += (uint32_t)(word->def.state_bytes + 7) / 8 * 2;
    for (size_t i = 0; i < word->def.event_count; i++)
        SIM_TRY(add_event(reader, call, word->def.events[i], &word->event_indices[i]));
    return SIM_OK;
}

static uint32_t find_variable(const sim_brain *brain, const char *name) {
    for (uint32_t i = 0; i < brain->variable_count; i++)
        if (!strcmp(brain->variable_names[i], name)) return i;
    return SIM_NONE;
}

sim_status sim_read_variables(sim_brain_reader *reader, const cJSON *variables) {
    sim_brain *brain = reader->brain;
    for (const cJSON *each = variables->child; each; each = each->next) {
        if (find_variable(brain, each->string) != SIM_NONE) continue;
        if (brain->variable_count == SIM_MAX_VARIABLES)
            return sim_json_fail(reader->in->err, each,
                                 "\"%s\" and its subtrees have more than %d variables", brain->name,
                                 SIM_MAX_VARIABLES);
        const char *name = sim_pool_string(reader->in->pool, each->string);
        if (!name) return sim_fail_memory(reader->in->err);
        brain->variable_names[brain->variable_count] = name;
        brain->variable_starts[brain->variable_count++] = sim_read_float(variables, name);
    }
    return SIM_OK;
}

static sim_status read_variable(sim_brain_reader *reader, const cJSON *name, uint32_t *index) {
    *index = find_variable(reader->brain, name->valuestring);
    if (sim_json_get(reader->variables, name->valuestring)) return SIM_OK;
    sim_suggestion suggestion = {.unknown = name->valuestring};
    sim_suggestion_offer_keys(&suggestion, reader->variables);
    return sim_fail_unknown(reader->in->err, name, "variable", &suggestion);
}

/* The parser's limit on nesting bounds the depth of these. */
static sim_status read_inner_call(sim_brain_reader *reader, const cJSON *from, sim_key_type type,
                                  sim_argument *argument) {
    sim_call *call = SIM_ALLOC(reader->in->pool, sim_call, 1);
    argument->call = call;
    return call ? sim_read_call(reader, from, type, call) : sim_fail_memory(reader->in->err);
}

static sim_status read_living_species(sim_reader *in, const cJSON *name, uint32_t *index) {
    SIM_TRY(sim_read_reference(in, name, "species", "species", index));
    if (sim_role_has_body(in->blueprint->species[*index].role)) return SIM_OK;
    return sim_json_fail(in->err, name,
                         "expected a species that is not food or a thing, got \"%s\"",
                         name->valuestring);
}

static sim_status read_argument(sim_brain_reader *reader, const cJSON *call,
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
    case SIM_PARAMETER_EVENT: return add_event(reader, value, value->valuestring, &argument->index);
    case SIM_PARAMETER_VARIABLE: return read_variable(reader, value, &argument->index);
    case SIM_PARAMETER_CONDITION:
        return read_inner_call(reader, value, SIM_KEY_CONDITION, argument);
    case SIM_PARAMETER_MEASURE: return read_inner_call(reader, value, SIM_KEY_MEASURE, argument);
    case SIM_PARAMETER_DOING: return sim_read_doing(reader->in, value, &argument->index);
    case SIM_PARAMETER_MARKER_TAG:
        argument->index = sim_choice_index(sim_marker_tag_names, value->valuestring);
        return SIM_OK;
    default: argument->index = cJSON_IsTrue(value) ? 1 : 0; return SIM_OK;
    }
}

static sim_status read_scale(sim_reader *in, const cJSON *from, sim_call *call) {
    call->weight = sim_read_float(from, "weight");
    sim_read_floats(from, "range", call->range, 2);
    if (call->range[0] != call->range[1]) return SIM_OK;
    return sim_json_fail(in->err, sim_json_get(from, "range"), "expected two numbers that differ");
}

static sim_status check_bounds(sim_reader *in, const cJSON *from) {
    const cJSON *above = sim_json_get(from, "above"), *below = sim_json_get(from, "below");
    if (!above || !below || above->valuedouble <= below->valuedouble) return SIM_OK;
    return sim_json_fail(in->err, below, "no value is both above %g and below %g",
                         above->valuedouble, below->valuedouble);
}

sim_status sim_read_call(sim_brain_reader *reader, const cJSON *from, sim_key_type type,
                         sim_call *call) {
    if (cJSON_IsNumber(from)) {
        call->weight = (float)from->valuedouble;
        return SIM_OK;
    }
    if (type == SIM_KEY_MEASURE) SIM_TRY(read_scale(reader->in, from, call));
    const sim_lexicon *lexicon = &reader->in->blueprint->lexicon;
    const char *name = sim_json_get(from, sim_vocabulary_of(type)->key)->valuestring;
    call->word = sim_lexicon_word(lexicon, type, name);
    sim_host_word *hosts = sim_lexicon_find(lexicon, name);
    SIM_TRY(hosts ? use_host_word(reader, from, hosts) : check_bounds(reader->in, from));
    call->negated = sim_read_flag(from, "not");
    call->next = reader->brain->calls;
    reader->brain->calls = call;
    const sim_parameter *parameters = call->word->parameters;
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && parameters[i].name; i++)
        SIM_TRY(read_argument(reader, from, &parameters[i], &call->arguments[i]));
    return SIM_OK;
}

sim_status sim_read_calls(sim_brain_reader *reader, const cJSON *list, sim_key_type type,
                          sim_calls *calls) {
    if (!list->child) return SIM_OK;
    sim_call *items = SIM_ALLOC(reader->in->pool, sim_call, sim_json_count(list));
    if (!items) return sim_fail_memory(reader->in->err);
    calls->items = items;
    for (const cJSON *from = list->child; from; from = from->next) {
        sim_call *call = &items[calls->count++];
        SIM_TRY(sim_read_call(reader, from, type, call));
        if (type == SIM_KEY_ACTION && !call->word->instant)
            return sim_json_fail(reader->in->err, from,
                                 "\"%s\" takes time, so it belongs in \"do\", not in \"%s\"",
                                 call->word->name, list->string);
    }
    return SIM_OK;
}
