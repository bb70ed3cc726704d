#include "talk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Test(agent, wins_its_fight_and_leaves_the_trace_of_the_future_that_it_kept) {
    setenv("AGENT", SOURCE_DIR "/examples", 1); /* so that no path needs quoting */
    setenv("PROGRAM", BUILD_DIR "/cli/islesim", 1);
    setenv("TRACE", scratch_path("t.jsonl"), 1);
    FILE *agent = popen("\"$AGENT/agent.py\" \"$PROGRAM\" \"$AGENT/hunt.json\" --threads=1"
                        " --verify --trace \"$TRACE\" 2>&1",
                        "r");
    char said[4096] = {0}, hash[17];
    cr_assert_gt(fread(said, 1, sizeof said - 1, agent), 0);
    cr_assert_eq(pclose(agent), 0, "%s", said);
    const char *kept = strstr(said, "kept ");
    cr_assert(kept && sscanf(kept, "kept %*[^:]: won, hash %16s", hash) == 1, "%s", said);
    const cJSON *replayed = json_output(ISLESIM("replay", "t.jsonl", "--json", "--threads=1"), 0);
    cr_assert_str_eq(string_at(replayed, "hash"), hash);
}

static const char *output_of(const char *command) {
    setenv("SOURCE", SOURCE_DIR, 1);
    setenv("BUILD", BUILD_DIR, 1);
    setenv("TRACE", scratch_path("t.jsonl"), 1);
    FILE *program = popen(command, "r");
    char said[4096] = {0};
    cr_assert_gt(fread(said, 1, sizeof said - 1, program), 0);
    cr_assert_eq(pclose(program), 0, "%s", said);
    return formatted("%s", said);
}

Test(agent, prints_its_usage) {
    assert_contains(output_of("\"$SOURCE/examples/agent.py\" --help"), "Usage: examples/agent.py");
}

Test(rollback, records_and_replays_the_future_that_it_kept) {
    const char *said = output_of("\"$BUILD/examples/rollback\" \"$TRACE\"");
    char tried[17], kept[17];
    cr_assert_eq(sscanf(said, "tried %16s kept %16s", tried, kept), 2, "%s", said);
    cr_assert_str_neq(tried, kept);
    assert_contains(said, formatted("recorded %s\nreplayed %s\n", kept, kept));
}

Test(custom_action, walks_its_square_and_replays_where_the_program_cannot) {
    const char *said = output_of("\"$BUILD/examples/custom_action\" \"$TRACE\"");
    int corners = 0;
    for (const char *at = said; (at = strstr(at, ": cornered\n")); at++) corners++;
    cr_assert_geq(corners, 4, "%s", said);
    char hash[17];
    cr_assert_eq(sscanf(strstr(said, "recorded"), "recorded %16s", hash), 1);
    assert_contains(said, formatted("replayed %s\n", hash));
    assert_refused(ISLESIM("replay", "t.jsonl"), 1, "lacks: \"walk_square\" version 1");
}
