/* Digests of JSON values, which are the same however the values are spelled. */
#ifndef SIM_IO_TRACE_DIGEST_H
#define SIM_IO_TRACE_DIGEST_H

#include "io/json/json.h"
#include "io/trace/sink.h"

/* Part of the file format: it can never change. */
uint64_t sim_digest(const cJSON *value);
uint64_t sim_digest_text(const char *text);
uint64_t sim_digest_number(double number);

/* Writes the digests of a value's parts, in the value's own shape. */
void sim_digest_write(sim_sink *sink, const cJSON *value);

/* Adds to `changes` the path of each part of `value`, which may be NULL, that `digests` of any
 * depth do not match. `path` has room for SIM_PATH_BYTES. */
enum { SIM_PATH_BYTES = 256 };

typedef struct sim_changes {
    size_t count;
    char list[360]; /* the first few, between commas */
} sim_changes;

void sim_digest_check(const cJSON *value, const cJSON *digests, char *path, sim_changes *changes);
bool sim_digest_matches(const cJSON *digest, uint64_t actual);
void sim_changes_add(sim_changes *changes, const char *what);

/* Appends ".KEY", or ".INDEX" if `key` is NULL, and returns the length to cut back to. */
size_t sim_path_push(char *path, const char *key, size_t index);

#endif
