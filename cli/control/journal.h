/* The commands that led to a state, as a list from the last to the first. Lines of time share
 * their common past, and an entry lives while any line holds it. NULL is the empty list. */
#ifndef CLI_CONTROL_JOURNAL_H
#define CLI_CONTROL_JOURNAL_H

#include <islesim/commands.h>

typedef struct journal journal;

/* Copies the command and its name. Without memory it returns false and changes nothing. */
bool journal_append(journal **last, uint64_t tick, const sim_command *command);
/* Returns `last`, which now needs one more release. */
journal *journal_hold(journal *last);
void journal_release(journal *last);
/* Takes a new world to tick `until`, giving it each command at its tick. */
sim_status journal_play(journal *last, sim_world *world, uint64_t until, sim_error *error);

#endif
