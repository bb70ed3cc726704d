/* Snapshots, resets, the trace of a run that turns back, and the ways in which a run ends. */
#include "../../io/trace/reading.h"
#include "talk.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define STEP(ticks) "{'command': 'step', 'ticks': " #ticks "}\n"
#define SNAPSHOT "{'command': 'snapshot'}\n"
#define RESTORE(handle) "{'command': 'restore', 'snapshot': " #handle "}\n"
#define WALK "{'command': 'move', 'forward': 1}\n"

static const char *trace_of(const char *requests, const char *seed) {
    answers_to(requests, WORDS(CONTROL, "--trace=t.jsonl", "--frame-every=7", "--seed", seed));
    return read_file(scratch_path("t.jsonl"), NULL);
}

Test(time, a_restored_world_has_the_same_future_even_after_an_outcome) {
    write_arena("");
    const cJSON *answers = ASK(WALK STEP(20) SNAPSHOT STEP(999) RESTORE(1) STEP(999));
    cr_assert_str_eq(string_at(answers, "3.outcome"), "timeout");
    cr_assert(cJSON_IsNull(json_at(answers, "4.outcome")));
    cr_assert_str_eq(string_at(answers, "4.hash"), string_at(answers, "1.hash"));
    cr_assert(cJSON_Compare(json_at(answers, "5"), json_at(answers, "3"), true));
}

Test(time, a_reset_is_a_fresh_run_of_that_seed) {
    write_arena("");
    const char *seed = "18446744073709551615";
    const cJSON *answers =
        answers_to(formatted(WALK STEP(999) "{'command': 'reset', 'seed': '%s'}\n" STEP(50), seed),
                   WORDS(CONTROL, "--json"));
    const cJSON *fresh = answers_to(STEP(50), WORDS(CONTROL, "--json", "--seed", seed));
    cr_assert_str_eq(string_at(answers, "2.seed"), seed);
    cr_assert(cJSON_Compare(json_at(answers, "4"), json_at(fresh, "1"), true));

    answers = ASK(STEP(0) "{'command': 'reset', 'seed': 8}\n{'command': 'reset'}\n");
    cr_assert_str_neq(string_at(answers, "1.hash"), string_at(answers, "0.hash"));
    cr_assert_str_eq(string_at(answers, "2.hash"), string_at(answers, "0.hash"));
}

Test(time, a_freed_snapshot_is_gone_and_the_others_stay) {
    write_arena("");
    const char *requests = SNAPSHOT STEP(1) SNAPSHOT STEP(1) SNAPSHOT
        "{'command': 'free', 'snapshot': 2}\n" RESTORE(2) RESTORE(3) RESTORE(1) SNAPSHOT;
    const cJSON *answers = json_lines(tell(requests, WORDS(CONTROL)).out);
    assert_contains(string_at(answers, "6.error"), "no snapshot 2");
    cr_assert_eq(number_at(answers, "7.tick"), 2);
    cr_assert_eq(number_at(answers, "8.tick"), 0);
    cr_assert_eq(number_at(answers, "9.snapshot"), 4);
}

/* The slow version keeps each line of time as the text of its requests. */
Test(time, the_trace_of_a_winding_run_is_that_of_its_last_line_alone) {
    static const char *const moves[] = {
        STEP(1),
        STEP(6),
        WALK,
        "{'command': 'fire'}\n",
        "{'command': 'look', 'yaw': 33.3}\n",
        "{'command': 'spawn', 'species': 'pet', 'at': [30, 30], 'driver': 'host'}\n",
        "{'command': 'damage', 'id': 'runner', 'amount': 0.5}\n"};
    write_arena(", 'capacity': 100");
    for (unsigned short round = 0; round < 6; round++) {
        unsigned short state[3] = {round, 1, 2};
        struct {
            const char *requests, *seed;
        } present = {"", "7"}, saved[64];
        long count = 0;
        const char *all = "";
        for (int i = 0; i < 60; i++) {
            long choice = nrand48(state) % 26, handle = nrand48(state);
            const char *request = moves[choice % 7];
            if (choice < 21) {
                present.requests = formatted("%s%s", present.requests, request);
            } else if (choice < 23 || count == 0) {
                request = SNAPSHOT;
                saved[count++] = present;
            } else if (choice < 25) {
                request =
                    formatted("{'command': 'restore', 'snapshot': %ld}\n", handle % count + 1);
                present = saved[handle % count];
            } else {
                present.requests = "";
                present.seed = formatted("%d", i);
                request = formatted("{'command': 'reset', 'seed': %d}\n", i);
            }
            all = formatted("%s%s", all, request);
        }
        const char *winding = trace_of(formatted("%s{'command': 'free', 'snapshot': 1}", all), "7");
        cr_assert(ISLESIM("replay", "t.jsonl", "--threads=1").status == 0, "%s", all);
        cr_assert(strcmp(winding, trace_of(present.requests, present.seed)) == 0, "%s", all);
    }
}

