/* Species, and the selectors that pick among them. */
#include "io/scenario/reader.h"
#include "rules/ragdolls/plan.h"

#include <string.h>

static bool answers_to(const cJSON *species, const char *word) {
    const cJSON *tag = NULL;
    cJSON_ArrayForEach (tag, sim_json_get(species, "tags"))
        if (!strcmp(tag->valuestring, word)) return true;
    return !strcmp(species->string, word) ||
           !strcmp(sim_json_get(species, "role")->valuestring, word);
}

bool sim_select_species(const sim_reader *in, const char *word, sim_species_set *set) {
    const cJSON *all = sim_json_get(in->root, "species"), *species = NULL;
    sim_species_set bit = 1;
    *set = 0;
    cJSON_ArrayForEach (species, all) {
        if (answers_to(species, word)) *set |= bit;
        bit <<= 1;
    }
    return *set || sim_choice_index(sim_role_names, word) != SIM_NONE;
}

void sim_offer_selectors(const sim_reader *in, sim_suggestion *suggestion) {
    const cJSON *all = sim_json_get(in->root, "species"), *species = NULL, *tag = NULL;
    sim_suggestion_offer_keys(suggestion, all);
    for (const char *const *role = sim_role_names; *role; role++)
        sim_suggestion_offer(suggestion, *role);
    cJSON_ArrayForEach (species, all)
        cJSON_ArrayForEach (tag, sim_json_get(species, "tags"))
            sim_suggestion_offer(suggestion, tag->valuestring);
}

sim_status sim_read_selector(sim_reader *in, const cJSON *selector, sim_species_set *set) {
    if (cJSON_IsString(selector)) {
        if (sim_select_species(in, selector->valuestring, set)) return SIM_OK;
        sim_suggestion suggestion = {.unknown = selector->valuestring};
        sim_offer_selectors(in, &suggestion);
        return sim_fail_unknown(in->err, selector, "species, role or tag", &suggestion);
    }
    *set = 0;
    for (const cJSON *word = selector->child; word; word = word->next) {
        sim_species_set picked = 0;
        SIM_TRY(sim_read_selector(in, word, &picked));
        *set |= picked;
    }
    return SIM_OK;
}

static sim_status read_senses(sim_reader *in, const cJSON *senses, sim_species *species) {
    const cJSON *sight = sim_json_get(senses, "sight"), *selector = NULL;
    const cJSON *sweep = sim_json_get(sight, "sweep");
    float gloom = (1 - in->blueprint->light) * (1 - sim_read_float(sight, "night_vision"));
    species->sight = (sim_sight){
        .range = sim_read_float(sight, "range") * (1 - gloom),
        .cone = sim_read_angle(sight, "cone"),
        .eye_height = sim_read_float(sight, "eye_height"),
        .rate = sim_read_float(sight, "rate"),
        .attention = sim_read_whole(sight, "attention"),
        .points = sim_read_whole(sight, "points"),
        .recognition = sim_read_float(sight, "recognition"),
        .fair = sim_read_flag(sight, "fair"),
        .sweep = {sim_read_float(sweep, "radius"), sim_read_float(sweep, "length"),
                  sim_read_float(sweep, "distance")},
    };
    cJSON_ArrayForEach (selector, sim_json_get(senses, "notices"))
        SIM_TRY(sim_read_selector(in, selector, &species->notices[species->notice_count++]));
    return SIM_OK;
}

static void read_smell(const cJSON *from, sim_species *species) {
    const cJSON *nose = sim_json_get(sim_json_get(from, "senses"), "smell");
    const cJSON *scent = sim_json_get(from, "scent"), *trail = sim_json_get(scent, "trail");
    species->nose = (sim_nose){
        .range = sim_read_float(nose, "range"),
        .trails = sim_read_float(nose, "trails"),
        .threshold = sim_read_float(nose, "threshold"),
        .rate = sim_read_float(nose, "rate"),
    };
    species->scent = (sim_scent){
        .strength = sim_read_float(scent, "strength"),
        .trail_reach = sim_read_float(trail, "reach"),
        .trail_lasts = sim_read_float(trail, "lasts"),
        .reach = sim_read_float(scent, "reach"),
        .decay = sim_read_float(scent, "decay"),
        .rate = sim_read_float(scent, "rate"),
        .sources = sim_read_whole(scent, "sources"),
        .markers = sim_read_whole(scent, "waymarkers"),
    };
}

