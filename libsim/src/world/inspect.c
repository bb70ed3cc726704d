#include "world/level.h"

#include <islesim/inspect.h>
#include <string.h>

const float *sim_inspect_heights(const sim_level *level) {
    return level->scene.terrain.heights;
}

const void *sim_inspect_asset(const sim_level *level, const char *name, size_t *size) {
    for (uint32_t i = 0; i < level->blueprint.asset_count; i++) {
        const sim_asset *asset = &level->blueprint.assets[i];
        if (strcmp(asset->name, name) != 0) continue;
        *size = asset->bytes.size;
        return asset->bytes.data;
    }
    return NULL;
}

/* `local` is in the solid's own frame. */
static void add_corner(sim_outline *outline, const sim_solid *solid, sim_xz local) {
    sim_xz offset = sim_xz_turn(local, solid->forward);
    outline->corners[outline->corner_count++] =
        (sim_map_point){solid->centre.x + offset.x, solid->centre.z + offset.z};
}

static void add_silhouette(sim_outline *outline, const sim_convex *shape) {
    for (int i = 0; i < SIM_OUTLINE_MAX_CORNERS; i++) {
        /* Off the axes, so that a face seen edge on gives its end and not its middle. */
        sim_xz way = sim_xz_from_yaw(sim_radians(360.0 * i / SIM_OUTLINE_MAX_CORNERS - 179));
        sim_vec3 corner = sim_convex_support(shape, (sim_vec3){way.x, 0, way.z});
        outline->corners[outline->corner_count++] = (sim_map_point){corner.x, corner.z};
    }
}

static void add_corners(sim_outline *outline, const sim_solid *solid) {
    float x = solid->half.x, z = solid->half.z;
    switch ((sim_shape)solid->shape) {
    case SIM_SOLID_BOX:
        add_corner(outline, solid, (sim_xz){x, z});
        add_corner(outline, solid, (sim_xz){x, -z});
        add_corner(outline, solid, (sim_xz){-x, -z});
        add_corner(outline, solid, (sim_xz){-x, z});
        break;
    case SIM_SOLID_CYLINDER:
    case SIM_SOLID_SPHERE:
        for (int i = 0; i < SIM_OUTLINE_MAX_CORNERS; i++) {
            float yaw = sim_radians(360.0 * i / SIM_OUTLINE_MAX_CORNERS - 180);
            add_corner(outline, solid, sim_xz_scale(sim_xz_from_yaw(yaw), x));
        }
        break;
    case SIM_SOLID_CONVEX: add_silhouette(outline, solid->convex); break;
    case SIM_SOLID_MESH: break; /* it is drawn by its triangles */
    }
}

bool sim_inspect_triangle(const sim_level *level, size_t solid, size_t index,
                          sim_outline *outline) {
    if (!sim_inspect_outline(level, solid, outline) ||
        level->scene.solids[solid].shape != SIM_SOLID_MESH)
        return false;
    const sim_mesh *mesh = level->scene.solids[solid].mesh;
    if (index >= mesh->triangles.count) return false;
    sim_convex triangle = sim_mesh_triangle(mesh, (uint32_t)index);
    sim_bounds bounds = sim_convex_bounds(&triangle);
    outline->bottom = bounds.low.y;
    outline->top = bounds.high.y;
    for (; outline->corner_count < 3; outline->corner_count++) {
        sim_vec3 corner = sim_vec3_add(triangle.centre, triangle.axes[outline->corner_count]);
        outline->corners[outline->corner_count] = (sim_map_point){corner.x, corner.z};
    }
    return true;
}

bool sim_inspect_outline(const sim_level *level, size_t index, sim_outline *outline) {
    if (index >= level->scene.solid_count) return false;
    const sim_solid *solid = &level->scene.solids[index];
    uint32_t props = level->blueprint.prop_count;
    sim_bounds bounds = sim_solid_bounds(solid);
    *outline = (sim_outline){.what = solid->owner < props ? "prop" : "bridge",
                             .index = solid->owner < props ? solid->owner : solid->owner - props,
                             .bottom = bounds.low.y,
                             .top = bounds.high.y};
    /* Paving that blocks nothing would hide all that stands on it. */
    uint32_t anything = SIM_AGENCY_WALKING | SIM_AGENCY_SIGHT | SIM_AGENCY_SOUND |
                        SIM_AGENCY_SMELL | SIM_AGENCY_BULLETS;
    if (~solid->passes & anything) add_corners(outline, solid);
    return true;
}

bool sim_inspect_waymarker(const sim_level *level, size_t index, sim_waymarker *marker) {
    const sim_waymarkers *markers = level->atlas.markers;
    if (index >= markers->count) return false;
    uint32_t component = level->largest_walker == SIM_NONE
                             ? SIM_NO_MARKER
                             : markers->components[level->largest_walker][index];
    const sim_placed_marker *placed = sim_waymarkers_placed(markers, (uint32_t)index);
    *marker = (sim_waymarker){.position = markers->at[index],
                              .component = component == SIM_NO_MARKER ? -1 : (int32_t)component,
                              .name = placed ? placed->name : NULL,
                              .noise = placed ? placed->noise : 0,
                              .placed = placed != NULL,
                              .entry = placed ? markers->placed_as[index] - 1u : 0,
                              .hiding_place = markers->tags[index] & SIM_TAG_HIDING_PLACE,
                              .dead_end = markers->tags[index] & SIM_TAG_DEAD_END,
                              .region = (int32_t)level->atlas.regions->of[index]};
    return true;
}

bool sim_inspect_link(const sim_level *level, size_t marker, size_t index, size_t *to) {
    const sim_waymarkers *markers = level->atlas.markers;
    if (marker >= markers->count) return false;
    uint32_t first = markers->link_start[marker];
    if (index >= markers->link_start[marker + 1] - first) return false;
    *to = markers->links[first + index].to;
    return true;
}
