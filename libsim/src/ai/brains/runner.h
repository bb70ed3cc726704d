/* One thought of one creature, as the kinds of node see it.
 *
 * A node is started, and then run at each thought until it returns something other than
 * SIM_PROGRESS_RUNNING or is halted. Either way it has by then stopped all that is below it. The
 * loader bounds the depth of these calls by SIM_MAX_NODE_DEPTH. */
#ifndef SIM_AI_BRAINS_RUNNER_H
#define SIM_AI_BRAINS_RUNNER_H

#include "ai/brains/frames.h"
#include "ai/mind.h"

typedef struct sim_runner {
    sim_mind *mind;
    sim_frames frames;
    sim_thought *thought;
    uint32_t acted;        /* the last action that this thought ran; 0 if none */
    bool busy;             /* that action is still running, and alone */
    sim_decision *pending; /* gathers grounds; NULL without a witness */
} sim_runner;

void sim_node_start(sim_runner *runner, uint32_t node);
/* Not for an action that runs alone, which sim_child_run sees to. */
sim_progress sim_node_run(sim_runner *runner, uint32_t node);
void sim_node_halt(sim_runner *runner, uint32_t node);
/* What would come of starting a node, found by asking conditions alone: SIM_PROGRESS_RUNNING if it
 * would get as far as acting. `since` is when the state or the option round it began. */
sim_progress sim_node_foresee(sim_runner *runner, uint32_t node, uint32_t since);
/* Whether an uninterruptible state is active at or below an active node. */
bool sim_node_refuses_interruption(sim_frames frames, uint32_t node);

/* Runs an action that is not `concurrent`. */
static inline sim_progress sim_lone_act(sim_runner *runner, uint32_t index) {
    const sim_call *call = runner->frames.nodes[index].call;
    runner->mind->task = &((sim_action_frame *)sim_frame_at(runner->frames, index))->task;
    runner->acted = index;
    sim_progress progress = call->word->act(runner->mind, call->arguments);
    runner->busy = progress == SIM_PROGRESS_RUNNING;
    if (!runner->busy) sim_mind_stand(runner->mind);
    return progress;
}

/* Runs `child` as the one active child of `parent`, and starts it first if there is none. */
static inline sim_progress sim_child_run(sim_runner *runner, sim_node_frame *parent,
                                         uint32_t child) {
    if (parent->child == 0) {
        parent->child = child;
        sim_node_start(runner, child);
    }
    const sim_node *node = &runner->frames.nodes[child];
    sim_progress progress = node->kind == SIM_NODE_ACTION && !node->concurrent
                                ? sim_lone_act(runner, child)
                                : sim_node_run(runner, child);
    if (progress != SIM_PROGRESS_RUNNING) parent->child = 0;
    return progress;
}

static inline void sim_child_halt(sim_runner *runner, sim_node_frame *parent) {
    if (parent->child) sim_node_halt(runner, parent->child);
    parent->child = 0;
}

/* When the state or the option round a node began. It must be active. */
static inline uint32_t sim_scope_since(sim_frames frames, uint32_t node) {
    return sim_frame_of(frames, frames.nodes[node].scope)->since;
}

/* State machines. */
void sim_machine_start(sim_runner *runner, uint32_t root);
sim_progress sim_machine_run(sim_runner *runner, uint32_t root);
void sim_machine_halt(sim_runner *runner, uint32_t root);

/* Behaviour trees. */
sim_progress sim_list_run(sim_runner *runner, uint32_t node);
sim_progress sim_list_foresee(sim_runner *runner, uint32_t node, uint32_t since);
sim_progress sim_parallel_run(sim_runner *runner, uint32_t node);
sim_progress sim_parallel_foresee(sim_runner *runner, uint32_t node, uint32_t since);
sim_progress sim_decorator_run(sim_runner *runner, uint32_t node);
sim_progress sim_decorator_foresee(sim_runner *runner, uint32_t node, uint32_t since);
void sim_cooldown_begin(sim_runner *runner, uint32_t node);

/* Fuzzy states and goals. */
sim_progress sim_fuzzy_run(sim_runner *runner, uint32_t node);
sim_progress sim_fuzzy_foresee(sim_runner *runner, uint32_t node);
sim_progress sim_goals_run(sim_runner *runner, uint32_t node);
sim_progress sim_goals_foresee(sim_runner *runner, uint32_t node, uint32_t since);
/* Notes for `duty` that an option has had its turn. */
void sim_option_rest(sim_runner *runner, uint32_t node);

/* Actions that run side by side, and the one route that they share. */
sim_wish sim_wish_of(const sim_route *route);
/* Makes a route of a wish. A walk will be planned afresh. */
void sim_wish_grant(const sim_wish *wish, sim_route *route);
sim_progress sim_concurrent_act(sim_runner *runner, uint32_t node);
/* Sets the route from the wishes of all the actions below a parallel or fuzzy node. */
void sim_wishes_settle(sim_runner *runner, uint32_t node);

/* Grounds and decisions, for the witness. */
void sim_grounds_add(sim_runner *runner, const sim_call *call, const char *about, float result);
/* Records a decision on the grounds gathered since `mark`. `from` may be SIM_NONE. */
void sim_grounds_decide(sim_runner *runner, const char *kind, uint32_t owner, uint32_t from,
                        uint32_t to, uint32_t mark);
/* Records that a tree has come to a node that does something. */
void sim_grounds_branch(sim_runner *runner, uint32_t to);

static inline uint32_t sim_grounds_mark(const sim_runner *runner) {
    return runner->pending ? runner->pending->ground_count : 0;
}

static inline void sim_grounds_drop(const sim_runner *runner, uint32_t mark) {
    if (runner->pending) runner->pending->ground_count = mark;
}

/* Tells conditions and measures on whose behalf they are asked. */
static inline void sim_ask_for(sim_runner *runner, uint32_t index, uint32_t since) {
    const sim_node *node = &runner->frames.nodes[index];
    uint32_t lasting = runner->frames.nodes[node->option].lasting;
    runner->mind->asker =
        (sim_asker){.owner = node->draw,
                    .since = since,
                    .rested_at = node->option ? runner->frames.words[lasting] : 0};
}

static inline bool sim_ask(sim_runner *runner, const sim_call *condition) {
    bool holds = sim_mind_holds(runner->mind, condition);
    if (runner->pending) sim_grounds_add(runner, condition, NULL, holds ? 1 : 0);
    return holds;
}

static inline bool sim_ask_all(sim_runner *runner, sim_calls conditions) {
    for (uint32_t i = 0; i < conditions.count; i++)
        if (!sim_ask(runner, &conditions.items[i])) return false;
    return true;
}

#endif
