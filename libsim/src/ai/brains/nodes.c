/* Starts, runs, halts and foresees a node of any kind, and is all there is to actions and
 * conditions. */
#include "ai/brains/runner.h"

#include <string.h>

/* An action beside others has the route only while it is the walker. */
static void drop_route(sim_runner *runner, uint32_t index) {
    if (runner->frames.nodes[index].concurrent && runner->thought->walker != index) return;
    runner->thought->walker = 0;
    sim_mind_stand(runner->mind);
}

static const sim_call *take_up(sim_runner *runner, uint32_t index) {
    runner->mind->task = &((sim_action_frame *)sim_frame_at(runner->frames, index))->task;
    return runner->frames.nodes[index].call;
}

static sim_progress act_beside_others(sim_runner *runner, uint32_t index) {
    take_up(runner, index);
    runner->acted = index;
    sim_progress progress = sim_concurrent_act(runner, index);
    if (progress != SIM_PROGRESS_RUNNING) drop_route(runner, index);
    return progress;
}

static void halt_action(sim_runner *runner, uint32_t index) {
    const sim_call *call = take_up(runner, index);
    if (call->word->halt) call->word->halt(runner->mind, call->arguments);
    drop_route(runner, index);
}

static sim_progress test(sim_runner *runner, uint32_t index, uint32_t since) {
    sim_ask_for(runner, index, since);
    return sim_ask(runner, runner->frames.nodes[index].call) ? SIM_PROGRESS_DONE
                                                             : SIM_PROGRESS_FAILED;
}

void sim_node_start(sim_runner *runner, uint32_t index) {
    const sim_node *node = &runner->frames.nodes[index];
    sim_node_frame *frame = sim_frame_of(runner->frames, index);
    memset(frame, 0, node->words * sizeof(uint32_t));
    frame->since = runner->mind->tick;
    if (runner->pending) sim_grounds_branch(runner, index);
    if (node->kind == SIM_NODE_ACTION) drop_route(runner, index);
    if (node->kind == SIM_NODE_STATE) sim_machine_start(runner, index);
}

static sim_progress run_several(sim_runner *runner, uint32_t index) {
    const sim_node *node = &runner->frames.nodes[index];
    if (node->is_test)
        return sim_node_foresee(runner, index, sim_scope_since(runner->frames, index));
    sim_progress progress = node->kind == SIM_NODE_FUZZY ? sim_fuzzy_run(runner, index)
                                                         : sim_parallel_run(runner, index);
    if (progress != SIM_PROGRESS_RUNNING)
        sim_node_halt(runner, index);
    else if (!node->concurrent)
        sim_wishes_settle(runner, index);
    return progress;
}

sim_progress sim_node_run(sim_runner *runner, uint32_t index) {
    switch (runner->frames.nodes[index].kind) {
    case SIM_NODE_ACTION: return act_beside_others(runner, index);
    case SIM_NODE_CONDITION: return test(runner, index, sim_scope_since(runner->frames, index));
    case SIM_NODE_STATE: return sim_machine_run(runner, index);
    case SIM_NODE_SEQUENCE:
    case SIM_NODE_SELECTOR: return sim_list_run(runner, index);
    case SIM_NODE_PARALLEL:
    case SIM_NODE_FUZZY: return run_several(runner, index);
    case SIM_NODE_GOALS: return sim_goals_run(runner, index);
    case SIM_NODE_OPTION: /* it stays active, and starts again what has ended */
        if (sim_child_run(runner, sim_frame_of(runner->frames, index), index + 1) !=
            SIM_PROGRESS_RUNNING)
            sim_option_rest(runner, index);
        return SIM_PROGRESS_RUNNING;
    default: return sim_decorator_run(runner, index);
    }
}

void sim_node_halt(sim_runner *runner, uint32_t index) {
    sim_node_kind kind = runner->frames.nodes[index].kind;
    if (kind == SIM_NODE_ACTION) {
        halt_action(runner, index);
    } else if (kind == SIM_NODE_STATE) {
        sim_machine_halt(runner, index);
    } else {
        for (uint32_t child = 0; (child = sim_next_active_child(runner->frames, index, child));)
            sim_node_halt(runner, child);
        if (kind == SIM_NODE_PARALLEL || kind == SIM_NODE_FUZZY) drop_route(runner, index);
        if (kind == SIM_NODE_COOLDOWN) sim_cooldown_begin(runner, index);
        if (kind == SIM_NODE_OPTION && sim_frame_of(runner->frames, index)->child)
            sim_option_rest(runner, index);
    }
}

static sim_progress foresee_action(sim_runner *runner, const sim_call *call) {
    if (!call->word->ready) return SIM_PROGRESS_RUNNING;
    bool ready = call->word->ready(runner->mind, call->arguments);
    if (runner->pending && !ready) sim_grounds_add(runner, call, NULL, 0);
    return ready ? SIM_PROGRESS_RUNNING : SIM_PROGRESS_FAILED;
}

sim_progress sim_node_foresee(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *node = &runner->frames.nodes[index];
    switch (node->kind) {
    case SIM_NODE_ACTION: return foresee_action(runner, node->call);
    case SIM_NODE_CONDITION: return test(runner, index, since);
    case SIM_NODE_STATE:
        if (!sim_node_is_wrapper(runner->frames.nodes, index)) return SIM_PROGRESS_RUNNING;
        return sim_node_foresee(runner, index + 1, runner->mind->tick);
    case SIM_NODE_SEQUENCE:
    case SIM_NODE_SELECTOR: return sim_list_foresee(runner, index, since);
    case SIM_NODE_PARALLEL: return sim_parallel_foresee(runner, index, since);
    case SIM_NODE_FUZZY: return sim_fuzzy_foresee(runner, index);
    case SIM_NODE_GOALS: return sim_goals_foresee(runner, index, since);
    default: return sim_decorator_foresee(runner, index, since);
    }
}

bool sim_node_refuses_interruption(sim_frames frames, uint32_t index) {
    if (!frames.nodes[index].may_refuse_interruption) return false;
    if (frames.nodes[index].uninterruptible) return true;
    for (uint32_t child = 0; (child = sim_next_active_child(frames, index, child));)
        if (sim_node_refuses_interruption(frames, child)) return true;
    return false;
}
