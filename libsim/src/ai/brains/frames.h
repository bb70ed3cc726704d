/* What a running brain keeps for one creature: a flat array of words, in which each node has a
 * frame at a fixed place. Nodes that are never active together share their words. */
#ifndef SIM_AI_BRAINS_FRAMES_H
#define SIM_AI_BRAINS_FRAMES_H

#include "ai/ai.h"

/* How every frame starts. A frame is zeroed when its node starts. */
typedef struct sim_node_frame {
    uint32_t since; /* the tick at which it started, put off by any time spent suspended */
    uint32_t child; /* the active one, or the one that leads among several; 0 if none */
} sim_node_frame;

/* A route without its turns: where an action wants to go or to face. */
typedef struct sim_wish {
    uint32_t status; /* sim_route_status */
    sim_vec3 to;
    float within;
    uint32_t run;
    sim_id touch;
    sim_xz face;
} sim_wish;

typedef struct sim_action_frame {
    sim_node_frame base;
    sim_task task;
} sim_action_frame;

/* Of an action that is `concurrent`. */
typedef struct sim_wishing_frame {
    sim_action_frame action;
    sim_wish wish;
} sim_wishing_frame;

/* Of a sequence or a selector. */
typedef struct sim_list_frame {
    sim_node_frame base;
    uint32_t place; /* of the active child, in the order of trying */
    uint32_t seed;  /* of that order, if it is random */
} sim_list_frame;

/* Of a parallel or a fuzzy node. Bit n stands for child n. */
typedef struct sim_group_frame {
    sim_node_frame base;
    uint32_t active, succeeded, failed;
} sim_group_frame;

typedef struct sim_repeat_frame {
    sim_node_frame base;
    uint32_t rounds;
} sim_repeat_frame;

typedef struct sim_option_frame {
    sim_node_frame base;
    float weight; /* its degree or its score at the last thought */
} sim_option_frame;

/* Of the outermost state of a machine. Its stack follows. */
typedef struct sim_machine_frame {
    sim_node_frame base;
    uint32_t progress; /* sim_progress of the innermost state's `do` */
    uint32_t pushes;
} sim_machine_frame;

/* One entry of a machine's stack. A copy of the suspended states' frames follows. */
typedef struct sim_suspension {
    uint32_t kept, leaf; /* the states below `kept`, down to `leaf`, are suspended */
    uint32_t tick, progress, verdict;
    sim_wish wish;
} sim_suspension;

#define SIM_WORDS_OF(type) ((uint32_t)(sizeof(type) / sizeof(uint32_t)))

/* The frames of one creature's brain. */
typedef struct sim_frames {
    const sim_node *nodes;
    uint32_t *words;
} sim_frames;

static inline void *sim_frame_at(sim_frames frames, uint32_t node) {
    return frames.words + frames.nodes[node].frame;
}

static inline sim_node_frame *sim_frame_of(sim_frames frames, uint32_t node) {
    return sim_frame_at(frames, node);
}

static inline sim_suspension *sim_suspension_at(sim_frames frames, uint32_t machine,
                                                uint32_t level) {
    const sim_node *root = &frames.nodes[machine];
    uint32_t each = SIM_WORDS_OF(sim_suspension) + root->words_below;
    return (void *)(frames.words + root->frame + SIM_WORDS_OF(sim_machine_frame) + level * each);
}

static inline sim_frames sim_ai_frames(const sim_ai *ai, uint32_t slot, const sim_brain *brain) {
    return (sim_frames){brain->nodes,
                        ai->frame_rows + (size_t)ai->rows[slot] * ai->frame_words_each};
}

/* The active child of an active node that comes after `previous`, which is 0 for the first.
 * Returns 0 past the last. */
uint32_t sim_next_active_child(sim_frames frames, uint32_t node, uint32_t previous);

#endif
