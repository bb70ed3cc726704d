#include "nav/mesh/signposts.h"

#include <string.h>

static const float COARSEST_UNIT = 1e6f; /* m, of a loaded distance */

static bool has_leaps(const sim_navmesh *mesh, uint32_t polygon) {
    return mesh->first_leap[polygon] != mesh->first_leap[polygon + 1];
}

/* Returns how many of its edges are open. */
static uint32_t raise_post(sim_mesh_signpost *post, sim_polygon shape) {
    sim_xz first = sim_xz_of(shape.corners[0].at), sum = {0, 0};
    uint32_t open = 0, through = 0;
    for (uint32_t i = 0; i < shape.count; i++) {
        uint32_t is_open = shape.corners[i].beyond != SIM_NO_POLYGON;
        sum = sim_xz_advance(sum, sim_xz_sub(sim_xz_of(shape.corners[i].at), first), 1);
        open += is_open;
        if (i < SIM_SIGNED_EDGES) through |= is_open << i;
    }
    post->middle = sim_xz_advance(first, sum, 1 / (float)shape.count);
    post->through = through;
    post->way_out = SIM_NO_POLYGON;
    return open;
}

/* Closes a polygon with one exit left from the other side, and returns the polygon there. */
static uint32_t close_dead_end(sim_mesh_signpost *posts, const sim_navmesh *mesh,
                               uint32_t polygon) {
    sim_polygon shape = sim_polygon_of(mesh, polygon);
    uint32_t out = SIM_NO_POLYGON;
    for (uint32_t i = 0; i < shape.count; i++) {
        uint32_t beyond = shape.corners[i].beyond;
        if (beyond != SIM_NO_POLYGON && posts[beyond].way_out == SIM_NO_POLYGON) out = beyond;
    }
    if (out == SIM_NO_POLYGON) return out;
    posts[polygon].way_out = out;
    shape = sim_polygon_of(mesh, out);
    for (uint32_t i = 0; i < sim_min_u32(shape.count, SIM_SIGNED_EDGES); i++)
        posts[out].through &= ~((uint32_t)(shape.corners[i].beyond == polygon) << i);
    return out;
}

/* All but the distances. NULL if out of memory. */
static sim_mesh_signpost *raise_posts(sim_pool *pool, sim_pool *scratch, const sim_navmesh *mesh) {
    sim_mesh_signpost *posts = SIM_ALLOC(pool, sim_mesh_signpost, mesh->polygon_count);
    uint32_t *exits = SIM_ALLOC(scratch, uint32_t, mesh->polygon_count);
    if (!posts || !exits) return NULL;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++)
        exits[polygon] = raise_post(&posts[polygon], sim_polygon_of(mesh, polygon));
    for (uint32_t tip = 0; tip < mesh->polygon_count; tip++)
        for (uint32_t polygon = tip; exits[polygon] == 1 && !has_leaps(mesh, polygon);) {
            exits[polygon] = 0;
            polygon = close_dead_end(posts, mesh, polygon);
            if (polygon == SIM_NO_POLYGON) break;
            exits[polygon]--;
        }
    return posts;
}

sim_status sim_signposts_bake(const sim_signposts **signposts, sim_pool *pool,
                              const sim_navmesh *mesh, const sim_crew *crew, sim_error *err) {
    sim_pool scratch = {.allocator = pool->allocator};
    sim_signposts *made = SIM_ALLOC(pool, sim_signposts, 1);
    sim_mesh_signpost *posts = made ? raise_posts(pool, &scratch, mesh) : NULL;
    sim_status status = posts ? sim_landmarks_bake(posts, &made->unit, &scratch, mesh, crew, err)
                              : sim_fail_memory(err);
    sim_pool_release(&scratch);
    SIM_TRY(status);
    made->posts = posts;
    made->count = mesh->polygon_count;
    *signposts = made;
    return SIM_OK;
}

/* Whether two polygons have the same corners, walls and number of leaps. */
static bool alike(const sim_navmesh *mesh, uint32_t polygon, const sim_navmesh *base,
                  uint32_t twin) {
    if (twin >= base->polygon_count) return false;
    sim_polygon ours = sim_polygon_of(mesh, polygon), theirs = sim_polygon_of(base, twin);
    if (ours.count != theirs.count || mesh->first_leap[polygon + 1] - mesh->first_leap[polygon] !=
                                          base->first_leap[twin + 1] - base->first_leap[twin])
        return false;
    bool same = true;
    for (uint32_t i = 0; i < ours.count; i++) {
        sim_corner a = ours.corners[i], b = theirs.corners[i];
        same &= (a.at.x == b.at.x) & (a.at.y == b.at.y) & (a.at.z == b.at.z) &
                ((a.beyond == SIM_NO_POLYGON) == (b.beyond == SIM_NO_POLYGON));
    }
    return same;
}

