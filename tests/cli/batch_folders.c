/* Resuming a batch, and the folders that it refuses. */
#include "batches.h"
#include "scenarios.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALL "--seeds", "1..12", "--sweep", "species.walker.speed=2,3", "--out"

/* Stops the program once its journal has some results. */
static pid_t start_and_pause(const char *const *words, const char *folder) {
    pid_t child = program_start((program_setup){0}, words);
    const char *journal = scratch_path(formatted("%s/journal", folder));
    struct stat info;
    for (int waited = 0; stat(journal, &info) != 0 || info.st_size < 1000; waited++) {
        if (waited == 120000) cr_assert_fail("no result came");
        usleep(500);
    }
    kill(child, SIGSTOP);
    return child;
}

Test(batch_folders, a_killed_batch_holds_its_lock_until_then_and_resumes) {
    write_race("");
    const char *const *words =
        WORDS("batch", "s.json", "--seeds", "1..600", "--jobs", "1", "--out", "o");
    pid_t child = start_and_pause(words, "o");
    program_result second = shell("islesim batch s.json --seeds 1..600 --out o");
    kill(child, SIGKILL);
    cr_assert_eq(program_wait(child).status, 128 + SIGKILL);
    assert_refused(second, 2, "another batch is running");
    cr_assert_not(scratch_exists("o/runs.csv"));

    const char *before = file_in("o", "journal");
    program_result resumed = BATCH("--seeds", "1..600", "--jobs", "2", "--out", "o");
    assert_done(resumed);
    assert_contains(resumed.err, formatted("with %zu of 600", count_of(before, "\n") - 1));
    cr_assert_eq(count_of(file_in("o", "journal"), "\n"), 601, "a run was done twice");
    assert_done(BATCH("--seeds", "1..600", "--out", "whole"));
    assert_same_results("o", "whole");
}

Test(batch_folders, a_journal_cut_anywhere_resumes) {
    write_race("");
    assert_done(BATCH(SMALL, "whole"));
    const char *journal = file_in("whole", "journal");
    size_t header = strcspn(journal, "\n"), size = strlen(journal);
    size_t cuts[] = {0, 5, 60, header, header + 1, header + 9, size / 2, size - 5, size - 1, size};
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++) {
        const char *folder = formatted("cut%zu", i);
        cr_assert_eq(mkdir(scratch_path(folder), 0777), 0);
        scratch_bytes(formatted("%s/journal", folder), journal, cuts[i]);
        assert_done(BATCH(SMALL, folder));
        assert_same_results("whole", folder);
        cr_assert_eq(strlen(file_in(folder, "journal")), size);
    }
}

Test(batch_folders, a_damaged_line_is_run_again) {
    write_race("");
    assert_done(BATCH(SMALL, "whole"));
    assert_done(BATCH(SMALL, "o"));
    char *journal = strdup(file_in("o", "journal")), *digit = strchr(journal, '\n') + 6;
    *digit = *digit == '1' ? '2' : '1';
    scratch_text("o/journal", journal);
    free(journal);
    scratch_text("o/.runs.csv.partial", "left by a kill");
    program_result resumed = BATCH(SMALL, "o");
    assert_done(resumed);
    assert_contains(resumed.err, "1 damaged line");
    assert_contains(resumed.err, "23 of 24");
    assert_same_results("whole", "o");
    cr_assert_not(scratch_exists("o/.runs.csv.partial"));
}

Test(batch_folders, a_full_disk_loses_nothing) {
    write_race("");
    assert_done(BATCH(SMALL, "whole"));
    const char *const *words = WORDS("batch", "s.json", SMALL, "o");
    assert_refused(program_run((program_setup){.file_size_limit = 1000}, words), 3, "journal");
    program_setup room_for_the_journal = {.file_size_limit = strlen(file_in("whole", "journal"))};
    assert_refused(program_run(room_for_the_journal, words), 3, "cannot write");
    cr_assert_str_eq(shell("ls -A o").out, "journal\n");
    assert_contains(BATCH(SMALL, "o").err, "24 of 24");
    assert_same_results("whole", "o");
}

