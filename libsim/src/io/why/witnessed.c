/* Enters what was observed of an entity into its dossier. */
#include "io/scenario/keys.h"
#include "io/why/inquiry.h"

static const char *const sense_names[SIM_SENSE_COUNT] = {[SIM_SENSE_SIGHT] = "sight",
                                                         [SIM_SENSE_HEARING] = "hearing",
                                                         [SIM_SENSE_SMELL] = "smell",
                                                         [SIM_SENSE_HERD] = "herd",
                                                         [SIM_SENSE_TOUCH] = "touch"};

/* One that has left the world has lost its name. `species` may be SIM_NONE. */
static void add_entity(sim_dossier *dossier, cJSON *to, const char *key, const sim_world *world,
                       sim_id id, uint32_t species) {
    sim_entity entity = {.size = sizeof entity};
    sim_world_entity(world, id, &entity, NULL);
    sim_enter_party(dossier, to, key, id,
                    species == SIM_NONE ? entity.species
                                        : world->level->catalog.species[species].name,
                    entity.name);
}

static void add_readings(sim_dossier *dossier, cJSON *to, const sim_readings *readings) {
    cJSON *values = sim_enter_object(dossier, to, "values");
    for (uint32_t i = 0; i < readings->count; i++) {
        const char *name = sim_pool_string(dossier->arena.pool, readings->names[i]);
        sim_enter_figure(dossier, name ? values : NULL, name, readings->values[i]);
    }
}

/* A plain number is one too. */
static bool is_measure(const sim_call *call) {
    return !call->word || call->word->measure;
}

static void add_call(sim_dossier *dossier, cJSON *object, const sim_blueprint *blueprint,
                     const sim_brain *brain, const sim_call *call);

static void add_argument(sim_dossier *dossier, cJSON *to, const sim_blueprint *blueprint,
                         const sim_brain *brain, const sim_parameter *parameter,
                         sim_argument argument) {
    const char *key = sim_pool_string(dossier->arena.pool, parameter->name), *text = NULL;
    if (!key) to = NULL;
    bool optional = parameter->fallback && !strcmp(parameter->fallback, "null");
    if (parameter->type == SIM_PARAMETER_NUMBER) {
        bool sets_no_limit = (optional && argument.number == -1) || fabsf(argument.number) >= 1e30f;
        if (!sets_no_limit) sim_enter_figure(dossier, to, key, argument.number);
        return;
    }
    if (parameter->type == SIM_PARAMETER_SELECTOR) {
        if (optional && !argument.set) return;
        cJSON *list = sim_enter_list(dossier, to, key);
        for (uint32_t i = 0; i < blueprint->species_count; i++)
            if (sim_species_in(argument.set, i))
                sim_enter_text(dossier, list, NULL, blueprint->species[i].name);
        return;
    }
    if (parameter->type == SIM_PARAMETER_CONDITION || parameter->type == SIM_PARAMETER_MEASURE) {
        if (argument.call)
            add_call(dossier, sim_enter_object(dossier, to, key), blueprint, brain, argument.call);
        return;
    }
    uint32_t index = argument.index;
    if (index == SIM_NONE) return;
    switch (parameter->type) {
    case SIM_PARAMETER_FLAG: sim_enter_flag(dossier, to, key, index); return;
    case SIM_PARAMETER_SPECIES: text = blueprint->species[index].name; break;
    case SIM_PARAMETER_MARKER_TAG: text = sim_marker_tag_names[index]; break;
    case SIM_PARAMETER_EVENT: text = blueprint->event_names[index]; break;
    case SIM_PARAMETER_DOING: text = blueprint->doings.names[index]; break;
    case SIM_PARAMETER_VARIABLE: text = brain ? brain->variable_names[index] : NULL; break;
    default: sim_enter_count(dossier, to, key, index); return;
    }
    sim_enter_text(dossier, to, key, text);
}

