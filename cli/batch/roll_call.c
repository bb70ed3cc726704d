#include "roll_call.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(roll_call *self, sim_id id) {
    if (id / 8 < self->bytes) return true;
    size_t bytes = 2 * ((size_t)id / 8 + 1);
    uint8_t *grown = realloc(self->answered, bytes);
    if (!grown) return false;
    memset(grown + self->bytes, 0, bytes - self->bytes);
    self->answered = grown;
    self->bytes = bytes;
    return true;
}

bool roll_call_take(roll_call *self, const sim_world *world) {
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; sim_world_event(world, i, &event); i++) {
        if (strcmp(event.event, self->event) != 0) continue;
        if (!make_room(self, event.id)) return false;
        uint8_t *byte = &self->answered[event.id / 8], bit = (uint8_t)(1u << event.id % 8);
        self->count += !(*byte & bit);
        *byte |= bit;
    }
    return true;
}

void roll_call_release(roll_call *self) {
    free(self->answered);
}
