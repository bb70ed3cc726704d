#include "batches.h"

#include <stdlib.h>
#include <string.h>

static const char *plain(const char *text) {
    return text + (*text == '\'');
}

static double number(const char *csv, size_t row, const char *column) {
    return strtod(cell(csv, row, column), NULL);
}

Test(batch, episodes_differ_yet_each_is_the_same_on_any_workers_and_alone) {
    write_race("");
    assert_done(BATCH("--seeds", "1..64", "--jobs", "1", "--out", "one"));
    assert_done(BATCH("--seeds", "1..64", "--jobs", "2", "--out", "two"));
    assert_done(BATCH("--seeds", "1..64", "--jobs", "8", "--out", "eight"));
    assert_same_results("one", "two");
    assert_same_results("one", "eight");

    const char *csv = file_in("eight", "runs.csv");
    cr_assert_eq(count_of(csv, "\n"), 65);
    for (size_t row = 0; row < 64; row++) {
        const char *seed = cell(csv, row, "seed"), *hash = plain(cell(csv, row, "hash"));
        cr_assert_str_eq(seed, formatted("%zu", row + 1));
        cr_assert_eq(count_of(csv, hash), 1);
        const char *trace = row % 8 == 0 ? "--trace=t.jsonl" : NULL;
        for (int recording = 0; recording <= (trace != NULL); recording++) {
            program_result alone = ISLESIM("run", "s.json", "--seed", seed, "--threads", "1",
                                           "--json", recording ? trace : NULL);
            cr_assert_str_eq(string_at(json_output(alone, 0), "hash"), hash);
        }
        if (trace) assert_contains(file_in(".", "t.jsonl"), hash);
    }
}

Test(batch, sweeps_multiply_and_each_row_is_what_run_reports) {
    write_race(", \"food\": [{\"at\": [5, 50]}], \"players\": [{\"at\": [50, 50]}],"
               " \"expect\": [{\"never\": \"died\"}]");
    assert_done(BATCH("--sweep", "creatures.1.goal=[30,30],[12, 40]", "--set",
                      "creatures.1.count=9", "--seeds", "5..6", "--sweep", "ticks=20,150", "--set",
                      "creatures.1.count=3", "--jobs", "3", "--out", "new/folder"));
    const char *csv = file_in("new/folder", "runs.csv");
    const char *header = "seed,creatures.1.goal,set.ticks,outcome,ticks,hash,population,";
    cr_assert_eq(strncmp(csv, header, strlen(header)), 0, "%s", csv);
    cr_assert_eq(count_of(csv, "\n"), 9);
    for (size_t row = 0; row < 8; row++) {
        const char *seed = row % 2 ? "6" : "5", *ticks = row / 2 % 2 ? "150" : "20";
        const char *goal = row / 4 ? "[12, 40]" : "[30,30]";
        cr_assert_str_eq(cell(csv, row, "seed"), seed);
        cr_assert_str_eq(cell(csv, row, "set.ticks"), ticks);
        cr_assert_str_eq(cell(csv, row, "creatures.1.goal"), goal);
        const cJSON *run =
            json_output(ISLESIM("run", "s.json", "--seed", seed, "--ticks", ticks, "--threads", "1",
                                "--json", "--set", "creatures.1.count=3", "--set",
                                formatted("creatures.1.goal=%s", goal)),
                        0);
        cr_assert_str_eq(plain(cell(csv, row, "hash")), string_at(run, "hash"));
        cr_assert_str_eq(cell(csv, row, "outcome"), string_at(run, "outcome"));
        const char *same[] = {"ticks", "players", "food", "population.walker", "events.saw"};
        for (size_t i = 0; i < sizeof same / sizeof *same; i++)
            cr_assert_eq(number(csv, row, same[i]), number_at(run, same[i]), "%s", same[i]);
        cr_assert_eq(number(csv, row, "population"), number_at(run, "population.walker") + 1);
        cr_assert_eq(number(csv, row, "events.arrived"), 3 - number_at(run, "population.walker"));
        cr_assert_eq(number(csv, row, "expectations_met"), 1);
    }
}

Test(batch, an_outcome_of_any_variant_has_a_rate_in_all) {
    write_race("");
    const cJSON *summary = json_output(BATCH("--seeds", "1..1", "--ticks", "300", "--sweep",
                                             "end.0.outcome=first,second", "--json", "--out", "o"),
                                       0);
    cr_assert_eq(number_at(summary, "variants.0.rates.second.count"), 0);
    cr_assert_eq(number_at(summary, "variants.1.rates.second.count"), 1);
    cr_assert_eq(number_at(summary, "variants.1.differences.rates.first.value"), -1);
    cr_assert(cJSON_IsNull(json_at(summary, "variants.0.means.ticks.low")));
}

