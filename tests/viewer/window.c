/* The program itself: with no display, and on a virtual one that xdotool types into. */
#include "../cli/program.h"
#include "../io/trace/reading.h"
#include "../support/files.h"

#include <criterion/criterion.h>
#include <png.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 240, POLLS_A_SECOND = 20 };

static const program_setup viewer = {.program = BUILD_DIR "/viewer/islesim-view"};
#define VIEW(...) program_run(viewer, WORDS(__VA_ARGS__))

/* The wall stops her beside the sentry, however long a key stays down. */
static const char *const YARD =
    "{\"format\": 1, \"ticks\": 100000, \"terrain\": {\"size\": 40},"
    " \"props\": [{\"shape\": \"box\", \"at\": [20, 13], \"size\": [8, 2, 1]}],"
    " \"species\": {\"sentry\": {\"health\": 100000}},"
    " \"creatures\": [{\"species\": \"sentry\", \"at\": [18.9, 12]}],"
    " \"players\": [{\"name\": \"hunter\", \"at\": [20, 10]}]}";

static pid_t display_server, game;

/* Keeps the program from the desktop and the settings of whoever runs the tests. */
static void leave_the_desktop(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_VIDEODRIVER", "x11,offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("XDG_CONFIG_HOME", scratch_path("."), 1);
    setenv("ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0", 1); /* Mesa's drivers leak */
    scratch_text("s.json", YARD);
}

static void stop(pid_t *child, int signal) {
    if (*child > 0 && kill(*child, signal) == 0) waitpid(*child, NULL, 0);
    *child = 0;
}

static void stop_children(void) {
    stop(&game, SIGKILL);
    stop(&display_server, SIGTERM);
}

TestSuite(window, .init = leave_the_desktop, .fini = stop_children);

Test(window, no_display_or_no_opengl_is_said_and_touches_no_file) {
    const char *older = scratch_text("run.jsonl", "older");
    assert_refused(VIEW("s.json", "--record", "run.jsonl"), 3, "there is no display");
    setenv("SDL_VIDEO_EGL_DRIVER", scratch_path("missing.so"), 1);
    setenv("SDL_VIDEO_GL_DRIVER", scratch_path("missing.so"), 1);
    assert_refused(VIEW("s.json", "--screenshot", "run.jsonl"), 3, "there is no OpenGL 3.3");
    cr_assert_str_eq(read_file(older, NULL), "older");
}

