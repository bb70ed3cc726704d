/* Fills in what a scenario leaves unsaid. Each such value is marked as implied, so that it can be
 * taken out and worked out again once a setting has changed what it came from. */
#include "io/scenario/document.h"
#include "io/scenario/suggest.h"

#include <string.h>

static void remove_implied(cJSON *value) {
    for (cJSON *child = value ? value->child : NULL, *next = NULL; child; child = next) {
        next = child->next;
        if (sim_json_is_implied(child))
            sim_json_remove(child);
        else
            remove_implied(child);
    }
}

/* A list is inherited whole, so its items need no mark. */
static void mark_members_implied(cJSON *value) {
    if (!cJSON_IsObject(value)) return;
    for (cJSON *member = value->child; member; member = member->next) {
        sim_json_set_implied(member, true);
        mark_members_implied(member);
    }
}

/* *base is NULL if it extends none. */
static sim_status find_base(sim_document *document, const cJSON *species, const cJSON **base) {
    const cJSON *all = sim_json_parent(species), *extends = sim_json_get(species, "extends");
    *base = extends ? sim_json_get(all, extends->valuestring) : NULL;
    if (*base || !extends) return SIM_OK;
    sim_suggestion suggestion = {.unknown = extends->valuestring};
    sim_suggestion_offer_keys(&suggestion, all);
    return sim_fail_unknown(document->err, extends, "species", &suggestion);
}

static size_t inherited_text(const cJSON *value, bool implied) {
    implied |= sim_json_is_implied(value);
    size_t bytes = implied && cJSON_IsString(value) ? strlen(value->valuestring) : 0;
    for (const cJSON *child = value->child; child; child = child->next)
        bytes += inherited_text(child, implied);
    return bytes;
}

/* The nearest ancestor goes first, since a merge keeps what is already there. */
static sim_status inherit(sim_document *document, cJSON *species) {
    const sim_key *key = sim_key_find(sim_scenario_key.keys, "species")->item;
    const cJSON *base = NULL;
    SIM_TRY(find_base(document, species, &base));
    for (uint32_t depth = 0; base && depth < SIM_MAX_SPECIES; depth++) {
        if (base == species)
            return sim_json_fail(document->err, sim_json_get(species, "extends"),
                                 "species extend each other in a circle, back to \"%s\"",
                                 species->string);
        cJSON *copy = NULL;
        SIM_TRY(sim_json_copy(&document->arena, base, &copy, document->err));
        if (sim_json_get(copy, "description")) sim_json_remove(sim_json_get(copy, "description"));
        mark_members_implied(copy);
        sim_document_merge(species, copy, key);
        SIM_TRY(find_base(document, base, &base));
    }
    return sim_document_spend(document, species, inherited_text(species, false));
}

/* Machines may lie anywhere in a brain, and nothing else there has an `initial` that is null. */
static void choose_initial_states(const cJSON *value) {
    cJSON *initial = sim_json_member(value, "initial");
    const cJSON *first = cJSON_IsNull(initial) ? sim_json_get(value, "states")->child : NULL;
    if (first) {
        sim_json_set_string(initial, first->string);
        sim_json_set_implied(initial, true);
    }
    for (const cJSON *child = value->child; child; child = child->next)
        choose_initial_states(child);
}

static sim_status choose_species(sim_document *document, const char *section, const char *name) {
    const cJSON *group = NULL;
    cJSON_ArrayForEach (group, sim_json_get(document->root, section)) {
        cJSON *species = sim_json_member(group, "species");
        if (!cJSON_IsNull(species)) continue;
        if (!name) return sim_json_fail(document->err, group, "\"species\" is missing");
        sim_json_set_string(species, name);
    }
    return SIM_OK;
}

sim_status sim_document_resolve(sim_document *document) {
    cJSON *root = document->root, *each = NULL;
    remove_implied(sim_json_get(root, "species"));
    remove_implied(sim_json_get(root, "brains"));
    SIM_TRY(sim_document_check(document, root, &sim_scenario_key, false));
    cJSON_ArrayForEach (each, sim_json_get(root, "species")) SIM_TRY(inherit(document, each));
    SIM_TRY(sim_document_check(document, root, &sim_scenario_key, true));
    cJSON_ArrayForEach (each, sim_json_get(root, "brains")) choose_initial_states(each);
    SIM_TRY(choose_species(document, "players", document->default_player));
    return choose_species(document, "food", document->default_food);
}
