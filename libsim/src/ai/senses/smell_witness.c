/* Tells a witness what a sniff made of each source. */
#include "ai/senses/smell.h"

static const sim_spoor *spoor_of(const sim_scent_kind *kind, sim_id id) {
    for (uint32_t i = 0; i < kind->spoor_count; i++)
        if (kind->spoors[i].id == id) return &kind->spoors[i];
    return NULL;
}

static void name_blocker(const sim_sniffer *sniffer, sim_vec3 from, sim_testimony *testimony) {
    sim_ray_hit hit;
    testimony->blocked =
        sim_rays_first_hit(sim_rays_only(sniffer->air.rays, false, true), sniffer->air.filter,
                           (sim_segment){sniffer->head, from}, &hit);
    if (testimony->blocked) testimony->blocker = sniffer->ai->in.scene->solids[hit.solid].owner;
}

static void testify(const sim_sniffer *sniffer, const sim_whiff *kept, const sim_sniff *sniff,
                    sim_vec3 at, sim_witness *witness) {
    static const char *const ways[] = {"waymarker", "trail", "close"};
    static const char *const misses[] = {"out_of_range", "too_faint", "blocked", "masked"};
    const sim_whiff *whiff = &sniff->whiff;
    const sim_scent *scent = sniffer->ai->scents.kinds[whiff->species].scent;
    bool sensed = sniff->verdict == SIM_SMELL_SENSED && kept->id == whiff->id;
    sim_testimony testimony = {.target = whiff->id,
                               .species = whiff->species,
                               .at = at,
                               .sensed = sensed,
                               .reason = sensed ? ways[whiff->way] : misses[sniff->verdict]};
    sim_readings *readings = &testimony.readings;
    sim_readings_add(readings, "distance", sim_vec3_distance(at, sniffer->feet));
    sim_readings_add(readings, "range", sniffer->nose->range * scent->strength);
    if (sniff->verdict != SIM_SMELL_OUT_OF_RANGE) {
        sim_readings_add(readings, whiff->way == SIM_BY_TRAIL ? "freshness" : "strength",
                         whiff->strength);
        if (whiff->way == SIM_BY_MARKER)
            sim_readings_add(readings, "threshold", sniffer->nose->threshold);
    }
    if (sniff->verdict == SIM_SMELL_BLOCKED) name_blocker(sniffer, sniff->from, &testimony);
    sim_witness_testify(witness, SIM_SENSE_SMELL, &testimony);
}

static void testify_species(const sim_sniffer *sniffer, uint32_t species, const sim_whiff *kept,
                            sim_witness *witness) {
    const sim_entities *entities = sniffer->ai->in.entities;
    const sim_scent_kind *kind = &sniffer->ai->scents.kinds[species];
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (entities->species[slot] != species || entities->id[slot] == sniffer->id) continue;
        sim_sniff sniff = sim_sniff_close(sniffer, slot);
        const sim_spoor *spoor = spoor_of(kind, entities->id[slot]);
        if (spoor) {
            sim_sniff left = sim_sniff_spoor(sniffer, species, spoor);
            bool went_by_it = kept->id == spoor->id && kept->way != SIM_BY_CLOSENESS;
            if (left.verdict > sniff.verdict || went_by_it) sniff = left;
        }
        testify(sniffer, kept, &sniff, entities->position[slot], witness);
    }
    for (const sim_spoor *spoor = kind->spoors; spoor < kind->spoors + kind->spoor_count; spoor++) {
        if (spoor->id == 0 || spoor->id == sniffer->id) continue;
        uint32_t slot = sim_entities_find(entities, spoor->id);
        if (slot != SIM_NONE && entities->species[slot] == species) continue;
        sim_sniff sniff = sim_sniff_spoor(sniffer, species, spoor);
        testify(sniffer, kept, &sniff, spoor->origin, witness);
    }
}

void sim_sniff_testify(const sim_sniffer *sniffer, uint32_t slot, sim_witness *witness) {
    const sim_ai *ai = sniffer->ai;
    sim_witness_begin(witness, SIM_SENSE_SMELL, sniffer->now - 1, sniffer->feet);
    const sim_whiff *kept = sim_ai_whiffs(ai, slot);
    for (sim_species_set left = sim_traits_of(ai->in.entities, slot)->noticed & ai->scents.smelly;
         left; left &= left - 1)
        testify_species(sniffer, sim_first_species(left), kept++, witness);
}