static sim_status read_figure(sim_reader *in, const cJSON *name, sim_species *species) {
    const sim_compound *model = NULL;
    SIM_TRY(sim_read_model_name(in, name, &model));
    if (!model) return SIM_OK;
    float top = sim_compound_bounds(model).high.y;
    if (top < 0.01f)
        return sim_json_fail(
            in->err, name,
            "expected a model that reaches at least 0.01 m above its origin, where the feet are");
    species->figure = (sim_figure){.model = model,
                                   .idle = sim_skeleton_clip(&model->skeleton, "idle"),
                                   .walk = sim_skeleton_clip(&model->skeleton, "walk"),
                                   .attack = sim_skeleton_clip(&model->skeleton, "attack"),
                                   .scale = species->height / top};
    return SIM_OK;
}

/* After its figure and its mass. */
static sim_status read_ragdoll(sim_reader *in, const cJSON *from, sim_species *species) {
    const float felling_speed = 7; /* m/s */
    if (!from || !sim_role_has_body(species->role)) return SIM_OK;
    sim_limpness *plan = SIM_ALLOC(in->pool, sim_limpness, 1);
    if (!plan || !sim_rig_of_species(&plan->rig, in->pool, species))
        return sim_fail_memory(in->err);
    plan->threshold = sim_json_get(from, "threshold") ? sim_read_float(from, "threshold")
                                                      : felling_speed * species->mass;
    plan->lies = sim_read_float(from, "lies");
    plan->lasts = sim_read_float(from, "lasts");
    species->ragdoll = plan;
    return SIM_OK;
}

static sim_status read_remains(sim_reader *in, const cJSON *name, uint32_t *remains) {
    SIM_TRY(sim_read_reference(in, name, "species", "species", remains));
    if (!name) return SIM_OK;
    uint32_t role = sim_read_choice(
        sim_json_get(sim_json_get(in->root, "species"), name->valuestring), "role", sim_role_names);
    if (!sim_role_has_body(role)) return SIM_OK;
    return sim_json_fail(in->err, name, "expected a thing or food, but \"%s\" is a %s",
                         name->valuestring, sim_role_names[role]);
}

static sim_status read_flames(sim_reader *in, const cJSON *from, sim_species *species) {
    species->flames = (sim_flames){sim_read_float(from, "damage"), sim_read_float(from, "seconds")};
    if (species->flames.damage == 0 || species->role == SIM_ROLE_THING) return SIM_OK;
    return sim_json_fail(in->err, sim_json_get(from, "damage"),
                         "only a thing can be a fire, but the role of \"%s\" is \"%s\"",
                         species->name, sim_role_names[species->role]);
}

static sim_kick read_kick(const cJSON *from) {
    return (sim_kick){.reach = sim_read_float(from, "reach"),
                      .arc = sim_read_angle(from, "arc"),
                      .speed = sim_read_float(from, "speed"),
                      .lift = sim_read_angle(from, "lift"),
                      .damage = sim_read_float(from, "damage"),
                      .cooldown = sim_read_float(from, "cooldown")};
}

static sim_status read_gift(sim_reader *in, const cJSON *from, sim_species *species) {
    sim_gift *gift = &species->gives;
    *gift = (sim_gift){sim_read_float(from, "health"), sim_read_whole(from, "ammo"), SIM_NONE};
    SIM_TRY(
        sim_read_reference(in, sim_json_get(from, "weapon"), "weapons", "weapon", &gift->weapon));
    if (!sim_gift_is_any(gift) || species->role == SIM_ROLE_THING) return SIM_OK;
    return sim_json_fail(in->err, from,
                         "only a thing can be a pick-up, but the role of \"%s\" is \"%s\"",
                         species->name, sim_role_names[species->role]);
}

