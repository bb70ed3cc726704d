/* Stands in for the parts of navigation that are not there yet. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "nav/guide/navigator.h"
#include "nav/import/import.h"
#include "nav/leaps/leaps.h"
#define W __attribute__((weak))
#define NO return sim_fail(err, SIM_ERR_INVALID, "%s is not there yet", __func__)
W sim_status sim_navmesh_bake(sim_navmesh *m, sim_pool *p, const sim_mesh_recipe *r,
                              const sim_crew *c, sim_error *err) {
    NO;
}
W sim_status sim_navmesh_carve(sim_navmesh *m, sim_pool *p, const sim_navmesh *b,
                               const sim_mesh_recipe *r, const sim_bounds *ch, uint32_t n,
                               const sim_crew *c, uint32_t *t, sim_error *err) {
    NO;
}
W void sim_navmesh_walk(sim_navmesh *m, sim_ledger *l) {}
W sim_status sim_signposts_bake(const sim_signposts **s, sim_pool *p, const sim_navmesh *m,
                                const sim_crew *c, sim_error *err) {
    NO;
}
W sim_status sim_signposts_carry(const sim_signposts **s, sim_pool *p, const sim_navmesh *m,
                                 const sim_navmesh *b, const sim_signposts *bs, sim_error *err) {
    NO;
}
W void sim_signposts_walk(const sim_signposts **s, sim_ledger *l) {}
W sim_mesh_searcher *sim_mesh_searcher_create(sim_pool *p, const sim_navmesh *m,
                                              const sim_signposts *s) {
    return NULL;
}
W sim_finding sim_mesh_search(sim_mesh_searcher *s, sim_spot a, sim_spot b, sim_effort *e,
                              sim_way *w) {
    return SIM_FOUND_NO_MEMORY;
}
W sim_anyangle *sim_anyangle_create(sim_pool *p, const sim_navmesh *m) {
    return NULL;
}
W sim_finding sim_anyangle_search(sim_anyangle *s, sim_spot a, sim_spot b, sim_effort *e,
                                  sim_way *w) {
    return SIM_FOUND_NO_MEMORY;
}
W sim_status sim_navmesh_import(sim_navmesh *m, sim_pool *p, const sim_triangles *t,
                                const sim_mesh_recipe *r, sim_error *err) {
    NO;
}
W sim_status sim_navmesh_cut(sim_navmesh *m, sim_pool *p, const sim_navmesh *w,
                             const sim_mesh_recipe *r, const uint32_t *s, uint32_t n,
                             sim_error *err) {
    NO;
}
W sim_status sim_navmesh_find_leaps(sim_navmesh *m, sim_pool *p, const sim_mesh_recipe *r,
                                    const sim_navmesh *b, const sim_bounds *ch, uint32_t n,
                                    const sim_crew *c, sim_error *err) {
    return SIM_OK;
}
