/* Compressed records of a run by tick, in bounded memory. When they outgrow it, every second one
 * goes, and later ones are kept half as often. The first always stays. */
#ifndef VIEW_REPLAY_SHELF_H
#define VIEW_REPLAY_SHELF_H

#include "core/list.h"

#include <islesim/types.h>

typedef LIST(uint8_t) byte_list;

/* Appends `size` bytes, and gives their address for filling in. */
void *bytes_add(byte_list *bytes, size_t size);
void bytes_copy(byte_list *bytes, const void *from, size_t size);

typedef struct shelved {
    uint64_t tick;
    sim_id newest; /* the highest id that the run has shown so far */
    size_t size, packed_size;
    uint8_t *packed;
} shelved;

/* Start one with a `budget` and a `spacing`. */
typedef struct shelf {
    size_t budget, used; /* bytes */
    uint64_t spacing;    /* the least ticks between two */
    LIST(shelved) records;
} shelf;

void shelf_release(shelf *self);
/* Whether a record of this tick is due. */
bool shelf_wants(const shelf *self, uint64_t tick);
void shelf_add(shelf *self, uint64_t tick, sim_id newest, const byte_list *bytes);
/* The index of the last record at or before a tick, or else 0. It cannot be empty. */
size_t shelf_find(const shelf *self, uint64_t tick);
/* Replaces what `bytes` holds. */
void shelf_unpack(const shelf *self, size_t index, byte_list *bytes);

/* Copies of texts, one of each, that never move. Start it zeroed. */
typedef LIST(char *) glossary;

/* NULL gives NULL. */
const char *glossary_keep(glossary *self, const char *text);
void glossary_release(glossary *self);

#endif
