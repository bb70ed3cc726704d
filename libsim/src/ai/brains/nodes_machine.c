/* Hierarchical state machines. A thought takes at most one transition in a machine, and then
 * advances the innermost state's `do`. */
#include "ai/brains/foresight.h"
#include "ai/words/lasting.h"

#include <string.h>

#define INLINED static inline __attribute__((always_inline))

typedef struct machine {
    sim_runner *runner;
    const sim_node *nodes;
    sim_machine_frame *frame;
    uint32_t active[SIM_MAX_BRAIN_DEPTH]; /* by depth */
    uint32_t depth;                       /* the innermost state's */
    sim_progress result;
} machine;

static sim_node_frame *frame_at(const machine *it, uint32_t depth) {
    return sim_frame_of(it->runner->frames, it->active[depth]);
}

static void find_active(machine *it, uint32_t depth) {
    for (; it->nodes[it->active[depth]].initial; depth++)
        it->active[depth + 1] = frame_at(it, depth)->child;
    it->depth = depth;
}

static void open_machine(machine *it, sim_runner *runner, uint32_t root) {
    *it = (machine){runner, runner->frames.nodes, sim_frame_at(runner->frames, root),
                    .active = {root}, .result = SIM_PROGRESS_RUNNING};
}

static bool is_active(const machine *it, uint32_t state) {
    uint32_t depth = it->nodes[state].depth;
    return depth <= it->depth && it->active[depth] == state;
}

/* The depth of the innermost active state round `state`. */
static uint32_t depth_kept(const machine *it, uint32_t state) {
    do state = it->nodes[state].parent;
    while (!is_active(it, state));
    return it->nodes[state].depth;
}

static void run_instant(sim_mind *mind, sim_calls calls) {
    for (uint32_t i = 0; i < calls.count; i++) {
        sim_task task = {0};
        mind->task = &task;
        calls.items[i].word->act(mind, calls.items[i].arguments);
        mind->task = NULL;
    }
}

/* Enters the states from `first_depth` down to `target`, and on to its initial leaf. */
static void enter(machine *it, uint32_t first_depth, uint32_t target) {
    sim_mind *mind = it->runner->mind;
    while (it->nodes[target].initial) target = it->nodes[target].initial;
    it->depth = it->nodes[target].depth;
    for (uint32_t depth = it->depth + 1; depth-- > first_depth; target = it->nodes[target].parent)
        it->active[depth] = target;
    it->frame->progress = SIM_PROGRESS_RUNNING;
    for (uint32_t depth = first_depth; depth <= it->depth; depth++) {
        if (depth > 0) frame_at(it, depth - 1)->child = it->active[depth];
        *frame_at(it, depth) = (sim_node_frame){.since = mind->tick};
        run_instant(mind, it->nodes[it->active[depth]].enter);
    }
}

static void leave(machine *it, uint32_t first_depth) {
    sim_child_halt(it->runner, frame_at(it, it->depth));
    for (uint32_t depth = it->depth + 1; depth-- > first_depth;)
        run_instant(it->runner->mind, it->nodes[it->active[depth]].exit);
}

static sim_suspension *suspension(const machine *it, uint32_t level) {
    return sim_suspension_at(it->runner->frames, it->active[0], level);
}

static uint32_t *frames_below(const machine *it, uint32_t state) {
    return sim_frame_at(it->runner->frames, state + 1);
}

static void push(machine *it, uint32_t target) {
    sim_mind *mind = it->runner->mind;
    uint32_t depth = depth_kept(it, target), kept = it->active[depth];
    sim_suspension *saved = suspension(it, it->frame->pushes++);
    *saved = (sim_suspension){.kept = kept,
                              .leaf = it->active[it->depth],
                              .tick = mind->tick,
                              .progress = it->frame->progress,
                              .verdict = mind->deeds->verdict[mind->slot]};
    memcpy(saved + 1, frames_below(it, kept), it->nodes[kept].words_below * sizeof(uint32_t));
    /* Beside others, each action keeps its own wish, and the route is not this machine's. */
    uint32_t *walker = &it->runner->thought->walker;
    if (!it->nodes[kept].concurrent) saved->wish = sim_wish_of(mind->route);
    if (!it->nodes[kept].concurrent || sim_node_holds(it->nodes, kept, *walker)) {
        sim_mind_stand(mind);
        *walker = 0;
    }
    enter(it, depth + 1, target);
}

static void put_off(sim_frames frames, uint32_t index, uint32_t ticks) {
    sim_frame_of(frames, index)->since += ticks;
    if (frames.nodes[index].kind == SIM_NODE_ACTION) {
        sim_action_frame *action = sim_frame_at(frames, index);
        if (action->task.until) action->task.until += ticks;
    }
    for (uint32_t child = 0; (child = sim_next_active_child(frames, index, child));)
        put_off(frames, child, ticks);
}

