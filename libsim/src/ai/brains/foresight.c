#include "ai/brains/foresight.h"

#include "ai/words/lasting.h"

static uint32_t calls_last(sim_mind *mind, sim_calls calls, bool numbered) {
    uint32_t until = SIM_FOR_EVER;
    for (uint32_t i = 0; i < calls.count; i++) {
        if (numbered) mind->asker.rule = i;
        until = sim_min_u32(until, sim_call_lasts(mind, &calls.items[i]));
    }
    return until;
}

/* Of what one node asks to choose among its children, or is asked when it is foreseen. */
static uint32_t questions_last(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *node = &runner->frames.nodes[index];
    sim_mind *mind = runner->mind;
    uint32_t until = SIM_FOR_EVER;
    sim_ask_for(runner, index, since);
    switch (node->kind) {
    case SIM_NODE_CONDITION: return sim_call_lasts(mind, node->call);
    case SIM_NODE_OPTION: return calls_last(mind, node->measures, true);
    case SIM_NODE_ACTION:
        if (!node->call->word->ready) return SIM_FOR_EVER;
        return node->call->word->lasts ? sim_memories_last(mind, ~(sim_species_set)0, -1)
                                       : mind->tick;
    case SIM_NODE_COOLDOWN: return sim_mind_upcoming(mind, runner->frames.words[node->lasting]);
    case SIM_NODE_GOALS:
        for (uint32_t i = 0; i < node->transition_count; i++) {
            mind->asker.rule = i;
            until = sim_min_u32(until, calls_last(mind, node->transitions[i].when, false));
        }
        return until;
    default: return node->random ? mind->tick : SIM_FOR_EVER;
    }
}

/* Of all that foreseeing a node could ask. */
static uint32_t prospects_last(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *nodes = runner->frames.nodes;
    if (nodes[index].kind == SIM_NODE_STATE && !sim_node_is_wrapper(nodes, index))
        return SIM_FOR_EVER;
    if (nodes[index].kind == SIM_NODE_STATE || nodes[index].kind == SIM_NODE_OPTION)
        since = runner->mind->tick;
    uint32_t until = questions_last(runner, index, since);
    SIM_EACH_CHILD (child, nodes, index)
        until = sim_min_u32(until, prospects_last(runner, child, since));
    return until;
}

static bool is_active_child(sim_frames frames, uint32_t parent, uint32_t wanted) {
    uint32_t child = 0;
    while ((child = sim_next_active_child(frames, parent, child)) != 0 && child != wanted) continue;
    return child != 0;
}

/* Of what an active node of a tree asks at every thought, besides running its active children. */
static uint32_t choice_lasts(sim_runner *runner, uint32_t index) {
    sim_frames frames = runner->frames;
    const sim_node *node = &frames.nodes[index];
    uint32_t since = sim_scope_since(frames, index), until = SIM_FOR_EVER;
    uint32_t active = sim_frame_of(frames, index)->child;
    if (node->kind == SIM_NODE_GOALS) until = questions_last(runner, index, since);
    SIM_EACH_CHILD (child, frames.nodes, index) {
        const sim_node *below = &frames.nodes[child];
        if (below->kind == SIM_NODE_OPTION && is_active_child(frames, index, child)) {
            until = sim_min_u32(until,
                                questions_last(runner, child, sim_frame_of(frames, child)->since));
            continue;
        }
        bool earlier = child != active && (child < active || node->random);
        bool asked =
            below->kind == SIM_NODE_OPTION || (below->is_test && node->kind == SIM_NODE_PARALLEL) ||
            (node->reactive && earlier && (below->is_test || node->kind == SIM_NODE_SELECTOR));
        if (asked) until = sim_min_u32(until, prospects_last(runner, child, since));
    }
    return until;
}

static uint32_t node_lasts(sim_runner *runner, uint32_t index, bool settled);

/* A `do` that has ended starts again at every thought, which few actions can do to no effect. */
static uint32_t machine_lasts(sim_runner *runner, uint32_t root, bool settled) {
    sim_frames frames = runner->frames;
    uint32_t leaf, until = sim_machine_rules_last(runner, root, &leaf), now = runner->mind->tick;
    if (until <= now || frames.nodes[leaf].child_count == 0) return until;
    if (sim_frame_of(frames, leaf)->child)
        return sim_min_u32(until, node_lasts(runner, leaf + 1, settled));
    const sim_node *ended = &frames.nodes[leaf + 1];
    const sim_machine_frame *machine = sim_frame_at(frames, root);
    return ended->kind == SIM_NODE_ACTION && ended->call->word->stays_done && !ended->concurrent &&
                   machine->progress == SIM_PROGRESS_DONE &&
                   sim_frame_of(frames, leaf + 1)->since == now
               ? until
               : now;
}

static uint32_t node_lasts(sim_runner *runner, uint32_t index, bool settled) {
    sim_frames frames = runner->frames;
    const sim_node *node = &frames.nodes[index];
    sim_mind *mind = runner->mind;
    if (node->kind == SIM_NODE_STATE) return machine_lasts(runner, index, settled);
    if (node->kind == SIM_NODE_ACTION) {
        mind->task = &((sim_action_frame *)sim_frame_at(frames, index))->task;
        return sim_call_lasts(mind, node->call);
    }
    /* A change late in a thought may bear on what was asked before it. With no active child, the
     * node starts one at the next thought. */
    uint32_t child = sim_next_active_child(frames, index, 0);
    if (!settled || child == 0) return mind->tick;
    uint32_t until = choice_lasts(runner, index);
    for (; child != 0 && until > mind->tick; child = sim_next_active_child(frames, index, child))
        until = sim_min_u32(until, node_lasts(runner, child, settled));
    return until;
}

uint32_t sim_brain_foresee_change(sim_runner *runner, bool settled) {
    sim_mind *mind = runner->mind;
    if (runner->thought->state == SIM_NONE || mind->life->burn.until) return mind->tick;
    mind->witness = NULL; /* these questions are not the creature's */
    runner->pending = NULL;
    uint32_t until = machine_lasts(runner, 0, settled);
    /* Nothing tells it when a body that it has in sight walks off. */
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &mind->recall.entries[i];
        if (memory->in_sight && mind->catalog->traits[memory->species].stride > 0)
            return sim_min_u32(until, sim_lasts_a_glance(mind, NULL));
    }
    return until;
}