Test(batch, the_summary_adds_up_the_rows_and_pairs_them_by_seed) {
    write_race("");
    program_result result =
        BATCH("--seeds", "1..40", "--sweep", "species.walker.speed=2,3", "--json", "--out", "o");
    const cJSON *summary = json_output(result, 0);
    cr_assert_str_eq(result.out, file_in("o", "summary.json"));
    cr_assert_eq(number_at(summary, "format"), 1);
    cr_assert(cJSON_IsNull(json_at(summary, "variants.0.differences")));

    const char *csv = file_in("o", "runs.csv");
    double won[2] = {0}, ticks = 0, sum = 0, squares = 0;
    for (size_t row = 0; row < 80; row++)
        won[row / 40] += !strcmp(cell(csv, row, "outcome"), "won");
    for (size_t row = 0; row < 40; row++) {
        double later = number(csv, row + 40, "ticks"), change = later - number(csv, row, "ticks");
        ticks += later;
        sum += change;
        squares += change * change;
    }
    cr_assert(0 < won[0] && won[0] < won[1] && won[1] < 40);
    const cJSON *fast = json_at(summary, "variants.1");
    cr_assert_str_eq(string_at(fast, "label"), "species.walker.speed=3");
    cr_assert_eq(number_at(fast, "rates.won.count"), won[1]);
    cr_assert_float_eq(number_at(fast, "means.ticks.value"), ticks / 40, 1e-6);
    cr_assert_float_eq(number_at(fast, "differences.rates.won.value"), (won[1] - won[0]) / 40,
                       1e-6);
    double reach = 2.02269092 * __builtin_sqrt((squares - sum * sum / 40) / 39 / 40);
    cr_assert_float_eq(number_at(fast, "differences.means.ticks.low"), sum / 40 - reach, 1e-5);
    cr_assert_float_eq(number_at(fast, "differences.means.ticks.high"), sum / 40 + reach, 1e-5);
}

Test(batch, an_expectation_must_hold_in_every_variant) {
    write_race("");
#define SWEEP "--seeds", "1..4", "--sweep", "ticks=1,300", "--out", "o"
    program_result held =
        BATCH(SWEEP, "--expect", "rate(won)=0..1", "--expect", "mean(population.sentry)=1..1");
    assert_done(held);
    assert_contains(held.out, "100.0% [51.0%, 100.0%]");
    program_result failed = BATCH(SWEEP, "--expect", "rate(won)=0.3..1");
    cr_assert_eq(failed.status, 1);
    assert_contains(failed.out, "FAILED  rate(won)=0.3..1: 0 with ticks=1\n");
    assert_contains(failed.out, "passed  rate(won)=0.3..1: 1 with ticks=300\n");
    const cJSON *summary = json_output(BATCH(SWEEP, "--expect", "mean(ticks)=-1..1", "--json"), 1);
    cr_assert(cJSON_IsTrue(json_at(summary, "expectations.0.passed")));
    cr_assert(cJSON_IsFalse(json_at(summary, "expectations.1.passed")));
    cr_assert(cJSON_IsFalse(json_at(summary, "passed")));
}

Test(batch, each_broken_run_comes_with_a_command_that_repeats_it) {
    write_race(", \"expect\": [{\"outcome\": \"won\"}]");
    const cJSON *summary = json_output(BATCH("--seeds", "1..12", "--ticks", "70", "--set",
                                             "creatures.0.name=it's $HOME `x` *", "--sweep",
                                             "creatures.1.goal=[31, 30]", "--json", "--out", "o"),
                                       1);
    const char *csv = file_in("o", "runs.csv");
    const cJSON *broken = json_at(summary, "broken_runs"), *entry = NULL;
    cr_assert_eq((size_t)cJSON_GetArraySize(broken), count_of(csv, ",timeout,"));
    cr_assert_gt(cJSON_GetArraySize(broken), 0);
    cJSON_ArrayForEach (entry, broken) {
        const char *command = string_at(entry, "command");
        assert_contains(command, " --set 'creatures.0.name=it'\\''s $HOME `x` *' ");
        const cJSON *run = json_output(shell(formatted("%s --threads 1 --json", command)), 1);
        size_t row = strtoul(string_at(entry, "seed"), NULL, 10) - 1;
        cr_assert_str_eq(string_at(run, "hash"), plain(cell(csv, row, "hash")));
    }
}

Test(batch, text_stays_text_in_a_spreadsheet) {
    write_race("");
    assert_done(BATCH("--seeds", "18446744073709551615..18446744073709551615", "--ticks", "300",
                      "--set", "end.0.outcome=@SUM(A1)", "--sweep", "creatures.0.yaw=-1.5e1",
                      "--sweep", "creatures.0.name==1+1,-x,1-2,'a,\"a,\\\"b\",007,plain", "--out",
                      "o"));
    const char *csv = file_in("o", "runs.csv");
    const char *names[] = {"'=1+1", "'-x", "'1-2", "''a", "\"a,\\\"b\"", "'007", "plain"};
    for (size_t row = 0; row < sizeof names / sizeof *names; row++)
        cr_assert_str_eq(cell(csv, row, "creatures.0.name"), names[row]);
    cr_assert_str_eq(cell(csv, 0, "creatures.0.yaw"), "-1.5e1");
    cr_assert_str_eq(cell(csv, 0, "outcome"), "'@SUM(A1)");
    cr_assert_str_eq(cell(csv, 0, "seed"), "'18446744073709551615");
}