static void pop(machine *it) {
    sim_mind *mind = it->runner->mind;
    const sim_suspension *saved = suspension(it, --it->frame->pushes);
    const sim_node *kept = &it->nodes[saved->kept];
    leave(it, kept->depth + 1);
    memcpy(frames_below(it, saved->kept), saved + 1, kept->words_below * sizeof(uint32_t));
    uint32_t outermost = saved->leaf;
    while (it->nodes[outermost].parent != saved->kept) outermost = it->nodes[outermost].parent;
    frame_at(it, kept->depth)->child = outermost;
    find_active(it, kept->depth);
    put_off(it->runner->frames, outermost, mind->tick - saved->tick);
    it->frame->progress = saved->progress;
    if (kept->concurrent) return;
    mind->deeds->verdict[mind->slot] = saved->verdict;
    sim_wish_grant(&saved->wish, mind->route);
}

static bool is_suspended(const machine *it, uint32_t state) {
    for (uint32_t level = 0; level < it->frame->pushes; level++) {
        const sim_suspension *saved = suspension(it, level);
        if (state > saved->kept && sim_node_holds(it->nodes, state, saved->leaf)) return true;
    }
    return false;
}

/* A pushed state may hand on to another, which then pops. Any other move gives up the return. */
static bool gives_up_return(const machine *it, uint32_t owner_depth, uint32_t target) {
    uint32_t kept = it->nodes[suspension(it, it->frame->pushes - 1)->kept].depth;
    return owner_depth <= kept || depth_kept(it, target) < kept || is_suspended(it, target);
}

static void move_to(machine *it, uint32_t owner_depth, uint32_t target) {
    while (it->frame->pushes > 0 && gives_up_return(it, owner_depth, target)) pop(it);
    uint32_t first_depth = depth_kept(it, target) + 1;
    leave(it, first_depth);
    enter(it, first_depth, target);
}

static void close_machine(machine *it, sim_progress result) {
    while (it->frame->pushes > 0) pop(it);
    leave(it, 0);
    it->result = result;
}

static bool is_obeyed(const machine *it, uint32_t owner_depth, const sim_transition *rule) {
    if (rule->move == SIM_MOVE_PUSH)
        return is_active(it, rule->target) || is_suspended(it, rule->target);
    return rule->move == SIM_MOVE_TO && it->nodes[rule->target].depth > owner_depth &&
           is_active(it, rule->target);
}

static bool stack_allows(const machine *it, const sim_transition *rule) {
    if (rule->move == SIM_MOVE_PUSH) return it->frame->pushes < it->nodes[it->active[0]].stack;
    return rule->move != SIM_MOVE_POP || it->frame->pushes > 0;
}

static void obey(machine *it, uint32_t owner_depth, const sim_transition *rule) {
    switch (rule->move) {
    case SIM_MOVE_TO: move_to(it, owner_depth, rule->target); break;
    case SIM_MOVE_PUSH: push(it, rule->target); break;
    case SIM_MOVE_POP: pop(it); break;
    case SIM_MOVE_SUCCEED: close_machine(it, SIM_PROGRESS_DONE); break;
    case SIM_MOVE_FAIL: close_machine(it, SIM_PROGRESS_FAILED); break;
    }
}

static bool all_hold(sim_mind *mind, sim_calls conditions) {
    for (uint32_t i = 0; i < conditions.count; i++)
        if (!sim_mind_holds(mind, &conditions.items[i])) return false;
    return true;
}

/* The depth of the outermost state whose rules count; past the innermost if none does. */
static inline uint32_t first_heeded(const machine *it) {
    if (!it->nodes[it->active[0]].may_refuse_interruption) return 0;
    uint32_t depth = it->depth, activity = frame_at(it, depth)->child;
    if (activity && sim_node_refuses_interruption(it->runner->frames, activity)) return depth + 1;
    while (depth > 0 && !it->nodes[it->active[depth]].uninterruptible) depth--;
    return depth;
}

/* Outer states come first, and within a state the first rule that holds decides. Plain brains spend
 * most of their thoughts here, so the witness has a copy of its own. */
INLINED const sim_transition *find_rule(const machine *it, bool witnessed, uint32_t *owner_depth) {
    sim_runner *runner = it->runner;
    sim_mind *mind = runner->mind;
    uint32_t mark = witnessed ? sim_grounds_mark(runner) : 0;
    sim_ask_for(runner, it->active[0], 0);
    mind->asker.progress = it->frame->progress;
    for (uint32_t depth = first_heeded(it); depth <= it->depth; depth++) {
        const sim_node *state = &it->nodes[it->active[depth]];
        if (state->transition_count == 0) continue;
        mind->asker.owner = state->draw;
        mind->asker.since = frame_at(it, depth)->since;
        for (uint32_t i = 0; i < state->transition_count; i++) {
            const sim_transition *rule = &state->transitions[i];
            mind->asker.rule = i;
            if (witnessed) sim_grounds_drop(runner, mark);
            if (!(witnessed ? sim_ask_all(runner, rule->when) : all_hold(mind, rule->when)))
                continue;
            if (is_obeyed(it, depth, rule)) break; /* it still outranks the rules after it */
            *owner_depth = depth;
            if (stack_allows(it, rule)) return rule;
        }
    }
    return NULL;
}

