/* No name, key or path reaches a terminal raw, from any command or from a file that one writes. */
#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <islesim/islesim.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

/* An escape sequence, CR, DEL, the one-character CSI, and three that reorder text. */
#define ODD "Q\x1b[2J\r\x7f\xc2\x9b\xe2\x80\xae\xe2\x80\x8f\xd8\x9c"
#define ODD_IN_JSON "Q\\u001b[2J\\r\\u007f\\u009b\\u202e\\u200f\\u061c"
#define ODD_SHOWN "Q\\x1b[2J\\x0d\\x7f\\u009b\\u202e\\u200f\\u061c"
/* A path need not even be UTF-8. */
#define FOLDER ODD "\x9b\xff"
#define INSIDE(name) formatted("%s/%s", FOLDER, name)
#define LEVEL INSIDE("s.json")
#define TRACE INSIDE("t.jsonl")

/* Each $ stands for the odd text. */
static const char scenario[] =
    "{\"format\": 1, \"ticks\": 100, \"description\": \"$\","
    " \"terrain\": {\"heightmap\": \"$.asc\"},"
    " \"materials\": {\"$\": {\"blocks\": [\"walking\"]}},"
    " \"brains\": {\"$\": {\"initial\": \"$\", \"states\": {\"$\": {\"do\": \"idle\"}}}},"
    " \"species\": {\"$\": {\"extends\": \"sentry\", \"brain\": \"$\", \"tags\": [\"t$\"]}},"
    " \"props\": [{\"name\": \"p$\", \"at\": [10, 10], \"material\": \"$\"}],"
    " \"players\": [{\"name\": \"h$\", \"at\": [4, 12]}],"
    " \"creatures\": [{\"name\": \"c$\", \"species\": \"$\", \"at\": [4, 4]}],"
    " \"expect\": [{\"never\": \"stuck\", \"who\": \"t$\"}],"
    " \"end\": [{\"outcome\": \"$\", \"event\": \"saw\"}]}";

static const char *odd(const char *text) {
    return replaced(text, "$", ODD);
}

static void write_level(void) {
    if (!setlocale(LC_CTYPE, "C.UTF-8")) cr_skip_test("there is no UTF-8 locale here");
    cr_assert_eq(mkdir(scratch_path(FOLDER), 0777), 0);
    scratch_text(LEVEL, replaced(scenario, "$", ODD_IN_JSON));
    scratch_text(INSIDE(ODD ".asc"), "ncols 2 nrows 2 cellsize 20 1 1 1 1");
}

TestSuite(control_characters, .init = write_level);

/* By the C library's decoder rather than ours. */
static void assert_harmless(const char *text, const char *source) {
    for (const char *at = text; *at;) {
        wchar_t c = 0;
        size_t length = mbrtowc(&c, at, MB_CUR_MAX, &(mbstate_t){0});
        bool harmless = length <= 4 && (c >= ' ' || c == '\n') && (c < 0x7f || c >= 0xa0) &&
                        c != 0x61c && c != 0x200f && c != 0x202e;
        if (!harmless)
            cr_assert_fail("%s: byte 0x%02x after \"%.*s\"", source, (unsigned char)*at,
                           at - text < 200 ? (int)(at - text) : 200,
                           at - text < 200 ? text : at - 200);
        at += length;
    }
}

static bool shows_the_name(const char *text) {
    return strstr(text, "Q\\x1b[2J") || strstr(text, "Q\\u001b[2J") || strstr(text, "Q\\\\x1b[2J");
}

/* Runs it for people and for JSON. The first must show the name, or this would prove nothing. */
static void assert_tame(int status, const char *const *words) {
    const char *with_json[32] = {0}, *source = words[0];
    size_t count = 0;
    for (; words[count]; count++) with_json[count] = words[count];
    with_json[count] = "--json";
    for (int json = 0; json < 2; json++) {
        program_result result = program_run((program_setup){0}, json ? with_json : words);
        assert_harmless(result.out, source);
        assert_harmless(result.err, source);
        cr_assert_eq(result.status, status, "%s: exit %d: %s", source, result.status, result.err);
        cr_assert(json || shows_the_name(result.out) || shows_the_name(result.err), "%s: %s",
                  source, result.out);
    }
}
#define TAME(status, ...) assert_tame(status, WORDS(__VA_ARGS__))

