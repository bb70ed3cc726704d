/* Separating axes in a's frame, with a pair in each lane. */
#include "base/lanes.h"
#include "geometry/box_batch.h"

#define UNROLLED _Pragma("GCC unroll 3")

/* A rounded quaternion is off by 3.1e-5 at most, and so the matrix between two by 2.5e-4 and an
 * offset by 1.3e-4 of itself. A gap is then off by this share of the offset and the half sizes. */
static const float GAP_ERROR = 4.5e-4f;
/* Boxes with edges this near to parallel are parted by a face, if the gap is not close to 0. */
static const float PARALLEL = 1e-3f, FACE_MARGINS = 16;

typedef struct turns {
    floats v[3], w;
} turns;

ALWAYS_INLINE floats dot(const floats a[3], const floats b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

ALWAYS_INLINE floats cross_part(const floats a[3], const floats b[3], int i) {
    return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

ALWAYS_INLINE turns load_turns(const sim_box_lanes *boxes, int lane) {
    const float unit = 1.0f / SIM_TURN_UNIT;
    ints xy = load_ints(boxes->turn[0] + lane), zw = load_ints(boxes->turn[1] + lane);
    return (turns){{to_floats(xy >> 16) * unit, to_floats((ints)((words)xy << 16)) * (unit / 65536),
                    to_floats(zw >> 16) * unit},
                   to_floats((ints)((words)zw << 16)) * (unit / 65536)};
}

/* rows[i][j] is a's axis i dotted with b's axis j. */
ALWAYS_INLINE void matrix_between(const turns *a, const turns *b, floats rows[3][3]) {
    floats v[3], w = a->w * b->w + dot(a->v, b->v);
    UNROLLED for (int i = 0; i < 3; i++) {
        v[i] = a->w * b->v[i] - b->w * a->v[i] - cross_part(a->v, b->v, i);
    }
    UNROLLED for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        floats twice_j = v[j] + v[j], twice_k = v[k] + v[k];
        rows[i][i] = 1 - (twice_j * v[j] + twice_k * v[k]);
        rows[i][j] = twice_j * v[i] - twice_k * w;
        rows[j][i] = twice_j * v[i] + twice_k * w;
    }
}

ALWAYS_INLINE void turn_back(const turns *turn, const floats from[3], floats to[3]) {
    floats across[3];
    UNROLLED for (int i = 0; i < 3; i++) across[i] = 2 * cross_part(from, turn->v, i);
    UNROLLED for (int i = 0; i < 3; i++) {
        to[i] = from[i] + turn->w * across[i] + cross_part(across, turn->v, i);
    }
}

typedef struct pairing {
    floats rows[3][3], sizes[3][3]; /* the second are magnitudes of the first */
    floats half_a[3], half_b[3];
    floats in_a[3]; /* from b's centre to a's, along a's axes */
    floats margin;  /* m, the most by which a gap is wrong */
} pairing;

ALWAYS_INLINE void pair_up(pairing *p, const sim_box_pairs *block, int lane) {
    turns a = load_turns(&block->a, lane), b = load_turns(&block->b, lane);
    floats offset[3], extents[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        offset[i] = load(block->a.centre[i] + lane) - load(block->b.centre[i] + lane);
        p->half_a[i] = load(block->a.half[i] + lane);
        p->half_b[i] = load(block->b.half[i] + lane);
        extents[i] = magnitude(offset[i]) + (p->half_a[i] + p->half_b[i]);
    }
    p->margin = (extents[0] + extents[1] + extents[2]) * GAP_ERROR;
    turn_back(&a, offset, p->in_a);
    matrix_between(&a, &b, p->rows);
    UNROLLED for (int i = 0; i < 3; i++) {
        UNROLLED for (int j = 0; j < 3; j++) p->sizes[i][j] = magnitude(p->rows[i][j]);
    }
}

ALWAYS_INLINE floats past_faces(const pairing *p) {
    floats past[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        floats column[3] = {p->rows[0][i], p->rows[1][i], p->rows[2][i]};
        floats sizes[3] = {p->sizes[0][i], p->sizes[1][i], p->sizes[2][i]};
        past[i] = greater(magnitude(p->in_a[i]) - (p->half_a[i] + dot(p->sizes[i], p->half_b)),
                          magnitude(dot(column, p->in_a)) - (p->half_b[i] + dot(sizes, p->half_a)));
    }
    return greater(greater(past[0], past[1]), past[2]);
}

/* The widest gap along a's axis i crossed with each of b's, times the length of that product. */
ALWAYS_INLINE floats past_edges(const pairing *p, int i) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    floats past[3];
    UNROLLED for (int n = 0; n < 3; n++) {
        int next = (n + 1) % 3, previous = (n + 2) % 3;
        floats reach_a = p->sizes[k][n] * p->half_a[j] + p->sizes[j][n] * p->half_a[k];
        floats reach_b =
            p->half_b[next] * p->sizes[i][previous] + p->half_b[previous] * p->sizes[i][next];
        past[n] = magnitude(p->rows[j][n] * p->in_a[k] - p->rows[k][n] * p->in_a[j]) -
                  (reach_a + reach_b);
    }
    return greater(greater(past[0], past[1]), past[2]);
}

