/* Gives sources their spoors, and keeps those up to date. */
#include "ai/senses/smell.h"

#include <string.h>

enum { MAX_TRAIL_POINTS = 1024 };
static const float STEP_ALLOWANCE = 2; /* m: it may be pushed, or go up or down */

static sim_scent_kind kind_of(const sim_catalog *catalog, uint32_t species, sim_species_set noses,
                              uint32_t marker_count) {
    const sim_scent *scent = &catalog->species[species].scent;
    sim_scent_kind kind = {.scent = scent, .period = sim_smell_period(catalog, scent->rate)};
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (sim_species_in(noses, i) && sim_species_in(catalog->traits[i].noticed, species))
            kind.noses |= (sim_species_set)1 << i;
    kind.longest_step = catalog->traits[species].run_stride * (float)kind.period + STEP_ALLOWANCE;
    kind.fade = scent->decay * (float)kind.period / (float)catalog->tick_rate;
    if (scent->trail_reach > 0) {
        uint32_t ticks = sim_max_u32(sim_ticks_of(catalog, scent->trail_lasts), 1);
        kind.points_each = sim_min_u32((ticks - 1) / kind.period + 1, MAX_TRAIL_POINTS);
        kind.trail_ticks = sim_min_u32(ticks, kind.points_each * kind.period);
    }
    if (scent->reach > 0) kind.markers_each = sim_min_u32(scent->markers, marker_count);
    if (kind.noses && kind.points_each + kind.markers_each > 0) kind.spoor_count = scent->sources;
    return kind;
}

static void add_spoors(sim_scents *scents, sim_state *state, uint32_t species_count) {
    uint32_t spoor_count = 0, point_count = 0, marker_count = 0;
    for (const sim_scent_kind *kind = scents->kinds; kind < scents->kinds + species_count; kind++) {
        spoor_count += kind->spoor_count;
        point_count += kind->spoor_count * kind->points_each;
        marker_count += kind->spoor_count * kind->markers_each;
    }
    sim_spoor *spoors = SIM_GLOBAL(state, sim_spoor, spoor_count, "spoor",
                                   "id:u renewed_at:u origin:f3 bounds:f6 newest:u markers:u "
                                   "settled:u stamp:u2");
    sim_trail_point *points =
        SIM_GLOBAL(state, sim_trail_point, point_count, "trail", "at:f3 laid_at:u");
    sim_marker_scent *markers =
        SIM_GLOBAL(state, sim_marker_scent, marker_count, "scent", "marker:u level:f");
    if (!spoors || !points || !markers) return;
    for (sim_scent_kind *kind = scents->kinds; kind < scents->kinds + species_count; kind++) {
        kind->spoors = spoors;
        kind->points = points;
        kind->markers = markers;
        spoors += kind->spoor_count;
        points += (size_t)kind->spoor_count * kind->points_each;
        markers += (size_t)kind->spoor_count * kind->markers_each;
    }
}

/* A flood holds its seeds, and what the links of each marker that it keeps have offered. */
static void add_scratch(sim_scents *scents, sim_pool *pool, const sim_waymarkers *markers,
                        uint32_t most_kept) {
    uint32_t most_links = 0, most_in_cell = 0;
    for (uint32_t i = 0; i < markers->count; i++)
        most_links = sim_max_u32(most_links, markers->link_start[i + 1] - markers->link_start[i]);
    for (uint32_t i = 0; i < markers->columns * markers->rows; i++)
        most_in_cell =
            sim_max_u32(most_in_cell, markers->cell_start[i + 1] - markers->cell_start[i]);
    size_t room = (size_t)most_kept * (most_links + 1) + (size_t)9 * most_in_cell + 1;
    scents->levels = SIM_ALLOC(pool, float, markers->count);
    scents->touched = SIM_ALLOC(pool, uint32_t, room);
    scents->heap = SIM_ALLOC(pool, uint64_t, room);
}

void sim_scents_init(sim_scents *scents, const sim_entities *entities,
                     const sim_waymarkers *markers) {
    const sim_catalog *catalog = entities->catalog;
    sim_species_set smelly = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_scent *scent = &catalog->species[i].scent;
        if (scent->strength > 0 || scent->reach > 0 || scent->trail_reach > 0)
            smelly |= (sim_species_set)1 << i;
    }
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        sim_species_set smelled = smelly & catalog->traits[i].noticed;
        if (catalog->species[i].nose.range == 0 || !smelled) continue;
        scents->noses |= (sim_species_set)1 << i;
        scents->smelly |= smelled;
        scents->whiffs_each =
            sim_max_u32(scents->whiffs_each, (uint32_t)__builtin_popcountll(smelled));
    }
    if (!scents->noses) return;

    sim_state *state = entities->state;
    scents->whiffs = SIM_ANNEX(state, sim_whiff, scents->whiffs_each, "whiff",
                               "id:u species:u way:u strength:f lead:f3 smelled_at:u");
    scents->kinds = SIM_ALLOC(state->pool, sim_scent_kind, catalog->species_count);
    if (!scents->kinds) return;
    uint32_t most_kept = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        if (!sim_species_in(scents->smelly, i)) continue;
        scents->kinds[i] = kind_of(catalog, i, scents->noses, markers->count);
        most_kept = sim_max_u32(most_kept, scents->kinds[i].markers_each);
    }
    add_spoors(scents, state, catalog->species_count);
    if (most_kept > 0) add_scratch(scents, state->pool, markers, most_kept);
}

