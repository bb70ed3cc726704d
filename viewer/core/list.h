/* Growing arrays, and memory for the viewer. Unlike the library, the viewer cannot go on without
 * memory, so these end the program with a message. */
#ifndef VIEW_CORE_LIST_H
#define VIEW_CORE_LIST_H

#include <stddef.h>
#include <stdlib.h>

/* Zeroed; give it back with free. */
void *allocate(size_t count, size_t size);
/* Makes room for `wanted` items. */
void *list_grown(void *items, size_t *capacity, size_t wanted, size_t size);

/* An empty one is all zeros. Free its `items`. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Appends an item, and gives its address for filling in. */
#define LIST_ADD(list)                                                                             \
    ((list).items =                                                                                \
         list_grown((list).items, &(list).capacity, (list).count + 1, sizeof *(list).items),       \
     &(list).items[(list).count++])

#endif
