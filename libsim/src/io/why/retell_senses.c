/* What a creature sensed, missed and remembers, in plain words. */
#include "io/why/prose.h"

#include <string.h>

enum { MOST_TOLD = 6 /* of what a sense got, and of what it missed; the JSON has more */ };

static void tell_blocker(sim_prose *prose, const cJSON *blocker) {
    const char *kind = sim_text_at(blocker, "kind");
    if (sim_json_get(blocker, "name"))
        sim_say(prose, "the %s \"%s\"", kind, sim_text_at(blocker, "name"));
    else if (sim_json_get(blocker, "index"))
        sim_say(prose, "%s %.0f", kind, sim_figure_at(blocker, "index"));
    else
        sim_say(prose, sim_text_is(blocker, "kind", "ground") ? "the %s" : "an %s", kind);
}

/* In a wording, {x} is the value x. One that lacks a value gives way to the reason and all values.
 */
static const sim_phrase wordings[] = {
    {"out_of_range", "out of range, at {distance} against {range}"},
    {"outside_cone", "outside the cone, {angle} off its gaze, and the cone is {cone} wide"},
    {"recognising", "in view for {seen_for}, and it takes {recognition} to recognise"},
    {"beyond_attention", "in view, but nearer ones took all its attention"},
    {"unfair", "in view, but it sees only those who could see it"},
    {"carried", "someone is carrying it"},
    {"memory_full", "its memory is full of what matters more"},
    {"head", "by the head"},
    {"belly", "by the belly"},
    {"whole", "in plain view"},
    {"sweep", "in the sweep ahead of it"},
    {"heard", "loudness {loudness} against a threshold of {threshold}"},
    {"too_quiet", "too quiet, at {loudness} against a threshold of {threshold}"},
    {"masked", "masked: its share of all the loudness is {share}, and it needs {masking}"},
    {"too_faint", "too faint, at {strength} against a threshold of {threshold}"},
    {"trail", "by its trail, of freshness {freshness}"},
    {"waymarker", "by scent on a waymarker, of strength {strength}"},
    {"close", "from close by"},
    {"neighbour", "a neighbour"},
    {"crowded_out", "it heeds only its nearest neighbours"},
    {"call", "its call"},
    {"scream", "its scream"},
    {"hit", "by its blow"},
    {"news", "news from ally {teller}, {age} old, at hop {hops}"},
    {"knows_better", "news from ally {teller}, but it knows better"},
    {"too_old", "news from ally {teller}, but too old at {age}"},
    {"too_far", "news from ally {teller}, but too far off at {distance}"},
    {"too_many_hops", "news from ally {teller}, but {hops} hops are too many"},
    {"too_timid", "news from ally {teller}, but its courage is only {courage}"},
    {"of_no_interest", "news from ally {teller}, but of no interest"},
};

static const cJSON *value_in(const cJSON *values, const char *brace) {
    size_t length = strcspn(brace + 1, "}");
    const cJSON *value = values->child;
    while (value && (strncmp(value->string, brace + 1, length) != 0 || value->string[length]))
        value = value->next;
    return value;
}

static bool tell_by_wording(sim_prose *prose, const char *wording, const cJSON *values) {
    for (const char *brace = strchr(wording, '{'); brace; brace = strchr(brace + 1, '{'))
        if (!value_in(values, brace)) return false;
    for (const char *brace; (brace = strchr(wording, '{')); wording = strchr(brace, '}') + 1) {
        sim_say(prose, "%.*s", (int)(brace - wording), wording);
        sim_say_value(prose, value_in(values, brace));
    }
    sim_say(prose, "%s", wording);
    return true;
}

static void tell_reason(sim_prose *prose, const cJSON *target) {
    const char *reason = sim_text_at(target, "reason"), *wording = SIM_PHRASE(wordings, reason);
    const cJSON *values = sim_json_get(target, "values"),
                *blocker = sim_json_get(target, "blocker");
    if (*reason || blocker) sim_say(prose, ": ");
    if (blocker) {
        sim_say(prose, "blocked by ");
        tell_blocker(prose, blocker);
    } else if (strstr(reason, "_arm") || strstr(reason, "_leg")) {
        sim_say(prose, "by the ");
        sim_say_words(prose, reason);
    } else if (!wording || !tell_by_wording(prose, wording, values)) {
        sim_say_words(prose, reason);
        if (values->child) sim_say(prose, " (");
        sim_say_values(prose, values);
        if (values->child) sim_say(prose, ")");
    }
    if (!sim_json_get(target, "masker")) return;
    sim_say(prose, "; the loudest is ");
    sim_say_party(prose, sim_json_get(target, "masker"));
}