/* SIM_NONE if it has left the world or the species. */
static uint32_t source_of(const sim_entities *entities, const sim_spoor *spoor, uint32_t species) {
    uint32_t slot = spoor->id ? sim_entities_find(entities, spoor->id) : SIM_NONE;
    return slot != SIM_NONE && entities->species[slot] == species ? slot : SIM_NONE;
}

static void wipe(const sim_scent_kind *kind, sim_spoor *spoor) {
    memset(sim_spoor_points(kind, spoor), 0, kind->points_each * sizeof(sim_trail_point));
    memset(sim_spoor_markers(kind, spoor), 0, kind->markers_each * sizeof(sim_marker_scent));
    *spoor = (sim_spoor){0};
}

/* A source without a spoor takes the one that has been without a source for longest. That goes by
 * time alone, and never by where anyone is. */
static void hand_out(const sim_entities *entities, const sim_scent_kind *kind, uint32_t species) {
    uint32_t now = entities->clock->tick + 1, held = 0;
    sim_spoor *end = kind->spoors + kind->spoor_count;
    for (sim_spoor *spoor = kind->spoors; spoor < end; spoor++) {
        if (source_of(entities, spoor, species) == SIM_NONE) continue;
        spoor->renewed_at = now;
        held++;
    }
    uint32_t wanted = sim_min_u32(entities->census[species].alive, kind->spoor_count);
    for (uint32_t slot = 0; held < wanted && slot < entities->clock->count; slot++) {
        if (entities->species[slot] != species) continue;
        sim_spoor *stalest = kind->spoors, *spoor = kind->spoors;
        for (; spoor < end && spoor->id != entities->id[slot]; spoor++)
            if (spoor->renewed_at < stalest->renewed_at) stalest = spoor;
        if (spoor < end) continue;
        wipe(kind, stalest);
        *stalest = (sim_spoor){.id = entities->id[slot], .renewed_at = now};
        held++;
    }
}

static void follow_source(const sim_ai *ai, const sim_scent_kind *kind, sim_spoor *spoor,
                          uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_vec3 at = entities->position[slot];
    if (traits->solid && !sim_footing_grounded(&entities->footing[slot]))
        at.y = sim_mover_landing(ai->in.scene, &traits->profile, at);
    if (sim_vec3_distance2(at, spoor->origin) > 0) spoor->settled = 0;
    spoor->origin = at;
    if (kind->points_each == 0) return;
    spoor->newest = (spoor->newest + 1) % kind->points_each;
    sim_spoor_points(kind, spoor)[spoor->newest] = (sim_trail_point){at, spoor->renewed_at};
}

/* Returns whether anything is left of it. */
static bool measure(const sim_ai *ai, const sim_scent_kind *kind, sim_spoor *spoor) {
    const sim_trail_point *points = sim_spoor_points(kind, spoor);
    const sim_marker_scent *scented = sim_spoor_markers(kind, spoor);
    bool left = spoor->marker_count > 0;
    sim_bounds bounds = {spoor->origin, spoor->origin};
    for (uint32_t i = 0; i < kind->points_each; i++) {
        if (sim_trail_freshness(kind, &points[i], ai->in.entities->clock->tick + 1) == 0) continue;
        bounds = sim_bounds_with(bounds, points[i].at);
        left = true;
    }
    for (uint32_t i = 0; i < spoor->marker_count; i++)
        bounds = sim_bounds_with(bounds, ai->in.markers->at[scented[i].marker]);
    spoor->bounds = bounds;
    return left;
}

static void update(const sim_ai *ai, uint32_t species, sim_spoor *spoor, bool has_noses) {
    const sim_scent_kind *kind = &ai->scents.kinds[species];
    uint32_t slot = source_of(ai->in.entities, spoor, species);
    bool present = slot != SIM_NONE;
    if (present) follow_source(ai, kind, spoor, slot);
    if (!present || memcmp(spoor->stamp, ai->heeded_stamp, sizeof spoor->stamp) != 0)
        spoor->settled = 0;
    memcpy(spoor->stamp, ai->heeded_stamp, sizeof spoor->stamp);
    if (spoor->settled && kind->points_each == 0) return;
    if (!spoor->settled && kind->markers_each > 0) {
        sim_scented_air air = sim_ai_air(ai);
        sim_spoor_spread(&ai->scents, &air, kind, spoor, present && has_noses);
    }
    if (!measure(ai, kind, spoor) && !present) wipe(kind, spoor);
}

void sim_ai_leave_scent(sim_ai *ai) {
    if (!ai->scents.kinds) return;
    const sim_entities *entities = ai->in.entities;
    for (uint32_t species = 0; species < entities->catalog->species_count; species++) {
        const sim_scent_kind *kind = &ai->scents.kinds[species];
        if (kind->spoor_count == 0 || entities->clock->tick % kind->period != 0) continue;
        hand_out(entities, kind, species);
        bool has_noses = sim_living_among(entities, kind->noses) != 0;
        for (uint32_t i = 0; i < kind->spoor_count; i++)
            if (kind->spoors[i].id) update(ai, species, &kind->spoors[i], has_noses);
    }
}