static void assert_files_harmless(const char *pattern) {
    glob_t found;
    cr_assert_eq(glob(scratch_path(pattern), 0, NULL, &found), 0, "%s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++)
        assert_harmless(read_file(found.gl_pathv[i], NULL), found.gl_pathv[i]);
    globfree(&found);
}

Test(control_characters, in_a_level) {
    TAME(0, "check", LEVEL);
    TAME(0, "check", LEVEL, "--resolved");
    TAME(1, "check", LEVEL, "--set", "creatures.0.at=[10,10]");
    TAME(0, "probe", LEVEL, "--ray", "5,1.5,10", "--to", "15,1.5,10");
    TAME(0, "bake", LEVEL, "--species", ODD);
    TAME(0, "bake", LEVEL, "--check");
    TAME(0, "plot", LEVEL, "--kind", "brain", "--species", ODD, "--out", INSIDE("b.dot"));
    assert_files_harmless("Q*/b.dot");
    scratch_text(INSIDE(ODD ".obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    TAME(0, "fit", INSIDE(ODD ".obj"));
}

Test(control_characters, in_a_run_and_its_trace) {
    TAME(0, "run", LEVEL, "--trace", TRACE, "--timing", INSIDE("timing.json"));
    TAME(0, "run", LEVEL, "--trace", INSIDE("u.jsonl"), "--set", "creatures.0.at=[5,5]", "--set",
         odd("description=d$"), "--set", odd("species.$.radius=0.3"));
    assert_files_harmless("Q*/t*.json*");
    TAME(0, "replay", TRACE);
    TAME(1, "diff", TRACE, INSIDE("u.jsonl"));
    TAME(0, "why", TRACE, "--agent", odd("c$"), "--tick", "2");
    TAME(2, "why", TRACE, "--agent", odd("$\xff"), "--tick", "2");

    const char *requests = "{\"command\": \"entity\", \"id\": \"c$\"}\n{\"command\": \"$\"}\n"
                           "{\"command\": \"step\", \"$\": 1}\n" FOLDER "\n"
                           "{\"command\": \"step\", \"ticks\": 30}\n";
    program_setup host = {.in_path = scratch_text("r", replaced(requests, "$", ODD_IN_JSON))};
    program_result served = program_run(host, WORDS("run", LEVEL, "--control"));
    assert_harmless(served.out, "the answers");
    assert_harmless(served.err, "the summary");
    cr_assert(shows_the_name(served.out) && shows_the_name(served.err));
}

Test(control_characters, in_a_batch_and_its_plot) {
    TAME(0, "batch", LEVEL, "--seeds", "1..2", "--sweep", odd("creatures.0.name=a,b$]"), "--expect",
         odd("rate($)=0..1"), "--out", INSIDE("b"));
    assert_files_harmless("Q*/b/*");
    const char *runs = read_file(scratch_path(INSIDE("b/runs.csv")), NULL);
    assert_contains(runs, ",population." ODD_SHOWN ",");
    assert_contains(runs, "\n1,b" ODD_SHOWN "]," ODD_SHOWN ",");

    TAME(0, "run", LEVEL, "--trace", TRACE);
    const char *const plots[][2] = {
        {INSIDE("b"), "sweep"}, {TRACE, "population"}, {TRACE, "tracks"}};
    for (size_t i = 0; i < sizeof plots / sizeof *plots; i++) {
        program_result result = ISLESIM("plot", plots[i][0], "--kind", plots[i][1], "--keep-data",
                                        "--out", formatted(FOLDER "/%zu.svg", i));
        cr_assert(result.status == 0 && shows_the_name(result.out), "%s", result.err);
        assert_harmless(result.out, "plot");
        const char *svg = read_file(scratch_path(formatted(FOLDER "/%zu.svg", i)), NULL);
        for (char *tab; (tab = strchr(svg, '\t'));) *tab = ' '; /* gnuplot indents with them */
        assert_harmless(svg, "the picture");
    }
    assert_files_harmless("Q*/*.data/*.gp");
    assert_files_harmless("Q*/*.data/*.dat");
}

Test(control_characters, in_the_errors_of_every_command) {
    /* Taken from the help, so that a new command is tried too. */
    const char *line = strstr(ISLESIM("--help").out, "Commands:");
    size_t commands = 0;
    for (; (line = strstr(line, "\n  ")); line++, commands++) {
        const char *name = formatted("%.*s", (int)strcspn(line + 3, " "), line + 3);
        TAME(2, name, odd("--$\xff"));
        TAME(2, name, LEVEL, LEVEL, LEVEL);
    }
    cr_assert_geq(commands, 13);
}

Test(control_characters, in_the_errors_of_every_reader) {
    const char *json = INSIDE("x.json"), *text = INSIDE("x");
    scratch_text(json, "{\"format\": 1, \"" ODD_IN_JSON "\": 1}");
    scratch_text(text, FOLDER "\n");
    scratch_text("w.map", "height 1\nwidth 2\nmap\n..\n");
    scratch_text("x.map", FOLDER "\n");
    scratch_text("x.scen", "version 1\n" FOLDER "\n");
    scratch_text("x.obj", "v " FOLDER "\n");
    scratch_text("x.asc", FOLDER "\n");
    TAME(2, "check", json);
    TAME(2, "check", LEVEL, "--set", odd("$\xff=1"));
    TAME(2, "check", LEVEL, "--set", odd("creatures.0.species=x$"));
    TAME(2, "shoot", json);
    TAME(2, "replay", text);
    TAME(2, "plot", text, "--out", "p.svg");
    TAME(2, "fit", "x.obj");
    TAME(2, "new", "level", "--heightmap", "x.asc");
    TAME(2, "path", "x.map", "--from", "0,0", "--to", "1,0");
    TAME(2, "path", "w.map", "--queries", "x.scen");
    TAME(2, "path", "w.map", "--queries", text);
    TAME(2, "path", LEVEL, "--from", "1,1", "--to", "2,2", "--species", odd("x$"));
    TAME(2, "batch", LEVEL, "--seeds", "1..1", "--out", INSIDE(""));
}

Test(control_characters, in_the_example_that_takes_a_scenario) {
    program_setup step = {.program = BUILD_DIR "/examples/step"};
    program_result result = program_run(step, WORDS(LEVEL));
    assert_contains(result.out, "Q?[2J");
    assert_harmless(result.out, "step");
    result = program_run(step, WORDS(scratch_text(LEVEL, "{\"" ODD_IN_JSON "\": 1}")));
    assert_contains(result.err, ODD_SHOWN);
    assert_harmless(result.err, "step");
}

Test(control_characters, in_the_message_that_a_host_prints) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    sim_level *level = NULL;
    sim_error error;
    /* One of these is cut within a character, and one within an escape. */
    for (int shift = 0; shift < 8; shift++) {
        def.text = formatted("{\"%.*s%s\": 1}", shift, "1234567",
                             replaced(formatted("%99s", ""), " ", "\\u009bé"));
        cr_assert_eq(sim_level_create(&def, &level, &error), SIM_ERR_INVALID);
        assert_harmless(error.message, "the message");
        assert_contains(error.message, "\\u009bé");
    }
}
