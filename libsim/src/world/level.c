/* Builds a level from a blueprint. */
#include "world/level.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { SPARE_CAPACITY = 4096 };
enum { MOST_DORMANT = 1 << 16 /* that room is kept for; any more wait for it */ };

/* These two are false if memory has run out. */
static bool place_part(sim_pool *pool, const sim_frame *frame, const sim_part *part,
                       sim_solid *solid) {
    sim_convex placed = sim_convex_within(frame, &part->shape);
    *solid = sim_solid_from_convex(&placed);
    if (solid->shape != SIM_SOLID_CONVEX) return true;
    sim_convex *kept = SIM_ALLOC(pool, sim_convex, 1);
    if (kept) *kept = placed;
    solid->convex = kept;
    return kept != NULL;
}

static bool place_mesh(sim_pool *pool, const sim_frame *frame, const sim_triangles *triangles,
                       sim_solid *solid) {
    sim_mesh *mesh = SIM_ALLOC(pool, sim_mesh, 1);
    if (!mesh || !sim_mesh_build(mesh, pool, triangles, frame)) return false;
    *solid = sim_solid_from_mesh(mesh);
    return true;
}

static uint32_t solids_of(const sim_prop *prop) {
    return prop->triangles ? 1 : prop->part_count;
}

static sim_status place_prop(sim_level *level, uint32_t index, sim_solid *solids, sim_error *err) {
    const sim_prop *prop = &level->blueprint.props[index];
    sim_frame frame = sim_frame_make(sim_place_resolve(&level->blueprint.terrain, prop->place),
                                     prop->yaw, prop->pitch, prop->roll, prop->scale);
    for (uint32_t i = 0; i < solids_of(prop); i++) {
        const sim_part *part = prop->triangles ? NULL : &prop->parts[i];
        if (part ? !place_part(&level->pool, &frame, part, &solids[i])
                 : !place_mesh(&level->pool, &frame, prop->triangles, &solids[i]))
            return sim_fail_memory(err);
        solids[i].owner = index;
        solids[i].passes = part && part->has_material ? part->passes : prop->passes;
        solids[i].material = part && part->has_material ? part->material : prop->material;
    }
    return SIM_OK;
}

static sim_solid deck_solid(const sim_terrain *terrain, const sim_bridge *bridge) {
    sim_vec3 from = sim_place_resolve(terrain, bridge->from);
    sim_vec3 to = sim_place_resolve(terrain, bridge->to);
    sim_xz along = sim_xz_between(from, to);
    float length = sim_xz_length(along);
    return (sim_solid){
        .centre = sim_vec3_raise(sim_vec3_mix(from, to, 0.5f), -bridge->thickness / 2),
        .half = {bridge->width / 2, bridge->thickness / 2, length / 2},
        .forward = sim_xz_scale(along, 1 / length),
        .rise = (to.y - from.y) / length,
        .shape = SIM_SOLID_BOX,
        .passes = bridge->passes,
        .material = bridge->material,
    };
}

static sim_status build_scene(sim_level *level, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    size_t total = plan->bridge_count;
    for (uint32_t i = 0; i < plan->prop_count; i++) total += solids_of(&plan->props[i]);
    if (total > SIM_MAX_SOLIDS)
        return sim_fail_in(err, SIM_ERR_INVALID, plan->file, 0,
                           "expected at most %d shapes in all props, got %zu", SIM_MAX_SOLIDS,
                           total);
    sim_solid *solids = SIM_ALLOC(&level->pool, sim_solid, total);
    if (!solids) return sim_fail_memory(err);
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        SIM_TRY(place_prop(level, i, solids + count, err));
        count += solids_of(&plan->props[i]);
    }
    for (uint32_t i = 0; i < plan->bridge_count; i++) {
        solids[count] = deck_solid(&plan->terrain, &plan->bridges[i]);
        solids[count++].owner = plan->prop_count + i;
    }
    float widest = 0;
    for (uint32_t i = 0; i < plan->species_count; i++)
        widest = sim_max(widest, sim_profile_girth(&level->catalog.traits[i].profile));
    SIM_TRY(sim_scene_build(&level->scene, &level->pool, &plan->terrain, solids, count,
                            widest + SIM_MOVER_MARGIN, err));
    return sim_level_hang_doors(level, solids, err);
}

