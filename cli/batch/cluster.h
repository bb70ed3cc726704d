/* Messages between the ranks of a batch. Only the main thread may call these. A process that no
 * launcher started is rank 0 of 1, and never starts MPI. */
#ifndef CLI_BATCH_CLUSTER_H
#define CLI_BATCH_CLUSTER_H

#include "command.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct cluster_place {
    int rank, size;
} cluster_place;

typedef struct envelope {
    int rank, tag;
} envelope;

/* Prints any error. Call cluster_leave only after a success. */
exit_status cluster_join(cluster_place *place);
void cluster_leave(const cluster_place *place);

/* The rest need more than one rank. If one fails, MPI ends every rank. */

/* Every rank calls this, and gets rank 0's bytes. */
void cluster_share(void *bytes, size_t size);
void cluster_send(envelope to, const void *bytes, size_t size);
/* Never waits: false if no message has come. */
bool cluster_receive(envelope *from, void *bytes, size_t capacity);
/* For a rank that cannot go on, and that the others would wait for. */
_Noreturn void cluster_abort(exit_status status);

#endif