ALWAYS_INLINE flags have_parallel_edges(const pairing *p) {
    floats least = splat(1);
    UNROLLED for (int i = 0; i < 3; i++) {
        UNROLLED for (int n = 0; n < 3; n++) {
            least = lesser(least, p->sizes[i][n] + p->sizes[(i + 1) % 3][n]);
        }
    }
    return below(least, splat(PARALLEL));
}

/* Bits of lanes. */
typedef struct verdict {
    uint32_t met, unsure;
} verdict;

ALWAYS_INLINE verdict compare(const sim_box_pairs *block, int lane) {
    pairing p;
    pair_up(&p, block, lane);
    floats faces = past_faces(&p);
    floats past =
        greater(greater(faces, past_edges(&p, 0)), greater(past_edges(&p, 1), past_edges(&p, 2)));
    uint32_t met = bits_of(below(past, -p.margin)), apart = bits_of(below(p.margin, past));
    if ((met | apart) != first_lanes(LANES))
        met |= bits_of(have_parallel_edges(&p) & below(faces, p.margin * -FACE_MARGINS));
    return (verdict){met, (met | apart) ^ first_lanes(LANES)};
}

ALWAYS_INLINE void prefetch(const void *start, size_t size) {
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch((const char *)start + at, 0, 2);
}

static void test_exactly(const sim_convex *boxes, const size_t *pairs, size_t count,
                         uint16_t *meet) {
    for (const size_t *pair = pairs; pair < pairs + count; pair++) {
        unsigned met = sim_convex_overlap(&boxes[2 * *pair], &boxes[2 * *pair + 1]);
        meet[*pair / SIM_MAX_LANES] |= (uint16_t)(met << *pair % SIM_MAX_LANES);
    }
}

void SIM_KERNEL(sim_box_batch)(const sim_box_pairs *blocks, const sim_convex *boxes, size_t count,
                               uint16_t *meet) {
    enum { AHEAD = 6, WAITING = 32 }; /* blocks; pairs, whose boxes are on their way meanwhile */
    size_t waiting[WAITING + SIM_MAX_LANES], waiting_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) prefetch(&blocks[i + AHEAD], sizeof *blocks);
        uint64_t met = 0, unsure = 0;
        for (int lane = 0; lane < SIM_MAX_LANES; lane += LANES) {
            verdict found = compare(&blocks[i], lane);
            met |= found.met << lane;
            unsure |= found.unsure << lane;
        }
        meet[i] = (uint16_t)met;
        while (unsure) {
            size_t pair = waiting[waiting_count++] = i * SIM_MAX_LANES + take_lowest(&unsure);
            prefetch(&boxes[2 * pair], 2 * sizeof *boxes);
        }
        if (waiting_count < WAITING) continue;
        test_exactly(boxes, waiting, waiting_count, meet);
        waiting_count = 0;
    }
    test_exactly(boxes, waiting, waiting_count, meet);
}
