/* Sight, sound and scent, for overlays. */
#include "ai/senses/sight.h"
#include "ai/senses/smell.h"
#include "world/world.h"

#include <islesim/inspect.h>

enum { RAYS_AT_ONCE = 256 };

static sim_gaze gaze_of(const sim_entities *entities, uint32_t slot) {
    return sim_gaze_at_level(sim_gaze_of(entities, slot), entities->detail[slot]);
}

bool sim_inspect_gaze(const sim_world *world, sim_id id, sim_gaze_info *info) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE || !sim_sight_is_on(&sim_species_of(entities, slot)->sight)) return false;
    sim_gaze gaze = gaze_of(entities, slot);
    sim_swath swath;
    bool sweeps = sim_swath_of(&world->ai, &gaze, &swath);
    *info = (sim_gaze_info){.eye = gaze.eye,
                            .yaw = sim_xz_yaw(gaze.facing),
                            .cone = gaze.cos_half < -1 ? 2 * (float)SIM_PI : gaze.sight->cone,
                            .range = gaze.sight->range,
                            .swept = sweeps ? sim_vec3_add(gaze.eye, swath.by) : gaze.eye,
                            .swept_radius = sweeps ? gaze.sight->sweep.radius : 0};
    return true;
}

void sim_inspect_visibility(const sim_world *world, sim_id id, const sim_vec3 *points, size_t count,
                            sim_visibility *verdicts) {
    for (size_t i = 0; i < count; i++) verdicts[i] = SIM_OUT_OF_VIEW;
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return;
    sim_gaze gaze = gaze_of(&world->entities, slot);
    sim_cover cover = sim_sight_cover(&world->ai);
    for (size_t next = 0; next < count;) {
        sim_segment rays[RAYS_AT_ONCE];
        size_t whose[RAYS_AT_ONCE];
        uint8_t blocked[RAYS_AT_ONCE] = {0};
        uint32_t cast = 0;
        for (; next < count && cast < RAYS_AT_ONCE; next++) {
            if (!sim_gaze_covers(&gaze, points[next], gaze.sight->range)) continue;
            rays[cast] = (sim_segment){gaze.eye, points[next]};
            whose[cast++] = next;
        }
        if (cast > 0 && !gaze.unhindered)
            sim_rays_blocked(cover.rays, cover.simd, cover.filter, rays, cast, blocked);
        for (uint32_t i = 0; i < cast; i++)
            verdicts[whose[i]] = blocked[i] ? SIM_HIDDEN : SIM_IN_VIEW;
    }
}

/* False if the target is neither in the cone nor in sight. Players are looked for in full. */
static bool look_at(const sim_ai *ai, uint32_t slot, uint32_t target, sim_sightline_info *info) {
    const sim_entities *entities = ai->in.entities;
    bool keen = sim_species_of(entities, target)->role == SIM_ROLE_PLAYER;
    sim_gaze gaze = keen ? sim_gaze_of(entities, slot) : gaze_of(entities, slot);
    sim_sightline line = {&gaze, sim_eyes_silhouette(&ai->eyes, entities, target),
                          .target = target};
    sim_recall recall = sim_ai_recall(ai, slot);
    const sim_memory *memory = sim_recall_find(&recall, entities->id[target]);
    bool aimed = sim_sightline_aim(&line, 0);
    sim_vec3 first = aimed ? line.aim : sim_silhouette_point(&line.shape, 0);
    *info = (sim_sightline_info){entities->id[target], first, first,
                                 .seen = memory && memory->in_sight};
    if (!aimed) return info->seen;
    sim_cover cover = sim_sight_cover(ai);
    sim_sightlines_settle(&cover, &line, 1);
    info->hidden = !line.seen;
    sim_ray_hit hit;
    if (line.seen)
        info->aim = info->stop = line.aim;
    else if (sim_rays_first_hit(cover.rays, cover.filter, (sim_segment){gaze.eye, first}, &hit))
        info->stop = sim_vec3_mix(gaze.eye, first, hit.fraction);
    return true;
}

size_t sim_inspect_sightlines(const sim_world *world, sim_id id, sim_sightline_info *lines,
                              size_t capacity) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE || capacity == 0) return 0;
    sim_species_set noticed = sim_traits_of(entities, slot)->noticed;
    sim_vec3 at = entities->position[slot];
    size_t count = 0;
    for (uint32_t target = 0; target < entities->clock->count; target++) {
        if (target == slot || !sim_species_in(noticed, entities->species[target]) ||
            entities->life[target].carrier)
            continue;
        float distance2 = sim_xz_distance2(at, entities->position[target]);
        size_t place = count;
        while (place > 0 && sim_xz_distance2(at, lines[place - 1].aim) > distance2) place--;
        sim_sightline_info line;
        if (place == capacity || !look_at(&world->ai, slot, target, &line)) continue;
        count += count < capacity;
        for (size_t i = count - 1; i > place; i--) lines[i] = lines[i - 1];
        lines[place] = line;
    }
    return count;
}

typedef struct audience {
    float keenest[SIM_MAX_SPECIES]; /* the least threshold of those that notice each; 0 if none */
    float of_nobodys, of_all;
    void (*visit)(const sim_sound_info *sound, void *user);
    void *user;
} audience;

