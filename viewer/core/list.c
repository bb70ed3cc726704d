#include "core/list.h"

#include "report.h"

#include <stdint.h>

static void *granted(void *memory) {
    if (!memory) exit((int)fail_memory());
    return memory;
}

void *allocate(size_t count, size_t size) {
    return granted(calloc(count ? count : 1, size));
}

void *list_grown(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (wanted <= *capacity) return items;
    *capacity = wanted + wanted / 2 + 16;
    return granted(*capacity > SIZE_MAX / size ? NULL : realloc(items, *capacity * size));
}
