/* The partitions that split a crowded cell along a line. A quadtree quarters a square, by one line
 * along z and one along x. A BSP takes the lines that it is given, or halves the crowd. */
#include "space/cells.h"

#include <string.h>

enum { MAX_DEPTH = 64 /* in lines that a tree picks itself */ };
static const float FAR = 1e6f; /* m; all that lies beyond counts as lying there */

static sim_xz tame(sim_vec3 point) {
    return (sim_xz){sim_clamp(point.x, -FAR, FAR), sim_clamp(point.z, -FAR, FAR)};
}

/* Bit s is set if the box reaches side s. Rounding keeps order, so no point of the box can come out
 * on a side that its corners miss. */
static inline uint32_t sides_of(const sim_fork *fork, sim_xz low, sim_xz high) {
    float x0 = fork->normal.x * low.x, x1 = fork->normal.x * high.x;
    float z0 = fork->normal.z * low.z, z1 = fork->normal.z * high.z;
    return (uint32_t)(sim_min(x0, x1) + sim_min(z0, z1) < fork->offset) |
           (uint32_t)(sim_max(x0, x1) + sim_max(z0, z1) >= fork->offset) << 1;
}

static uint32_t locate(const sim_cell_partition *cells, sim_xz point) {
    point = tame((sim_vec3){point.x, 0, point.z});
    uint32_t at = cells->root;
    while (!(at & SIM_LEAF)) {
        const sim_fork *fork = &cells->forks.items[at];
        at = fork->side[sim_xz_dot(fork->normal, point) >= fork->offset];
    }
    return at & ~SIM_LEAF;
}

static void cover_from(const sim_cell_partition *cells, uint32_t at, const sim_rectangle *box,
                       sim_index_fn *visit, void *context) {
    while (!(at & SIM_LEAF)) {
        const sim_fork *fork = &cells->forks.items[at];
        uint32_t sides = sides_of(fork, box->low, box->high);
        if (sides == 3) cover_from(cells, fork->side[0], box, visit, context);
        at = fork->side[sides >> 1];
    }
    visit(at & ~SIM_LEAF, context);
}

static void cover(const sim_cell_partition *cells, const sim_bounds *box, sim_index_fn *visit,
                  void *context) {
    cover_from(cells, cells->root, &(sim_rectangle){tame(box->low), tame(box->high)}, visit,
               context);
}

/* A cell that may yet be split. It owns `room` places of `members`, and hands them on to its two
 * sides, so boxes that span many lines cannot make the tree grow without end. */
typedef struct crowd {
    uint32_t start, count, room;
    uint32_t depth;       /* the lines tried so far */
    sim_rectangle square; /* a quadtree's */
} crowd;

typedef struct survey {
    sim_rectangle middles; /* round those of the boxes */
    sim_xz mean, mean_size;
} survey;

static survey survey_of(const sim_cell_partition *cells, const crowd *group) {
    survey all = {.middles = {{FAR, FAR}, {-FAR, -FAR}}};
    double x = 0, z = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const sim_bounds *box = &cells->boxes[cells->members.items[group->start + i]];
        sim_xz low = tame(box->low), size = sim_xz_advance(tame(box->high), low, -1);
        sim_xz at = sim_xz_advance(low, size, 0.5f);
        all.middles =
            (sim_rectangle){{sim_min(all.middles.low.x, at.x), sim_min(all.middles.low.z, at.z)},
                            {sim_max(all.middles.high.x, at.x), sim_max(all.middles.high.z, at.z)}};
        all.mean_size = sim_xz_advance(all.mean_size, size, 1);
        x += at.x;
        z += at.z;
    }
    double share = 1.0 / sim_max_u32(group->count, 1);
    all.mean = (sim_xz){(float)(x * share), (float)(z * share)};
    all.mean_size = sim_xz_scale(all.mean_size, (float)share);
    return all;
}

static sim_fork square_fork(sim_xz through, bool by_x) {
    return (sim_fork){.normal = {by_x, !by_x}, .offset = by_x ? through.x : through.z};
}

/* Through the mean, across the axis on which the boxes spread over the most of their own widths. */
static sim_fork halving_fork(const sim_cell_partition *cells, const crowd *group) {
    survey all = survey_of(cells, group);
    sim_xz spread = sim_xz_advance(all.middles.high, all.middles.low, -1);
    return square_fork(all.mean, spread.x * (all.mean_size.z + 1e-3f) >=
                                     spread.z * (all.mean_size.x + 1e-3f));
}

/* False if the cell stays whole. */
static bool choose_fork(const sim_cell_partition *cells, const crowd *group, sim_fork *fork) {
    const sim_partition *how = &cells->partition;
    if (how->kind == SIM_PARTITION_BSP && how->split_count > 0) {
        if (group->count < 2 || group->depth >= how->split_count) return false;
        sim_split line = how->splits[group->depth];
        sim_xz normal = sim_xz_right(sim_xz_advance(line.to, line.from, -1));
        *fork = (sim_fork){.normal = normal, .offset = sim_xz_dot(normal, line.from)};
        return true;
    }
    bool half_quartered = how->kind == SIM_PARTITION_QUADTREE && group->depth % 2 == 1;
    if (group->count <= (half_quartered ? 1 : how->bodies_per_cell) || group->depth >= MAX_DEPTH)
        return false;
    sim_xz middle = sim_xz_scale(sim_xz_advance(group->square.low, group->square.high, 1), 0.5f);
    *fork = how->kind == SIM_PARTITION_BSP ? halving_fork(cells, group)
                                           : square_fork(middle, !half_quartered);
    return true;
}

