#include "rules/impacts.h"

#include "rules/body.h"
#include "rules/damage.h"
#include "rules/machinery/machinery.h"

enum { MOST_IMPACTS = 32 };            /* of one projectile */
#define ENDLESS FLT_MAX                /* as a thickness */
static const float CLEARANCE = 0.002f; /* m; two steps of a float at the far corner of a world */

/* For what has no material, or one that gives no figures. */
static const sim_substance SOIL = {1700, 1e7f}, STONE = {2600, 4e8f}, FLESH = {1060, 5e6f};

/* NULL if it has none. */
static const sim_material *material_of(const sim_rules *rules, const sim_shot_contact *contact) {
    const sim_shot_plan *plan = rules->shots->plan;
    uint32_t number = contact->limb ? contact->limb->material : 0;
    if (contact->kind == SIM_MET_GROUND) number = plan->ground;
    if (contact->kind == SIM_MET_SOLID)
        number = rules->ai->in.scene->solids[contact->index].material;
    if (contact->kind == SIM_MET_RIGID)
        number = rules->machinery->plan->roles[contact->index].material;
    return number ? &plan->materials[number - 1] : NULL;
}

static bool has_figures(const sim_material *material) {
    return material && material->substance.resistance > 0;
}

static sim_substance substance_of(const sim_rules *rules, const sim_shot_contact *contact) {
    const sim_material *material = material_of(rules, contact);
    if (has_figures(material)) return material->substance;
    return contact->kind == SIM_MET_GROUND ? SOIL : contact->kind == SIM_MET_BODY ? FLESH : STONE;
}

/* Pa; FLT_MAX for what nothing goes through. */
static float hardness_of(const sim_rules *rules, const sim_shot_contact *contact) {
    bool yields = contact->kind == SIM_MET_BODY ||
                  (contact->kind != SIM_MET_GROUND && has_figures(material_of(rules, contact)));
    return yields ? substance_of(rules, contact).resistance : FLT_MAX;
}

/* The way through a thing. */
typedef struct passage {
    float length;    /* m to its far side, which is 0 for a sheet */
    float thickness; /* m of material on the way */
    bool sheet;
} passage;

static bool is_sheet(const sim_solid *solid) {
    return solid->shape == SIM_SOLID_MESH ||
           (solid->shape == SIM_SOLID_CONVEX && solid->convex->form == SIM_FORM_QUAD);
}

/* Finds the far side by looking back from beyond it. A gap between two limbs counts as flesh. */
static passage passage_through(const sim_rules *rules, const sim_shot_contact *contact,
                               sim_vec3 heading) {
    if (hardness_of(rules, contact) == FLT_MAX) return (passage){ENDLESS, ENDLESS, false};
    const sim_solid *solid =
        contact->kind == SIM_MET_SOLID ? &rules->ai->in.scene->solids[contact->index] : NULL;
    if (solid && is_sheet(solid)) {
        const sim_material *material = material_of(rules, contact);
        float cosine = sim_max(fabsf(sim_vec3_dot(heading, contact->normal)), 1e-3f);
        return (passage){0, material->thickness / cosine, true};
    }
    if (contact->kind == SIM_MET_RIGID) {
        float length =
            sim_machinery_thickness(rules->machinery, contact->index, contact->point, heading);
        return (passage){length, length, false};
    }
    float span = 2 * rules->shots->targets.reach;
    if (solid) {
        sim_bounds bounds = sim_solid_bounds(solid);
        span = sim_vec3_distance(bounds.low, bounds.high) + 1;
    }
    sim_segment back = {sim_vec3_advance(contact->point, heading, span), contact->point};
    sim_body_hit hit = {0};
    bool found =
        solid ? sim_solid_cast(solid, back, &hit.fraction)
              : sim_body_cast(rules->entities, contact->index, back, SIM_AGENCY_BULLETS, &hit);
    float length = found ? span * (1 - hit.fraction) : 0; /* or it only grazes */
    return (passage){length, length, false};
}

/* The first part of the level on a line that is harder than `hardness`. Where shapes overlap, the
 * hardest is what a bullet is in. */
static sim_shot_contact first_harder(const sim_rules *rules, sim_segment line, float hardness) {
    const sim_scene *scene = rules->ai->in.scene;
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_BULLETS);
    sim_ray_hit first = {2, SIM_HIT_TERRAIN};
    sim_rays_first_hit(sim_rays_only(rules->ai->in.rays, true, false), filter, line, &first);
    sim_beam beam = sim_beam_make(line, (sim_vec3){0, 0, 0});
    for (uint32_t cursor = 0, index; sim_bvh_next_along(&scene->tree, &cursor, &beam, &index);) {
        sim_shot_contact other = {.kind = SIM_MET_SOLID, .index = index};
        float fraction;
        if (sim_solid_stops(&scene->solids[index], &filter) &&
            hardness_of(rules, &other) > hardness &&
            sim_solid_cast(&scene->solids[index], line, &fraction) &&
            (fraction < first.fraction || (fraction == first.fraction && index < first.solid)))
            first = (sim_ray_hit){fraction, index};
    }
    return first.fraction > 1 ? (sim_shot_contact){0} : sim_targets_contact(scene, line, first);
}

/* Impacts leave half of the loose sounds to the host and to the dead. */
static void make_noise(sim_rules *rules, const sim_shot_contact *contact, float loudness) {
    const float off_the_surface = 0.05f; /* m, so that a soundproof wall does not swallow it */
    sim_sounds *sounds = rules->sounds;
    if (sounds->clock->loose_count >= sounds->acoustics.capacity / 2) return;
    sim_vec3 at = sim_vec3_advance(contact->point, contact->normal, off_the_surface);
    sim_sounds_add_loose(sounds, (sim_loose_sound){{at, loudness, 0}, 0, SIM_NONE});
}

