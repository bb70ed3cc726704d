/* Ties the narrator to a world, and tells a host what it shows. */
#include "base/sized.h"
#include "world/world.h"

#include <islesim/story.h>

void sim_world_add_narrator(sim_world *world) {
    world->narrator = (sim_narrator){
        .triggers = world->level->blueprint.triggers,
        .trigger_count = world->level->blueprint.trigger_count,
        .entities = &world->entities,
        .ai = &world->ai,
        .events = &world->events,
    };
    sim_narrator_init(&world->narrator);
}

/* What ends in the rules of tick n is last shown before that step. */
static float seconds_until(const sim_world *world, uint32_t tick) {
    return (float)(tick + 1 - world->entities.clock->tick) / (float)world->level->catalog.tick_rate;
}

void sim_world_story(const sim_world *world, sim_story *story) {
    const sim_narrator *narrator = &world->narrator;
    const sim_still *still = sim_narrator_still(narrator);
    const sim_caption *subtitle = sim_narrator_subtitle(narrator);
    sim_story full = {.size = sizeof full};
    if (still) {
        full.caption = still->caption.text;
        full.seconds_left = seconds_until(world, narrator->screening->until);
        full.still_count = narrator->triggers[narrator->screening->trigger - 1].still_count;
        full.still = narrator->screening->still;
        full.eye = narrator->lens->eye;
        full.forward = narrator->lens->forward;
        full.fov = narrator->lens->fov;
    } else if (subtitle) {
        full.caption = subtitle->text;
        full.speaker = narrator->subtitle->speaker;
        full.seconds_left = seconds_until(world, narrator->subtitle->until);
    }
    sim_sized_write(story, &full);
}