static void add_call(sim_dossier *dossier, cJSON *object, const sim_blueprint *blueprint,
                     const sim_brain *brain, const sim_call *call) {
    const sim_word *word = call->word;
    sim_enter_text(dossier, object, "word", word ? word->name : NULL);
    sim_enter_text(dossier, object, "kind",
                   is_measure(call) ? "measure"
                   : word->test     ? "condition"
                                    : "action");
    sim_enter_flag(dossier, object, "not", call->negated);
    cJSON *arguments = sim_enter_object(dossier, object, "parameters");
    for (uint32_t i = 0; word && i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++)
        add_argument(dossier, arguments, blueprint, brain, &word->parameters[i],
                     call->arguments[i]);
    if (!is_measure(call)) return;
    if (word && (call->range[0] != 0 || call->range[1] != 1)) {
        cJSON *range = sim_enter_list(dossier, arguments, "range");
        sim_enter_figure(dossier, range, NULL, call->range[0]);
        sim_enter_figure(dossier, range, NULL, call->range[1]);
    }
    if (!word || call->weight != 1) sim_enter_figure(dossier, arguments, "weight", call->weight);
}

static void add_ground(sim_dossier *dossier, cJSON *list, const sim_blueprint *blueprint,
                       const sim_brain *brain, const sim_ground *ground) {
    cJSON *object = sim_enter_object(dossier, list, NULL);
    add_call(dossier, object, blueprint, brain, ground->call);
    sim_enter_text(dossier, object, "about", ground->about);
    if (is_measure(ground->call))
        sim_enter_figure(dossier, object, "result", ground->result);
    else
        sim_enter_flag(dossier, object, "result", ground->result != 0);
    add_readings(dossier, object, &ground->readings);
}

static void add_decision(sim_dossier *dossier, cJSON *list, const sim_observation *seen,
                         const sim_noted_decision *noted) {
    const sim_decision *decision = &noted->decision;
    bool stands = false;
    for (uint32_t depth = 0; depth < SIM_WHY_DEPTH; depth++)
        stands |= seen->standing[depth].number == noted->number;
    cJSON *object = sim_enter_object(dossier, list, NULL);
    sim_enter_count(dossier, object, "tick", decision->tick);
    sim_enter_text(dossier, object, "kind", decision->kind);
    sim_enter_flag(dossier, object, "stands", stands);
    sim_enter_text(dossier, object, "owner", decision->owner);
    sim_enter_text(dossier, object, "from", decision->from);
    sim_enter_text(dossier, object, "to", decision->to);
    cJSON *grounds = sim_enter_list(dossier, object, "grounds");
    for (uint32_t i = 0; i < decision->ground_count; i++)
        add_ground(dossier, grounds, &seen->world->level->blueprint, noted->brain,
                   &decision->grounds[i]);
}

static void add_decisions(sim_dossier *dossier, const sim_observation *seen) {
    cJSON *list = sim_enter_list(dossier, dossier->root, "decisions");
    uint64_t count = seen->witness.decision_count, number = count;
    for (; number > 0 && count - number < SIM_MAX_DECISIONS; number--)
        add_decision(dossier, list, seen, &seen->latest[number % SIM_MAX_DECISIONS]);
    for (uint32_t depth = SIM_WHY_DEPTH; depth-- > 0;)
        if (seen->standing[depth].number > 0 && seen->standing[depth].number <= number)
            add_decision(dossier, list, seen, &seen->standing[depth]);
}