static void report(sim_rules *rules, const sim_shot *shot, const sim_shot_contact *contact,
                   uint32_t event) {
    const sim_entities *entities = rules->entities;
    const sim_material *material = material_of(rules, contact);
    uint32_t shooter = sim_entities_find(entities, shot->shooter.id);
    sim_id target = contact->kind == SIM_MET_BODY ? entities->id[contact->index] : 0;
    sim_events_add(rules->events, entities,
                   (sim_happening){.event = event,
                                   .who = shot->shooter,
                                   .target = {target, SIM_NONE, NULL},
                                   .position = shooter == SIM_NONE ? contact->point
                                                                   : entities->position[shooter],
                                   .has_point = true,
                                   .point = contact->point,
                                   .normal = contact->normal,
                                   .material = material ? material->name : NULL});
}

/* `force` is the share of the weapon's full damage. */
static void strike(sim_rules *rules, const sim_shot *shot, const sim_shot_contact *contact,
                   float force, sim_vec3 impulse) {
    if (contact->kind == SIM_MET_RIGID)
        sim_machinery_strike(rules, contact->index, contact->point, impulse, shot->shooter.id);
    if (contact->kind != SIM_MET_BODY) {
        make_noise(rules, contact, shot->weapon->impact_loudness * force);
        return;
    }
    sim_rules_hurt(rules, &(sim_blow){.victim = contact->index,
                                      .attacker = shot->shooter.id,
                                      .amount = shot->weapon->damage * force,
                                      .limb = contact->limb,
                                      .point = contact->point,
                                      .impulse = impulse,
                                      .absent = &shot->shooter});
}

void sim_impacts_stop(sim_rules *rules, const sim_shot *shot, const sim_shot_contact *contact,
                      sim_vec3 heading) {
    strike(rules, shot, contact, 1, sim_vec3_scale(heading, shot->weapon->impulse));
    if (contact->kind != SIM_MET_BODY) report(rules, shot, contact, SIM_EVENT_STRUCK);
}

/* `arriving` is the projectile's velocity before the impact. */
static void deliver(sim_rules *rules, const sim_shot *shot, const sim_shot_contact *contact,
                    sim_vec3 arriving, const sim_impact *impact) {
    static const uint32_t events[] = {[SIM_IMPACT_STOPS] = SIM_EVENT_STRUCK,
                                      [SIM_IMPACT_SHATTERS] = SIM_EVENT_SHATTERED,
                                      [SIM_IMPACT_RICOCHETS] = SIM_EVENT_RICOCHETED,
                                      [SIM_IMPACT_PIERCES] = SIM_EVENT_PIERCED};
    const sim_weapon *weapon = shot->weapon;
    float pace = sim_min(sim_vec3_length(arriving) / weapon->round.muzzle_velocity, 1);
    float force = pace * pace;
    if (impact->kind == SIM_IMPACT_RICOCHETS) force *= 1 - impact->energy_left;
    sim_vec3 heading = sim_vec3_unit(arriving, (sim_vec3){0, 0, 0});
    strike(rules, shot, contact, force,
           sim_vec3_advance(impact->impulse, heading, weapon->impulse * force));
    if (contact->kind != SIM_MET_BODY || impact->kind != SIM_IMPACT_STOPS)
        report(rules, shot, contact, events[impact->kind]);
}

bool sim_impacts_meet(sim_rules *rules, const sim_shot *shot, sim_projectile *projectile,
                      sim_shot_contact contact) {
    sim_flight *flight = &projectile->flight;
    while (contact.kind != SIM_MET_NOTHING) {
        sim_vec3 arriving = flight->velocity;
        sim_vec3 heading = sim_vec3_unit(arriving, sim_vec3_scale(contact.normal, -1));
        if (sim_vec3_dot(heading, contact.normal) > 0) /* a sheet has two faces */
            contact.normal = sim_vec3_scale(contact.normal, -1);
        passage way = passage_through(rules, &contact, heading);
        if (++projectile->impacts == MOST_IMPACTS) way.thickness = ENDLESS;
        sim_shot_contact next = {0};
        sim_vec3 beyond = contact.point;
        if (way.thickness != ENDLESS) {
            beyond = way.sheet ? sim_vec3_advance(beyond, contact.normal, -CLEARANCE)
                               : sim_vec3_advance(beyond, heading, way.length + CLEARANCE);
            float hardness = contact.kind == SIM_MET_BODY ? 0 : hardness_of(rules, &contact);
            next = first_harder(rules, (sim_segment){contact.point, beyond}, hardness);
        }
        if (next.kind != SIM_MET_NOTHING && !way.sheet)
            way.thickness = sim_min(way.thickness, sim_vec3_distance(contact.point, next.point));

        sim_impact impact =
            sim_impact_resolve(&shot->weapon->round, flight, substance_of(rules, &contact),
                               contact.normal, way.thickness);
        deliver(rules, shot, &contact, arriving, &impact);
        if (contact.kind == SIM_MET_BODY) projectile->leaving = rules->entities->id[contact.index];
        if (impact.kind == SIM_IMPACT_RICOCHETS) {
            flight->at = sim_vec3_advance(contact.point, contact.normal, CLEARANCE);
            return projectile->impacts < MOST_IMPACTS;
        }
        if (impact.kind != SIM_IMPACT_PIERCES) return false;
        flight->at = beyond;
        contact = next;
    }
    return true;
}