Test(window, mistakes_are_named_and_no_output_lands_on_an_input) {
    scratch_text("keys.json", "{}");
    assert_refused(VIEW("s.json", "--record", "./s.json"), 2, "overwrite the input 's.json'");
    assert_refused(VIEW("s.json", "--screenshot", "s.json"), 2, "overwrite the input 's.json'");
    assert_refused(VIEW("s.json", "--keys", "keys.json", "--record", "keys.json"), 2, "overwrite");
    assert_refused(VIEW("s.json", "--record", "a", "--screenshot", "a"), 2, "overwrite");
    scratch_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_text("a.model.json", "{\"mesh\": \"a.obj\", \"parts\": [{}]}");
    assert_refused(VIEW("a.model.json", "--screenshot", "a.obj"), 2, "overwrite the input");
    assert_refused(VIEW("a.obj", "--clip", "walk"), 2, "a has no clip 'walk'");
    assert_refused(VIEW("s.json", "--volumes", "rok"), 2, "no model \"rok\"");
    assert_refused(VIEW("s.json", "--overlay", "nav"), 2, "waymarkers, navmesh");
    assert_refused(VIEW("--watch"), 2, "usage: islesim-view SCENARIO|TRACE");
    cr_assert_str_eq(read_file(scratch_path("s.json"), NULL), YARD);

    static const char *const files[][2] = {
        {"{\"jmup\": \"J\"}", "did you mean \"jump\"?"},
        {"{\"jump\": \"Spcae\"}", "did you mean \"Space\"?"},
        {"{\"jump\": \"J\", \"help\": \"j\"}", "\"J\" is also given to \"jump\""},
        {"{\"jump\": [\"I\", \"J\", \"K\", \"L\", \"O\"]}", "at most 4 keys"},
        {"{\"mouse_speed\": 0}", "k.json: mouse_speed"},
        {"[]", "expected an object"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        scratch_text("k.json", files[i][0]);
        assert_refused(VIEW("--print-keys", "--keys", "k.json"), 2, files[i][1]);
    }
    const char *defaults = VIEW("--print-keys").out;
    scratch_text("k.json", defaults);
    cr_assert_str_eq(VIEW("--print-keys", "--keys", "k.json").out, defaults);
    scratch_saved("k.json", replaced(replaced(defaults, "]", ",]"), "\n", " // mine\r\n"),
                  SAVED_UTF16_LE_MARKED);
    cr_assert_str_eq(VIEW("--print-keys", "--keys", "k.json").out, defaults);

    scratch_text("k\x9b.json", "{\"\\u001b[2J\\u202e\": 1}");
    assert_refused(VIEW("--print-keys", "--keys", "k\x9b.json"), 2,
                   "k\\x9b.json: unknown action \"\\x1b[2J\\u202e\"");
    assert_refused(VIEW("\x1b[2J.json"), 2, "\\x1b[2J.json");
    assert_refused(VIEW("s.json", "--volumes", "\x1b[2J"), 2, "\\x1b[2J");
    assert_refused(VIEW("a.obj", "--clip", "\x1b[2J"), 2, "\\x1b[2J");
    assert_refused(VIEW("s.json", "--overlay", "\x1b[2J"), 2, "\\x1b[2J");
    scratch_text("T.JSONL", "damaged");
    assert_refused(VIEW("T.JSONL"), 2, "this is not a trace");
}

Test(window, a_picture_needs_no_display_and_shows_the_run_that_islesim_has) {
    program_result shot =
        VIEW("s.json", "--screenshot", "a.png", "--tick", "20", "--size", "160,90", "--quality",
             "low", "--set", "players.0.bot=hunter", "--json");
    if (strstr(shot.err, "there is no OpenGL")) cr_skip_test("there is no OpenGL");
    const char *hash = string_at(json_output(shot, 0), "hash");
    json_output(ISLESIM("run", "s.json", "--ticks", "21", "--set", "players.0.bot=hunter",
                        "--trace", "run.jsonl", "--json"),
                0);
    const cJSON *frames = lines_of_type(read_trace(scratch_path("run.jsonl"), false), "frame");
    cr_assert_str_eq(string_at(frames, "2.hash"), hash);

    static uint8_t pixels[90][160][3];
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, scratch_path("a.png")));
    cr_assert(image.width == 160 && image.height == 90 && image.format == PNG_FORMAT_RGB);
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    cr_assert_neq(memcmp(pixels[0], pixels[89], sizeof pixels[0]), 0);
}

/* 0 if there is no such tool. */
static pid_t start_tool(const char *const *words) {
    pid_t child;
    return posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ) ? 0 : child;
}

static void run_xdotool(const char *const *words) {
    int status = 0;
    pid_t child = start_tool(words);
    if (!child) cr_skip_test("there is no xdotool");
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "xdotool %s failed", words[1]);
}

#define XDOTOOL(...) run_xdotool(WORDS("xdotool", __VA_ARGS__))

/* The server picks a free number, and says it once it is ready. */
static void start_display(void) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    display_server = start_tool(WORDS("Xvfb", "-displayfd", formatted("%d", ends[1]), "-screen",
                                      "0", "400x300x24", "-nolisten", "tcp", "-noreset"));
    if (!display_server) cr_skip_test("there is no Xvfb");
    close(ends[1]);
    char number[16] = "";
    for (size_t got = 0; !strchr(number, '\n'); got++)
        cr_assert(got + 1 < sizeof number && read(ends[0], number + got, 1) == 1, "Xvfb failed");
    close(ends[0]);
    setenv("DISPLAY", formatted(":%ld", strtol(number, NULL, 10)), 1);
}

