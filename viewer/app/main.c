/* The command line of islesim-view. */
#include "address_space.h"
#include "app/request.h"
#include "interrupt.h"
#include "json.h"
#include "output.h"
#include "report.h"
#include "text.h"

#include <string.h>
#include <unistd.h>

enum { MAX_TICKS = 2000000000 };

static const char *const qualities[] = {[QUALITY_LOW] = "low", [QUALITY_HIGH] = "high", "auto"};
static const char *const cameras[] = {"third", "first", "front", "follow", "free", "top"};

static bool read_request(char **words, request *asked, arguments *parsed) {
    const option options[] = {
        {"--edit", NULL, "Open the level designer; the scenario need not exist yet",
         .flag = &asked->edit},
        {"--volumes", "MODEL|FILE",
         "Open the volume designer; an OBJ or a model file needs no scenario",
         .text = &asked->volumes},
        {"--clip", "NAME", "In the volume designer, play this clip from --tick",
         .text = &asked->clip},
        {"--watch", NULL, "Watch while the scenario's bot or script plays",
         .flag = &asked->play.watch},
        {"--record", "FILE", "Record a trace; each restart goes to a new file beside it",
         .text = &asked->play.record},
        {"--tick", "N", "Begin at this tick", .whole = &asked->start.tick, .most = MAX_TICKS},
        {"--screenshot", "F.png", "Save one picture, with no display", .text = &asked->screenshot},
        {"--overlay", "NAME", "Show an overlay, such as navmesh; may be repeated",
         .list = &asked->overlays},
        {"--camera", "NAME", "third, first or front; or to watch: follow, free or top",
         .text = &asked->start.camera},
        {"--select", "ID|NAME", "Watch, and follow this creature", .text = &asked->start.select},
        place_option("--eye", "Fix the camera here", &asked->eye),
        place_option("--look-at", "Fix the camera on this place", &asked->look_at),
        {"--size", "W,H", "Pixels of the window or picture (default 1280,720)",
         .numbers = &asked->size, .least = 2, .most = 2, .low = 64, .high = 8192},
        {"--fullscreen", NULL, "Fill the display", .flag = &asked->fullscreen},
        {"--quality", "Q", "low, high or auto, which is low under software rendering",
         .text = &asked->quality},
        {"--no-hud", NULL, "Hide the HUD", .flag = &asked->no_hud},
        {"--mute", NULL, "Begin with the sound off", .flag = &asked->mute},
        {"--keys", "FILE", "Bind keys as this file says (default ~/.config/islesim/keys.json)",
         .text = &asked->keys},
        {"--print-keys", NULL, "Print the keys in force as such a file; needs no scenario",
         .flag = &asked->print_keys},
        {"--measure", "N", "Draw N frames with no display, and print the rate and the triangles",
         .whole = &asked->measure, .least = 1, .most = MAX_TICKS},
        {"--seed", "N", "Use this seed in place of the scenario's", .whole = &asked->play.seed,
         .most = UINT64_MAX, .given = &asked->play.has_seed},
        {"--ticks", "N", "End the run at this tick, in place of the scenario's ticks",
         .whole = &asked->play.ticks, .most = MAX_TICKS, .given = &asked->play.has_ticks},
        set_option(&asked->play.settings),
        {"--threads", "N", "Threads that simulate (default 1); 0 is one for each core",
         .whole = &asked->start.threads, .most = 256},
        {"--version", NULL, "Print the release", .flag = &asked->version},
    };
    command program = {"view", "SCENARIO|TRACE", "Play or edit a scenario, or replay a trace",
                       NULL};
    for (char **word = words; *word; word++)
        if (strcmp(*word, "--print-keys") == 0 || strcmp(*word, "--version") == 0)
            program.operands = "";
    return options_parse(&program, options, COUNT_OF(options), words, parsed);
}

/* Leaves *index alone if `word` is NULL. */
static exit_status choose(const char *flag, const char *word, const char *const *names,
                          size_t count, size_t *index) {
    char known[256] = "";
    for (size_t i = 0; word && i < count; i++) {
        *index = i;
        if (strcmp(word, names[i]) == 0) return EXIT_DONE;
        size_t length = strlen(known);
        const char *joint = i + 1 == count ? " or " : ", ";
        snprintf(known + length, sizeof known - length, "%s%s", i ? joint : "", names[i]);
    }
    return word ? fail(EXIT_BAD_INPUT, "%s: expected %s, got '%s'", flag, known, word) : EXIT_DONE;
}

static exit_status choose_overlays(text_list asked, uint32_t *bits) {
    const char *names[ACTIONS - FIRST_OVERLAY];
    for (size_t i = 0; i < COUNT_OF(names); i++) names[i] = action_table[FIRST_OVERLAY + i].name;
    for (size_t i = 0, bit = 0; i < asked.count; i++) {
        TRY(choose("--overlay", asked.items[i], names, COUNT_OF(names), &bit));
        *bits |= 1u << bit;
    }
    return EXIT_DONE;
}

static exit_status describe_screen(const request *asked, screen_request *wanted) {
    /* One picture has no frame rate to keep up. */
    size_t automatic = COUNT_OF(qualities) - 1;
    size_t chosen = asked->screenshot && !asked->measure ? QUALITY_HIGH : automatic;
    TRY(choose("--quality", asked->quality, qualities, COUNT_OF(qualities), &chosen));
    *wanted = (screen_request){.width = (int)asked->size.values[0],
                               .height = (int)asked->size.values[1],
                               .windowed = !asked->start.still,
                               .fullscreen = asked->fullscreen,
                               .automatic = chosen == automatic,
                               .wanted = chosen == QUALITY_LOW ? QUALITY_LOW : QUALITY_HIGH};
    return EXIT_DONE;
}

