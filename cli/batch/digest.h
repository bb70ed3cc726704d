/* Hashes that tell whether inputs or records have changed. Each call extends `digest`. */
#ifndef CLI_BATCH_DIGEST_H
#define CLI_BATCH_DIGEST_H

#include <stddef.h>
#include <stdint.h>

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size);
uint64_t digest_text(uint64_t digest, const char *text);
uint64_t digest_number(uint64_t digest, uint64_t number);
/* A file that cannot be read adds nothing. */
uint64_t digest_file(uint64_t digest, const char *path);

#endif
