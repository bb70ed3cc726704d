#include "geometry/quickhull.h"

#include "geometry/bounds.h"

#define NONE UINT32_MAX

typedef struct site {
    int64_t x, y, z;
} site;

typedef struct building {
    sim_pool *pool;
    site *sites;       /* the points, then room for an apex over flat ones */
    uint32_t *next;    /* for each point, the next that waits above the same facet */
    uint32_t *leaving; /* for each point of the horizon, the new facet that starts there */
    sim_facet *facets;
    uint32_t *waiting; /* for each facet, the first point above it */
    uint32_t *seen;    /* the facets that the new corner sees */
    size_t facet_room, waiting_room, seen_room;
    uint32_t count;
} building;

static site between(site from, site to) {
    return (site){to.x - from.x, to.y - from.y, to.z - from.z};
}

static site normal_of(const building *b, const uint32_t corners[3]) {
    site u = between(b->sites[corners[0]], b->sites[corners[1]]);
    site v = between(b->sites[corners[0]], b->sites[corners[2]]);
    return (site){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static sim_dvec as_dvec(site a) {
    return (sim_dvec){(double)a.x, (double)a.y, (double)a.z};
}

static __int128 height(const building *b, const uint32_t corners[3], uint32_t point) {
    site n = normal_of(b, corners), p = between(b->sites[corners[0]], b->sites[point]);
    return (__int128)n.x * p.x + (__int128)n.y * p.y + (__int128)n.z * p.z;
}

static void place_on_grid(site *sites, const sim_vec3 *points, uint32_t count) {
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) bounds = sim_bounds_with(bounds, points[i]);
    double extent = sim_dvec_length(sim_dvec_between(bounds.low, bounds.high));
    double scale = 0x1p180; /* a power of two keeps points in a plane in it */
    while (extent * scale > 0x1p30) scale /= 2;
    for (uint32_t i = 0; i < count; i++) {
        sim_dvec at = sim_dvec_scale(sim_dvec_between(bounds.low, points[i]), scale);
        sites[i] = (site){(int64_t)at.x, (int64_t)at.y, (int64_t)at.z};
    }
}

/* How far corners[known] is from the span of those before it, in no particular unit. */
static double spread(const building *b, const uint32_t corners[4], int known) {
    if (known == 3) return fabs((double)height(b, corners, corners[3]));
    return sim_dvec_length2(as_dvec(
        known == 2 ? normal_of(b, corners) : between(b->sites[corners[0]], b->sites[corners[1]])));
}

static bool pick_corner(const building *b, uint32_t count, uint32_t corners[4], int known) {
    uint32_t best = 0;
    double most = 0;
    for (corners[known] = 0; corners[known] < count; corners[known]++) {
        double far = spread(b, corners, known);
        if (far > most) {
            most = far;
            best = corners[known];
        }
    }
    corners[known] = best;
    return most > 0;
}

/* Returns the number of dimensions. Flat points get an apex, which makes a pyramid of them. */
static int pick_corners(building *b, uint32_t count, uint32_t corners[4]) {
    if (!pick_corner(b, count, corners, 1)) return 0;
    corners[0] = corners[1];
    pick_corner(b, count, corners, 1);
    if (!pick_corner(b, count, corners, 2)) return 1;
    if (pick_corner(b, count, corners, 3)) return 3;
    site normal = normal_of(b, corners), apex = b->sites[corners[0]];
    *(normal.x ? &apex.x : normal.y ? &apex.y : &apex.z) += 1;
    b->sites[count] = apex;
    corners[3] = count;
    return 2;
}

static bool add_facet(building *b, sim_facet facet) {
    if (b->count == NONE - 1 || !SIM_RESERVE(b->pool, b->facets, b->facet_room, b->count + 1u) ||
        !SIM_RESERVE(b->pool, b->waiting, b->waiting_room, b->count + 1u))
        return false;
    b->waiting[b->count] = NONE;
    b->facets[b->count++] = facet;
    return true;
}

/* Gives a point to a facet from `first` on that it is above. With none, it is inside. */
static void assign(building *b, uint32_t point, uint32_t first) {
    for (uint32_t f = first; f < b->count; f++) {
        if (height(b, b->facets[f].corners, point) <= 0) continue;
        b->next[point] = b->waiting[f];
        b->waiting[f] = point;
        return;
    }
}

static bool add_tetrahedron(building *b, const uint32_t corners[4]) {
    bool above = height(b, corners, corners[3]) > 0;
    uint32_t p = corners[0], q = corners[above ? 2 : 1], r = corners[above ? 1 : 2], s = corners[3];
    return add_facet(b, (sim_facet){.corners = {p, q, r}, .neighbours = {1, 2, 3}}) &&
           add_facet(b, (sim_facet){.corners = {q, p, s}, .neighbours = {0, 3, 2}}) &&
           add_facet(b, (sim_facet){.corners = {r, q, s}, .neighbours = {0, 1, 3}}) &&
           add_facet(b, (sim_facet){.corners = {p, r, s}, .neighbours = {0, 2, 1}});
}

static uint32_t highest_waiting(const building *b, uint32_t facet) {
    uint32_t best = NONE;
    __int128 most = 0;
    for (uint32_t point = b->waiting[facet]; point != NONE; point = b->next[point]) {
        __int128 above = height(b, b->facets[facet].corners, point);
        if (above > most) {
            most = above;
            best = point;
        }
    }
    return best;
}

/* Joins an edge of the horizon to the new corner. */
static bool add_spoke(building *b, uint32_t from, uint32_t to, uint32_t corner, uint32_t beyond) {
    for (int i = 0; i < 3; i++)
        if (b->facets[beyond].corners[i] == to) b->facets[beyond].neighbours[i] = b->count;
    b->leaving[from] = b->count;
    return add_facet(b, (sim_facet){.corners = {from, to, corner}, .neighbours = {beyond}});
}

static bool mark_seen(building *b, uint32_t facet, size_t *seen) {
    if (!SIM_RESERVE(b->pool, b->seen, b->seen_room, *seen + 1)) return false;
    b->facets[facet].dead = true;
    b->seen[(*seen)++] = facet;
    return true;
}

static bool add_corner(building *b, uint32_t facet) {
    uint32_t corner = highest_waiting(b, facet), first = b->count;
    size_t seen = 0;
    if (!mark_seen(b, facet, &seen)) return false;
    for (size_t i = 0; i < seen; i++) {
        sim_facet old = b->facets[b->seen[i]];
        for (int edge = 0; edge < 3; edge++) {
            uint32_t beyond = old.neighbours[edge];
            if (b->facets[beyond].dead) continue;
            if (!(height(b, b->facets[beyond].corners, corner) > 0
                      ? mark_seen(b, beyond, &seen)
                      : add_spoke(b, old.corners[edge], old.corners[(edge + 1) % 3], corner,
                                  beyond)))
                return false;
        }
    }
    for (uint32_t f = first; f < b->count; f++) {
        uint32_t following = b->leaving[b->facets[f].corners[1]];
        b->facets[f].neighbours[1] = following;
        b->facets[following].neighbours[2] = f;
    }
    for (size_t i = 0; i < seen; i++) {
        for (uint32_t point = b->waiting[b->seen[i]], next; point != NONE; point = next) {
            next = b->next[point];
            assign(b, point, first);
        }
    }
    return true;
}

bool sim_quickhull_build(sim_quickhull *out, sim_pool *scratch, const sim_vec3 *points,
                         uint32_t count) {
    building b = {.pool = scratch};
    b.sites = SIM_ALLOC(scratch, site, (size_t)count + 1);
    b.next = SIM_ALLOC(scratch, uint32_t, (size_t)count + 1);
    b.leaving = SIM_ALLOC(scratch, uint32_t, (size_t)count + 1);
    if (!b.sites || !b.next || !b.leaving) return false;
    place_on_grid(b.sites, points, count);
    uint32_t corners[4] = {0};
    int dimensions = pick_corners(&b, count, corners);
    *out = (sim_quickhull){dimensions, {corners[0], corners[1]}, NULL, 0};
    if (dimensions < 2) return true;
    if (!add_tetrahedron(&b, corners)) return false;
    for (uint32_t point = 0; point < count; point++) assign(&b, point, 0);
    for (uint32_t f = 0; f < b.count; f++)
        if (!b.facets[f].dead && b.waiting[f] != NONE && !add_corner(&b, f)) return false;
    for (sim_facet *f = b.facets; f < b.facets + b.count; f++) {
        f->normal = sim_dvec_unit(as_dvec(normal_of(&b, f->corners)), (sim_dvec){0, 1, 0});
        f->dead |= f->corners[0] == count || f->corners[1] == count || f->corners[2] == count;
    }
    out->facets = b.facets;
    out->facet_count = b.count;
    return true;
}