static bool take_witnessed_transition(machine *it) {
    static const char *const kinds[] = {"transition", "push", "pop", "success", "failure"};
    uint32_t mark = sim_grounds_mark(it->runner), depth = 0;
    const sim_transition *rule = find_rule(it, true, &depth);
    if (rule) {
        uint32_t owner = it->active[depth], from = it->active[it->depth];
        obey(it, depth, rule);
        uint32_t to = it->active[it->result == SIM_PROGRESS_RUNNING ? it->depth : 0];
        sim_grounds_decide(it->runner, kinds[rule->move], owner, from, to, mark);
    }
    sim_grounds_drop(it->runner, mark);
    return rule != NULL;
}

INLINED bool take_transition(machine *it) {
    if (it->runner->pending) return take_witnessed_transition(it);
    uint32_t depth = 0;
    const sim_transition *rule = find_rule(it, false, &depth);
    if (rule) obey(it, depth, rule);
    return rule != NULL;
}

static inline void advance(machine *it) {
    uint32_t leaf = it->active[it->depth];
    it->frame->progress = it->nodes[leaf].child_count == 0
                              ? SIM_PROGRESS_DONE
                              : sim_child_run(it->runner, frame_at(it, it->depth), leaf + 1);
}

/* A `do` that had ended before it was suspended is left for the rules to see. */
static void advance_after_move(machine *it) {
    if (it->result == SIM_PROGRESS_RUNNING && it->frame->progress == SIM_PROGRESS_RUNNING)
        advance(it);
}

void sim_machine_start(sim_runner *runner, uint32_t root) {
    machine it;
    open_machine(&it, runner, root);
    enter(&it, 0, root);
    if (runner->pending && (root == 0 || it.depth > 0))
        sim_grounds_decide(runner, "start", root, SIM_NONE, it.active[it.depth], 0);
}

sim_progress sim_machine_run(sim_runner *runner, uint32_t root) {
    machine it;
    open_machine(&it, runner, root);
    find_active(&it, 0);
    if (take_transition(&it)) {
        advance_after_move(&it);
    } else {
        advance(&it);
        /* What has just ended need not wait a whole thought for its sequel. */
        if (it.frame->progress != SIM_PROGRESS_RUNNING && take_transition(&it))
            advance_after_move(&it);
    }
    bool ends_with_its_do = root != 0 && it.nodes[root].initial == 0;
    if (ends_with_its_do && it.result == SIM_PROGRESS_RUNNING &&
        it.frame->progress != SIM_PROGRESS_RUNNING)
        close_machine(&it, it.frame->progress);
    return it.result;
}

void sim_machine_halt(sim_runner *runner, uint32_t root) {
    machine it;
    open_machine(&it, runner, root);
    find_active(&it, 0);
    close_machine(&it, SIM_PROGRESS_FAILED);
}

/* A rule that fails does so for as long as any condition of it that fails. One that holds lasts
 * while they all do. */
static uint32_t rule_lasts(sim_mind *mind, const sim_transition *rule, bool *holds) {
    uint32_t until = SIM_FOR_EVER;
    for (uint32_t i = 0; i < rule->when.count; i++) {
        uint32_t lasts = sim_call_lasts(mind, &rule->when.items[i]);
        *holds = sim_mind_holds(mind, &rule->when.items[i]);
        if (!*holds) return lasts;
        until = sim_min_u32(until, lasts);
    }
    *holds = true;
    return until;
}

uint32_t sim_machine_rules_last(sim_runner *runner, uint32_t root, uint32_t *leaf) {
    machine it;
    open_machine(&it, runner, root);
    find_active(&it, 0);
    *leaf = it.active[it.depth];
    sim_mind *mind = runner->mind;
    sim_ask_for(runner, root, 0);
    mind->asker.progress = it.frame->progress;
    uint32_t until = SIM_FOR_EVER;
    for (uint32_t depth = first_heeded(&it); depth <= it.depth; depth++) {
        const sim_node *state = &it.nodes[it.active[depth]];
        mind->asker.owner = state->draw;
        mind->asker.since = frame_at(&it, depth)->since;
        for (uint32_t i = 0; i < state->transition_count; i++) {
            bool holds;
            mind->asker.rule = i;
            until = sim_min_u32(until, rule_lasts(mind, &state->transitions[i], &holds));
            if (!holds) continue;
            if (is_obeyed(&it, depth, &state->transitions[i])) break;
            if (stack_allows(&it, &state->transitions[i])) return mind->tick;
        }
    }
    return until;
}
