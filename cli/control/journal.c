#include "control/journal.h"

#include <stdlib.h>
#include <string.h>

struct journal {
    journal *previous;
    journal *next; /* along the line that is being played */
    size_t holders;
    uint64_t tick;
    sim_command command;
    char name[];
};

bool journal_append(journal **last, uint64_t tick, const sim_command *command) {
    size_t name_size = command->name ? strlen(command->name) + 1 : 0;
    journal *entry = malloc(sizeof *entry + name_size);
    if (!entry) return false;
    *entry = (journal){.previous = *last, .holders = 1, .tick = tick, .command = *command};
    entry->command.spawned = NULL;
    if (command->name) entry->command.name = memcpy(entry->name, command->name, name_size);
    *last = entry;
    return true;
}

journal *journal_hold(journal *last) {
    if (last) last->holders++;
    return last;
}

void journal_release(journal *last) {
    while (last && --last->holders == 0) {
        journal *previous = last->previous;
        free(last);
        last = previous;
    }
}

static sim_status step_until(sim_world *world, uint64_t tick, sim_error *error) {
    sim_status status = SIM_OK;
    while (status == SIM_OK && sim_world_tick(world) < tick) status = sim_world_step(world, error);
    return status;
}

sim_status journal_play(journal *last, sim_world *world, uint64_t until, sim_error *error) {
    journal *first = NULL;
    for (journal *entry = last; entry; entry = entry->previous) {
        entry->next = first;
        first = entry;
    }
    for (const journal *entry = first; entry; entry = entry->next) {
        sim_status status = step_until(world, entry->tick, error);
        if (status == SIM_OK) status = sim_world_command(world, &entry->command, error);
        if (status != SIM_OK) return status;
    }
    return step_until(world, until, error);
}
