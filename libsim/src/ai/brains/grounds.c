/* Gathers what a thought asks, and tells the witness of each decision with its grounds. */
#include "ai/brains/runner.h"

void sim_grounds_add(sim_runner *runner, const sim_call *call, const char *about, float result) {
    sim_decision *pending = runner->pending;
    sim_readings *noted = &runner->mind->witness->noted;
    if (pending->ground_count < SIM_MAX_GROUNDS)
        pending->grounds[pending->ground_count++] = (sim_ground){call, about, result, *noted};
    noted->count = 0;
}

/* What was foreseen and then done has been asked twice. */
static bool is_asked_again(const sim_decision *pending, uint32_t ground) {
    for (uint32_t i = ground + 1; i < pending->ground_count; i++)
        if (pending->grounds[i].call == pending->grounds[ground].call) return true;
    return false;
}

void sim_grounds_decide(sim_runner *runner, const char *kind, uint32_t owner, uint32_t from,
                        uint32_t to, uint32_t mark) {
    const sim_node *nodes = runner->frames.nodes;
    const sim_decision *pending = runner->pending;
    sim_decision decision = {.tick = runner->mind->tick,
                             .kind = kind,
                             .owner = nodes[owner].label,
                             .from = from == SIM_NONE ? NULL : nodes[from].label,
                             .to = nodes[to].label};
    for (uint32_t i = mark; i < pending->ground_count; i++)
        if (!is_asked_again(pending, i))
            decision.grounds[decision.ground_count++] = pending->grounds[i];
    sim_witness_decide(runner->mind->witness, &decision);
}

static bool is_of_tree(const sim_node *node) {
    return node->kind >= SIM_NODE_SEQUENCE && node->kind <= SIM_NODE_COOLDOWN;
}

void sim_grounds_branch(sim_runner *runner, uint32_t to) {
    const sim_node *nodes = runner->frames.nodes;
    const sim_witness *witness = runner->mind->witness;
    if (to == 0 || nodes[to].is_test || is_of_tree(&nodes[to]) ||
        !is_of_tree(&nodes[nodes[to].parent]))
        return;
    /* Starting the same thing again is no decision, nor is trying what cannot begin. */
    if (witness->decision_count > 0 &&
        witness->decisions[(witness->decision_count - 1) % SIM_MAX_DECISIONS].to == nodes[to].label)
        return;
    if (nodes[to].kind == SIM_NODE_ACTION && sim_node_foresee(runner, to, 0) == SIM_PROGRESS_FAILED)
        return;
    uint32_t from = runner->thought->state, owner = nodes[to].parent;
    while (is_of_tree(&nodes[nodes[owner].parent]) && !sim_node_holds(nodes, owner, from))
        owner = nodes[owner].parent;
    if (nodes[owner].kind == SIM_NODE_PARALLEL) from = SIM_NONE; /* it replaces nothing */
    sim_grounds_decide(runner, "branch", owner, from, to, 0);
}
