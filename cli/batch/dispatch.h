/* Hands runs to threads and ranks as they come free. On every rank a crew simulates while the main
 * thread passes messages, so rank 0 answers at once even while it does its share. */
#ifndef CLI_BATCH_DISPATCH_H
#define CLI_BATCH_DISPATCH_H

#include "cluster.h"
#include "journal.h"

/* Rank 0: tells the others what it has checked, and gets each run that the journal lacks done. */
exit_status dispatch_lead(const cluster_place *place, variant_set *variants, size_t jobs,
                          run_journal *journal);
/* Any other rank: works for rank 0 until that needs no more. */
void dispatch_follow(variant_set *variants);

#endif
