#include "app/presenter.h"
#include "app/screen.h"
#include "gl/gpu_mesh.h"
#include "load.h"
#include "report.h"

#include <islesim/camera.h>

typedef struct request {
    const char *screenshot, *quality;
    text_list settings;
    uint64_t tick;
    number_list eye, look_at, size;
} request;

static const command viewer_command = {"view", "SCENARIO", "Play a scenario, or replay a trace",
                                       NULL};

static sim_vec3 place_of(const stage *level, const number_list *place) {
    const double *at = place->values;
    if (place->count == 3) return vec((float)at[0], (float)at[1], (float)at[2]);
    return vec((float)at[0], stage_ground(level, (float)at[0], (float)at[1]), (float)at[1]);
}

static void aim(show *frame, const request *asked, int width, int height) {
    const sim_level_info *info = &frame->stage->info;
    sim_vec3 eye = vec(info->extent_x / 2, info->extent_x * 0.4f, info->extent_z * 1.15f);
    sim_vec3 target = vec(info->extent_x / 2, 0, info->extent_z / 2);
    for (size_t i = frame->actors.count; i-- > 0;)
        if (frame->actors.items[i].is.role == SIM_ROLE_PLAYER)
            frame->player = frame->actors.items[i].is.id;
    sim_camera camera = {.size = sizeof camera};
    if (sim_world_camera(frame->world, frame->player, &camera, NULL) == SIM_OK) {
        eye = camera.eye;
        target = vec_add(eye, camera.forward);
    }
    if (asked->eye.count) eye = place_of(frame->stage, &asked->eye);
    if (asked->look_at.count) target = place_of(frame->stage, &asked->look_at);
    frame->lens = lens_make(eye, vec_sub(target, eye), 55 * DEGREE, width, height);
}

static exit_status shoot(const request *asked, const stage *level, sim_world *world) {
    history past = {.tick_rate = level->info.tick_rate};
    history_note_world(&past, world);
    while (sim_world_tick(world) < asked->tick && sim_world_step(world, NULL) == SIM_OK)
        history_note_world(&past, world);
    show frame = {.stage = level, .world = world, .history = &past, .scale = 1};
    show_blend(&frame, 1);
    int width = (int)asked->size.values[0], height = (int)asked->size.values[1];
    aim(&frame, asked, width, height);
    quality wanted = asked->quality[0] == 'l' ? QUALITY_LOW : QUALITY_HIGH;
    screen *output;
    exit_status status = screen_open_hidden(width, height, wanted == QUALITY_HIGH ? 4 : 1, &output);
    presenter *painter = status == EXIT_DONE ? presenter_create(level, wanted, false) : NULL;
    if (painter) {
        presenter_present(painter, &frame, &(mode){0});
        note("%zu triangles", triangles_take());
    }
    status = painter ? screen_save(output, asked->screenshot) : EXIT_SYSTEM_FAILED;
    presenter_destroy(painter);
    screen_close(output);
    free(frame.actors.items);
    history_release(&past);
    return status;
}

int main(int argc, char **argv) {
    request asked = {.screenshot = "view.png", .quality = "high", .size = {{1280, 720}, 2}};
    option options[] = {
        {"--screenshot", "F.png", "Save one picture", .text = &asked.screenshot},
        {"--tick", "N", "Begin at this tick", .whole = &asked.tick, .most = UINT32_MAX},
        {"--quality", "Q", "low or high", .text = &asked.quality},
        {"--size", "W,H", "In pixels", .numbers = &asked.size, .least = 2, .most = 2, .low = 64,
         .high = 8192},
        place_option("--eye", "Look from here", &asked.eye),
        place_option("--look-at", "Look at this place", &asked.look_at),
        set_option(&asked.settings)};
    arguments parsed;
    if (!options_parse(&viewer_command, options, COUNT_OF(options), argv + (argc > 0), &parsed))
        return (int)parsed.status;
    sim_level_def def = scenario_def(parsed.operands[0], asked.settings);
    sim_level *loaded;
    exit_status status = load_level(&def, &loaded);
    if (status != EXIT_DONE) return (int)status;
    stage level = stage_make(loaded, parsed.operands[0]);
    sim_world_def world_def;
    sim_world_def_init(&world_def, sizeof world_def, loaded);
    world_def.threads.count = 1;
    sim_world *world;
    sim_error error;
    status = sim_world_create(&world_def, &world, &error) == SIM_OK ? shoot(&asked, &level, world)
                                                                    : fail_with(&error);
    sim_world_destroy(world);
    stage_release(&level);
    sim_level_destroy(loaded);
    return (int)status;
}
