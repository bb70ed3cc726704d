#include "ai/witness.h"

void sim_readings_add(sim_readings *readings, const char *name, float value) {
    if (readings->count == SIM_MAX_READINGS) return;
    readings->names[readings->count] = name;
    readings->values[readings->count++] = value;
}

void sim_witness_begin(sim_witness *witness, sim_sense sense, uint32_t tick, sim_vec3 at) {
    sim_sensing *sensing = &witness->senses[sense];
    sensing->used = true;
    sensing->tick = tick;
    sensing->count = sensing->left_out = 0;
    witness->at = at;
}

static bool is_foremost(const sim_witness *witness, const sim_testimony *testimony) {
    return testimony->species != SIM_NONE && sim_species_in(witness->foremost, testimony->species);
}

static bool matters_more(const sim_witness *witness, const sim_testimony *a,
                         const sim_testimony *b) {
    if (a->sensed != b->sensed) return a->sensed;
    if (is_foremost(witness, a) != is_foremost(witness, b)) return is_foremost(witness, a);
    return sim_vec3_distance2(a->at, witness->at) < sim_vec3_distance2(b->at, witness->at);
}

void sim_witness_testify(sim_witness *witness, sim_sense sense, const sim_testimony *testimony) {
    sim_sensing *sensing = &witness->senses[sense];
    uint32_t place = sensing->count;
    if (sensing->count < SIM_MAX_TESTIMONIES)
        sensing->count++;
    else
        sensing->left_out++;
    for (; place > 0 && matters_more(witness, testimony, &sensing->testimonies[place - 1]); place--)
        if (place < SIM_MAX_TESTIMONIES)
            sensing->testimonies[place] = sensing->testimonies[place - 1];
    if (place < SIM_MAX_TESTIMONIES) sensing->testimonies[place] = *testimony;
}

void sim_witness_decide(sim_witness *witness, const sim_decision *decision) {
    witness->decisions[witness->decision_count++ % SIM_MAX_DECISIONS] = *decision;
}
