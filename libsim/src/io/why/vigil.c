/* Keeps a witness on one entity of a running world, and follows its coming and going. */
#include "io/why/inquiry.h"

/* An entity's coming into the world or its leaving. */
typedef struct passage {
    bool happened;
    uint32_t tick;
    const char *how;
    sim_party by;
} passage;

typedef struct mention {
    uint32_t tick;
    sim_happening happening;
} mention;

struct sim_vigil {
    sim_pool pool;
    sim_world *world;
    sim_observation seen;
    passage arrived, left;
    const char *former_species; /* or NULL */
    uint32_t changed_at;
    uint64_t noted_decisions, mention_count;
    mention mentions[SIM_WHY_EVENTS]; /* the latest, in a ring */
};

static void portray(sim_portrait *portrait, const sim_world *world, uint32_t slot, uint32_t tick) {
    const sim_ai *ai = &world->ai;
    portrait->tick = tick;
    sim_world_entity_at(world, slot, &portrait->entity);
    portrait->species = world->entities.species[slot];
    portrait->detail = world->entities.detail[slot];
    portrait->brain = sim_ai_brain(ai, slot);
    portrait->home = world->entities.places[slot].home;
    portrait->temper = ai->tempers[slot];
    portrait->route = *sim_ai_route(ai, slot);
    for (uint32_t i = 0; portrait->brain && i < portrait->brain->variable_count; i++)
        portrait->variables[i] = sim_ai_variables(ai, slot)[i];
    sim_recall *recall = &portrait->recall;
    *recall = sim_ai_recall(ai, slot);
    for (uint32_t i = 0; i < recall->species->memory_size; i++)
        portrait->memories[i] = recall->entries[i];
    recall->entries = portrait->memories;
    recall->now = tick + 1; /* as its brain had it, before the clock moved on */
}

static void explain_arrival(passage *arrived, const sim_events *events, sim_id id) {
    for (size_t i = 0; i < events->count; i++) {
        sim_happening happening = sim_events_at(events, i);
        if (happening.event == SIM_EVENT_REGREW && happening.who.id == id) arrived->how = "regrew";
        if (happening.event == SIM_EVENT_SPAWNED && happening.who.id == id)
            arrived->how = "spawned";
        if (happening.event == SIM_EVENT_LAID && happening.target.id == id) {
            arrived->how = "laid";
            arrived->by = happening.who;
        }
    }
}

static void explain_leaving(passage *left, const sim_events *events, sim_id id) {
    for (size_t i = 0; i < events->count; i++) {
        sim_happening happening = sim_events_at(events, i);
        if (happening.event == SIM_EVENT_ATE && happening.target.id == id) {
            left->how = "eaten";
            left->by = happening.who;
        }
        if (happening.who.id != id) continue;
        if (happening.event == SIM_EVENT_STARVED) {
            left->how = "starved";
            return;
        }
        if (happening.event == SIM_EVENT_DIED) {
            left->how = happening.target.id ? "killed" : "died";
            left->by = happening.target;
        }
    }
}

/* How many parts two paths start with alike. */
static uint32_t shared_depth(const char *a, const char *b) {
    for (uint32_t depth = 0;; depth++) {
        size_t length = strcspn(a, "/");
        if (length == 0 || length != strcspn(b, "/") || strncmp(a, b, length) != 0) return depth;
        a += length + (a[length] == '/');
        b += length + (b[length] == '/');
    }
}

static void note_decision(sim_observation *seen, uint64_t number) {
    const sim_decision *made = &seen->witness.decisions[(number - 1) % SIM_MAX_DECISIONS];
    uint32_t depth = sim_max_u32(shared_depth(made->from ? made->from : "", made->to),
                                 shared_depth(made->owner, made->to));
    depth = sim_min_u32(depth, SIM_WHY_DEPTH - 1);
    seen->standing[depth] = seen->latest[number % SIM_MAX_DECISIONS] =
        (sim_noted_decision){number, seen->portrait.brain, *made};
    while (++depth < SIM_WHY_DEPTH) seen->standing[depth].number = 0;
}

static void note_audible(sim_observation *seen, uint32_t tick) {
    const sim_sensing *listen = &seen->witness.senses[SIM_SENSE_HEARING];
    for (uint32_t i = 0; listen->tick == tick && i < listen->count; i++) {
        const sim_testimony *told = &listen->testimonies[i];
        if (!told->sensed && !told->blocked && !told->masker) continue;
        seen->audible = *listen;
        return;
    }
}

uint32_t sim_vigil_tick(const sim_vigil *watch) {
    return sim_max_u32(watch->world->entities.clock->tick, 1) - 1;
}

bool sim_vigil_has_met(const sim_vigil *watch) {
    return watch->arrived.happened;
}

