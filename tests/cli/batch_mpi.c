#include "batches.h"

#include <string.h>

/* mpirun listens on every address, so it runs where there is only loopback. Open MPI leaks. */
static program_result launch(int ranks, const char *arguments) {
    program_result tried = shell("command -v mpirun && unshare -n ip link set lo up");
    if (tried.status != 0) cr_skip_test("needs mpirun, ip and unshare -n: %s", tried.err);
    return shell(formatted(
        "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 unshare -n sh -c 'ip link set lo up && exec"
        " timeout 200 mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1"
        " --mca btl self,vader --mca oob_tcp_if_include lo -n %d islesim batch s.json %s'",
        ranks, arguments));
}

#define SWEEP "--seeds 1..40 --sweep species.walker.speed=2,3 --json"

Test(batch_mpi, any_number_of_ranks_gives_the_same_files_and_prints_once) {
    write_race("");
    program_result alone = shell("islesim batch s.json " SWEEP " --jobs 1 --out alone");
    assert_done(alone);
    for (int ranks = 1; ranks <= 3; ranks++) {
        const char *folder = formatted("o%d", ranks);
        program_result spread =
            launch(ranks, formatted(SWEEP " --jobs %d --out %s", ranks == 2 ? 2 : 0, folder));
        assert_done(spread);
        cr_assert_eq(strcmp(spread.out, alone.out), 0, "%.500s", spread.out);
        assert_same_results("alone", folder);
        cr_assert_eq(count_of(file_in(folder, "journal"), "\n"), 81);
    }
}

Test(batch_mpi, ranks_resume_even_with_fewer_runs_than_ranks) {
    write_race("");
    assert_done(shell("islesim batch s.json " SWEEP " --out alone &&"
                      " mkdir o && head -n 80 alone/journal >o/journal"));
    program_result resumed = launch(3, SWEEP " --out o");
    assert_done(resumed);
    cr_assert_eq(count_of(resumed.err, "79 of 80"), 1);
    assert_same_results("alone", "o");
}

Test(batch_mpi, an_error_is_printed_once_and_every_rank_exits) {
    write_race("");
    static const char *const mistakes[] = {"--seeds 2..1", "--seeds 1..2 --sweep tiks=1"};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        program_result refused = launch(3, formatted("%s --out o", mistakes[i]));
        assert_refused(refused, 2, "islesim: error: ");
        cr_assert_eq(count_of(refused.err, i == 0 ? "--seeds:" : "nothing matches"), 1);
    }
}

Test(batch_mpi, a_failed_expectation_is_the_launchers_status) {
    write_race("");
    const cJSON *summary =
        json_output(launch(2, SWEEP " --expect \"mean(ticks)=0..1\" --out o"), 1);
    cr_assert(cJSON_IsFalse(json_at(summary, "passed")));
}

/* Rank 0 takes the first run, so the second goes to the rank that sees another file. */
Test(batch_mpi, a_rank_with_another_scenario_stops_the_batch) {
    write_race(", \"tick_rate\": 20");
    assert_done(shell("mkdir elsewhere && mv s.json elsewhere"));
    write_race("");
    program_result stopped =
        launch(1, SWEEP " --out o : -n 1 --wdir \"$PWD/elsewhere\" islesim batch s.json " SWEEP
                        " --out o");
    assert_refused(stopped, 2, "differs between ranks");
    assert_contains(stopped.err, "islesim run s.json --seed 2 ");
}
