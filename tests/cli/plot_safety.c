/* Odd names, wrong input and a failing gnuplot. */
#include "plots.h"
#include "scenarios.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char timing[] = "{\"ticks\": 1, \"phases\": {\"move\": 1}}";

static bool exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

/* The temporary folder goes only if all in it is the plot's own, so a command that ran there and
 * made a file would leave it behind. */
static void use_own_temporary_folder(void) {
    cr_assert_eq(mkdir(scratch_path("tmp"), 0777), 0);
    setenv("TMPDIR", scratch_path("tmp"), 1);
}

static void assert_nothing_ran_or_was_left(void) {
    cr_assert_eq(rmdir(scratch_path("tmp")), 0);
    cr_assert_not(exists("ran"));
}

TestSuite(plot_safety, .init = use_own_temporary_folder);

Test(plot_safety, names_are_drawn_as_they_stand) {
    const struct {
        const char *json, *drawn;
    } names[] = {
        {"`touch ran`", "`touch ran`"},
        {"\\\";!touch ran", "\";!touch ran"},
        {"'@a_b^{2}%s\\\\n", "'@a_b^{2}%s\\n"},
        {"<b>&amp;1", "&lt;b>&amp;amp;1"},
        {"&#x41;]]>\\\\U+0041", "&amp;\u200b#x41;]]\u200b>\\\u200bU+0041"},
        {"\u00e9\\n!touch ran\\uffff", "\u00e9\ufffd!touch ran\ufffd"},
    };
    const char *phases = "\"x\": 1";
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        phases = formatted("%s, \"%s\": 1", phases, names[i].json);
    scratch_text("t", formatted("{\"ticks\": 1, \"phases\": {%s}}", phases));
    PLOT("t", "p.png");
    PLOT("t", "p.svg");
    const char *svg = read_file(scratch_path("p.svg"), NULL);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(svg, formatted(">%s<", names[i].drawn));
    assert_nothing_ran_or_was_left();
}

Test(plot_safety, species_outcomes_and_file_names_never_run) {
    scratch_text("<touch ran", "{\"format\": 1, \"terrain\": {\"size\": 60},"
                               " \"species\": {\"`touch ran`\": {\"extends\": \"sentry\"}},"
                               " \"creatures\": [{\"species\": \"`touch ran`\", \"at\": [9, 9]}]}");
    const char *out = "|touch ran;`touch ran`\"'.svg";
    PLOT("<touch ran", out);
    assert_contains(read_file(scratch_path(out), NULL), ">`touch ran` (1)<");
    cr_assert_null(strchr(kept("plot.gp"), '`'));
    scratch_text("b",
                 "{\"outcomes\": [\"`touch ran`\"], \"runs\": 1, \"sweeps\": [{\"key\": \"`k`\"}],"
                 " \"variants\": [{\"values\": [\"`v`\"], \"rates\": {\"`touch ran`\":"
                 " {\"value\": 1, \"low\": null, \"high\": null}}}]}");
    PLOT("b", out);
    assert_contains(read_file(scratch_path(out), NULL), ">`k`=`v`<");
    cr_assert_null(strchr(kept("plot.gp"), '`'));
    assert_nothing_ran_or_was_left();
}

Test(plot_safety, without_gnuplot_the_script_and_data_are_written_and_work_later) {
    scratch_text("t", timing);
    const char *path = formatted("%s", getenv("PATH"));
    setenv("PATH", scratch_path("nowhere"), 1);
    assert_refused(ISLESIM("plot", "t", "--out", "p.svg"), 3, "gnuplot-nox");
    cr_assert_not(exists("p.svg"));
    setenv("PATH", path, 1);
    cr_assert_eq(chdir(scratch_path("p.svg.data")), 0);
    cr_assert_eq(system("gnuplot plot.gp > ../later.svg"), 0);
    assert_contains(read_file(scratch_path("later.svg"), NULL), ">move<");
    cr_assert_eq(ISLESIM("plot", "t", "--out", "q.svg").status, 0);
    cr_assert(exists("q.svg") && !exists("q.svg.data"));
    assert_nothing_ran_or_was_left();
}

Test(plot_safety, an_ascii_locale_brings_no_warning) {
    setenv("LC_ALL", "C", 1);
    scratch_text("t", timing);
    PLOT("t", "p.png");
}

static void assert_old_picture_survives(program_setup setup, const char *message) {
    scratch_text("t", timing);
    scratch_text("p.svg", "old");
    assert_refused(program_run(setup, WORDS("plot", "t", "--out", "p.svg")), 3, message);
    cr_assert_str_eq(read_file(scratch_path("p.svg"), NULL), "old");
}

Test(plot_safety, a_failure_leaves_the_old_picture) {
    assert_old_picture_survives((program_setup){.file_size_limit = 400}, "cannot write");
    assert_old_picture_survives((program_setup){.file_size_limit = 4000}, "unfinished");
    chmod(scratch_text("gnuplot", "#!/bin/sh\necho '<svg>'; echo no fonts >&2; exit 1\n"), 0755);
    setenv("PATH", scratch_path("."), 1);
    assert_old_picture_survives((program_setup){0}, "gnuplot: no fonts");
    assert_nothing_ran_or_was_left();
}

Test(plot_safety, a_picture_never_replaces_a_heightmap) {
    cr_assert_eq(symlink("ramp.r16", scratch_path("p.png")), 0);
    write_beach("");
    assert_refused(ISLESIM("plot", "s.json", "--out", "p.png"), 2, "would overwrite the input");
}

Test(plot_safety, wrong_requests_say_what_would_do) {
    write_yard("");
    assert_refused(ISLESIM("plot", "s.json"), 2, "needs --out");
    assert_refused(ISLESIM("plot", "s.json", "--out", "p.pdf"), 2, ".png or .svg");
    assert_refused(ISLESIM("plot", "s.json", "--out", "p.png", "--kind", "tracks"), 2,
                   "is a scenario, which takes: level, waymarkers");
    assert_refused(ISLESIM("plot", "s.json", "--out", "p.png", "--kind", "levle"), 2, "'level'?");
    assert_refused(ISLESIM("plot", "s.json", "--out", "p.png", "--metric", "food"), 2, "a batch");
    assert_refused(ISLESIM("plot", ".", "--out", "p.png"), 2, "no summary.json");
    scratch_text("t", timing);
    assert_refused(ISLESIM("plot", "t", "--out", "p.png", "--set", "ticks=1"), 2, "a timing file");
    scratch_text("t", "{\"ticks\": 1, \"phases\": {\"move\": -1}}");
    assert_refused(ISLESIM("plot", "t", "--out", "p.png"), 2, "t: phases.move: expected");
    scratch_text("t", "[]");
    assert_refused(ISLESIM("plot", "t", "--out", "p.png"), 2, "expected a scenario");
    cr_assert_not(exists("p.png"));
}