static void add_blocker(sim_dossier *dossier, cJSON *to, const sim_world *world, uint32_t owner) {
    const sim_blueprint *plan = &world->level->blueprint;
    const char *kind = "ground", *name = NULL;
    uint32_t index = SIM_NONE, first_obstacle = plan->prop_count + plan->bridge_count;
    if (owner < plan->prop_count) {
        kind = "prop";
        index = owner;
        name = plan->props[owner].name;
        for (uint32_t i = 0; i < plan->door_count; i++)
            if (plan->doors[i].prop == owner) {
                kind = "door";
                name = plan->doors[i].name;
            }
    } else if (owner < first_obstacle) {
        kind = "bridge";
        index = owner - plan->prop_count;
        name = plan->bridges[index].name;
    } else if (owner - first_obstacle < world->obstacles.capacity) {
        kind = "obstacle";
        index = world->obstacles.slots[owner - first_obstacle].id;
        if (index == 0) index = SIM_NONE; /* it has been taken away since */
    }
    cJSON *blocker = sim_enter_object(dossier, to, "blocker");
    sim_enter_text(dossier, blocker, "kind", kind);
    sim_enter_text(dossier, blocker, "name", name);
    sim_enter_null(dossier, blocker, "index");
    if (index != SIM_NONE) sim_enter_count(dossier, blocker, "index", index);
}

static void add_sensing(sim_dossier *dossier, cJSON *senses, const char *key,
                        const sim_observation *seen, const sim_sensing *sensing) {
    sim_enter_null(dossier, senses, key);
    if (!sensing->used) return;
    cJSON *use = sim_enter_object(dossier, senses, key);
    sim_enter_count(dossier, use, "tick", sensing->tick);
    sim_enter_count(dossier, use, "left_out", sensing->left_out);
    cJSON *targets = sim_enter_list(dossier, use, "targets");
    for (uint32_t i = 0; i < sensing->count; i++) {
        const sim_testimony *told = &sensing->testimonies[i];
        cJSON *target = sim_enter_object(dossier, targets, NULL);
        add_entity(dossier, target, "who", seen->world, told->target, told->species);
        sim_enter_place(dossier, target, "position", told->at);
        sim_enter_flag(dossier, target, "sensed", told->sensed);
        sim_enter_text(dossier, target, "reason", told->reason);
        sim_enter_null(dossier, target, "blocker");
        if (told->blocked) add_blocker(dossier, target, seen->world, told->blocker);
        sim_enter_party(dossier, target, "masker", 0, NULL, told->masker);
        if (told->masker_id)
            add_entity(dossier, target, "masker", seen->world, told->masker_id, SIM_NONE);
        add_readings(dossier, target, &told->readings);
    }
}

static void add_senses(sim_dossier *dossier, const sim_observation *seen) {
    cJSON *senses = sim_enter_object(dossier, dossier->root, "senses");
    for (uint32_t sense = 0; sense < SIM_SENSE_COUNT; sense++)
        add_sensing(dossier, senses, sense_names[sense], seen, &seen->witness.senses[sense]);
    sim_enter_null(dossier, senses, "earlier_hearing");
    if (seen->audible.tick != seen->witness.senses[SIM_SENSE_HEARING].tick)
        add_sensing(dossier, senses, "earlier_hearing", seen, &seen->audible);
}

static void add_memories(sim_dossier *dossier, const sim_observation *seen) {
    const sim_recall *recall = &seen->portrait.recall;
    cJSON *list = sim_enter_list(dossier, dossier->root, "memories");
    for (uint32_t i = 0; i < recall->species->memory_size; i++) {
        const sim_memory *memory = &recall->entries[i];
        if (!sim_recall_holds(recall, memory)) continue;
        cJSON *object = sim_enter_object(dossier, list, NULL);
        add_entity(dossier, object, "who", seen->world, memory->id, memory->species);
        sim_enter_place(dossier, object, "position", memory->at);
        sim_enter_text(dossier, object, "sense", sense_names[memory->source]);
        sim_enter_flag(dossier, object, "in_sight", memory->in_sight);
        sim_enter_figure(dossier, object, "age",
                         (double)sim_recall_age(recall, memory) / recall->catalog->tick_rate);
        sim_enter_figure(dossier, object, "strength", sim_recall_strength(recall, memory));
        sim_enter_figure(dossier, object, "doubt", sim_recall_doubt(recall, memory));
        sim_enter_flag(dossier, object, "shunned", memory->shunned_until > seen->portrait.tick);
    }
}

