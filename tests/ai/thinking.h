/* One creature with a brain from text, which thinks at every tick, 30 times a second. */
#ifndef TESTS_AI_THINKING_H
#define TESTS_AI_THINKING_H

#include "../support/files.h"
#include "../support/worlds.h"
#include "ai/mind.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

enum { THINKER = 1 }; /* its id, in a world with no food */

/* Its home is at 20, 20, where it starts, and its goal 15 m along x. It walks at 2 m/s. `brain` has
 * the variables a and b, and `others` are further brains, each after a comma. */
static inline sim_world *thinker_among(const char *others, const char *brain) {
    return world_of(formatted(
        "'terrain': {'size': 40}, 'brains': {'mind': {'variables': {'a': 0, 'b': 0}, %s} %s},"
        "'species': {'thinker': {'brain': 'mind', 'think_rate': 30, 'speed': 2, 'run_speed': 4}},"
        "'creatures': [{'species': 'thinker', 'at': [20, 20], 'goal': [35, 20], 'via': []}]",
        brain, others));
}

static inline sim_world *thinker(const char *node) {
    return thinker_among("", formatted("'do': %s", node));
}

static inline void set(sim_world *world, const char *variable, float value) {
    give(world,
         COMMAND(.kind = SIM_COMMAND_VARIABLE, .id = THINKER, .name = variable, .amount = value));
}

static inline const char *state_after(sim_world *world, int ticks) {
    run_ticks(world, ticks);
    return entity_of(world, THINKER).state;
}

/* The events of the next ticks, each with its tick. */
static inline const char *story_of(sim_world *world, int ticks) {
    const char *text = "";
    sim_event event = {.size = sizeof event};
    while (ticks-- > 0) {
        run_ticks(world, 1);
        for (size_t i = 0; sim_world_event(world, i, &event); i++)
            text = formatted("%s%s%s@%d", text, *text ? " " : "", event.event, (int)event.tick);
    }
    return text;
}

/* Replaces each $NAME with an action that raises NAME, each ?NAME with a condition that holds while
 * that variable is above 0, and each ~SECONDS with a wait. */
static inline const char *spelt(const char *text) {
    const char *out = "";
    for (;;) {
        int plain = (int)strcspn(text, "$?~");
        out = formatted("%s%.*s", out, plain, text);
        char sign = text[plain];
        if (!sign) return out;
        text += plain + 1;
        int length = (int)strcspn(text, ",]} ");
        const char *word = formatted("%.*s", length, text);
        text += length;
        if (sign == '$') out = formatted("%s{'action': 'emit', 'event': '%s'}", out, word);
        if (sign == '?')
            out = formatted("%s{'is': 'variable', 'name': '%s', 'above': 0}", out, word);
        if (sign == '~') out = formatted("%s{'action': 'idle', 'seconds': %s}", out, word);
    }
}

#endif