/* The recording is the test's one view of the game: it is flushed as the game goes. */
static void await(const char *text) {
    const char *trace = scratch_path("run.jsonl");
    for (int poll = 0; poll < PATIENCE_SECONDS * POLLS_A_SECOND; poll++) {
        if (access(trace, R_OK) == 0 && strstr(read_file(trace, NULL), text)) return;
        if (waitpid(game, NULL, WNOHANG) != 0) break;
        usleep(1000000 / POLLS_A_SECOND);
    }
    cr_assert_fail("no %s in the trace: %s", text, read_file(scratch_path(".stderr"), NULL));
}

Test(window, a_user_walks_turns_shoots_kicks_and_quits_and_the_trace_replays) {
    start_display();
    XDOTOOL("mousemove", "200", "150");
    game = program_start(viewer,
                         WORDS("s.json", "--record", "run.jsonl", "--size", "320,200", "--json"));
    await("\"command\":\"move\"");
    XDOTOOL("keydown", "w");
    await("\"pos\":[20,0,12.");
    XDOTOOL("keyup", "w", "search", "--name", "islesim", "windowsize", "360", "220");
    XDOTOOL("mousemove_relative", "600", "0", "click", "1");
    await("\"event\":\"fired\"");
    XDOTOOL("key", "f");
    await("\"event\":\"kicked\"");
    XDOTOOL("key", "F10");
    const cJSON *summary = json_output(program_wait(game), 0);
    game = 0;

    cr_assert_eq(number_at(summary, "width"), 360);
    const cJSON *lines = read_trace(scratch_path("run.jsonl"), false);
    cr_assert_str_eq(string_at(last_of(lines), "hash"), string_at(summary, "hash"));
    const cJSON *hunter = json_at(last_of(lines_of_type(lines, "frame")), "entities.0");
    cr_assert_str_eq(string_at(hunter, "kind"), "player");
    cr_assert_lt(number_at(hunter, "yaw"), -30);
    program_result replayed = ISLESIM("replay", "run.jsonl");
    cr_assert_eq(replayed.status, 0, "%s", replayed.err);
}

/* The designer takes each press in turn however slow it is, so only its start needs waiting for:
 * the key that bakes leaves a file. */
static void await_designer(void) {
    for (int poll = 0; access(scratch_path("s.navcache"), F_OK) != 0; poll++) {
        cr_assert(poll < PATIENCE_SECONDS * 2 && waitpid(game, NULL, WNOHANG) == 0, "%s",
                  read_file(scratch_path(".stderr"), NULL));
        XDOTOOL("key", "b");
        usleep(500000);
    }
}

/* With unsaved work it would ask, and wait for ever. */
static void await_exit(void) {
    siginfo_t ended = {0};
    for (int poll = 0; !ended.si_pid; poll++) {
        cr_assert_lt(poll, PATIENCE_SECONDS * POLLS_A_SECOND, "the viewer did not quit");
        cr_assert_eq(waitid(P_PID, (id_t)game, &ended, WEXITED | WNOHANG | WNOWAIT), 0);
        usleep(1000000 / POLLS_A_SECOND);
    }
}

#define CLICK(x, y) "mousemove", #x, #y, "click", "1"

/* Waits until stderr has a whole line with `words`, and reads the file that is named after them. */
static const cJSON *await_copy(const char *words) {
    for (int poll = 0; poll < PATIENCE_SECONDS * POLLS_A_SECOND; poll++) {
        const char *said = strstr(read_file(scratch_path(".stderr"), NULL), words);
        if (said && strchr(said, '\n')) {
            said += strlen(words);
            return json_parse(read_file(formatted("%.*s", (int)strcspn(said, "\n"), said), NULL));
        }
        usleep(1000000 / POLLS_A_SECOND);
    }
    cr_assert_fail("no copy is named: %s", read_file(scratch_path(".stderr"), NULL));
}