static void add_body(sim_dossier *dossier, const sim_observation *seen) {
    const sim_entity *entity = &seen->portrait.entity;
    const sim_species *species = seen->portrait.recall.species;
    cJSON *body = sim_enter_object(dossier, dossier->root, "body");
    sim_enter_place(dossier, body, "position", entity->position);
    sim_enter_figure(dossier, body, "yaw", sim_degrees(entity->yaw));
    sim_enter_figure(dossier, body, "speed",
                     sqrtf(sim_vec3_dot(entity->velocity, entity->velocity)));
    sim_enter_figure(dossier, body, "health", entity->health);
    sim_enter_figure(dossier, body, "full_health", species->health);
    sim_enter_null(dossier, body, "hunger");
    if (species->starves_after > 0) sim_enter_figure(dossier, body, "hunger", entity->hunger);
    add_entity(dossier, body, "carrying", seen->world, entity->carrying, SIM_NONE);
    sim_enter_place(dossier, body, "home", seen->portrait.home);
    static const char *const levels[] = {"full", "cone", "range", "far"};
    sim_enter_text(dossier, body, "detail", levels[seen->portrait.detail]);
}

static void add_route(sim_dossier *dossier, const sim_route *route) {
    static const char *const statuses[] = {[SIM_ROUTE_WAITING] = "waiting",
                                           [SIM_ROUTE_WALKING] = "walking",
                                           [SIM_ROUTE_ARRIVED] = "arrived",
                                           [SIM_ROUTE_BLOCKED] = "blocked"};
    if (route->status == SIM_ROUTE_NONE) return;
    cJSON *object = sim_enter_object(dossier, dossier->root, "route");
    sim_enter_text(dossier, object, "status", statuses[route->status]);
    sim_enter_place(dossier, object, "to", route->to);
    sim_enter_figure(dossier, object, "within", route->within);
    sim_enter_flag(dossier, object, "run", route->run);
    sim_enter_count(dossier, object, "stalls", route->stalls);
    cJSON *turns = sim_enter_list(dossier, object, "turns");
    if (route->status != SIM_ROUTE_WALKING) return;
    for (uint32_t i = route->next; i < route->turns.count; i++)
        sim_enter_place(dossier, turns, NULL, route->turns.at[i]);
}

static void add_mind(sim_dossier *dossier, const sim_observation *seen) {
    const sim_portrait *portrait = &seen->portrait;
    cJSON *root = dossier->root;
    sim_enter_text(dossier, root, "brain", portrait->brain->name);
    sim_enter_text(dossier, root, "state", portrait->entity.state);
    add_decisions(dossier, seen);
    cJSON *variables = sim_enter_object(dossier, root, "variables");
    for (uint32_t i = 0; i < portrait->brain->variable_count; i++) {
        const char *name = sim_pool_string(dossier->arena.pool, portrait->brain->variable_names[i]);
        sim_enter_figure(dossier, name ? variables : NULL, name, portrait->variables[i]);
    }
    cJSON *temper = sim_enter_object(dossier, root, "temper");
    sim_enter_figure(dossier, temper, "aggression", portrait->temper.aggression);
    cJSON *lessons = sim_enter_list(dossier, temper, "lessons");
    if (portrait->temper.lessons & SIM_LESSON_FIRE)
        sim_enter_text(dossier, lessons, NULL, "avoid_fire");
    add_route(dossier, &portrait->route);
}

void sim_dossier_add_observation(sim_dossier *dossier, const sim_observation *seen) {
    sim_enter_count(dossier, dossier->root, "as_of", seen->portrait.tick);
    add_body(dossier, seen);
    if (!sim_role_has_body(seen->portrait.entity.role)) return;
    add_senses(dossier, seen);
    add_memories(dossier, seen);
    if (seen->portrait.brain)
        add_mind(dossier, seen);
    else if (seen->portrait.entity.state) /* a bot's */
        sim_enter_text(dossier, dossier->root, "state", seen->portrait.entity.state);
}
