/* Lays out a brain's frames, and reads them for those who explain it. */
#include "ai/brains/frames.h"

static bool runs_several(const sim_node *node) {
    return node->kind == SIM_NODE_PARALLEL || node->kind == SIM_NODE_FUZZY;
}

static uint32_t own_words(const sim_node *nodes, uint32_t index) {
    const sim_node *node = &nodes[index];
    switch (node->kind) {
    case SIM_NODE_ACTION:
        return node->concurrent ? SIM_WORDS_OF(sim_wishing_frame) : SIM_WORDS_OF(sim_action_frame);
    case SIM_NODE_SEQUENCE:
    case SIM_NODE_SELECTOR: return SIM_WORDS_OF(sim_list_frame);
    case SIM_NODE_PARALLEL:
    case SIM_NODE_FUZZY: return SIM_WORDS_OF(sim_group_frame);
    case SIM_NODE_REPEAT: return SIM_WORDS_OF(sim_repeat_frame);
    case SIM_NODE_OPTION: return SIM_WORDS_OF(sim_option_frame);
    case SIM_NODE_STATE:
        if (node->machine != index) return SIM_WORDS_OF(sim_node_frame);
        return SIM_WORDS_OF(sim_machine_frame) +
               node->stack * (SIM_WORDS_OF(sim_suspension) + node->words_below);
    default: return SIM_WORDS_OF(sim_node_frame);
    }
}

static bool is_test(const sim_node *nodes, uint32_t index) {
    const sim_node *node = &nodes[index];
    switch (node->kind) {
    case SIM_NODE_CONDITION: return true;
    case SIM_NODE_STATE:
        if (!sim_node_is_wrapper(nodes, index) || node->exit.count > 0) return false;
        break;
    case SIM_NODE_SEQUENCE:
    case SIM_NODE_SELECTOR:
    case SIM_NODE_PARALLEL:
    case SIM_NODE_INVERT:
    case SIM_NODE_SUCCEEDER: break;
    default: return false;
    }
    SIM_EACH_CHILD (child, nodes, index)
        if (!nodes[child].is_test) return false;
    return true;
}

bool sim_brain_lay_out(sim_brain *brain, sim_node *nodes) {
    uint32_t count = brain->node_count, lasting = 0;
    for (uint32_t i = 1; i < count; i++) {
        const sim_node *parent = &nodes[nodes[i].parent];
        nodes[i].concurrent = parent->concurrent || runs_several(parent);
        if (nodes[i].kind == SIM_NODE_COOLDOWN || nodes[i].kind == SIM_NODE_OPTION)
            nodes[i].lasting = lasting++;
    }
    for (uint32_t i = count; i-- > 0;) {
        sim_node *node = &nodes[i];
        node->draw = node->machine == 0 ? node->depth : SIM_MAX_BRAIN_DEPTH + i;
        node->is_test = is_test(nodes, i);
        node->may_refuse_interruption = node->uninterruptible;
        SIM_EACH_CHILD (child, nodes, i) {
            uint32_t words = nodes[child].words + nodes[child].words_below;
            node->words_below = runs_several(node) ? node->words_below + words
                                                   : sim_max_u32(node->words_below, words);
            node->may_refuse_interruption |= nodes[child].may_refuse_interruption;
        }
        node->words = own_words(nodes, i);
        brain->frame_words = lasting + node->words + node->words_below;
        if (brain->frame_words > SIM_MAX_FRAME_WORDS) return false;
    }
    nodes[0].frame = lasting;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t frame = nodes[i].frame + nodes[i].words;
        SIM_EACH_CHILD (child, nodes, i) {
            nodes[child].frame = frame;
            if (runs_several(&nodes[i])) frame += nodes[child].words + nodes[child].words_below;
        }
    }
    return true;
}

const char *sim_node_kind_name(const sim_node *node) {
    static const char *const names[] = {
        [SIM_NODE_STATE] = "state",         [SIM_NODE_ACTION] = "action",
        [SIM_NODE_CONDITION] = "condition", [SIM_NODE_SEQUENCE] = "sequence",
        [SIM_NODE_SELECTOR] = "selector",   [SIM_NODE_PARALLEL] = "parallel",
        [SIM_NODE_INVERT] = "invert",       [SIM_NODE_SUCCEEDER] = "succeeder",
        [SIM_NODE_REPEAT] = "repeat",       [SIM_NODE_UNTIL_FAIL] = "until_fail",
        [SIM_NODE_COOLDOWN] = "cooldown",   [SIM_NODE_FUZZY] = "fuzzy",
        [SIM_NODE_GOALS] = "goals",         [SIM_NODE_OPTION] = "option"};
    return node->subtree ? "subtree" : names[node->kind];
}

uint32_t sim_next_active_child(sim_frames frames, uint32_t node, uint32_t previous) {
    if (!runs_several(&frames.nodes[node])) return previous ? 0 : sim_frame_of(frames, node)->child;
    const sim_group_frame *group = sim_frame_at(frames, node);
    SIM_EACH_CHILD (child, frames.nodes, node)
        if (child > previous && group->active & sim_node_bit(&frames.nodes[child])) return child;
    return 0;
}
