#include "json.h"
#include "progress.h"
#include "text.h"
#include "trace_options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS_SHOWN = 20, VALUE_BYTES_SHOWN = 160 };

typedef struct differing_input {
    struct differing_input *next;
    const char *texts[3]; /* the path and both values, which may be NULL */
    char storage[];
} differing_input;

typedef struct diff_state {
    differing_input *inputs, **last;
    size_t input_count;
    bool out_of_memory;
    progress_bar bar;
} diff_state;

static void keep_input(const char *path, const char *a, const char *b, void *user) {
    diff_state *state = user;
    const char *texts[] = {path, a, b};
    size_t sizes[3];
    for (size_t i = 0; i < 3; i++) sizes[i] = texts[i] ? strlen(texts[i]) + 1 : 0;
    differing_input *input = calloc(1, sizeof *input + sizes[0] + sizes[1] + sizes[2]);
    state->out_of_memory |= !input;
    if (!input) return;
    char *at = input->storage;
    for (size_t i = 0; i < 3; at += sizes[i++])
        if (texts[i]) input->texts[i] = memcpy(at, texts[i], sizes[i]);
    *state->last = input;
    state->last = &input->next;
    state->input_count++;
}

static void show_progress(uint64_t tick, uint64_t ticks, void *user) {
    progress_bar *bar = &((diff_state *)user)->bar;
    if (!bar->unit) *bar = progress_start("ticks", ticks);
    progress_update(bar, tick);
}

static void warn_below_bar(const sim_error *warning, void *user) {
    progress_clear(&((diff_state *)user)->bar);
    print_warning(warning, NULL);
}

static void write_parting(json_writer *json, const sim_diff *diff) {
    if (diff->verdict != SIM_VERDICT_PARTED) {
        json_null(json, "parting");
        return;
    }
    json_object(json, "parting", JSON_BLOCK);
    json_integer(json, "tick", (int64_t)diff->tick);
    if (diff->id)
        json_integer(json, "id", diff->id);
    else
        json_null(json, "id");
    json_string(json, "kind", diff->species[0] ? diff->species : NULL);
    json_string(json, "name", diff->name[0] ? diff->name : NULL);
    json_string(json, "field", diff->field);
    json_string(json, "a", diff->values[0]);
    json_string(json, "b", diff->values[1]);
    json_close(json);
}

static void print_json(const sim_diff *diff, const diff_state *state) {
    static const char *const verdicts[] = {[SIM_VERDICT_SAME] = "same",
                                           [SIM_VERDICT_PARTED] = "parted",
                                           [SIM_VERDICT_LONGER] = "longer",
                                           [SIM_VERDICT_UNKNOWN] = "unknown"};
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_string(&json, "verdict", verdicts[diff->verdict]);
    json_bool(&json, "simulated", diff->simulated);
    json_array(&json, "ticks", JSON_LINE);
    for (int i = 0; i < 2; i++) json_integer(&json, NULL, (int64_t)diff->ticks[i]);
    json_close(&json);
    write_parting(&json, diff);
    json_array(&json, "inputs", JSON_BLOCK);
    for (const differing_input *input = state->inputs; input; input = input->next) {
        json_object(&json, NULL, JSON_LINE);
        json_string(&json, "path", input->texts[0]);
        if (input->texts[1]) json_raw(&json, "a", input->texts[1]);
        if (input->texts[2]) json_raw(&json, "b", input->texts[2]);
        json_close(&json);
    }
    json_close(&json);
    json_close(&json);
}

static void print_value(char side, const char *value) {
    char shown[VALUE_BYTES_SHOWN + 1];
    if (!value) value = "(none)";
    size_t length = strnlen(value, VALUE_BYTES_SHOWN);
    while (length > 0 && (value[length] & 0xC0) == 0x80) length--;
    snprintf(shown, sizeof shown, "%.*s", (int)length, value);
    printf("    %c  ", side);
    text_print(stdout, shown);
    puts(value[length] ? "..." : "");
}

