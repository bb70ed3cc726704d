/* What the files of this module share. */
#ifndef SIM_IO_JSON_NODE_H
#define SIM_IO_JSON_NODE_H

#include "base/text.h"
#include "io/json/json.h"

typedef struct sim_json_source {
    const char *file;
    const char *text; /* UTF-8, with a NUL after it */
    size_t size;
    uint32_t first_line;
} sim_json_source;

/* A number's `valuestring` points at its digits in the source, which a double may not hold. */
typedef struct sim_json_node {
    cJSON value;
    cJSON *parent;
    const sim_json_source *source; /* may be NULL */
    uint32_t offset;               /* bytes; lines are counted only for an error */
    bool implied;
} sim_json_node;

/* Zeroed. NULL if memory has run out. */
void *sim_json_allocate(sim_json_arena *arena, size_t bytes);
/* An object's members by key and then by place, in an array that the caller frees from the pool. */
cJSON **sim_json_members_by_key(sim_pool *pool, const cJSON *object, uint32_t count);

/* Turns a file's bytes into a source, whose UTF-8 has yet to be checked. */
sim_status sim_json_decode(sim_json_arena *arena, sim_bytes bytes, sim_json_source *source,
                           sim_error *err);

static inline bool sim_utf16_is_high(uint32_t unit) {
    return (unit & 0xFC00) == 0xD800;
}
static inline bool sim_utf16_is_low(uint32_t unit) {
    return (unit & 0xFC00) == 0xDC00;
}
static inline uint32_t sim_utf16_join(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}
static inline bool sim_is_digit(char c) {
    return c >= '0' && c <= '9';
}

#endif