static exit_status load_keys(const request *asked, controls *chosen) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME"), *path = asked->keys;
    char usual[PATH_MAX] = "";
    if (config && config[0])
        snprintf(usual, sizeof usual, "%s/islesim/keys.json", config);
    else if (home)
        snprintf(usual, sizeof usual, "%s/.config/islesim/keys.json", home);
    if (!path && access(usual, F_OK) == 0) path = usual;
    if (path) guard_input(path, asked->start.outputs);
    TRY(asked->start.outputs->status);
    return controls_load(chosen, path);
}

static void print_json(const shell *viewer) {
    const frame_tally *total = &viewer->total;
    const sim_world *world = viewer->frame.world;
    double frames = (double)total->frames;
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "ticks", (int64_t)viewer->frame.history->tick);
    if (world) json_hash(&json, "hash", sim_world_hash(world));
    if (world) json_string(&json, "outcome", sim_world_outcome(world));
    json_string(&json, "renderer", screen_renderer());
    json_string(&json, "quality", qualities[screen_quality(viewer->output)]);
    json_integer(&json, "width", viewer->frame.lens.width);
    json_integer(&json, "height", viewer->frame.lens.height);
    json_integer(&json, "frames", (int64_t)total->frames);
    if (total->frames) {
        json_rounded(&json, "fps", frames / total->seconds, 1);
        json_rounded(&json, "cpu_ms_per_frame", 1000 * total->processor_seconds / frames, 1);
        json_rounded(&json, "triangles", (double)total->triangles / frames, 0);
        json_integer(&json, "most_triangles", (int64_t)total->most_triangles);
    }
    json_close(&json);
}

static void print_measures(const shell *viewer) {
    const frame_tally *total = &viewer->total;
    double frames = (double)total->frames;
    printf("%.1f frames a second at %dx%d, on %s quality with %s\n", frames / total->seconds,
           viewer->frame.lens.width, viewer->frame.lens.height,
           qualities[screen_quality(viewer->output)], screen_renderer());
    printf("A frame takes %.1f ms of processor time and has %s triangles, or at most %s\n",
           1000 * total->processor_seconds / frames,
           text_count(total->triangles / total->frames).text,
           text_count(total->most_triangles).text);
}

static exit_status present(const request *asked, shell *viewer) {
    TRY(shell_start(viewer));
    if (asked->measure)
        TRY(shell_measure(viewer, asked->measure));
    else if (asked->screenshot)
        shell_draw(viewer);
    else
        TRY(shell_interact(viewer));
    if (interrupt_requested()) return EXIT_DONE;
    if (asked->screenshot) TRY(screen_save(viewer->output, asked->screenshot));
    if (asked->json)
        print_json(viewer);
    else if (asked->measure)
        print_measures(viewer);
    return EXIT_DONE;
}

static exit_status carry_out(const request *asked) {
    controls chosen;
    shell viewer = {.chosen = &chosen,
                    .audible = !asked->start.still,
                    .eye = asked->eye,
                    .look_at = asked->look_at,
                    .frame = {.hud_hidden = asked->no_hud, .muted = asked->mute}};
    screen_request wanted;
    size_t camera;
    TRY(describe_screen(asked, &wanted));
    TRY(choose("--camera", asked->start.camera, cameras, COUNT_OF(cameras), &camera));
    TRY(choose_overlays(asked->overlays, &viewer.frame.overlays));
    guard_output(asked->start.outputs, "--screenshot", asked->screenshot);
    guard_trace(asked->start.outputs, "--record", asked->play.record);
    TRY(load_keys(asked, &chosen));
    if (asked->print_keys) {
        controls_print(&chosen, stdout);
        return EXIT_DONE;
    }

    TRY(request_open_mode(asked, &viewer));
    interrupt_catch();
    exit_status status = screen_open(&wanted, &viewer.output);
    if (status == EXIT_DONE) status = present(asked, &viewer);
    shell_release(&viewer);
    exit_status closed = viewer.current->close(viewer.current);
    screen_close(viewer.output);
    return status == EXIT_DONE ? closed : status;
}

/* So that no edit or scene is quietly built from a part of some JSON. */
static void *allocate_json(size_t bytes) {
    return allocate(1, bytes);
}

static exit_status run_request(char **words) {
    output_guard outputs = {0};
    request asked = {.start = {.threads = 1, .outputs = &outputs}, .size = {{1280, 720}, 2}};
    arguments parsed;
    if (!read_request(words, &asked, &parsed)) return parsed.status;
    if (asked.version) {
        printf("islesim-view %s\n", sim_version());
        return EXIT_DONE;
    }
    asked.start.path = parsed.operands[0];
    asked.start.still = asked.screenshot || asked.measure;
    asked.json = parsed.json;
    return carry_out(&asked);
}

int main(int argc, char **argv) {
    output_prepare();
    address_space_prepare();
    cJSON_InitHooks(&(cJSON_Hooks){allocate_json, free});
    exit_status status = run_request(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) status = fail_on_file("standard output", "write");
    if (status != EXIT_SYSTEM_FAILED) interrupt_pass_on();
    return (int)status;
}
