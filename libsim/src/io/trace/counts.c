#include "io/trace/counts.h"

#include <string.h>

/* The length, if the species has no row. */
static size_t row_of(const sim_counts *counts, const char *species) {
    size_t row = 0;
    while (row < counts->length && strcmp(counts->rows[row].species, species) != 0) row++;
    return row;
}

void sim_counts_take(sim_counts *counts, const sim_world *world) {
    counts->length = 0;
    sim_census kind = {.size = sizeof kind};
    for (size_t i = 0; sim_world_census(world, i, &kind); i++)
        if (kind.alive > 0)
            counts->rows[counts->length++] = (struct sim_head_count){kind.species, kind.alive};
}

bool sim_counts_agree(const sim_counts *counts, const sim_world *world) {
    sim_counts actual;
    sim_counts_take(&actual, world);
    for (size_t i = 0; i < actual.length; i++) {
        size_t row = row_of(counts, actual.rows[i].species);
        if (row == counts->length || counts->rows[row].count != actual.rows[i].count) return false;
    }
    return actual.length == counts->length;
}