/* Lists the polygons that the base lacks, and returns how many. */
static uint32_t copy_distances(sim_mesh_signpost *posts, const sim_navmesh *mesh,
                               const sim_navmesh *base, const sim_mesh_signpost *base_posts,
                               uint32_t *changed) {
    uint32_t changed_count = 0, next = 0; /* a carve keeps the order of what it leaves alone */
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_mesh_signpost *post = &posts[polygon];
        uint32_t twin = next;
        if (!alike(mesh, polygon, base, twin)) {
            sim_vec3 middle = {post->middle.x, sim_navmesh_height(mesh, polygon, post->middle),
                               post->middle.z};
            twin = sim_navmesh_locate(base, middle, SIM_MESH_SLACK);
            if (!alike(mesh, polygon, base, twin)) {
                for (int i = 0; i < SIM_LANDMARKS; i++) post->distances[i] = SIM_FAR;
                changed[changed_count++] = polygon;
                continue;
            }
        }
        memcpy(post->distances, base_posts[twin].distances, sizeof post->distances);
        next = twin + 1;
    }
    return changed_count;
}

sim_status sim_signposts_carry(const sim_signposts **signposts, sim_pool *pool,
                               const sim_navmesh *mesh, const sim_navmesh *base,
                               const sim_signposts *base_signposts, sim_error *err) {
    sim_pool scratch = {.allocator = pool->allocator};
    sim_signposts *made = SIM_ALLOC(pool, sim_signposts, 1);
    uint32_t *changed = SIM_ALLOC(&scratch, uint32_t, mesh->polygon_count);
    sim_mesh_signpost *posts = made && changed ? raise_posts(pool, &scratch, mesh) : NULL;
    sim_status status =
        posts
            ? sim_landmarks_mend(posts, base_signposts->unit, &scratch, mesh, changed,
                                 copy_distances(posts, mesh, base, base_signposts->posts, changed),
                                 err)
            : sim_fail_memory(err);
    sim_pool_release(&scratch);
    SIM_TRY(status);
    *made = (sim_signposts){posts, mesh->polygon_count, base_signposts->unit};
    *signposts = made;
    return SIM_OK;
}

static bool are_distances(const sim_mesh_signpost *post) {
    bool sound = true;
    for (int i = 0; i < SIM_LANDMARKS; i++) sound &= post->distances[i] <= SIM_FAR;
    return sound;
}

static void load_signposts(const sim_signposts **signposts, const sim_navmesh *mesh,
                           sim_ledger *ledger) {
    sim_pool scratch = {.allocator = ledger->pool->allocator};
    sim_signposts *made = ledger->failed ? NULL : SIM_ALLOC(ledger->pool, sim_signposts, 1);
    sim_mesh_signpost *posts = made ? raise_posts(ledger->pool, &scratch, mesh) : NULL;
    ledger->pool->failed |= scratch.failed;
    sim_pool_release(&scratch);
    *signposts = NULL;
    ledger->failed = !posts;
    if (!posts) return;
    *made = (sim_signposts){.posts = posts, .count = mesh->polygon_count};
    SIM_LEDGER_VALUE(ledger, made->unit);
    SIM_LEDGER_REQUIRE(ledger, made->unit > 0 && made->unit <= COARSEST_UNIT);
    for (uint32_t i = 0; i < made->count; i++) {
        SIM_LEDGER_VALUE(ledger, posts[i].distances);
        SIM_LEDGER_REQUIRE(ledger, are_distances(&posts[i]));
    }
    if (!ledger->failed) *signposts = made;
}

/* Only the distances are kept, since the rest is quick to derive. */
void sim_signposts_walk(const sim_signposts **signposts, const sim_navmesh *mesh,
                        sim_ledger *ledger) {
    if (ledger->unread) {
        load_signposts(signposts, mesh, ledger);
        return;
    }
    sim_signposts saved = **signposts;
    SIM_LEDGER_VALUE(ledger, saved.unit);
    for (uint32_t i = 0; i < saved.count; i++) {
        sim_mesh_signpost post = saved.posts[i];
        SIM_LEDGER_VALUE(ledger, post.distances);
    }
}
