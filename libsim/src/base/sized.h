/* Public structs start with their size, so a program may be older or newer than the library. In
 * each pair below, `ours` is whole and has its size set, and `theirs` is the caller's. */
#ifndef SIM_BASE_SIZED_H
#define SIM_BASE_SIZED_H

#include "base/error.h"

#include <string.h>

enum { SIM_SIZED_MOST = 4096 }; /* bytes; a larger `size` is one that was never set */

static inline size_t sim_size_of(const void *sized) {
    return *(const size_t *)sized;
}

static inline bool sim_sized_is_set(const void *theirs) {
    return theirs && sim_size_of(theirs) > sizeof(size_t) && sim_size_of(theirs) <= SIM_SIZED_MOST;
}

/* Fills the caller's struct, with 0 in what we do not know. Does nothing if its size is not set. */
static inline bool sim_sized_write(void *theirs, const void *ours) {
    if (!sim_sized_is_set(theirs)) return false;
    size_t size = sim_size_of(theirs), shared = size < sim_size_of(ours) ? size : sim_size_of(ours);
    memcpy((size_t *)theirs + 1, (const size_t *)ours + 1, shared - sizeof(size_t));
    if (size > shared) memset((char *)theirs + shared, 0, size - shared);
    return true;
}

/* The body of an init function: the caller's `size` bytes become `ours`. */
static inline void sim_sized_init(void *theirs, size_t size, const void *ours) {
    if (!theirs || size < sizeof(size_t)) return;
    *(size_t *)theirs = size;
    sim_sized_write(theirs, ours);
}

/* Fills one item of an array that sim_sized_check_array has passed. */
static inline void sim_sized_write_item(void *array, size_t index, const void *ours) {
    sim_sized_init((char *)array + index * sim_size_of(array), sim_size_of(array), ours);
}

/* `what` names the struct in messages, such as "sim_world_def". */

static inline sim_status sim_sized_check(const void *theirs, const char *what, sim_error *err) {
    if (sim_sized_is_set(theirs)) return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "%s %s", what, theirs ? "lacks its `size`" : "is NULL");
}

/* An array of no items may be NULL. */
static inline sim_status sim_sized_check_array(const void *array, size_t count, const char *what,
                                               sim_error *err) {
    if (count == 0 || (sim_sized_is_set(array) && sim_size_of(array) % _Alignof(size_t) == 0))
        return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "%s 0 %s", what, array ? "lacks its `size`" : "is NULL");
}

/* Lays the caller's struct over our defaults. To ignore a member that a newer program has set would
 * be to do other than it asked, so that is refused. */
static inline sim_status sim_sized_read(void *ours, const void *theirs, const char *what,
                                        sim_error *err) {
    SIM_TRY(sim_sized_check(theirs, what, err));
    size_t size = sim_size_of(theirs), shared = size < sim_size_of(ours) ? size : sim_size_of(ours);
    for (size_t at = shared; at < size; at++)
        if (((const char *)theirs)[at])
            return sim_fail(err, SIM_ERR_INVALID,
                            "%s sets a member, at byte %zu, that islesim %s is too old to know",
                            what, at, sim_version());
    memcpy((size_t *)ours + 1, (const size_t *)theirs + 1, shared - sizeof(size_t));
    return SIM_OK;
}

static inline sim_status sim_sized_read_item(void *ours, const void *array, size_t index,
                                             const char *what, sim_error *err) {
    SIM_TRY(sim_sized_check_array(array, 1, what, err));
    const void *item = (const char *)array + index * sim_size_of(array);
    if (sim_size_of(item) != sim_size_of(array))
        return sim_fail(err, SIM_ERR_INVALID, "%s %zu lacks its `size`", what, index);
    return sim_sized_read(ours, item, what, err);
}

#endif
