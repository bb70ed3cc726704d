/* Behaviour trees: sequences, selectors, parallels and decorators. */
#include "ai/brains/runner.h"

/* The children of a sequence or a selector, in the order in which they are tried. */
typedef struct order {
    uint32_t children[SIM_MAX_CHILDREN];
    uint32_t count;
    uint32_t guards; /* how many conditions lead a sequence */
} order;

/* The same all through a thought, so that what is foreseen is what then happens. */
static uint32_t fresh_seed(const sim_runner *runner, uint32_t index) {
    if (!runner->frames.nodes[index].random) return 0;
    sim_random random = sim_random_stream(runner->mind->luck, SIM_NONE, index);
    return (uint32_t)sim_random_next(&random);
}

static void put_in_order(const sim_node *nodes, uint32_t index, uint32_t seed, order *out) {
    bool leading = nodes[index].kind == SIM_NODE_SEQUENCE;
    out->count = out->guards = 0;
    SIM_EACH_CHILD (child, nodes, index) {
        out->children[out->count++] = child;
        leading = leading && nodes[child].is_test;
        out->guards += leading;
    }
    sim_random random = {seed};
    for (uint32_t left = out->count; nodes[index].random && left > out->guards + 1; left--) {
        uint32_t drawn = out->guards + sim_random_below(&random, left - out->guards);
        uint32_t child = out->children[drawn];
        out->children[drawn] = out->children[left - 1];
        out->children[left - 1] = child;
    }
}

/* The result of a child on which a list goes on to the next. */
static sim_progress onward(const sim_node *list) {
    return list->kind == SIM_NODE_SEQUENCE ? SIM_PROGRESS_DONE : SIM_PROGRESS_FAILED;
}

/* The place of the first of `count` children at which the list would stop, or `count`. */
static uint32_t foresee_stop(sim_runner *runner, uint32_t index, const order *tried, uint32_t count,
                             uint32_t since, sim_progress *progress) {
    sim_progress goes_on = *progress = onward(&runner->frames.nodes[index]);
    for (uint32_t place = 0; place < count && place < tried->count; place++) {
        *progress = sim_node_foresee(runner, tried->children[place], since);
        if (*progress != goes_on) return place;
    }
    return count;
}

sim_progress sim_list_foresee(sim_runner *runner, uint32_t index, uint32_t since) {
    order tried;
    put_in_order(runner->frames.nodes, index, fresh_seed(runner, index), &tried);
    sim_progress progress;
    foresee_stop(runner, index, &tried, tried.count, since, &progress);
    return progress;
}

/* Goes back to an earlier child that no longer lets the list pass. False if a guard has failed. */
static bool reconsider(sim_runner *runner, uint32_t index, const order *tried) {
    const sim_node *node = &runner->frames.nodes[index];
    sim_list_frame *frame = sim_frame_at(runner->frames, index);
    if (!node->reactive || sim_node_refuses_interruption(runner->frames, frame->base.child))
        return true;
    bool is_sequence = node->kind == SIM_NODE_SEQUENCE;
    uint32_t count = is_sequence ? tried->guards : frame->place, mark = sim_grounds_mark(runner);
    sim_progress progress;
    uint32_t stop = foresee_stop(runner, index, tried, count,
                                 sim_scope_since(runner->frames, index), &progress);
    if (stop == count) return true;
    if (runner->pending && progress != SIM_PROGRESS_RUNNING)
        sim_grounds_decide(runner, "branch", index, frame->base.child, node->parent, mark);
    sim_child_halt(runner, &frame->base);
    frame->place = stop;
    return !is_sequence;
}

sim_progress sim_list_run(sim_runner *runner, uint32_t index) {
    sim_list_frame *frame = sim_frame_at(runner->frames, index);
    if (!frame->base.child) frame->seed = fresh_seed(runner, index);
    order tried;
    put_in_order(runner->frames.nodes, index, frame->seed, &tried);
    if (frame->base.child && !reconsider(runner, index, &tried)) return SIM_PROGRESS_FAILED;
    sim_progress goes_on = onward(&runner->frames.nodes[index]);
    for (; frame->place < tried.count; frame->place++) {
        sim_progress progress = sim_child_run(runner, &frame->base, tried.children[frame->place]);
        if (progress != goes_on) return progress;
    }
    return goes_on;
}

static sim_progress tally(const sim_node *parallel, uint32_t succeeded, uint32_t failed) {
    if ((uint32_t)__builtin_popcount(succeeded) >= parallel->count) return SIM_PROGRESS_DONE;
    uint32_t hopeful = parallel->child_count - (uint32_t)__builtin_popcount(failed);
    return hopeful < parallel->count ? SIM_PROGRESS_FAILED : SIM_PROGRESS_RUNNING;
}

