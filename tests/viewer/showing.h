/* A world and the show of it, with no mode in between. */
#ifndef TESTS_VIEWER_SHOWING_H
#define TESTS_VIEWER_SHOWING_H

#include "../support/worlds.h"
#include "core/show.h"

typedef struct test_scene {
    stage set;
    sim_world *world;
    history past;
    show frame;
} test_scene;

static inline void scene_open(test_scene *self, const char *keys) {
    sim_level *level = level_of(keys);
    *self = (test_scene){.set = stage_make(level, "s.json"), .world = world_in(level, 1)};
    history_clear(&self->past, self->set.info.tick_rate);
    history_note_world(&self->past, self->world);
    self->frame = (show){.stage = &self->set,
                         .world = self->world,
                         .history = &self->past,
                         .lens = lens_make(vec(30, 2, 8), vec(0, 0, 1), 1, 1280, 720),
                         .player = 1,
                         .doing = PLAYING};
    show_blend(&self->frame, 1);
}

static inline void scene_run(test_scene *self, int ticks) {
    for (int i = 0; i < ticks; i++) {
        run_ticks(self->world, 1);
        history_note_world(&self->past, self->world);
    }
    show_blend(&self->frame, 1);
}

static inline void scene_close(test_scene *self) {
    free(self->frame.actors.items);
    history_release(&self->past);
    stage_release(&self->set);
}

#endif
