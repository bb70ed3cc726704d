/* The requests that move time, forward or back. */
#include "control/request.h"
#include "interrupt.h"
#include "tick.h"

enum { MAX_TICKS = 2000000000 };

static void write_present(const request *asked) {
    json_integer(asked->answer, "tick", (int64_t)sim_world_tick(asked->world));
    json_hash(asked->answer, "hash", sim_world_hash(asked->world));
    json_string(asked->answer, "outcome", sim_world_outcome(asked->world));
}

static void write_events(json_writer *json, const sim_world *world) {
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; sim_world_event(world, i, &event); i++) {
        json_object(json, NULL, JSON_LINE);
        json_integer(json, "tick", (int64_t)event.tick);
        json_string(json, "event", event.event);
        json_integer(json, "id", event.id);
        json_string(json, "species", event.species);
        json_string(json, "name", event.name);
        json_integer(json, "target", event.target);
        if (event.limb) json_string(json, "limb", event.limb);
        if (event.waymarker) json_string(json, "waymarker", event.waymarker);
        if (event.text) json_string(json, "text", event.text);
        write_point(json, "at", event.position);
        json_close(json);
    }
}

bool ask_step(request *asked) {
    controller *control = asked->control;
    uint64_t ticks = 1;
    if (!json_get_whole(asked->keys, "ticks", 0, MAX_TICKS, &ticks, asked->error)) return false;
    json_array(asked->answer, "events", JSON_LINE);
    for (; ticks > 0 && !sim_world_outcome(asked->world) && !interrupt_requested(); ticks--) {
        if (tick_step(control->line.world, control->summary, NULL, asked->error) != SIM_OK)
            return false;
        write_events(asked->answer, asked->world);
    }
    json_close(asked->answer);
    write_present(asked);
    return true;
}

bool ask_snapshot(request *asked) {
    uint64_t handle;
    if (!timeline_save(&asked->control->line, &handle, asked->error)) return false;
    json_integer(asked->answer, "snapshot", (int64_t)handle);
    write_present(asked);
    return true;
}

static bool read_handle(request *asked, uint64_t *handle) {
    return json_get_whole(asked->keys, "snapshot", 0, UINT64_MAX, handle, asked->error) ||
           json_expected(asked->error, "snapshot", "the number that \"snapshot\" answered",
                         json_member(asked->keys, "snapshot"));
}

bool ask_restore(request *asked) {
    uint64_t handle = 0;
    if (!read_handle(asked, &handle) ||
        !timeline_restore(&asked->control->line, handle, asked->error))
        return false;
    write_present(asked);
    return true;
}

bool ask_free(request *asked) {
    uint64_t handle = 0;
    return read_handle(asked, &handle) &&
           timeline_free(&asked->control->line, handle, asked->error);
}

bool ask_reset(request *asked) {
    controller *control = asked->control;
    uint64_t seed = control->first_seed;
    if (!json_get_whole(asked->keys, "seed", 0, UINT64_MAX, &seed, asked->error) ||
        !timeline_reset(&control->line, seed, asked->error) ||
        tick_verify(control->line.world, control->summary, NULL, asked->error) != SIM_OK)
        return false;
    json_seed(asked->answer, "seed", seed);
    write_present(asked);
    return true;
}

bool ask_quit(request *asked) {
    asked->control->quit = true;
    return true;
}
