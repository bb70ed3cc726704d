#include "base/lanes.h"
#include "space/sweep.h"

enum {
    UNSORTED = 2 * LANES, /* so few boxes are swept faster than they are sorted */
    CROWDED = 32,         /* mean boxes ahead in the same bucket, from which a full sort pays */
    PENDING = 256
};

static inline ints rows_at(const sim_strips *strips, floats z) {
    return to_ints(clamp(z * strips->rows_per_metre, -SIM_LAST_ROW, SIM_LAST_ROW));
}

void SIM_KERNEL(sim_place)(const sim_strips *strips, uint32_t begin, uint32_t end,
                           sim_strip_span *placings) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a placing is stored as one word");
    for (uint32_t i = begin; i < end; i += LANES) {
        vec3s low, high;
        gather_vec3_pairs(strips->boxes + i, items_up_to(end - i), &low, &high);
        ints first = rows_at(strips, low.z);
        floats rows =
            clamp(to_floats(rows_at(strips, high.z) - first + 1), 1, (float)strips->count);
        ints count = to_ints(choose(at_most(low.x, high.x), rows, splat(0)));
        store_ints(placings + i, (first & (int32_t)(strips->count - 1)) | count << 16);
    }
}

/* Orders as the floats do. */
static inline uint32_t sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static void sort_by_radix(const sim_bounds *boxes, uint32_t *order, uint32_t *spare,
                          uint32_t count) {
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const uint32_t *from = shift & 8 ? spare : order;
        uint32_t *to = shift & 8 ? order : spare, start[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            start[(sort_key(boxes[from[i]].low.x) >> shift & 0xff) + 1]++;
        for (uint32_t i = 0; i < 256; i++) start[i + 1] += start[i];
        for (uint32_t i = 0; i < count; i++)
            to[start[sort_key(boxes[from[i]].low.x) >> shift & 0xff]++] = from[i];
    }
}

/* Gives each box one of `count` even buckets between the least x and the greatest. */
static void choose_buckets(const sim_bounds *boxes, const uint32_t *members, uint32_t count,
                           float *x, uint32_t *bucket) {
    for (uint32_t i = 0; i < count; i++) x[i] = boxes[members[i]].low.x;
    store(x + count, splat(x[0]));
    floats least = splat(x[0]), most = least;
    for (uint32_t i = 0; i < count; i += LANES) {
        least = lesser(least, load(x + i));
        most = greater(most, load(x + i));
    }
    float west = least_of(least), scale = (float)count / (greatest_of(most) - west);
    float last = sim_min((float)(count - 1), 0x1p24f);
    for (uint32_t i = 0; i < count; i += LANES)
        store_ints(bucket + i, to_ints(clamp((load(x + i) - west) * scale, 0, last)));
}

/* Writes the members to the first array of words, roughly in order of x. */
static void sort_strip(const sim_bounds *boxes, const uint32_t *members, uint32_t count,
                       sim_sweep_scratch scratch) {
    uint32_t *order = scratch.words, *bucket = order + scratch.capacity;
    uint32_t *place = bucket + scratch.capacity, *start = place + scratch.capacity;
    choose_buckets(boxes, members, count, scratch.floats, bucket);
    memset(start, 0, count * sizeof *start);
    uint64_t crowding = 0;
    for (uint32_t i = 0; i < count; i++) crowding += place[i] = start[bucket[i]]++;
    if (crowding > (uint64_t)count * CROWDED) {
        memcpy(order, members, count * sizeof *order);
        sort_by_radix(boxes, order, place, count);
        return;
    }
    for (uint32_t i = 0, total = 0; i < count; i++) {
        uint32_t size = start[i];
        start[i] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++) order[start[bucket[i]] + place[i]] = members[i];
}

/* A strip's boxes by field. */
typedef struct lineup {
    const uint32_t *box;
    float *low_x, *low_y, *low_z, *high_x, *high_y, *high_z;
    /* The least low_x from here on. Stopping by it is right however rough the order is. */
    float *frontier;
} lineup;