Test(window, edits_outlive_a_read_only_folder_and_a_closed_terminal) {
    const char *level = "{\"format\": 1, \"terrain\": {\"size\": 20}}\n";
    const char *path = scratch_text("s.json", level);
    cr_assert_eq(mkdir(scratch_path("tmp"), 0700), 0);
    setenv("TMPDIR", scratch_path("tmp"), 1);
    signal(SIGHUP, SIG_DFL);
    start_display();
    XDOTOOL("mousemove", "200", "150");
    game = program_start((program_setup){.program = viewer.program, .obeys_permissions = true},
                         WORDS("s.json", "--edit", "--camera", "top", "--size", "400,300"));
    await_designer();
    cr_assert_eq(chmod(scratch_path("."), 0500), 0);
    XDOTOOL("key", "1", CLICK(200, 150), "key", "ctrl+s");
    cr_assert_str_eq(string_at(await_copy("a copy of the edited text is in "), "props.0.model"),
                     "rock");

    kill(game, SIGHUP);
    program_result ended = program_wait(game);
    game = 0;
    cr_assert_eq(chmod(scratch_path("."), 0700), 0);
    cr_assert_eq(ended.status, 128 + SIGHUP);
    assert_contains(ended.err, "s.json: cannot write: Permission denied");
    assert_contains(ended.err, "s.json was not saved");
    cr_assert_str_eq(string_at(await_copy("not saved; the edited text is in "), "props.0.model"),
                     "rock");
    cr_assert_str_eq(read_file(path, NULL), level);
}

Test(window, a_level_is_designed_in_which_a_creature_walks_round_a_rock_and_eats) {
    scratch_text(
        "s.json",
        "{\"format\": 1, \"terrain\": {\"size\": 20}, \"navigation\": {\"generate\": false}}\n");
    start_display();
    XDOTOOL("mousemove", "200", "150");
    game = program_start(
        viewer, WORDS("s.json", "--edit", "--camera", "top", "--size", "400,300", "--mute"));
    await_designer();
    XDOTOOL("key", "g", "key", "1", CLICK(200, 150), "key", "equal", "key", "3", CLICK(250, 150));
    XDOTOOL("key", "4", CLICK(150, 150));
    XDOTOOL(CLICK(370, 90), "key", "0", "period", "7", "Return");
    XDOTOOL("key", "m", CLICK(160, 160), CLICK(200, 195), CLICK(240, 160));
    XDOTOOL("key", "l", CLICK(160, 160), CLICK(200, 195), CLICK(240, 160));
    XDOTOOL("key", "3", CLICK(200, 90), "key", "ctrl+z", "key", "ctrl+z", "key", "ctrl+y");
    XDOTOOL("key", "ctrl+s", "key", "F10");
    await_exit();
    program_result ended = program_wait(game);
    game = 0;
    cr_assert_eq(ended.status, 0, "%s", ended.err);

    const char *text = read_file(scratch_path("s.json"), NULL);
    const cJSON *level = json_parse(text);
    cr_assert_str_eq(string_at(level, "props.0.model"), "rock");
    cr_assert_eq(cJSON_GetArraySize(json_at(level, "food")), 1, "%s", text);
    cr_assert_eq(number_at(level, "creatures.0.hunger"), 0.7, "%s", text);
    const cJSON *marker;
    int links = 0;
    cJSON_ArrayForEach (marker, json_at(level, "navigation.waymarkers"))
        links += cJSON_GetArraySize(json_at(marker, "links"));
    cr_assert_eq(links, 2, "%s", text);
    program_result checked = ISLESIM("check", "s.json");
    cr_assert_eq(checked.status, 0, "%s", checked.err);

    /* The rock is on the straight way, and the waymarkers lead south of it. */
    double x = number_at(level, "props.0.at.0"), z = number_at(level, "props.0.at.1");
    cr_assert(number_at(level, "creatures.0.at.0") < x - 3 &&
              number_at(level, "food.0.at.0") > x + 3);
    cr_assert(number_at(level, "creatures.0.at.1") == z && number_at(level, "food.0.at.1") == z);
    const cJSON *run = json_output(ISLESIM("run", "s.json", "--ticks", "600", "--trace",
                                           "run.jsonl", "--frame-every", "1", "--json"),
                                   0);
    cr_assert_geq(number_at(run, "events.ate"), 1);
    const cJSON *frame =
        lines_of_type(read_trace(scratch_path("run.jsonl"), false), "frame")->child;
    while (number_at(frame, "entities.1.pos.0") < x) frame = frame->next;
    cr_assert_gt(number_at(frame, "entities.1.pos.2"), z + 1.2);
}