typedef struct conversation {
    pid_t child;
    FILE *requests, *answers;
    const char *hash;
} conversation;

/* Each answer is read before the next request is written, so each must have been flushed. */
static conversation over_pipes(const char **requests) {
    write_arena("");
    program_setup setup = {.in_path = scratch_path("in"), .out_path = scratch_path("out")};
    cr_assert(mkfifo(setup.in_path, 0600) == 0 && mkfifo(setup.out_path, 0600) == 0);
    conversation talk = {.child = program_start(setup, WORDS(CONTROL, "--trace=t.gz"))};
    talk.requests = fopen(setup.in_path, "w");
    talk.answers = fopen(setup.out_path, "r");
    char line[8192];
    for (const char **request = requests; *request; request++) {
        fputs(with_quotes(*request), talk.requests);
        fflush(talk.requests);
        cr_assert_not_null(fgets(line, sizeof line, talk.answers));
    }
    talk.hash = string_at(json_parse(line), "hash");
    return talk;
}

static conversation turn_back_over_pipes(void) {
    return over_pipes(WORDS(STEP(5), SNAPSHOT, STEP(9), RESTORE(1), WALK, STEP(3)));
}

Test(time, a_killed_run_keeps_what_it_answered) {
    conversation talk = over_pipes(WORDS(STEP(5), WALK, STEP(15)));
    kill(talk.child, SIGKILL);
    cr_assert_eq(program_wait(talk.child).status, 128 + SIGKILL);
    const cJSON *replayed = json_output(ISLESIM("replay", "t.gz", "--json", "--threads=1"), 0);
    cr_assert_str_eq(string_at(replayed, "hash"), talk.hash);
    fclose(talk.requests);
    fclose(talk.answers);
}

static void assert_trace_ends_at(const char *hash) {
    const cJSON *end = last_of(read_trace(scratch_path("t.gz"), false));
    cr_assert_eq(number_at(end, "tick"), 8);
    cr_assert_str_eq(string_at(end, "hash"), hash);
}

Test(time, an_interrupt_while_waiting_for_input_completes_the_trace) {
    conversation talk = turn_back_over_pipes();
    kill(talk.child, SIGINT);
    program_result result = program_wait(talk.child);
    cr_assert_eq(result.status, 128 + SIGINT);
    assert_contains(result.err, "Outcome: interrupted");
    assert_trace_ends_at(talk.hash);
    fclose(talk.requests);
    fclose(talk.answers);
}

Test(time, a_closed_pipe_completes_the_trace) {
    conversation talk = turn_back_over_pipes();
    fclose(talk.answers);
    fputs(with_quotes(SNAPSHOT STEP(1)), talk.requests);
    fclose(talk.requests);
    program_result result = program_wait(talk.child);
    cr_assert_eq(result.status, 3);
    cr_assert_str_eq(strchr(result.err, '\n') + 1, /* after the note that it baked */
                     "islesim: error: cannot write to standard output: Broken pipe\n");
    assert_trace_ends_at(talk.hash);
}

Test(time, a_full_disk_is_answered_and_ends_the_run) {
    write_arena("");
    cr_assert_eq(tell(STEP(1), WORDS(CONTROL, "--trace=start")).status, 0);
    struct stat start; /* the disk has room for the header, and fills during the steps */
    cr_assert_eq(stat(scratch_path("start"), &start), 0);
    program_setup setup = {.in_path = scratch_text("in", with_quotes(STEP(299) STEP(1))),
                           .file_size_limit = (size_t)start.st_size};
    program_result result = program_run(setup, WORDS(CONTROL, "--trace=t", "--frame-every=1"));
    cr_assert_eq(result.status, 3);
    assert_contains(string_at(json_parse(result.out), "error"), "cannot write");
    const char *after_note = strchr(result.err, '\n') + 1;
    cr_assert_str_eq(strchr(after_note, '\n'), "\n", "%s", result.err);
}

Test(time, no_output_overwrites_the_requests) {
    write_arena("");
    assert_refused(tell(STEP(1), WORDS(CONTROL, "--trace=requests")), 2, "carries the requests");
    assert_refused(tell(STEP(1), WORDS(CONTROL, "--timing=requests")), 2, "carries the requests");
}
