/* Fuzzy states and goals: options that measures weigh. */
#include "ai/brains/runner.h"

void sim_option_rest(sim_runner *runner, uint32_t index) {
    runner->frames.words[runner->frames.nodes[index].lasting] = runner->mind->tick;
}

static sim_option_frame *option_frame(const sim_runner *runner, uint32_t option) {
    return sim_frame_at(runner->frames, option);
}

/* The product of its measures. */
static float weigh(sim_runner *runner, uint32_t index, bool active) {
    const sim_node *option = &runner->frames.nodes[index];
    sim_ask_for(runner, index,
                active ? option_frame(runner, index)->base.since : runner->mind->tick);
    float product = 1;
    for (uint32_t i = 0; i < option->measures.count && product > 0; i++) {
        const sim_call *measure = &option->measures.items[i];
        runner->mind->asker.rule = i;
        float value = sim_mind_measure(runner->mind, measure);
        if (runner->pending) sim_grounds_add(runner, measure, option->name, value);
        product *= value;
    }
    return product;
}

sim_progress sim_fuzzy_foresee(sim_runner *runner, uint32_t index) {
    SIM_EACH_CHILD (option, runner->frames.nodes, index)
        if (weigh(runner, option, false) > 0) return SIM_PROGRESS_RUNNING;
    return SIM_PROGRESS_FAILED;
}

sim_progress sim_fuzzy_run(sim_runner *runner, uint32_t index) {
    const sim_node *nodes = runner->frames.nodes;
    sim_group_frame *frame = sim_frame_at(runner->frames, index);
    float degrees[SIM_MAX_CHILDREN] = {0};
    uint32_t wanted = 0, leader = 0, mark = sim_grounds_mark(runner);
    SIM_EACH_CHILD (option, nodes, index) {
        uint32_t bit = sim_node_bit(&nodes[option]);
        bool active = frame->active & bit;
        float degree = degrees[nodes[option].place] = weigh(runner, option, active);
        if (degree == 0 && !(active && sim_node_refuses_interruption(runner->frames, option)))
            continue;
        wanted |= bit;
        if (!leader || degree > degrees[nodes[leader].place]) leader = option;
    }
    if (runner->pending && (wanted != frame->active || leader != frame->base.child))
        sim_grounds_decide(runner, "blend", index, frame->base.child ? frame->base.child : SIM_NONE,
                           leader ? leader : index, mark);
    if (wanted) sim_grounds_drop(runner, mark);

    SIM_EACH_CHILD (option, nodes, index)
        if (frame->active & ~wanted & sim_node_bit(&nodes[option])) sim_node_halt(runner, option);
    SIM_EACH_CHILD (option, nodes, index) {
        uint32_t bit = sim_node_bit(&nodes[option]);
        if (!(wanted & bit)) continue;
        if (!(frame->active & bit)) sim_node_start(runner, option);
        option_frame(runner, option)->weight = degrees[nodes[option].place];
        sim_node_run(runner, option);
    }
    frame->active = wanted;
    frame->base.child = leader;
    return wanted ? SIM_PROGRESS_RUNNING : SIM_PROGRESS_FAILED;
}

typedef struct choice {
    uint32_t goal; /* 0 if none */
    float score;
    bool by_rule;
} choice;

static uint32_t goal_by_rule(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *goals = &runner->frames.nodes[index];
    uint32_t mark = sim_grounds_mark(runner);
    sim_ask_for(runner, index, since);
    for (uint32_t i = 0; i < goals->transition_count; i++) {
        runner->mind->asker.rule = i;
        if (sim_ask_all(runner, goals->transitions[i].when)) return goals->transitions[i].target;
        sim_grounds_drop(runner, mark);
    }
    return 0;
}

/* `present` is the active goal, or 0. */
static choice choose(sim_runner *runner, uint32_t index, uint32_t present, uint32_t since) {
    uint32_t ruled = goal_by_rule(runner, index, since);
    if (ruled) return (choice){ruled, weigh(runner, ruled, ruled == present), true};
    choice best = {0};
    float best_bid = 0;
    SIM_EACH_CHILD (goal, runner->frames.nodes, index) {
        float score = weigh(runner, goal, goal == present);
        float bid = goal == present ? score * (1 + runner->frames.nodes[index].amount) : score;
        if (bid <= best_bid) continue;
        bool under_way = goal == present && option_frame(runner, goal)->base.child;
        uint32_t began =
            goal == present ? option_frame(runner, goal)->base.since : runner->mind->tick;
        if (!under_way && sim_node_foresee(runner, goal + 1, began) == SIM_PROGRESS_FAILED)
            continue;
        best = (choice){goal, score, false};
        best_bid = bid;
    }
    return best;
}

sim_progress sim_goals_foresee(sim_runner *runner, uint32_t index, uint32_t since) {
    return choose(runner, index, 0, since).goal ? SIM_PROGRESS_RUNNING : SIM_PROGRESS_FAILED;
}

sim_progress sim_goals_run(sim_runner *runner, uint32_t index) {
    sim_node_frame *frame = sim_frame_of(runner->frames, index);
    uint32_t present = frame->child, mark = sim_grounds_mark(runner);
    if (present && sim_node_refuses_interruption(runner->frames, present))
        return sim_node_run(runner, present);
    choice chosen = choose(runner, index, present, sim_scope_since(runner->frames, index));
    if (chosen.goal != present) {
        if (runner->pending)
            sim_grounds_decide(runner, chosen.by_rule ? "rule" : "goal", index,
                               present ? present : SIM_NONE, chosen.goal ? chosen.goal : index,
                               mark);
        sim_child_halt(runner, frame);
    }
    if (!chosen.goal) return SIM_PROGRESS_FAILED;
    sim_grounds_drop(runner, mark);
    sim_child_run(runner, frame, chosen.goal);
    option_frame(runner, chosen.goal)->weight = chosen.score;
    return SIM_PROGRESS_RUNNING;
}
