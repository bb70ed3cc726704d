#include "whys.h"

#include <stdlib.h>
#include <string.h>

const char henyard[] =
    "'ticks': 120, 'props': [{'name': 'wall', 'at': [20, 20], 'size': [4, 3, 1]}],"
    "'brains': {'coward': {'variables': {'frights': 0}, 'states': {"
    "  'rest': {'do': 'idle', 'transitions': [{'to': 'run', 'when':"
    "    [{'is': 'sees', 'what': 'player', 'within': 25}, {'is': 'hurt', 'not': true}]}]},"
    "  'run': {'enter': [{'action': 'emit', 'event': 'panicked'},"
    "                    {'action': 'add', 'name': 'frights'}],"
    "          'do': {'action': 'flee', 'what': 'player', 'distance': 22}}}}},"
    "'species': {'hen': {'brain': 'coward', 'speed': 2,"
    "                    'senses': {'sight': {'range': 30, 'cone': 90}, 'notices': ['player']}}},"
    "'players': [{'at': [20, 24], 'yaw': 90, 'script': [{'tick': 30, 'move': [0, 1]}]}],"
    "'creatures': [{'name': 'Ada', 'species': 'hen', 'at': [20, 12]}]";

void record_as(const char *trace, const char *keys) {
    char *text = strdup(formatted("{'format': 1, 'terrain': {'size': 40}, %s}", keys));
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_text("s.json", text);
    free(text);
    program_result run = ISLESIM("run", "s.json", "--threads", "1", "--trace", trace);
    cr_assert_eq(run.status, 0, "%s", run.err);
}

int tick_of(const char *event) {
    const char *trace = read_file(scratch_path("t"), NULL);
    const char *at = strstr(strchr(trace, '\n'), formatted(",\"event\":\"%s\"", event));
    cr_assert_not_null(at, "no %s", event);
    while (at[-1] != ':') at--;
    return (int)strtol(at, NULL, 10);
}

const char *why_text(const char *agent, int tick) {
    program_result result =
        ISLESIM("why", "t", "--threads", "1", "--agent", agent, "--tick", formatted("%d", tick));
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result.out;
}

const cJSON *why_json(const char *agent, int tick) {
    return json_output(ISLESIM("why", "t", "--threads", "1", "--agent", agent, "--tick",
                               formatted("%d", tick), "--json"),
                       0);
}