static void score(const sim_node *child, sim_progress progress, sim_group_frame *frame) {
    uint32_t bit = sim_node_bit(child);
    frame->active = (frame->active & ~bit) | (progress == SIM_PROGRESS_RUNNING ? bit : 0);
    frame->succeeded = (frame->succeeded & ~bit) | (progress == SIM_PROGRESS_DONE ? bit : 0);
    frame->failed = (frame->failed & ~bit) | (progress == SIM_PROGRESS_FAILED ? bit : 0);
}

sim_progress sim_parallel_foresee(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *nodes = runner->frames.nodes;
    sim_group_frame frame = {0};
    SIM_EACH_CHILD (child, nodes, index)
        score(&nodes[child], sim_node_foresee(runner, child, since), &frame);
    return tally(&nodes[index], frame.succeeded, frame.failed);
}

/* Its conditions are asked first, and at every thought, so that they can watch over the rest. */
sim_progress sim_parallel_run(sim_runner *runner, uint32_t index) {
    const sim_node *nodes = runner->frames.nodes;
    sim_group_frame *frame = sim_frame_at(runner->frames, index);
    uint32_t since = sim_scope_since(runner->frames, index);
    if (!sim_node_refuses_interruption(runner->frames, index))
        SIM_EACH_CHILD (child, nodes, index)
            if (nodes[child].is_test)
                score(&nodes[child], sim_node_foresee(runner, child, since), frame);
    SIM_EACH_CHILD (child, nodes, index) {
        uint32_t bit = sim_node_bit(&nodes[child]);
        if (tally(&nodes[index], frame->succeeded, frame->failed) != SIM_PROGRESS_RUNNING) break;
        if ((frame->succeeded | frame->failed) & bit) continue;
        if (!(frame->active & bit)) sim_node_start(runner, child);
        score(&nodes[child], sim_node_run(runner, child), frame);
    }
    frame->base.child = sim_next_active_child(runner->frames, index, 0);
    return tally(&nodes[index], frame->succeeded, frame->failed);
}

static uint32_t *ready_at(const sim_runner *runner, uint32_t cooldown) {
    return &runner->frames.words[runner->frames.nodes[cooldown].lasting];
}

void sim_cooldown_begin(sim_runner *runner, uint32_t index) {
    *ready_at(runner, index) =
        runner->mind->tick +
        sim_ticks_of(runner->mind->catalog, runner->frames.nodes[index].amount);
}

/* `rounds` is how often the child has succeeded, this time included. */
static sim_progress decorate(const sim_node *node, sim_progress child, uint32_t rounds) {
    if (child == SIM_PROGRESS_RUNNING) return child;
    switch (node->kind) {
    case SIM_NODE_INVERT:
        return child == SIM_PROGRESS_DONE ? SIM_PROGRESS_FAILED : SIM_PROGRESS_DONE;
    case SIM_NODE_SUCCEEDER: return SIM_PROGRESS_DONE;
    case SIM_NODE_UNTIL_FAIL:
        return child == SIM_PROGRESS_DONE ? SIM_PROGRESS_RUNNING : SIM_PROGRESS_DONE;
    case SIM_NODE_REPEAT:
        return child == SIM_PROGRESS_DONE && (node->count == 0 || rounds < node->count)
                   ? SIM_PROGRESS_RUNNING
                   : child;
    default: return child;
    }
}

sim_progress sim_decorator_foresee(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *node = &runner->frames.nodes[index];
    if (node->kind == SIM_NODE_COOLDOWN && runner->mind->tick < *ready_at(runner, index))
        return SIM_PROGRESS_FAILED;
    return decorate(node, sim_node_foresee(runner, index + 1, since), 1);
}

sim_progress sim_decorator_run(sim_runner *runner, uint32_t index) {
    const sim_node *node = &runner->frames.nodes[index];
    sim_node_frame *frame = sim_frame_of(runner->frames, index);
    bool cools = node->kind == SIM_NODE_COOLDOWN;
    /* A child that cannot even begin does not use up the cooldown. */
    if (cools && !frame->child &&
        sim_decorator_foresee(runner, index, sim_scope_since(runner->frames, index)) ==
            SIM_PROGRESS_FAILED)
        return SIM_PROGRESS_FAILED;
    sim_progress progress = sim_child_run(runner, frame, index + 1);
    if (cools && progress != SIM_PROGRESS_RUNNING) sim_cooldown_begin(runner, index);
    uint32_t rounds = 0;
    if (node->kind == SIM_NODE_REPEAT && progress == SIM_PROGRESS_DONE)
        rounds = ++((sim_repeat_frame *)frame)->rounds;
    return decorate(node, progress, rounds);
}
