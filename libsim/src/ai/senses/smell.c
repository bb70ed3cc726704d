/* Smell: each nose keeps the best whiff of each species that it notices. */
#include "ai/senses/smell.h"

#include "ai/senses/senses.h"

#include <string.h>

enum { GRAIN = 512, MOST_CLOSE = 8 /* sources of one species that a sniff tries */ };
static const float NEW_SMELL_AFTER = 2; /* s without it before `smelled` is raised again */
static const float STALE_AFTER = 3; /* s until a marker says more than a body's sight or sound */

typedef struct sniffing {
    const sim_ai *ai;
    sim_species_set noses, in_grid;
    uint32_t periods[SIM_MAX_SPECIES]; /* ticks, of the noses */
} sniffing;

static sim_sniff sniff_species(const sniffing *round, const sim_sniffer *sniffer, uint32_t slot,
                               uint32_t species) {
    const sim_scent_kind *kind = &round->ai->scents.kinds[species];
    if (sim_species_in(round->in_grid, species)) {
        sim_view view = {.eye = sniffer->feet,
                         .facing = {0, 1},
                         .cos_half = -1,
                         .range = sniffer->nose->range * kind->scent->strength,
                         .kinds = (sim_species_set)1 << species,
                         .own_key = slot};
        uint32_t near[MOST_CLOSE];
        uint32_t count = sim_point_grid_nearest(round->ai->grid, &view, MOST_CLOSE, near);
        for (uint32_t i = 0; i < count; i++) {
            sim_sniff sniff = sim_sniff_close(sniffer, near[i]);
            if (sniff.verdict == SIM_SMELL_SENSED) return sniff;
        }
    }
    sim_sniff best = {0};
    for (const sim_spoor *spoor = kind->spoors; spoor < kind->spoors + kind->spoor_count; spoor++) {
        if (spoor->id == 0 || spoor->id == sniffer->id) continue;
        sim_sniff sniff = sim_sniff_spoor(sniffer, species, spoor);
        if (sniff.verdict == SIM_SMELL_SENSED && sim_whiff_beats(&sniff.whiff, &best.whiff))
            best = sniff;
    }
    return best;
}

/* Whether another sense has told it more than this whiff does. */
static bool knows_better(const sim_recall *recall, const sim_memory *memory,
                         const sim_sniff *sniff) {
    if (memory->sensed_at == 0 || memory->source == SIM_SENSE_SMELL) return false;
    if (sniff->whiff.way == SIM_BY_CLOSENESS) return memory->in_sight;
    uint32_t age = sim_recall_age(recall, memory);
    if (sniff->whiff.way == SIM_BY_TRAIL) return age <= sniff->age;
    if (!sim_species_in(recall->catalog->bodies, sniff->whiff.species)) return memory->doubt == 0;
    return age <= sim_ticks_of(recall->catalog, STALE_AFTER);
}

/* m that the source may be from the lead. */
static float doubt_of(const sim_catalog *catalog, const sim_sniff *sniff) {
    uint32_t species = sniff->whiff.species;
    if (sniff->whiff.way == SIM_BY_CLOSENESS) return 0;
    if (sniff->whiff.way == SIM_BY_TRAIL)
        return catalog->traits[species].stride * (float)sniff->age;
    return (1 - sniff->whiff.strength) * catalog->species[species].scent.reach;
}

static void take_in(const sim_ai *ai, uint32_t slot, const sim_sniff *sniff, sim_whiff *whiff) {
    sim_recall recall = sim_ai_recall(ai, slot);
    sim_memory *memory = sim_recall_admit(&recall, sniff->whiff.id, sniff->whiff.species);
    bool lapsed = whiff->id == 0 &&
                  (whiff->smelled_at == 0 ||
                   recall.now - whiff->smelled_at > sim_ticks_of(recall.catalog, NEW_SMELL_AFTER));
    bool another = whiff->id != sniff->whiff.id && memory && memory->sensed_at == 0;
    if (lapsed || another) sim_sense_report(ai, slot, SIM_EVENT_SMELLED, sniff->whiff.id);
    *whiff = sniff->whiff;
    whiff->smelled_at = recall.now;
    if (!memory || knows_better(&recall, memory, sniff)) return;
    sim_recall_locate(&recall, memory, SIM_SENSE_SMELL, whiff->lead,
                      doubt_of(recall.catalog, sniff));
    memory->sensed_at = recall.now;
}

static void smell(const sniffing *round, uint32_t slot) {
    const sim_ai *ai = round->ai;
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    sim_vec3 feet = entities->position[slot];
    sim_sniffer sniffer = {.ai = ai,
                           .air = sim_ai_air(ai),
                           .nose = &species->nose,
                           .id = entities->id[slot],
                           .slot = slot,
                           .feet = feet,
                           .head = sim_sight_point(feet, species),
                           .now = entities->clock->tick + 1};
    sim_whiff *whiff = sim_ai_whiffs(ai, slot);
    for (sim_species_set left = sim_traits_of(entities, slot)->noticed & ai->scents.smelly; left;
         left &= left - 1, whiff++) {
        sim_sniff sniff = sniff_species(round, &sniffer, slot, sim_first_species(left));
        if (sniff.verdict == SIM_SMELL_SENSED)
            take_in(ai, slot, &sniff, whiff);
        else
            whiff->id = 0;
    }
    sim_witness *witness = sim_ai_witness_of(ai, slot);
    if (witness) sim_sniff_testify(&sniffer, slot, witness);
}

static void smell_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sniffing *round = context;
    const sim_entities *entities = round->ai->in.entities;
    const sim_agenda *agenda = round->ai->agenda;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = agenda->roll[i], species = entities->species[slot];
        if (sim_species_in(round->noses, species) &&
            sim_agenda_senses(
                agenda, i,
                (entities->clock->tick + entities->id[slot]) % round->periods[species] == 0))
            smell(round, slot);
    }
}

/* Puts in the grid all that can be smelled up close, and returns their species. */
static sim_species_set gather_sources(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    sim_species_set strong = 0;
    for (sim_species_set left = sim_living_among(entities, ai->scents.smelly); left;
         left &= left - 1) {
        float strength = entities->catalog->species[sim_first_species(left)].scent.strength;
        strong |= (sim_species_set)(strength > 0) << sim_first_species(left);
    }
    if (strong) ai->grid = sim_ai_find(ai, SIM_FIND_SMELLS, strong);
    return strong;
}

void sim_ai_smell(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    sim_species_set noses = sim_living_among(entities, ai->scents.noses);
    if (!noses) return;
    sniffing round = {.ai = ai, .noses = noses};
    for (sim_species_set left = noses; left; left &= left - 1) {
        const sim_nose *nose = &entities->catalog->species[sim_first_species(left)].nose;
        round.periods[sim_first_species(left)] = sim_smell_period(entities->catalog, nose->rate);
    }
    round.in_grid = gather_sources(ai);
    sim_parallel_for(ai->in.threads, ai->agenda->roll_count, GRAIN, smell_range, &round);
}