static void tell_target(sim_prose *prose, const cJSON *target, const char *verb) {
    bool is_news = sim_json_get(sim_json_get(target, "values"), "teller");
    sim_say_line(prose, 1);
    if (sim_flag_at(target, "sensed"))
        sim_say(prose, "%s ", is_news ? "Learned of" : verb);
    else
        sim_say(prose, is_news ? "Ignored word of " : "Missed ");
    sim_say_party(prose, sim_json_get(target, "who"));
    sim_say(prose, ", ");
    sim_say_way_to(prose, sim_json_get(target, "position"));
    tell_reason(prose, target);
}

static void tell_sense(sim_prose *prose, const cJSON *use, const char *heading, const char *verb) {
    if (!use) return;
    sim_say_heading(prose, heading);
    sim_say(prose, ", ");
    sim_say_when(prose, use);
    const cJSON *target = sim_first_at(use, "targets");
    if (!target) sim_say(prose, ": there was nothing to sense.");
    double untold = sim_figure_at(use, "left_out");
    for (uint32_t told[2] = {0}; target; target = target->next) {
        if (told[sim_flag_at(target, "sensed")]++ < MOST_TOLD)
            tell_target(prose, target, verb);
        else
            untold++;
    }
    if (untold == 0) return;
    sim_say_line(prose, 1);
    sim_say(prose, "And %.0f more.", untold);
}

void sim_retell_senses(sim_prose *prose) {
    const cJSON *senses = sim_json_get(prose->dossier, "senses");
    tell_sense(prose, sim_json_get(senses, "sight"), "Sight", "Saw");
    tell_sense(prose, sim_json_get(senses, "hearing"), "Hearing", "Heard");
    tell_sense(prose, sim_json_get(senses, "earlier_hearing"), "The last loud sound", "Heard");
    tell_sense(prose, sim_json_get(senses, "smell"), "Smell", "Smelled");
    tell_sense(prose, sim_json_get(senses, "herd"), "Herd sense", "Sensed");
    tell_sense(prose, sim_json_get(senses, "touch"), "Touch", "Felt");
}

static void tell_memory(sim_prose *prose, const cJSON *memory) {
    static const sim_phrase verbs[] = {{"sight", "seen"},
                                       {"hearing", "heard"},
                                       {"smell", "smelled"},
                                       {"herd", "known through the herd"},
                                       {"touch", "felt"}};
    sim_say_line(prose, 1);
    sim_say_party(prose, sim_json_get(memory, "who"));
    sim_say(prose, " at ");
    sim_say_place(prose, sim_json_get(memory, "position"));
    sim_say(prose, ", ");
    sim_say_way_to(prose, sim_json_get(memory, "position"));
    double age = sim_figure_at(memory, "age"), doubt = sim_figure_at(memory, "doubt");
    if (sim_flag_at(memory, "in_sight")) {
        sim_say(prose, ": in sight");
    } else {
        sim_say(prose, ": %s ", SIM_PHRASE(verbs, sim_text_at(memory, "sense")));
        if (age < 0.05)
            sim_say(prose, "just now");
        else
            sim_say(prose, "%.1f s ago, %.0f%% fresh", age,
                    100 * sim_figure_at(memory, "strength"));
    }
    if (doubt >= 0.05) sim_say(prose, ", give or take %.1f m", doubt);
    if (sim_flag_at(memory, "shunned")) sim_say(prose, "; it found no way there");
}

void sim_retell_memories(sim_prose *prose) {
    if (!sim_json_get(prose->dossier, "memories")) return;
    const cJSON *memory = sim_first_at(prose->dossier, "memories");
    sim_say_heading(prose, memory ? "It remembers" : "It remembers nothing.");
    for (; memory; memory = memory->next) tell_memory(prose, memory);
}
