/* Reads out of a brain's frames which of its nodes are active. */
#ifndef TESTS_AI_ACTIVE_NODES_H
#define TESTS_AI_ACTIVE_NODES_H

#include "ai/brains/frames.h"

typedef struct active_node {
    const sim_node *node;
    uint32_t ticks; /* for which it has been active, or suspended */
    float weight;   /* an option's degree or score */
    bool suspended; /* the innermost state of one entry of a machine's stack */
} active_node;

typedef struct node_listing {
    sim_frames frames;
    uint32_t tick;
    active_node *out;
    uint32_t count, capacity;
} node_listing;

static inline void list_node(node_listing *all, active_node entry) {
    if (all->count < all->capacity) all->out[all->count] = entry;
    all->count++;
}

static inline void list_nodes_from(node_listing *all, uint32_t index) {
    sim_frames frames = all->frames;
    const sim_node *node = &frames.nodes[index];
    active_node entry = {node, .ticks = all->tick - sim_frame_of(frames, index)->since};
    if (node->kind == SIM_NODE_OPTION)
        entry.weight = ((const sim_option_frame *)sim_frame_at(frames, index))->weight;
    list_node(all, entry);
    for (uint32_t child = 0; (child = sim_next_active_child(frames, index, child)) != 0;)
        list_nodes_from(all, child);
    if (node->stack == 0) return;
    const sim_machine_frame *machine = sim_frame_at(frames, index);
    for (uint32_t level = machine->pushes; level-- > 0;) {
        const sim_suspension *waiting = sim_suspension_at(frames, index, level);
        list_node(all, (active_node){&frames.nodes[waiting->leaf], all->tick - waiting->tick,
                                     .suspended = true});
    }
}

/* Lists the active nodes, each before those below it, and after a machine's those on its stack.
 * Returns their number, which may exceed `capacity`. */
static inline uint32_t list_active_nodes(const sim_ai *ai, uint32_t slot, active_node *out,
                                         uint32_t capacity) {
    const sim_brain *brain = sim_ai_brain(ai, slot);
    if (!brain || ai->thoughts[slot].state == SIM_NONE) return 0;
    node_listing all = {sim_ai_frames(ai, slot, brain), ai->in.entities->clock->tick, out, 0,
                        capacity};
    list_nodes_from(&all, 0);
    return all.count;
}

#endif
