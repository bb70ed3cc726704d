#include "replay/shelf.h"

#include "report.h"

#include <string.h>
#include <zlib.h>

void *bytes_add(byte_list *bytes, size_t size) {
    bytes->items = list_grown(bytes->items, &bytes->capacity, bytes->count + size + 1, 1);
    bytes->count += size;
    return bytes->items + bytes->count - size;
}

void bytes_copy(byte_list *bytes, const void *from, size_t size) {
    if (size) memcpy(bytes_add(bytes, size), from, size);
}

void shelf_release(shelf *self) {
    for (size_t i = 0; i < self->records.count; i++) free(self->records.items[i].packed);
    free(self->records.items);
    *self = (shelf){0};
}

bool shelf_wants(const shelf *self, uint64_t tick) {
    size_t count = self->records.count;
    return count == 0 || tick >= self->records.items[count - 1].tick + self->spacing;
}

static void thin(shelf *self) {
    shelved *records = self->records.items;
    size_t kept = 0;
    for (size_t i = 0; i < self->records.count; i++) {
        if (i % 2 == 0) {
            records[kept++] = records[i];
            continue;
        }
        self->used -= records[i].packed_size + sizeof *records;
        free(records[i].packed);
    }
    self->records.count = kept;
    self->spacing *= 2;
}

void shelf_add(shelf *self, uint64_t tick, sim_id newest, const byte_list *bytes) {
    uLongf size = compressBound(bytes->count);
    uint8_t *roomy = allocate(size, 1);
    if (compress2(roomy, &size, bytes->items, bytes->count, Z_BEST_SPEED) != Z_OK)
        exit((int)fail_memory());
    uint8_t *packed = memcpy(allocate(size, 1), roomy, size);
    free(roomy);
    *LIST_ADD(self->records) = (shelved){tick, newest, bytes->count, size, packed};
    self->used += size + sizeof(shelved);
    while (self->used > self->budget && self->records.count > 1) thin(self);
}

size_t shelf_find(const shelf *self, uint64_t tick) {
    size_t low = 0, high = self->records.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(self->records.items[middle].tick <= tick ? &low : &high) = middle;
    }
    return low;
}

void shelf_unpack(const shelf *self, size_t index, byte_list *bytes) {
    const shelved *record = &self->records.items[index];
    uLongf size = record->size;
    bytes->count = 0;
    if (uncompress(bytes_add(bytes, size), &size, record->packed, record->packed_size) != Z_OK)
        exit((int)fail_memory());
}

const char *glossary_keep(glossary *self, const char *text) {
    if (!text) return NULL;
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(self->items[middle], text);
        if (order == 0) return self->items[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    size_t size = strlen(text) + 1;
    char *copy = memcpy(allocate(size, 1), text, size);
    *LIST_ADD(*self) = NULL;
    memmove(self->items + low + 1, self->items + low, (self->count - 1 - low) * sizeof(char *));
    return self->items[low] = copy;
}

void glossary_release(glossary *self) {
    for (size_t i = 0; i < self->count; i++) free(self->items[i]);
    free(self->items);
    *self = (glossary){0};
}