static sim_status count_entities(sim_level *level, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    uint64_t dormant = 0;
    for (const sim_spawner *each = plan->spawners; each < plan->spawners + plan->spawner_count;
         each++)
        dormant += (uint64_t)each->count * each->waves;
    if (dormant > MOST_DORMANT) dormant = MOST_DORMANT;
    uint64_t total = 0;
    for (uint32_t i = 0; i < plan->group_count; i++) {
        if (!plan->groups[i].dormant) total += plan->groups[i].count;
        if (sim_species_in(level->catalog.food | level->catalog.pickups, plan->groups[i].species))
            level->site_count += plan->groups[i].count;
    }
    uint32_t limit = plan->capacity ? plan->capacity : SIM_MAX_ENTITIES;
    if (total > limit) {
        sim_error_set(err, SIM_ERR_INVALID, plan->file, 0, 0, plan->capacity ? "capacity" : NULL,
                      "the scenario starts with %llu entities, but there is room for %u",
                      (unsigned long long)total, limit);
        return SIM_ERR_INVALID;
    }
    level->starting_count = (uint32_t)total;
    level->capacity =
        plan->capacity
            ? limit
            : sim_min_u32(2 * (level->starting_count + (uint32_t)dormant) + SPARE_CAPACITY, limit);
    return SIM_OK;
}

static sim_status list_groups(sim_level *level, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    sim_performer *performers = SIM_ALLOC(&level->pool, sim_performer, plan->group_count);
    const char **names = SIM_ALLOC(&level->pool, const char *, plan->group_count);
    if (!performers || !names) return sim_fail_memory(err);
    level->group_names = names;
    sim_id first_id = 1;
    for (const sim_group *group = plan->groups; group < plan->groups + plan->group_count; group++) {
        if (group->cue_count > 0)
            performers[level->performer_count++] = (sim_performer){group, first_id};
        names[group - plan->groups] = group->name;
        first_id += group->count;
    }
    level->performers = performers;
    return SIM_OK;
}

static uint64_t fingerprint_of(const sim_blueprint *plan) {
    uint64_t hash = sim_hash(plan->resolved, strlen(plan->resolved), 0);
    for (uint32_t i = 0; i < plan->asset_count; i++)
        hash = sim_hash(plan->assets[i].bytes.data, plan->assets[i].bytes.size, hash);
    for (uint32_t i = 0; i < plan->lexicon.count; i++) {
        const sim_host_word *word = &plan->lexicon.words[i];
        uint32_t marks[] = {word->def.version, (uint32_t)word->def.state_bytes};
        if (word->used) hash = sim_hash(marks, sizeof marks, hash);
    }
    return hash;
}

static uint32_t largest_profile(const sim_catalog *catalog) {
    uint32_t largest = SIM_NONE;
    for (uint32_t i = 0; i < catalog->profile_count; i++) {
        const sim_profile *profile = &catalog->profiles[i];
        if (largest == SIM_NONE || profile->radius > catalog->profiles[largest].radius ||
            (profile->radius == catalog->profiles[largest].radius &&
             profile->height > catalog->profiles[largest].height))
            largest = i;
    }
    return largest;
}

static sim_status build(sim_level *level, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    sim_catalog *catalog = &level->catalog;
    sim_catalog_init(catalog, plan->species, plan->species_count, plan->weapons, plan->tick_rate);
    for (uint32_t i = 0; i < plan->group_count; i++)
        sim_catalog_expect(catalog, plan->groups[i].species, plan->groups[i].count);
    level->largest_walker = largest_profile(catalog);
    SIM_TRY(count_entities(level, err));
    level->fingerprint = fingerprint_of(plan);
    SIM_TRY(list_groups(level, err));
    SIM_TRY(build_scene(level, err));
    SIM_TRY(sim_waymarkers_check_spacing(&level->scene, &plan->marker_plan, plan->file, err));
    return sim_rays_build(&level->rays, &level->pool, &level->scene, err);
}

sim_status sim_level_build(const sim_blueprint *blueprint, sim_pool *pool, sim_level **out,
                           sim_error *err) {
    *out = NULL;
    sim_level *level = SIM_ALLOC(pool, sim_level, 1);
    if (!level) {
        sim_pool_release(pool);
        return sim_fail_memory(err);
    }
    level->blueprint = *blueprint;
    level->pool = *pool;
    *pool = (sim_pool){.allocator = pool->allocator};
    sim_status status = build(level, err);
    if (status == SIM_OK)
        *out = level;
    else
        sim_level_destroy(level);
    return status;
}

void sim_level_destroy(sim_level *level) {
    if (level) sim_pool_release(&level->pool);
}

const sim_blueprint *sim_level_blueprint(const sim_level *level) {
    return &level->blueprint;
}

static int by_name(const void *name, const void *model) {
    return strcmp(name, ((const sim_compound *)model)->name);
}

const sim_compound *sim_blueprint_model(const sim_blueprint *blueprint, const char *name) {
    if (blueprint->model_count == 0) return NULL;
    return bsearch(name, blueprint->models, blueprint->model_count, sizeof(sim_compound), by_name);
}
