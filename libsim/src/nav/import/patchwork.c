#include "nav/import/patchwork.h"

bool sim_patchwork_add(sim_patchwork *work, const sim_corner *corners, uint32_t count,
                       bool settled) {
    uint32_t first = work->hem_count;
    if (!SIM_RESERVE(&work->pool, work->hems, work->hem_capacity, (size_t)first + count) ||
        !SIM_RESERVE(&work->pool, work->patches, work->patch_capacity, work->patch_count + 1u))
        return false;
    for (uint32_t i = 0; i < count; i++)
        work->hems[work->hem_count++] =
            (sim_hem){.at = corners[i].at,
                      .next = first + (i + 1) % count,
                      .previous = first + (i + count - 1) % count,
                      .twin = corners[i].beyond == SIM_NO_POLYGON ? SIM_HEM_WALL : SIM_HEM_OPEN,
                      .patch = work->patch_count};
    work->patches[work->patch_count++] =
        (sim_import_patch){.hem = first, .count = count, .settled = settled};
    return true;
}

uint32_t sim_hem_insert(sim_patchwork *work, uint32_t after, sim_vec3 at) {
    if (!SIM_RESERVE(&work->pool, work->hems, work->hem_capacity, work->hem_count + 1u))
        return SIM_HEM_WALL;
    sim_hem *hems = work->hems;
    uint32_t added = work->hem_count++;
    hems[added] = (sim_hem){at, hems[after].next, after, SIM_HEM_OPEN, hems[after].patch};
    hems[hems[after].next].previous = added;
    hems[after].next = added;
    work->patches[hems[after].patch].count++;
    return added;
}

void sim_hem_remove(sim_patchwork *work, uint32_t hem) {
    sim_hem *gone = &work->hems[hem];
    sim_import_patch *patch = &work->patches[gone->patch];
    work->hems[gone->previous].next = gone->next;
    work->hems[gone->next].previous = gone->previous;
    if (patch->hem == hem) patch->hem = gone->next;
    patch->count--;
    gone->patch = SIM_NO_POLYGON;
}

sim_vec3 sim_patch_normal(const sim_patchwork *work, uint32_t patch) {
    uint32_t first = work->patches[patch].hem;
    sim_vec3 origin = work->hems[first].at;
    double x = 0, y = 0, z = 0;
    for (uint32_t hem = work->hems[first].next; hem != first; hem = work->hems[hem].next) {
        sim_vec3 from = work->hems[hem].at, to = sim_hem_end(work, hem);
        sim_dxz a = sim_dxz_between(origin, from), b = sim_dxz_between(origin, to);
        double a_rise = (double)from.y - origin.y, b_rise = (double)to.y - origin.y;
        x += b_rise * a.z - b.z * a_rise;
        y += sim_dxz_cross(a, b);
        z += b.x * a_rise - b_rise * a.x;
    }
    return (sim_vec3){(float)x, (float)y, (float)z};
}

bool sim_patchwork_finish(sim_patchwork *work, sim_navmesh *mesh, sim_pool *pool) {
    uint32_t *polygon_of = SIM_ALLOC(&work->pool, uint32_t, work->patch_count);
    if (!polygon_of) return false;
    uint32_t count = 0, corner_count = 0;
    for (uint32_t i = 0; i < work->patch_count; i++) {
        polygon_of[i] = count;
        count += work->patches[i].count > 0;
        corner_count += work->patches[i].count;
    }
    uint32_t *first = SIM_ALLOC(pool, uint32_t, (size_t)count + 1);
    sim_corner *corners = SIM_ALLOC(pool, sim_corner, corner_count);
    uint8_t *on_terrain = SIM_ALLOC(pool, uint8_t, count);
    if (!first || !corners || !on_terrain) return false;
    for (uint32_t i = 0; i < work->patch_count; i++) {
        sim_import_patch patch = work->patches[i];
        if (patch.count == 0) continue;
        uint32_t polygon = polygon_of[i];
        first[polygon + 1] = first[polygon] + patch.count;
        on_terrain[polygon] = patch.on_terrain;
        const sim_hem *hem = &work->hems[patch.hem];
        for (uint32_t j = first[polygon]; j < first[polygon + 1]; j++, hem = &work->hems[hem->next])
            corners[j] = (sim_corner){hem->at, sim_hem_is_joined(hem)
                                                   ? polygon_of[work->hems[hem->twin].patch]
                                                   : SIM_NO_POLYGON};
    }
    *mesh = (sim_navmesh){.polygon_count = count,
                          .first_corner = first,
                          .corners = corners,
                          .on_terrain = on_terrain};
    return true;
}
