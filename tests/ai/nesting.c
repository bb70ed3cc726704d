/* Random brains of every structure, held to what must be true of any. */
#include "../support/cases.h"
#include "active_nodes.h"
#include "thinking.h"

enum { TICKS = 120, MOST_NODES = 2048 };

static sim_random dice;

static uint32_t roll(uint32_t sides) {
    return sim_random_below(&dice, sides);
}

static const char *any_condition(void) {
    static const char *const conditions[] = {"?a",
                                             "?b",
                                             "{'is': 'chance', 'rate': 3}",
                                             "{'is': 'chance', 'rate': 2, 'not': true}",
                                             "{'is': 'after', 'seconds': 0.3}",
                                             "'done'",
                                             "'failed'"};
    return conditions[roll(SIM_COUNT(conditions))];
}

static const char *any_node(uint32_t depth);

static const char *any_rules(void) {
    static const char *const moves[] = {"'to': 'p'",     "'to': 'q'",        "'to': 'q/s'",
                                        "'push': 'p'",   "'push': 'q'",      "'push': 'q/r'",
                                        "'push': 'q/s'", "'pop': true",      "'pop': true",
                                        "'pop': true",   "'end': 'success'", "'end': 'failure'"};
    const char *text = "";
    for (uint32_t left = roll(3); left > 0; left--) {
        const char *when = any_condition();
        text = formatted("%s{'when': %s, %s}, ", text, when, moves[roll(SIM_COUNT(moves))]);
    }
    return formatted(
        "'enter': 'drop', 'exit': 'drop', 'transitions': [%s{'when': 'fertile', 'push': 'p'}]",
        text);
}

static const char *any_leaf_state(uint32_t depth) {
    const char *rules = any_rules(), *node = any_node(depth);
    return formatted("{%s, 'do': %s, 'uninterruptible': %s}", rules, node,
                     roll(12) ? "false" : "true");
}

static const char *any_machine(uint32_t depth) {
    const char *rules = any_rules(), *inner = any_rules();
    const char *p = any_leaf_state(depth), *r = any_leaf_state(0), *s = any_leaf_state(depth);
    return formatted(
        "{%s, 'stack': %u, 'states': {'p': %s, 'q': {%s, 'states': {'r': %s, 's': %s}}}}", rules,
        1 + roll(2), p, inner, r, s);
}

/* With a `weight`, options by that key. */
static const char *any_list(uint32_t depth, const char *weight) {
    const char *text = "";
    for (uint32_t left = 2 + roll(2); left > 0; left--) {
        const char *node = any_node(depth);
        if (weight)
            node = formatted(
                "{'name': 'o%u', 'do': %s, '%s': [0.%u, {'measure': 'holds', 'when': %s}]}", left,
                node, weight, left, any_condition());
        text = formatted("%s%s%s", text, *text ? ", " : "", node);
    }
    return text;
}

static const char *any_node(uint32_t depth) {
    static const char *const leaves[] = {
        "~0",    "~0.1",         "~0.5",      "'idle'",
        "'eat'", "'go_to_goal'", "'go_home'", "{'action': 'wander', 'distance': 3}"};
    static const char *const decorators[] = {"'invert'", "'succeeder'", "'until_fail'",
                                             "'times': 2, 'repeat'", "'seconds': 0.4, 'cooldown'"};
    static const char *const manners[] = {"", "", "'random': true,", "'reactive': false,"};
    if (depth-- == 0) return roll(4) ? leaves[roll(SIM_COUNT(leaves))] : any_condition();
    const char *manner = manners[roll(SIM_COUNT(manners))],
               *decorator = decorators[roll(SIM_COUNT(decorators))];
    const char *condition = any_condition();
    uint32_t succeed = 1 + roll(2);
    switch (roll(9)) {
    case 0: return formatted("{%s 'sequence': [%s, %s]}", manner, condition, any_list(depth, NULL));
    case 1: return formatted("{%s 'selector': [%s]}", manner, any_list(depth, NULL));
    case 2: return formatted("{'succeed': %u, 'parallel': [%s]}", succeed, any_list(depth, NULL));
    case 3: return formatted("{%s: %s}", decorator, any_node(depth));
    case 4: return formatted("{'fuzzy': [%s]}", any_list(depth, "degree"));
    case 5:
        return formatted("{'rules': [{'when': %s, 'to': 'o1'}], 'goals': [%s]}", condition,
                         any_list(depth, "score"));
    case 6: return any_machine(depth);
    case 7:
        return formatted("{'selector': [{'sequence': [%s, {'subtree': 'sub'}]}, %s]}", condition,
                         any_node(depth));
    default: return any_node(0);
    }
}

/* The spies that stand in for every action find their node in a spare argument. */
enum { NODE = SIM_MAX_PARAMETERS - 1 };

static struct {
    const sim_node *nodes;
    bool watching; /* not while a copy of the world runs */
    const sim_word *real[MOST_NODES];
    int open[MOST_NODES]; /* starts or entries, less ends, halts or exits */
    long starts, halts;
} spy;

