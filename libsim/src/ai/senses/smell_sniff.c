/* What one nose gets of one source: up close, from its trail, or from the waymarkers. */
#include "ai/senses/senses.h"
#include "ai/senses/smell.h"

static void consider(sim_sniff *best, sim_smell_verdict verdict, sim_whiff_way way, float strength,
                     sim_vec3 from) {
    if (verdict < best->verdict || (verdict == best->verdict && strength <= best->whiff.strength))
        return;
    best->verdict = verdict;
    best->whiff.way = way;
    best->whiff.strength = strength;
    best->from = from;
}

static bool reaches_nose(const sim_sniffer *sniffer, uint32_t species, sim_vec3 from) {
    return !sim_sense_casts_rays(sniffer->ai, sniffer->slot, species) ||
           sim_air_joins(&sniffer->air, sniffer->head, from);
}

sim_sniff sim_sniff_close(const sim_sniffer *sniffer, uint32_t source) {
    const sim_entities *entities = sniffer->ai->in.entities;
    const sim_species *species = sim_species_of(entities, source);
    sim_vec3 at = entities->position[source];
    float range = sniffer->nose->range * species->scent.strength;
    float distance = sim_vec3_distance(at, sniffer->feet);
    sim_sniff sniff = {
        .whiff = {.id = entities->id[source], .species = entities->species[source], .lead = at}};
    if (distance >= range) return sniff;
    sim_vec3 from = sim_vec3_raise(at, species->height / 2);
    bool open = reaches_nose(sniffer, sniff.whiff.species, from);
    consider(&sniff, open ? SIM_SMELL_SENSED : SIM_SMELL_BLOCKED, SIM_BY_CLOSENESS,
             1 - distance / range, from);
    return sniff;
}

/* The freshest point in reach leads to the one laid after it. So a tracker never turns back, and at
 * a crossing takes the later branch. */
static void sniff_trail(const sim_sniffer *sniffer, const sim_scent_kind *kind,
                        const sim_spoor *spoor, sim_sniff *sniff) {
    const sim_trail_point *points = sim_spoor_points(kind, spoor);
    float full_reach = kind->scent->trail_reach * sniffer->nose->trails;
    uint32_t index = spoor->newest, later = index;
    for (uint32_t i = 0; i < kind->points_each;
         i++, later = index, index = (index ? index : kind->points_each) - 1) {
        const sim_trail_point *point = &points[index];
        float distance2 = sim_vec3_distance2(point->at, sniffer->feet);
        if (distance2 >= full_reach * full_reach) continue;
        float freshness = sim_trail_freshness(kind, point, sniffer->now);
        if (freshness == 0) return;
        float step = sim_vec3_distance(point->at, points[later].at), reach = full_reach * freshness;
        if (i > 0 && step == 0) continue; /* it stood still, and the later point has failed */
        sim_vec3 from = sim_scent_over(point->at);
        sim_smell_verdict verdict = SIM_SMELL_TOO_FAINT;
        if (distance2 < reach * reach)
            verdict = reaches_nose(sniffer, sniff->whiff.species, from) ? SIM_SMELL_SENSED
                                                                        : SIM_SMELL_BLOCKED;
        consider(sniff, verdict, SIM_BY_TRAIL, freshness, from);
        if (verdict != SIM_SMELL_SENSED) continue;
        sniff->whiff.lead = step <= kind->longest_step ? points[later].at : point->at;
        sniff->age = sniffer->now - point->laid_at;
        return;
    }
}

/* One step up the gradient: a linked marker, or from the top the place that the scent came from. */
static sim_vec3 uphill(const sim_scented_air *air, const sim_scent_kind *kind,
                       const sim_spoor *spoor, uint32_t marker, float level) {
    const sim_waymarkers *markers = air->markers;
    sim_vec3 at = markers->at[marker], lead = at;
    bool top = true;
    for (uint32_t i = markers->link_start[marker]; i < markers->link_start[marker + 1]; i++) {
        uint32_t to = markers->links[i].to;
        float there = sim_spoor_level(kind, spoor, to);
        if (there <= level || !sim_air_joins_floors(air, at, markers->at[to])) continue;
        level = there;
        lead = markers->at[to];
        top = false;
    }
    bool fed = top && level <= 1 - sim_vec3_distance(spoor->origin, at) / kind->scent->reach &&
               sim_air_joins_floors(air, at, spoor->origin);
    return fed ? spoor->origin : lead;
}

static void sniff_markers(const sim_sniffer *sniffer, const sim_scent_kind *kind,
                          const sim_spoor *spoor, sim_sniff *sniff) {
    const sim_waymarkers *markers = sniffer->air.markers;
    sim_marker_range ranges[3];
    uint32_t rows = sim_waymarkers_around(markers, sim_xz_of(sniffer->feet), ranges);
    uint32_t strongest = SIM_NO_MARKER;
    float most = 0;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t i = ranges[row].begin; i < ranges[row].end; i++) {
            if (sim_vec3_distance(markers->at[i], sniffer->feet) > markers->spacing) continue;
            float level = sim_spoor_level(kind, spoor, i);
            if (level <= most || !sim_air_shares_floor(&sniffer->air, sniffer->feet, i)) continue;
            sim_vec3 from = sim_scent_over(markers->at[i]);
            sim_smell_verdict verdict = SIM_SMELL_TOO_FAINT;
            if (level > sniffer->nose->threshold)
                verdict = sim_air_joins(&sniffer->air, sniffer->head, from) ? SIM_SMELL_SENSED
                                                                            : SIM_SMELL_BLOCKED;
            consider(sniff, verdict, SIM_BY_MARKER, level, from);
            if (verdict != SIM_SMELL_SENSED) continue;
            strongest = i;
            most = level;
        }
    if (strongest != SIM_NO_MARKER)
        sniff->whiff.lead = uphill(&sniffer->air, kind, spoor, strongest, most);
}

sim_sniff sim_sniff_spoor(const sim_sniffer *sniffer, uint32_t species, const sim_spoor *spoor) {
    const sim_scent_kind *kind = &sniffer->ai->scents.kinds[species];
    sim_sniff sniff = {.whiff = {.id = spoor->id, .species = species}};
    float margin =
        sim_max(kind->scent->trail_reach * sniffer->nose->trails, sniffer->air.markers->spacing);
    sim_bounds round = sim_bounds_grow((sim_bounds){sniffer->feet, sniffer->feet},
                                       (sim_vec3){margin, margin, margin});
    if (!sim_bounds_overlap(&round, &spoor->bounds)) return sniff;
    sniff_trail(sniffer, kind, spoor, &sniff);
    if (sniff.verdict != SIM_SMELL_SENSED && spoor->marker_count > 0)
        sniff_markers(sniffer, kind, spoor, &sniff);
    return sniff;
}
