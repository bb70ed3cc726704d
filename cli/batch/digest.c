#include "digest.h"

#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    return XXH64(bytes, size, digest);
}

uint64_t digest_text(uint64_t digest, const char *text) {
    return digest_bytes(digest, text, strlen(text));
}

uint64_t digest_number(uint64_t digest, uint64_t number) {
    XXH64_canonical_t bytes;
    XXH64_canonicalFromHash(&bytes, number);
    return digest_bytes(digest, &bytes, sizeof bytes);
}

uint64_t digest_file(uint64_t digest, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return digest;
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        digest = digest_bytes(digest, block, size);
    fclose(file);
    return digest;
}
