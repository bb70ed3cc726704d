/* Runs brains. A thought takes at most one transition and then advances the leaf's action. */
#include "ai/mind.h"
#include "ai/smell.h"

enum { GRAIN = 512 };

typedef struct machine {
    sim_mind *mind;
    const sim_brain_state *states;
    uint32_t active[SIM_MAX_BRAIN_DEPTH]; /* by depth */
    uint32_t depth;                       /* the leaf's */
} machine;

static void run_instant(sim_mind *mind, sim_calls calls) {
    for (uint32_t i = 0; i < calls.count; i++)
        calls.items[i].word->act(mind, calls.items[i].arguments);
}

static bool all_hold(sim_mind *mind, sim_calls conditions) {
    for (uint32_t i = 0; i < conditions.count; i++) {
        const sim_call *call = &conditions.items[i];
        if (call->word->test(mind, call->arguments) == call->negated) return false;
    }
    return true;
}

static void restart_action(sim_mind *mind) {
    mind->thought->progress = SIM_RUNNING;
    *mind->task = (sim_task){0};
    sim_mind_stand(mind);
}

static void set_leaf(machine *brain, uint32_t leaf) {
    brain->mind->thought->state = leaf;
    brain->depth = brain->states[leaf].depth;
    for (uint32_t state = leaf; state != SIM_NONE; state = brain->states[state].parent)
        brain->active[brain->states[state].depth] = state;
}

static bool is_active(const machine *brain, uint32_t state) {
    uint32_t depth = brain->states[state].depth;
    return depth <= brain->depth && brain->active[depth] == state;
}

/* Enters the states from `first_depth` down to `target`, and on to its initial leaf. */
static void enter(machine *brain, uint32_t first_depth, uint32_t target) {
    sim_mind *mind = brain->mind;
    while (brain->states[target].initial != SIM_NONE) target = brain->states[target].initial;
    set_leaf(brain, target);
    restart_action(mind);
    for (uint32_t depth = first_depth; depth < SIM_MAX_BRAIN_DEPTH; depth++) {
        mind->thought->entered[depth] = depth <= brain->depth ? mind->tick : 0;
        if (depth <= brain->depth) run_instant(mind, brain->states[brain->active[depth]].enter);
    }
}

static void move_to(machine *brain, uint32_t target) {
    uint32_t kept = brain->states[target].parent;
    while (kept != SIM_NONE && !is_active(brain, kept)) kept = brain->states[kept].parent;
    uint32_t first_depth = kept == SIM_NONE ? 0 : brain->states[kept].depth + 1;
    for (uint32_t depth = brain->depth + 1; depth-- > first_depth;)
        run_instant(brain->mind, brain->states[brain->active[depth]].exit);
    enter(brain, first_depth, target);
}

/* Outer states come first, and within a state the first rule that holds decides. */
static bool take_transition(machine *brain) {
    uint32_t first_depth = brain->depth;
    while (first_depth > 0 && !brain->states[brain->active[first_depth]].uninterruptible)
        first_depth--;
    for (uint32_t depth = first_depth; depth <= brain->depth; depth++) {
        const sim_brain_state *state = &brain->states[brain->active[depth]];
        brain->mind->asking_depth = depth;
        for (uint32_t i = 0; i < state->transition_count; i++) {
            const sim_transition *rule = &state->transitions[i];
            brain->mind->asking_rule = i;
            if (!all_hold(brain->mind, rule->when)) continue;
            if (brain->states[rule->target].depth > depth && is_active(brain, rule->target))
                break; /* already obeyed; it still outranks the rules after it */
            move_to(brain, rule->target);
            return true;
        }
    }
    return false;
}

static void act(machine *brain) {
    sim_mind *mind = brain->mind;
    const sim_call *activity = &brain->states[mind->thought->state].activity;
    if (mind->thought->progress != SIM_RUNNING) restart_action(mind);
    mind->thought->progress =
        activity->word ? activity->word->act(mind, activity->arguments) : SIM_DONE;
    if (mind->thought->progress != SIM_RUNNING) sim_mind_stand(mind);
}

static void think(sim_mind *mind, const sim_brain *definition) {
    machine brain = {.mind = mind, .states = definition->states};
    mind->luck = mind->random.state;
    if (mind->thought->state == SIM_NONE)
        enter(&brain, 0, 0);
    else
        set_leaf(&brain, mind->thought->state);
    bool moved = take_transition(&brain);
    act(&brain);
    /* An action that has just ended need not wait a whole thought for its sequel. */
    if (!moved && mind->thought->progress != SIM_RUNNING && take_transition(&brain)) act(&brain);
}

static sim_mind mind_of(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    return (sim_mind){
        .catalog = entities->catalog,
        .species = sim_species_of(entities, slot),
        .traits = sim_traits_of(entities, slot),
        .scene = ai->in.scene,
        .rays = ai->in.rays,
        .markers = ai->in.markers,
        .signposts = ai->signposts,
        .tick = entities->clock->tick,
        .random = sim_entities_random(entities, entities->id[slot], SIM_FOR_THINKING),
        .id = entities->id[slot],
        .position = entities->position[slot],
        .leaping = entities->footing[slot].support == SIM_LEAPING,
        .facing = entities->facing[slot],
        .hunger = sim_entities_hunger(entities, slot),
        .life = &entities->life[slot],
        .places = &entities->places[slot],
        .recall = sim_ai_recall(ai, slot),
        .whiffs = ai->scents.whiffs ? sim_ai_whiffs(ai, slot) : NULL,
        .whiff_count = ai->scents.whiffs_each,
        .temper = &ai->tempers[slot],
        .herd = &ai->herds.each[slot],
        .cried_at = &ai->herds.cried_at[slot],
        .neighbours = sim_ai_neighbours(ai, slot),
        .thought = &ai->thoughts[slot],
        .task = &ai->thoughts[slot].task,
        .witness = sim_ai_witness_of(ai, slot),
        .variables = sim_ai_variables(ai, slot),
        .route = &ai->routes[slot],
        .visit = &ai->visits[slot],
        .via = sim_ai_via(ai, slot),
        .deeds = ai->in.deeds,
        .slot = slot,
    };
}

static void think_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_ai *ai = context;
    const sim_entities *entities = ai->in.entities;
    uint32_t tick = entities->clock->tick;
    for (uint32_t slot = begin; slot < end; slot++) {
        if (ai->schedule[slot].think > tick) continue;
        sim_mind mind = mind_of(ai, slot);
        uint32_t period = mind.traits->think_ticks; /* staggered by id */
        ai->schedule[slot].think = tick + period - (tick + entities->id[slot] % period) % period;
        think(&mind, sim_ai_brain(ai, slot));
    }
}

void sim_ai_think(sim_ai *ai) {
    sim_parallel_for(ai->in.threads, ai->in.entities->clock->count, GRAIN, think_range, ai);
}