void sim_inspect_vigil_note(sim_vigil *watch) {
    sim_observation *seen = &watch->seen;
    const sim_world *world = seen->world;
    uint32_t tick = sim_vigil_tick(watch);
    sim_id id = seen->witness.id;
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot != SIM_NONE && !watch->arrived.happened) {
        watch->arrived = (passage){true, tick, "added", {0}};
        explain_arrival(&watch->arrived, &world->events, id);
        seen->portrait.brain = sim_ai_brain(&world->ai, slot);
    }
    note_audible(seen, tick);
    uint64_t decisions = seen->witness.decision_count;
    for (uint64_t number = watch->noted_decisions + 1; number <= decisions; number++)
        if (decisions - number < SIM_MAX_DECISIONS) note_decision(seen, number);
    watch->noted_decisions = decisions;
    const char *species = seen->portrait.entity.species;
    if (slot != SIM_NONE) portray(&seen->portrait, world, slot, tick);
    if (species && species != seen->portrait.entity.species) {
        watch->former_species = species;
        watch->changed_at = tick;
    }
    if (slot == SIM_NONE && watch->arrived.happened && !watch->left.happened) {
        watch->left = (passage){true, tick, "removed", {0}};
        explain_leaving(&watch->left, &world->events, id);
    }
    for (size_t i = 0; i < world->events.count; i++) {
        sim_happening happening = sim_events_at(&world->events, i);
        if (happening.who.id == id || happening.target.id == id)
            watch->mentions[watch->mention_count++ % SIM_WHY_EVENTS] = (mention){tick, happening};
    }
}

static void add_party(sim_dossier *dossier, cJSON *to, const char *key, const sim_world *world,
                      sim_party party) {
    bool has_species = party.id && party.species != SIM_NONE;
    sim_enter_party(dossier, to, key, party.id,
                    has_species ? world->level->catalog.species[party.species].name : NULL,
                    party.name);
}

static void add_passage(sim_dossier *dossier, const char *key, const sim_world *world,
                        const passage *passed) {
    if (!passed->happened) return;
    cJSON *object = sim_enter_object(dossier, dossier->root, key);
    sim_enter_count(dossier, object, "tick", passed->tick);
    sim_enter_text(dossier, object, "how", passed->how);
    add_party(dossier, object, "by", world, passed->by);
}

void sim_dossier_add_vigil(sim_dossier *dossier, const sim_vigil *watch, uint64_t tick) {
    static const char *const roles[] = {[SIM_ROLE_CREATURE] = "creature",
                                        [SIM_ROLE_PLAYER] = "player",
                                        [SIM_ROLE_FOOD] = "food",
                                        [SIM_ROLE_THING] = "thing"};
    const sim_world *world = watch->seen.world;
    const sim_entity *entity = &watch->seen.portrait.entity;
    cJSON *root = dossier->root;
    bool unborn = watch->arrived.tick > tick;
    sim_enter_count(dossier, root, "tick_rate", world->level->catalog.tick_rate);
    sim_enter_party(dossier, root, "agent", entity->id, entity->species, entity->name);
    sim_enter_text(dossier, sim_json_get(root, "agent"), "role", roles[entity->role]);
    sim_enter_text(dossier, root, "presence",
                   unborn                 ? "not_yet"
                   : watch->left.happened ? "gone"
                                          : "present");
    add_passage(dossier, "arrived", world, &watch->arrived);
    add_passage(dossier, "left", world, &watch->left);
    if (watch->former_species) {
        cJSON *changed = sim_enter_object(dossier, root, "changed");
        sim_enter_count(dossier, changed, "tick", watch->changed_at);
        sim_enter_text(dossier, changed, "from", watch->former_species);
    }
    cJSON *list = sim_enter_list(dossier, root, "events");
    if (unborn) return;
    sim_dossier_add_observation(dossier, &watch->seen);
    uint64_t count = watch->mention_count;
    for (uint64_t i = count > SIM_WHY_EVENTS ? count - SIM_WHY_EVENTS : 0; i < count; i++) {
        const mention *told = &watch->mentions[i % SIM_WHY_EVENTS];
        cJSON *event = sim_enter_object(dossier, list, NULL);
        sim_enter_count(dossier, event, "tick", told->tick);
        sim_enter_text(dossier, event, "event",
                       world->level->blueprint.event_names[told->happening.event]);
        add_party(dossier, event, "who", world, told->happening.who);
        add_party(dossier, event, "target", world, told->happening.target);
    }
}

static sim_species_set players_of(const sim_catalog *catalog) {
    sim_species_set players = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->species[i].role == SIM_ROLE_PLAYER) players |= (sim_species_set)1 << i;
    return players;
}

sim_status sim_inspect_vigil_create(sim_world *world, sim_id id, sim_vigil **out, sim_error *err) {
    *out = NULL;
    if (world->ai.witness) return sim_fail(err, SIM_ERR_FULL, "the world already has a vigil");
    sim_pool pool = {.allocator = world->def.allocator};
    sim_vigil *watch = *out = SIM_ALLOC(&pool, sim_vigil, 1);
    if (!watch) return sim_fail_memory(err);
    watch->pool = pool;
    watch->seen.world = watch->world = world;
    watch->seen.witness.id = id;
    watch->seen.witness.foremost = players_of(&world->level->catalog);
    world->ai.witness = &watch->seen.witness;
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return SIM_OK;
    watch->arrived = (passage){true, 0, "placed", {0}};
    portray(&watch->seen.portrait, world, slot, sim_vigil_tick(watch));
    return SIM_OK;
}

void sim_inspect_vigil_destroy(sim_vigil *watch) {
    if (!watch) return;
    watch->world->ai.witness = NULL;
    sim_pool_release(&watch->pool);
}

sim_allocator sim_vigil_allocator(const sim_vigil *watch) {
    return watch->pool.allocator;
}