/* Limbs fill little of the cylinder round them: this makes a person 72 kg. */
static float usual_mass(const sim_species *species) {
    const float density = 80; /* kg/m^3 */
    float area = species->body == SIM_BODY_BOX ? 2 * species->radius * species->length
                                               : (float)SIM_PI * species->radius * species->radius;
    return density * area * species->height;
}

static sim_status read_one_species(sim_reader *in, const cJSON *from, sim_species *species) {
    *species = (sim_species){
        .name = sim_pool_string(in->pool, from->string),
        .role = sim_read_choice(from, "role", sim_role_names),
        .radius = sim_read_float(from, "radius"),
        .height = sim_read_float(from, "height"),
        .body = sim_read_choice(from, "body", sim_body_names),
        .length = sim_read_float(from, "length"),
        .drop = sim_read_float(from, "drop"),
        .jump_height = sim_read_float(from, "jump_height"),
        .flies = sim_read_flag(from, "flies"),
        .step = sim_read_float(from, "step"),
        .max_slope = sim_read_angle(from, "max_slope"),
        .speed = sim_read_float(from, "speed"),
        .run_speed = sim_read_float(from, "run_speed"),
        .turn_rate = sim_read_angle(from, "turn_rate"),
        .avoidance = sim_read_choice(from, "avoidance", sim_avoidance_names),
        .leash = sim_read_float(from, "leash"),
        .reach = sim_read_float(from, "reach"),
        .health = sim_read_float(from, "health"),
        .starves_after = sim_read_float(from, "starves_after"),
        .nutrition = sim_read_float(from, "nutrition"),
        .regrows_after = sim_read_float(from, "regrows_after"),
        .lasts = sim_read_float(from, "lasts"),
        .memory_size = sim_read_whole(sim_json_get(from, "memory"), "size"),
        .memory_span = sim_read_float(sim_json_get(from, "memory"), "span"),
        .kick = read_kick(sim_json_get(from, "kick")),
        .think_rate = sim_read_float(from, "think_rate"),
    };
    if (!species->name) return sim_fail_memory(in->err);
    species->mass = sim_json_get(from, "mass") ? sim_read_float(from, "mass") : usual_mass(species);
    species->sneak_height = sim_json_get(from, "sneak_height")
                                ? sim_min(sim_read_float(from, "sneak_height"), species->height)
                                : species->height;
    species->sneak_visibility = sim_read_float(from, "sneak_visibility");
    read_smell(from, species);
    sim_read_species_sound(from, species);
    SIM_TRY(read_figure(in, sim_json_get(from, "model"), species));
    SIM_TRY(sim_read_method(in, sim_json_get(from, "navigation"), &species->navigation));
    SIM_TRY(sim_read_sociability(in, from, species));
    SIM_TRY(sim_read_steering(in, sim_json_get(from, "steering"), species));
    SIM_TRY(sim_read_remarks(in, sim_json_get(from, "remarks"), species));
    SIM_TRY(read_ragdoll(in, sim_json_get(from, "ragdoll"), species));
    SIM_TRY(read_flames(in, sim_json_get(from, "flames"), species));
    SIM_TRY(read_gift(in, sim_json_get(from, "gives"), species));
    SIM_TRY(read_remains(in, sim_json_get(from, "leaves"), &species->leaves));
    SIM_TRY(read_senses(in, sim_json_get(from, "senses"), species));
    SIM_TRY(
        sim_read_reference(in, sim_json_get(from, "brain"), "brains", "brain", &species->brain));
    return sim_read_arms(in, sim_json_get(from, "weapon"), species);
}

sim_status sim_read_species(sim_reader *in) {
    const cJSON *all = sim_json_get(in->root, "species"), *each = NULL;
    sim_species *species = SIM_ALLOC(in->pool, sim_species, sim_json_count(all));
    if (!species) return sim_fail_memory(in->err);
    in->blueprint->species = species;
    in->blueprint->max_ragdolls = sim_read_whole(in->root, "max_ragdolls");
    cJSON_ArrayForEach (each, all)
        SIM_TRY(read_one_species(in, each, &species[in->blueprint->species_count++]));
    return SIM_OK;
}