static lineup line_up(const sim_bounds *boxes, uint32_t count, sim_sweep_scratch scratch) {
    float *field = scratch.floats;
    size_t n = scratch.capacity;
    lineup line = {scratch.words, field,         field + n,     field + 2 * n,
                   field + 3 * n, field + 4 * n, field + 5 * n, field + 6 * n};
    store_ints(scratch.words + count, (ints){0});
    for (uint32_t i = 0; i < count; i += LANES) {
        vec3s low, high;
        gather_vec3_pairs(boxes, load_ints(line.box + i), &low, &high);
        store(line.low_x + i, low.x);
        store(line.low_y + i, low.y);
        store(line.low_z + i, low.z);
        store(line.high_x + i, high.x);
        store(line.high_y + i, high.y);
        store(line.high_z + i, high.z);
    }
    float least = INFINITY;
    for (uint32_t i = count; i-- > 0;) line.frontier[i] = least = sim_min(least, line.low_x[i]);
    store(line.frontier + count, splat(NAN)); /* fails every comparison */
    return line;
}

typedef struct findings {
    sim_pair pairs[PENDING + LANES];
    uint32_t count;
} findings;

static void hand_in(findings *found, sim_pair_list *out) {
    if (found->count == 0) return;
    size_t at = atomic_fetch_add_explicit(&out->count, found->count, memory_order_relaxed);
    if (at + found->count <= out->capacity)
        memcpy(out->pairs + at, found->pairs, found->count * sizeof *found->pairs);
    found->count = 0;
}

/* Two boxes can share several strips. Their pair belongs to the one where the overlap starts. */
static inline uint32_t owned_by(const sim_strips *strips, uint32_t strip, floats start_z) {
    floats owner = to_floats(rows_at(strips, start_z) & (int32_t)(strips->count - 1));
    return bits_of(at_most(magnitude(owner - (float)strip), splat(0)));
}

/* SSE2 has no instruction for it, and four lanes fit a table. */
static inline uint32_t lanes_set(uint32_t bits) {
    if (LANES <= 4) return 0x4332322132212110u >> 4 * bits & 15;
    return (uint32_t)__builtin_popcount(bits);
}

/* Compares a vector of boxes with the vector one further on, then two further on, and so on.
 * Returns the number of pairs compared. */
static inline uint64_t sweep_from(const sim_strips *strips, uint32_t strip, const lineup *line,
                                  uint32_t i, uint32_t count, findings *found, sim_pair_list *out) {
    vec3s low = {load(line->low_x + i), load(line->low_y + i), load(line->low_z + i)};
    vec3s high = {load(line->high_x + i), load(line->high_y + i), load(line->high_z + i)};
    uint64_t tests = 0;
    for (uint32_t j = i + 1; j <= count; j++) {
        flags open = at_most(load(line->frontier + j), high.x);
        if (!bits_of(open)) break;
        tests += lanes_set(bits_of(open));
        floats other_z = load(line->low_z + j);
        uint64_t hits = bits_of(
            open & at_most(load(line->low_x + j), high.x) & at_most(low.x, load(line->high_x + j)) &
            at_most(load(line->low_y + j), high.y) & at_most(low.y, load(line->high_y + j)) &
            at_most(other_z, high.z) & at_most(low.z, load(line->high_z + j)));
        if (!hits) continue;
        for (hits &= owned_by(strips, strip, greater(low.z, other_z)); hits;) {
            uint32_t lane = take_lowest(&hits);
            found->pairs[found->count++] = (sim_pair){line->box[i + lane], line->box[j + lane]};
        }
        if (found->count >= PENDING) hand_in(found, out);
    }
    return tests;
}

void SIM_KERNEL(sim_sweep)(const sim_strips *strips, uint32_t strip, const uint32_t *members,
                           uint32_t count, sim_sweep_scratch scratch, sim_pair_list *out) {
    if (count < 2) return;
    if (count <= UNSORTED)
        memcpy(scratch.words, members, count * sizeof *members);
    else
        sort_strip(strips->boxes, members, count, scratch);
    lineup line = line_up(strips->boxes, count, scratch);
    findings found;
    found.count = 0;
    uint64_t tests = 0;
    for (uint32_t i = 0; i < count; i += LANES)
        tests += sweep_from(strips, strip, &line, i, count, &found, out);
    atomic_fetch_add_explicit(&out->tests, tests, memory_order_relaxed);
    hand_in(&found, out);
}