static void print_pair(const char *label, const char *a, const char *b) {
    fputs("  ", stdout);
    text_print(stdout, label);
    putchar('\n');
    print_value('A', a);
    print_value('B', b);
}

static void print_parting(const sim_diff *diff) {
    if (strcmp(diff->field, "outcome") == 0) {
        printf("Both end at tick %" PRIu64 ", with different outcomes:\n", diff->tick);
        print_pair(diff->field, diff->values[0], diff->values[1]);
        return;
    }
    printf("The runs %s tick %" PRIu64 ", in ", diff->simulated ? "part at" : "have parted by",
           diff->tick);
    if (diff->id) {
        printf("entity %u (", diff->id);
        text_print(stdout, diff->species);
        if (diff->name[0]) fputs(", named ", stdout);
        text_print(stdout, diff->name);
        puts("):");
    } else {
        puts("the world's state:");
    }
    print_pair(diff->field, diff->values[0], diff->values[1]);
}

static void print_verdict(const sim_diff *diff) {
    const char *agree = diff->simulated ? "The runs are the same" : "The records agree";
    bool a_longer = diff->ticks[0] > diff->ticks[1];
    if (!diff->simulated)
        puts("A trace does not reproduce its own record here, so this compares the recorded "
             "frames.");
    if (diff->verdict == SIM_VERDICT_PARTED)
        print_parting(diff);
    else if (diff->verdict == SIM_VERDICT_LONGER)
        printf("%s up to tick %" PRIu64 ", and %c goes on to tick %" PRIu64 ".\n", agree,
               diff->ticks[a_longer], a_longer ? 'A' : 'B', diff->ticks[!a_longer]);
    else if (diff->verdict == SIM_VERDICT_UNKNOWN)
        puts("The records agree and the inputs do not, so the runs cannot be called the same.");
    else
        printf("%s up to their end at tick %" PRIu64 ".\n", agree, diff->ticks[0]);
}

static void print_inputs(const diff_state *state) {
    puts(state->inputs ? "Inputs that differ:" : "The inputs are the same.");
    const differing_input *input = state->inputs;
    for (size_t i = 0; input && i < INPUTS_SHOWN; i++, input = input->next)
        print_pair(input->texts[0], input->texts[1], input->texts[2]);
    if (input)
        printf("  and %s more, which --json lists\n",
               text_count(state->input_count - INPUTS_SHOWN).text);
}

static exit_status compare(sim_trace_def traces[2], bool json, diff_state *state) {
    sim_diff_def def;
    sim_diff_def_init(&def, sizeof def);
    def.input = keep_input;
    def.progress = show_progress;
    def.user = state;
    for (int i = 0; i < 2; i++) {
        traces[i].warn = warn_below_bar;
        traces[i].user = state;
        def.traces[i] = &traces[i];
    }
    sim_diff diff = {.size = sizeof diff};
    sim_error error;
    sim_status status = sim_trace_diff(&def, &diff, &error);
    progress_clear(&state->bar);
    if (status != SIM_OK) return fail_with(&error);
    if (state->out_of_memory) return fail_memory();
    if (json) {
        print_json(&diff, state);
    } else {
        print_verdict(&diff);
        print_inputs(state);
    }
    return diff.verdict == SIM_VERDICT_SAME ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static exit_status diff_traces(char **words) {
    arguments parsed;
    sim_trace_def traces[2];
    if (!trace_options_parse(&diff_command, words, &parsed, traces, 2)) return parsed.status;
    diff_state state = {.last = &state.inputs};
    exit_status status = compare(traces, parsed.json, &state);
    for (differing_input *input = state.inputs, *next; input; input = next) {
        next = input->next;
        free(input);
    }
    return status;
}

const command diff_command = {"diff", "A B", "Find the first tick at which two traces differ",
                              diff_traces};
