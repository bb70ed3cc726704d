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

Test(agent, prints_its_usage) {
    program_setup agent = {.program = SOURCE_DIR "/examples/agent.py"};
    program_result result = program_run(agent, WORDS("--help"));
    cr_assert_eq(result.status, 0, "%s", result.err);
    assert_contains(result.out, "Usage: examples/agent.py");
}