static void sharpen(float *keenest, float threshold) {
    if (*keenest == 0 || threshold < *keenest) *keenest = threshold;
}

static void count_ears(const sim_entities *entities, audience *ears) {
    const sim_catalog *catalog = entities->catalog;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        float threshold = catalog->species[i].hearing.threshold;
        if (threshold == 0 || entities->census[i].alive == 0) continue;
        sharpen(&ears->of_all, threshold);
        if (catalog->traits[i].noticed & catalog->bodies) sharpen(&ears->of_nobodys, threshold);
        for (sim_species_set left = catalog->traits[i].noticed; left; left &= left - 1)
            sharpen(&ears->keenest[sim_first_species(left)], threshold);
    }
}

static void tell_sound(const audience *ears, sim_sound_info sound, float threshold) {
    sound.carries = threshold > 0 ? sqrtf(sound.loudness / threshold) : 0;
    if (sound.loudness > 0) ears->visit(&sound, ears->user);
}

void sim_inspect_sounds(const sim_world *world,
                        void (*visit)(const sim_sound_info *sound, void *user), void *user) {
    const sim_entities *entities = &world->entities;
    const sim_sounds *sounds = &world->sounds;
    audience ears = {.visit = visit, .user = user};
    count_ears(entities, &ears);
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        sim_id id = entities->id[slot];
        float threshold = ears.keenest[entities->species[slot]];
        const sim_sound *own = sim_sounds_of(sounds, slot);
        for (uint32_t i = 0; i < sounds->each; i++)
            if (own[i].due + 1 == sounds->clock->next)
                tell_sound(&ears, (sim_sound_info){id, own[i].at, .loudness = own[i].loudness},
                           threshold);
        float steady = sim_species_of(entities, slot)->loudness.steady;
        if (steady > 0)
            tell_sound(&ears,
                       (sim_sound_info){id, entities->position[slot], steady, .steady = true},
                       threshold);
    }
    for (uint32_t i = 0; i < sounds->clock->loose_count; i++) {
        const sim_loose_sound *loose = &sounds->loose[i];
        if (loose->sound.due + 1 == sounds->clock->next)
            tell_sound(
                &ears,
                (sim_sound_info){loose->source, loose->sound.at, .loudness = loose->sound.loudness},
                loose->species == SIM_NONE ? ears.of_nobodys : ears.keenest[loose->species]);
    }
    const sim_waymarkers *markers = world->level->atlas.markers;
    for (uint32_t i = 0; i < markers->placed_count; i++)
        if (markers->plan->placed[i].noise > 0)
            tell_sound(&ears,
                       (sim_sound_info){0, markers->at[markers->placings[i].marker],
                                        markers->plan->placed[i].noise, .steady = true},
                       ears.of_all);
}

static void tell_spoor(const sim_world *world, const sim_scent_kind *kind, const sim_spoor *spoor,
                       void (*visit)(const sim_scent_info *scent, void *user), void *user) {
    const sim_trail_point *points = sim_spoor_points(kind, spoor), *before = NULL;
    for (uint32_t i = 1; i <= kind->points_each; i++) {
        const sim_trail_point *point = &points[(spoor->newest + i) % kind->points_each];
        float freshness = sim_trail_freshness(kind, point, world->entities.clock->tick + 1);
        bool joined = before && sim_vec3_distance(before->at, point->at) <= kind->longest_step;
        before = freshness > 0 ? point : NULL;
        if (before)
            visit(&(sim_scent_info){spoor->id, point->at, freshness,
                                    kind->scent->trail_reach * freshness, joined},
                  user);
    }
    const sim_marker_scent *scents = sim_spoor_markers(kind, spoor);
    for (uint32_t i = 0; i < spoor->marker_count; i++)
        visit(&(sim_scent_info){spoor->id, world->level->atlas.markers->at[scents[i].marker],
                                .strength = scents[i].level},
              user);
}

void sim_inspect_scents(const sim_world *world,
                        void (*visit)(const sim_scent_info *scent, void *user), void *user) {
    const sim_scents *scents = &world->ai.scents;
    for (sim_species_set left = scents->kinds ? scents->smelly : 0; left; left &= left - 1) {
        const sim_scent_kind *kind = &scents->kinds[sim_first_species(left)];
        for (uint32_t i = 0; i < kind->spoor_count; i++)
            if (kind->spoors[i].id) tell_spoor(world, kind, &kind->spoors[i], visit, user);
    }
}

bool sim_inspect_whiff(const sim_world *world, sim_id id, size_t index, sim_whiff_info *info) {
    static const char *const ways[] = {
        [SIM_BY_MARKER] = "waymarker", [SIM_BY_TRAIL] = "trail", [SIM_BY_CLOSENESS] = "close"};
    uint32_t slot = sim_entities_find(&world->entities, id);
    for (uint32_t i = 0; slot != SIM_NONE && i < world->ai.scents.whiffs_each; i++) {
        const sim_whiff *whiff = &sim_ai_whiffs(&world->ai, slot)[i];
        if (whiff->id == 0 || index-- > 0) continue;
        *info = (sim_whiff_info){world->level->catalog.species[whiff->species].name,
                                 ways[whiff->way], whiff->strength, whiff->lead};
        return true;
    }
    return false;
}