/* Orders the members as side 0 alone, both sides, side 1 alone, and describes the two sides. */
static void divide(const sim_cell_partition *cells, const crowd *group, const sim_fork *fork,
                   crowd sides[2]) {
    uint32_t *members = cells->members.items + group->start;
    uint32_t first_shared = 0, end_shared = group->count;
    for (uint32_t i = 0; i < end_shared;) {
        uint32_t member = members[i];
        const sim_bounds *box = &cells->boxes[member];
        uint32_t reached = sides_of(fork, tame(box->low), tame(box->high));
        uint32_t to = reached == 1 ? first_shared++ : reached == 2 ? --end_shared : i;
        members[i] = members[to];
        members[to] = member;
        i += reached != 2;
    }
    sides[0] = sides[1] = *group;
    sides[0].count = end_shared;
    sides[1].count = group->count - first_shared;
    sides[0].depth = sides[1].depth = group->depth + 1;
    if (fork->normal.z == 0)
        sides[0].square.high.x = sides[1].square.low.x = fork->offset;
    else
        sides[0].square.high.z = sides[1].square.low.z = fork->offset;
}

/* Looks for a line that parts the crowd, and moves each side to its share of the room. */
static bool split(const sim_cell_partition *cells, crowd group, sim_fork *fork, crowd sides[2]) {
    /* After so many lines in a row that are of no use, the same ones would come again. */
    uint32_t patience = cells->partition.kind == SIM_PARTITION_QUADTREE
                            ? 2
                            : sim_max_u32(cells->partition.split_count, 1);
    for (uint32_t refused = 0; refused < patience && choose_fork(cells, &group, fork);) {
        divide(cells, &group, fork, sides);
        uint32_t entries = sides[0].count + sides[1].count;
        if (sides[0].count == 0 || sides[1].count == 0) {
            group = sides[sides[0].count == 0];
            refused = 0;
        } else if (entries == 2 * group.count || entries > group.room) {
            group.depth++;
            refused++;
        } else {
            sides[0].room = (uint32_t)((uint64_t)group.room * sides[0].count / entries);
            sides[1].room = group.room - sides[0].room;
            sides[1].start = group.start + sides[0].room;
            uint32_t *members = cells->members.items;
            memmove(members + sides[1].start, members + group.start + group.count - sides[1].count,
                    sides[1].count * sizeof *members);
            return true;
        }
    }
    return false;
}

/* Sets *made to the fork or the leaf. False if out of memory. */
static bool grow(sim_cell_partition *cells, const crowd *group, uint32_t *made) {
    sim_fork fork;
    crowd sides[2];
    if (!split(cells, *group, &fork, sides)) {
        if (!SIM_MAKE_ROOM(cells->pool, cells->cells, (size_t)cells->cell_count + 1)) return false;
        cells->cells.items[cells->cell_count] = (sim_cell){group->start, group->count};
        *made = SIM_LEAF | cells->cell_count++;
        return true;
    }
    if (!SIM_MAKE_ROOM(cells->pool, cells->forks, (size_t)cells->fork_count + 1)) return false;
    *made = cells->fork_count++;
    if (!grow(cells, &sides[0], &fork.side[0]) || !grow(cells, &sides[1], &fork.side[1]))
        return false;
    cells->forks.items[*made] = fork;
    return true;
}

static bool fill(sim_cell_partition *cells) {
    crowd all = {0};
    size_t likely_cells = (size_t)cells->box_count * SIM_CELLS_A_BOX / SIM_BODIES_A_CELL + 1;
    if (!SIM_MAKE_ROOM(cells->pool, cells->members,
                       (size_t)cells->box_count * SIM_CELLS_A_BOX + 1) ||
        !SIM_MAKE_ROOM(cells->pool, cells->cells, likely_cells) ||
        !SIM_MAKE_ROOM(cells->pool, cells->forks, likely_cells))
        return false;
    for (uint32_t i = 0; i < cells->box_count; i++)
        if (sim_box_is_listed(&cells->boxes[i])) cells->members.items[all.count++] = i;
    all.room = all.count * SIM_CELLS_A_BOX;
    if (cells->partition.kind == SIM_PARTITION_QUADTREE) {
        sim_rectangle round = survey_of(cells, &all).middles;
        float side = sim_max(round.high.x - round.low.x, round.high.z - round.low.z);
        all.square = (sim_rectangle){round.low, {round.low.x + side, round.low.z + side}};
    }
    cells->cell_count = cells->fork_count = 0;
    return grow(cells, &all, &cells->root);
}

const sim_cutter sim_tree_cutter = {fill, locate, cover};