Test(batch, just_the_hashes_that_read_as_numbers_are_marked) {
    write_race("");
    assert_done(BATCH("--seeds", "1..6000", "--ticks", "0", "--set", "capacity=4", "--out", "o"));
    size_t marked = 0;
    const char *before = ",timeout,0,";
    for (const char *at = file_in("o", "runs.csv"); (at = strchr(at, '\n')) && *++at;) {
        const char *hash = strchr(at, ',') + strlen(before);
        char *end = NULL;
        strtod(formatted("%.16s", plain(hash)), &end);
        if ((*hash == '\'') != (*end == '\0')) cr_assert_fail("%.17s", hash);
        marked += *hash == '\'';
    }
    cr_assert_gt(marked, 0);
}

Test(batch, bad_input_is_refused_before_any_run_or_folder) {
    write_race("");
    static const char *const cases[][3] = {
        {"--sweep", "species.walker.speed=2,-1", "in the variant species.walker.speed=-1"},
        {"--sweep", "species.walker.sped=2", "nothing matches"},
        {"--sweep", "ticks", "expected KEY=V1,V2"},
        {"--sweep", "ticks=", "is empty"},
        {"--sweep", "ticks=1,,2", "value 2 of"},
        {"--sweep", "terrain.size=[60,60", "unmatched"},
        {"--sweep", "creatures.0.name=\"a\\", "unmatched"},
        {"--sweep", "seed=1,2", "set by --seeds"},
        {"--expect", "rate(wom)=0..1", "unknown outcome 'wom'"},
        {"--expect", "mean(events.sav)=0..1", "did you mean 'events.saw'"},
        {"--expect", "mean()=0..1", "unknown metric"},
        {"--expect", "rate(won)=30..70", "from 0 to 1"},
        {"--expect", "rate(won)=0.7..0.3", "LO <= HI"},
        {"--expect", "mean(ticks)=nan..1", "expected rate("},
        {"--expect", "won=0..1", "expected rate("},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(BATCH("--seeds", "1..2", "--out", "o", cases[i][0], cases[i][1]), 2,
                       cases[i][2]);
    static const char *const seeds[] = {
        "5", "2..1", "-1..2", "1..2x", "1..18446744073709551616", "0..18446744073709551615"};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        assert_refused(BATCH("--seeds", seeds[i], "--out", "o"), 2, "--seeds: ");
    assert_refused(BATCH("--out", "o"), 2, "missing --seeds");
    assert_refused(BATCH("--seeds", "1..2"), 2, "missing --out");
    assert_refused(BATCH("--seeds=1..2", "--out=o", "--sweep=ticks=1", "--sweep=ticks=2"), 2,
                   "twice");
    assert_refused(BATCH("--seeds=1..2", "--out=o", "--sweep=ticks=1", "--ticks=2"), 2,
                   "by --ticks");
    assert_refused(BATCH("--seeds=1..100000000", "--out=o", "--sweep=ticks=1,2"), 2, "at most");
    cr_assert_not(scratch_exists("o"));
}

Test(batch, a_build_without_mpi_refuses_several_ranks) {
    write_race("");
    const char *batch = "islesim-without-mpi batch s.json --seeds 1..2 --out o";
    assert_refused(shell(formatted("OMPI_COMM_WORLD_SIZE=3 %s", batch)), 2, "built without MPI");
    assert_refused(shell(formatted("SLURM_STEP_NUM_TASKS=2 %s", batch)), 2, "built without MPI");
    cr_assert_not(scratch_exists("o"));
    assert_done(shell(formatted("OMPI_COMM_WORLD_SIZE=1 %s", batch)));
    assert_done(shell(formatted("SLURM_NTASKS=8 %s", batch)));
}

Test(batch, a_bad_key_is_blamed_on_the_option_that_gave_it) {
    write_race("");
    assert_refused(BATCH("--seeds=1..1", "--out=o", "--sweep=tiks=1,2"), 2, "error: --sweep: ");
    assert_refused(BATCH("--seeds=1..1", "--out=o", "--sweep=tiks=1,2", "--set=ticks=1"), 2,
                   "error: --sweep: ");
    assert_refused(BATCH("--seeds=1..1", "--out=o", "--sweep=ticks=1,2", "--set=tiks=1"), 2,
                   "error: --set: ");
}

Test(batch, a_text_that_reads_as_a_truth_value_stays_text) {
    write_race("");
    assert_done(BATCH("--seeds=1..1", "--out=o", "--sweep=creatures.0.name=TRUE,False"));
    cr_assert_str_eq(cell(file_in("o", "runs.csv"), 0, "creatures.0.name"), "'TRUE");
    cr_assert_str_eq(cell(file_in("o", "runs.csv"), 1, "creatures.0.name"), "'False");
}
