/* Mesh props and a drawn navmesh. A mesh is read once, and fitted once for each way in which props
 * ask for it. */
#include "base/sized.h"
#include "geometry/fit.h"
#include "io/obj/obj.h"
#include "io/scenario/reader.h"

#include <stdio.h>
#include <string.h>

enum { HULLS, BOXES, TRIANGLES }; /* as sim_collision_names */
enum { LINE_BYTES = 64 };
static const float FARTHEST = 16384; /* m from a mesh's origin */

typedef struct fitted {
    struct fitted *next;
    uint32_t collision, most;
    const sim_part *parts;
    uint32_t part_count;
} fitted;

typedef struct known_mesh {
    sim_triangles triangles;
    float farthest; /* m along any axis */
    fitted *fits;
} known_mesh;

static const char *fault_of(const sim_mesh_def *mesh) {
    if (!mesh->vertices || !mesh->indices || mesh->triangle_count == 0) return "has no triangles";
    if ((uint64_t)mesh->vertex_count + mesh->triangle_count > SIM_MAX_OBJ_BYTES / LINE_BYTES)
        return "has over 4194304 vertices and triangles";
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!sim_vec3_finite(mesh->vertices[i])) return "has a vertex that is not finite";
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count) return "has an index past its last vertex";
    return NULL;
}

/* As OBJ, whose nine digits keep every bit, so that a load and its replay read the same bytes. */
static sim_status adopt_mesh(sim_reader *in, const sim_mesh_def *mesh) {
    const char *fault = fault_of(mesh);
    if (fault) return sim_fail(in->err, SIM_ERR_INVALID, "the mesh \"%s\" %s", mesh->name, fault);
    size_t lines = (size_t)mesh->vertex_count + mesh->triangle_count, size = 0;
    char *text = sim_pool_alloc(in->pool, lines, LINE_BYTES);
    if (!text) return sim_fail_memory(in->err);
    sim_locale locale = sim_os_enter_c_locale();
    for (const sim_vec3 *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++)
        size += (size_t)snprintf(text + size, LINE_BYTES, "v %.9g %.9g %.9g\n", (double)at->x,
                                 (double)at->y, (double)at->z);
    sim_os_leave_c_locale(locale);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corner = mesh->indices + 3 * i;
        size += (size_t)snprintf(text + size, LINE_BYTES, "f %u %u %u\n", corner[0] + 1,
                                 corner[1] + 1, corner[2] + 1);
    }
    return sim_keep_asset(in, mesh->name, (sim_bytes){(const uint8_t *)text, size});
}

sim_status sim_adopt_meshes(sim_reader *in, const sim_level_def *def) {
    if (def->mesh_count > SIM_MAX_MESHES)
        return sim_fail(in->err, SIM_ERR_INVALID, "expected a list of at most %d meshes",
                        SIM_MAX_MESHES);
    for (size_t i = 0; i < def->mesh_count; i++) {
        sim_mesh_def mesh = {.size = sizeof mesh};
        SIM_TRY(sim_sized_read_item(&mesh, def->meshes, i, "mesh", in->err));
        const char *name = mesh.name;
        if (!name || !*name) return sim_fail(in->err, SIM_ERR_INVALID, "mesh %zu has no name", i);
        for (uint32_t other = 0; other < in->blueprint->asset_count; other++)
            if (!strcmp(in->assets[other].name, name))
                return sim_fail(in->err, SIM_ERR_INVALID, "the name \"%s\" is given twice", name);
        SIM_TRY(adopt_mesh(in, &mesh));
    }
    return SIM_OK;
}

static sim_status find_mesh(sim_reader *in, const cJSON *name, known_mesh **out) {
    *out = sim_names_find(&in->meshes, name->valuestring);
    if (*out) return SIM_OK;
    if (in->meshes.count == SIM_MAX_MESHES)
        return sim_json_fail(in->err, name, "expected at most %d different meshes", SIM_MAX_MESHES);
    known_mesh *mesh = SIM_ALLOC(in->pool, known_mesh, 1);
    if (!mesh || !sim_names_add(&in->meshes, in->document->arena.pool, name->valuestring, mesh))
        return sim_fail_memory(in->err);
    const char *path = NULL;
    sim_bytes bytes = {0};
    SIM_TRY(sim_read_asset(in, name, SIM_MAX_OBJ_BYTES, &path, &bytes));
    SIM_TRY(sim_obj_read(in->pool, path, bytes, &mesh->triangles, in->err));
    for (uint32_t i = 0; i < mesh->triangles.vertex_count; i++) {
        sim_vec3 at = mesh->triangles.vertices[i];
        mesh->farthest =
            sim_max(sim_max(mesh->farthest, fabsf(at.x)), sim_max(fabsf(at.y), fabsf(at.z)));
    }
    *out = mesh;
    return SIM_OK;
}

