#include "ai/senses/hearing_tree.h"

enum { LEAF_NOISES = 8, MOST_DEPTH = 48, FIRST_ROOM = 64 };

void sim_noise_tree_init(sim_noise_tree *tree, sim_pool *pool) {
    *tree = (sim_noise_tree){.pool = pool};
    if (SIM_RESERVE(pool, tree->noises, tree->noise_room, FIRST_ROOM))
        (void)SIM_RESERVE(pool, tree->boxes, tree->box_room, 2 * tree->noise_room);
}

void sim_noise_tree_add(sim_noise_tree *tree, sim_noise noise) {
    if (!SIM_RESERVE(tree->pool, tree->noises, tree->noise_room, (size_t)tree->count + 1)) return;
    noise.order = tree->count;
    tree->noises[tree->count++] = noise;
}

static sim_noise_box box_round(const sim_noise *noises, uint32_t first, uint32_t count) {
    sim_noise_box box = {noises[first].at, noises[first].at, .first = first, .count = count};
    for (const sim_noise *noise = noises + first; noise < noises + first + count; noise++) {
        sim_vec3 at = noise->at;
        box.low = (sim_vec3){sim_min(box.low.x, at.x), sim_min(box.low.y, at.y),
                             sim_min(box.low.z, at.z)};
        box.high = (sim_vec3){sim_max(box.high.x, at.x), sim_max(box.high.y, at.y),
                              sim_max(box.high.z, at.z)};
        box.loudest = sim_max(box.loudest, noise->loudness);
        box.passes_as |= noise->passes_as;
    }
    return box;
}

/* Halves the box's longer side on the map. Returns how many of its noises now come first. */
static uint32_t divide(sim_noise *noises, const sim_noise_box *box) {
    bool along_x = box->high.x - box->low.x > box->high.z - box->low.z;
    float middle = (along_x ? box->low.x + box->high.x : box->low.z + box->high.z) / 2;
    sim_noise *own = noises + box->first;
    uint32_t before = 0;
    for (uint32_t i = 0; i < box->count; i++) {
        sim_noise noise = own[i];
        if (!((along_x ? noise.at.x : noise.at.z) < middle)) continue;
        own[i] = own[before];
        own[before++] = noise;
    }
    return before;
}

void sim_noise_tree_build(sim_noise_tree *tree) {
    tree->box_count = 0;
    if (tree->count == 0 ||
        !SIM_RESERVE(tree->pool, tree->boxes, tree->box_room, 2 * tree->noise_room))
        return;
    struct run {
        uint32_t first, count;
    } pending[MOST_DEPTH] = {{0, tree->count}};
    for (uint32_t waiting = 1; waiting > 0;) {
        struct run run = pending[--waiting];
        sim_noise_box *box = &tree->boxes[tree->box_count++];
        *box = box_round(tree->noises, run.first, run.count);
        if (run.count <= LEAF_NOISES || waiting + 2 > MOST_DEPTH) continue;
        uint32_t before = divide(tree->noises, box);
        if (before == 0 || before == run.count) continue; /* they are all on one spot */
        box->count = 0;
        pending[waiting++] = (struct run){run.first + before, run.count - before};
        pending[waiting++] = (struct run){run.first, before};
    }
    /* A box's first half comes right after it, and its second half after all of the first. */
    for (uint32_t i = tree->box_count; i-- > 0;)
        tree->boxes[i].after =
            tree->boxes[i].count > 0 ? i + 1 : tree->boxes[tree->boxes[i + 1].after].after;
}
