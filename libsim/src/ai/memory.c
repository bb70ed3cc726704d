#include "ai/memory.h"

const char *sim_sense_name(sim_sense sense) {
    static const char *const names[SIM_SENSE_COUNT] = {"sight", "hearing", "smell", "herd",
                                                       "touch"};
    return sense < SIM_SENSE_COUNT ? names[sense] : "unknown";
}

sim_memory *sim_recall_find(const sim_recall *recall, sim_id id) {
    for (uint32_t i = 0; i < recall->species->memory_size; i++)
        if (recall->entries[i].id == id && sim_recall_holds(recall, &recall->entries[i]))
            return &recall->entries[i];
    return NULL;
}

uint32_t sim_recall_rank(const sim_recall *recall, uint32_t species) {
    uint32_t rank = 0;
    while (rank < recall->species->notice_count &&
           !sim_recall_is_one_of(recall, species, recall->species->notices[rank]))
        rank++;
    return rank;
}

static sim_memory *least_needed(const sim_recall *recall, uint32_t newcomer_rank) {
    sim_memory *least = NULL;
    uint32_t least_rank = newcomer_rank, least_sensed = recall->now;
    for (uint32_t i = 0; i < recall->species->memory_size; i++) {
        sim_memory *memory = &recall->entries[i];
        if (!sim_recall_holds(recall, memory)) return memory;
        uint32_t rank = sim_recall_rank(recall, memory->species);
        if (rank < least_rank || (rank == least_rank && memory->sensed_at >= least_sensed))
            continue;
        least = memory;
        least_rank = rank;
        least_sensed = memory->sensed_at;
    }
    return least;
}

sim_memory *sim_recall_admit(const sim_recall *recall, sim_id id, uint32_t species) {
    sim_memory *memory = sim_recall_find(recall, id);
    if (!memory) {
        memory = least_needed(recall, sim_recall_rank(recall, species));
        if (!memory) return NULL;
        *memory = (sim_memory){.id = id};
    }
    memory->species = species;
    return memory;
}