static sim_progress spy_act(sim_mind *mind, const sim_argument *arguments) {
    uint32_t node = arguments[NODE].index;
    bool fresh = mind->task->target == 0;
    if (spy.watching && fresh) {
        cr_assert_eq(spy.open[node]++, 0, "%s starts twice", spy.nodes[node].label);
        cr_assert_eq(mind->route->status, SIM_ROUTE_NONE, "%s is left a route",
                     spy.nodes[node].label);
        spy.starts++;
    }
    if (spy.watching && spy.open[node] != 1)
        cr_assert_fail("%s runs unstarted", spy.nodes[node].label);
    sim_progress progress = spy.real[node]->act(mind, arguments);
    mind->task->target = 1;
    if (spy.watching && progress != SIM_PROGRESS_RUNNING) spy.open[node]--;
    return progress;
}

static void spy_halt(sim_mind *mind, const sim_argument *arguments) {
    if (!spy.watching) return;
    cr_assert(spy.open[arguments[NODE].index]-- == 1 && mind->task->target == 1);
    spy.halts++;
}

static bool spy_ready(sim_mind *mind, const sim_argument *arguments) {
    const sim_word *real = spy.real[arguments[NODE].index];
    return !real->ready || real->ready(mind, arguments);
}

static sim_progress spy_enter(sim_mind *mind, const sim_argument *arguments) {
    (void)mind;
    spy.open[arguments[NODE].index] += spy.watching;
    return SIM_PROGRESS_DONE;
}

static sim_progress spy_exit(sim_mind *mind, const sim_argument *arguments) {
    (void)mind;
    if (spy.watching) cr_assert_geq(--spy.open[arguments[NODE].index], 0);
    return SIM_PROGRESS_DONE;
}

static void plant(const sim_call *call, const sim_word *word, uint32_t node) {
    spy.real[node] = call->word;
    ((sim_call *)call)->word = word;
    ((sim_call *)call)->arguments[NODE].index = node;
}

static void plant_spies(const sim_brain *brain) {
    static const sim_word action = {"spy", .act = spy_act, .halt = spy_halt, .ready = spy_ready};
    static const sim_word entry = {"enter", .act = spy_enter}, leaving = {"exit", .act = spy_exit};
    cr_assert_leq(brain->node_count, MOST_NODES);
    spy.nodes = brain->nodes;
    memset(spy.open, 0, sizeof spy.open);
    for (uint32_t i = 0; i < brain->node_count; i++) {
        if (brain->nodes[i].kind == SIM_NODE_ACTION) plant(brain->nodes[i].call, &action, i);
        if (brain->nodes[i].enter.count == 0) continue;
        plant(brain->nodes[i].enter.items, &entry, i);
        plant(brain->nodes[i].exit.items, &leaving, i);
    }
}

/* What has begun and not ended is just what is active or suspended. Returns whether any is that. */
static bool expect_open_to_be_active(const sim_world *world, const sim_brain *brain) {
    static active_node listed[MOST_NODES];
    bool active[MOST_NODES] = {0}, waiting[MOST_NODES] = {0}, suspended = false;
    uint32_t count = list_active_nodes(&world->ai, 0, listed, MOST_NODES);
    for (const active_node *it = listed; it < listed + count; it++) {
        uint32_t index = (uint32_t)(it->node - brain->nodes);
        suspended |= it->suspended;
        active[index] |= !it->suspended;
        for (uint32_t i = 0; it->suspended && i < brain->node_count; i++)
            waiting[i] |=
                sim_node_holds(brain->nodes, index, i) || sim_node_holds(brain->nodes, i, index);
    }
    for (uint32_t i = 0; i < brain->node_count; i++) {
        if (brain->nodes[i].kind != SIM_NODE_ACTION && brain->nodes[i].enter.count == 0) continue;
        if (waiting[i] ? spy.open[i] < active[i] : spy.open[i] != active[i])
            cr_assert_fail("%s is open %d times", brain->nodes[i].label, spy.open[i]);
    }
    return suspended;
}

Test(nesting, every_start_has_one_end_and_neither_a_snapshot_nor_a_witness_changes_the_future) {
    static sim_witness witness = {.id = THINKER};
    int suspensions = 0;
    for (int seed = 0; seed < (test_cases() + 9) / 10; seed++) {
        dice = sim_random_stream(6, (uint32_t)seed, 0);
        const char *sub = any_leaf_state(0), *node = any_node(2 + roll(2));
        sub = strstr(sub, "'do'");
        sim_world *world = thinker_among(
                      spelt(formatted(", 'sub': {'variables': {'a': 0, 'b': 0}, %s", sub)),
                      spelt(formatted("'do': %s", node))),
                  *copy = NULL;
        const sim_brain *brain = sim_ai_brain(&world->ai, 0);
        plant_spies(brain);
        uint32_t fork_at = roll(TICKS / 2);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            if (tick == fork_at) {
                cr_assert_eq(sim_world_fork(world, &copy, NULL), SIM_OK);
                copy->ai.witness = &witness;
            }
            uint32_t change = roll(24);
            for (int i = 0; i < (copy ? 2 : 1); i++) {
                spy.watching = i == 0;
                if (change < 4) set(i ? copy : world, change & 1 ? "a" : "b", (float)(change & 2));
                run_ticks(i ? copy : world, 1);
            }
            suspensions += expect_open_to_be_active(world, brain);
            if (copy && sim_world_hash(copy) != sim_world_hash(world))
                cr_assert_fail("seed %d, tick %u", seed, tick);
        }
        sim_world_destroy(copy);
        release_worlds();
    }
    if (test_cases() >= 1000)
        cr_expect(spy.starts > 1000 && spy.halts > 500 && suspensions > 500, "%ld %ld %d",
                  spy.starts, spy.halts, suspensions);
}