Test(batch_folders, a_different_batch_is_refused_and_changes_nothing) {
    write_beach(", \"ticks\": 2");
    assert_done(BATCH(SMALL, "o"));
    const char *journal = file_in("o", "journal"), *csv = file_in("o", "runs.csv");
    assert_refused(BATCH("--seeds", "1..13", "--sweep", "species.walker.speed=2,3", "--out", "o"),
                   2, "other seeds");
    assert_refused(BATCH("--seeds", "1..12", "--sweep", "species.walker.speed=3,2", "--out", "o"),
                   2, "other sweeps");
    assert_refused(BATCH(SMALL, "o", "--ticks", "3"), 2, "other ticks");
    assert_refused(BATCH(SMALL, "o", "--set", "tick_rate=20"), 2, "other scenario content");
    write_beach(", \"ticks\": 2, \"food\": [{\"at\": [50, 50]}]");
    assert_refused(BATCH(SMALL, "o"), 2, "other scenario content");
    write_beach(", \"ticks\": 2");
    scratch_bytes("ramp.r16", "\0\0\xff\xff\0\0\xff\xfe", 8);
    assert_refused(BATCH(SMALL, "o"), 2, "the files that the scenario reads");
    cr_assert_str_eq(file_in("o", "journal"), journal);
    cr_assert_str_eq(file_in("o", "runs.csv"), csv);

    write_beach(",\n\"ticks\":   2");
    assert_done(BATCH(SMALL, "o"));
    assert_done(shell("mkdir padded && sed 's/$/ /' o/journal >padded/journal"));
    assert_refused(BATCH(SMALL, "padded"), 2, "line ends");
    assert_done(shell("sed 's/behaviour=/behaviour=9/' o/journal >older && mv older o/journal"));
    assert_refused(BATCH(SMALL, "o"), 2, "another behaviour");
}

Test(batch_folders, a_scenario_edited_under_a_batch_stops_it) {
    write_race("");
    pid_t child = start_and_pause(WORDS("batch", "s.json", "--seeds", "1..600", "--sweep",
                                        "species.walker.speed=2,3", "--jobs", "1", "--out", "o"),
                                  "o");
    write_race(", \"tick_rate\": 20");
    kill(child, SIGCONT);
    program_result stopped = program_wait(child);
    assert_refused(stopped, 2, "has changed since the batch began");
    assert_contains(stopped.err, "islesim run s.json --seed 1 --set species.walker.speed=3");
    cr_assert_eq(count_of(file_in("o", "journal"), "\n"), 601);
}

Test(batch_folders, what_is_in_the_way_is_refused_and_kept) {
    write_race("");
    assert_done(shell("mkdir a b c d && echo mine >a/runs.csv && echo mine >b/journal &&"
                      " printf mine >c/journal && ln -s ../s.json d/journal"));
    assert_refused(BATCH(SMALL, "a"), 2, "holds 'runs.csv' and no batch");
    cr_assert_str_eq(shell("ls -A a").out, "runs.csv\n");
    assert_refused(BATCH(SMALL, "b"), 2, "holds 'journal' and no batch");
    assert_refused(BATCH(SMALL, "c"), 2, "holds 'journal' and no batch");
    assert_refused(BATCH(SMALL, "d"), 2, "holds 'journal' and no batch");
    cr_assert_str_eq(shell("cat a/runs.csv b/journal c/journal").out, "mine\nmine\nmine");
    assert_refused(BATCH(SMALL, "s.json"), 2, "s.json: cannot use it as a folder");

    assert_done(BATCH(SMALL, "o"));
    assert_done(shell("rm o/runs.csv && mkdir o/runs.csv"));
    assert_refused(BATCH(SMALL, "o"), 2, "is in the way");
}

Test(batch_folders, an_interrupted_batch_says_how_far_it_came) {
    write_race("");
    pid_t child = start_and_pause(
        WORDS("batch", "s.json", "--seeds", "1..900", "--jobs", "1", "--out", "o"), "o");
    kill(child, SIGINT);
    kill(child, SIGCONT);
    program_result result = program_wait(child);
    assert_refused(result, 128 + SIGINT,
                   formatted("with %zu of 900 runs done; the same command resumes",
                             count_of(file_in("o", "journal"), "\n") - 1));
}