static sim_status find_fit(sim_reader *in, known_mesh *mesh, uint32_t collision, uint32_t most,
                           fitted **out) {
    for (*out = mesh->fits; *out; *out = (*out)->next)
        if ((*out)->collision == collision && (*out)->most == most) return SIM_OK;
    sim_fit fit = {0};
    SIM_TRY(sim_fit_mesh(&fit, in->pool, &mesh->triangles,
                         collision == BOXES ? SIM_FORM_YAW_BOX : SIM_FORM_HULL, most, in->err));
    fitted *kept = SIM_ALLOC(in->document->arena.pool, fitted, 1);
    sim_part *parts = SIM_ALLOC(in->pool, sim_part, fit.count);
    if (!kept || !parts) return sim_fail_memory(in->err);
    for (uint32_t i = 0; i < fit.count; i++)
        parts[i] = (sim_part){.shape = fit.parts[i], .bone = SIM_NO_BONE};
    *kept = (fitted){mesh->fits, collision, most, parts, fit.count};
    *out = mesh->fits = kept;
    return SIM_OK;
}

static sim_status use_triangles(sim_reader *in, const cJSON *from, const known_mesh *mesh,
                                sim_prop *prop) {
    SIM_TRY(sim_refuse_keys(in, from, (const char *const[]){"max_parts", NULL},
                            "triangles are used as they are, and not fitted"));
    in->placed_triangles += mesh->triangles.count;
    if (in->placed_triangles > SIM_MAX_PLACED_TRIANGLES)
        return sim_json_fail(in->err, from, "expected at most %d triangles in all props",
                             SIM_MAX_PLACED_TRIANGLES);
    prop->triangles = &mesh->triangles;
    return SIM_OK;
}

static sim_status dress(sim_reader *in, const cJSON *name, sim_prop *prop, known_mesh **mesh) {
    SIM_TRY(find_mesh(in, name, mesh));
    if ((*mesh)->farthest * prop->scale > FARTHEST)
        return sim_json_fail(in->err, name,
                             "expected every vertex within %g m of the origin once scaled, got %g",
                             (double)FARTHEST, (double)(*mesh)->farthest * prop->scale);
    prop->mesh = &(*mesh)->triangles;
    return SIM_OK;
}

sim_status sim_read_prop_look(sim_reader *in, const cJSON *name, sim_prop *prop) {
    known_mesh *mesh = NULL;
    return dress(in, name, prop, &mesh);
}

sim_status sim_read_mesh_prop(sim_reader *in, const cJSON *from, sim_prop *prop) {
    SIM_TRY(sim_refuse_keys(in, from,
                            (const char *const[]){"shape", "model", "size", "points", "k", NULL},
                            "a prop with a \"mesh\" takes its shape and size from that"));
    known_mesh *mesh = NULL;
    SIM_TRY(dress(in, sim_json_get(from, "mesh"), prop, &mesh));
    uint32_t collision = sim_read_choice(from, "collision", sim_collision_names);
    if (collision == TRIANGLES) return use_triangles(in, from, mesh, prop);
    fitted *fit = NULL;
    SIM_TRY(find_fit(in, mesh, collision, sim_read_whole(from, "max_parts"), &fit));
    prop->parts = fit->parts;
    prop->part_count = fit->part_count;
    return SIM_OK;
}

sim_status sim_read_navmesh(sim_reader *in) {
    const cJSON *name = sim_json_get(sim_json_get(in->root, "navigation"), "mesh");
    if (!name) return SIM_OK;
    known_mesh *mesh = NULL;
    SIM_TRY(find_mesh(in, name, &mesh));
    if (mesh->farthest > FARTHEST)
        return sim_json_fail(in->err, name,
                             "expected every vertex within %g m of the origin, got %g",
                             (double)FARTHEST, (double)mesh->farthest);
    in->blueprint->navmesh = &mesh->triangles;
    return SIM_OK;
}
