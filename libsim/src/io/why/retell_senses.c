/* What a creature sensed, missed and remembers, in plain words. */
#include "io/why/prose.h"

#include <string.h>

enum { MOST_MISSES = 6 /* told for each sense; the JSON has more */ };

static void tell_blocker(sim_prose *prose, const cJSON *blocker) {
    const char *kind = sim_text_at(blocker, "kind");
    if (sim_json_get(blocker, "name"))
        sim_say(prose, "the %s \"%s\"", kind, sim_text_at(blocker, "name"));
    else if (sim_json_get(blocker, "index"))
        sim_say(prose, "%s %.0f", kind, sim_figure_at(blocker, "index"));
    else
        sim_say(prose, sim_text_is(blocker, "kind", "ground") ? "the %s" : "an %s", kind);
}

static void tell_target(sim_prose *prose, const cJSON *target, const char *verb) {
    static const sim_phrase reasons[] = {
        {"outside_cone", "outside the cone"},
    };
    const char *reason = sim_text_at(target, "reason"), *phrase = SIM_PHRASE(reasons, reason);
    const cJSON *blocker = sim_json_get(target, "blocker");
    sim_say_line(prose, 1);
    sim_say(prose, "%s ", sim_flag_at(target, "sensed") ? verb : "Missed");
    sim_say_party(prose, sim_json_get(target, "who"));
    sim_say(prose, ", ");
    sim_say_way_to(prose, sim_json_get(target, "position"));
    if (*reason || blocker) sim_say(prose, ": ");
    sim_say_words(prose, phrase ? phrase : reason);
    if (blocker) {
        sim_say(prose, !*reason ? "blocked by " : strcmp(reason, "blocked") ? ", behind " : " by ");
        tell_blocker(prose, blocker);
    }
    if (!sim_first_at(target, "values")) return;
    sim_say(prose, " (");
    sim_say_values(prose, sim_json_get(target, "values"));
    sim_say(prose, ")");
}

static void tell_sense(sim_prose *prose, const cJSON *use, const char *heading, const char *verb) {
    if (!use) return;
    sim_say_heading(prose, heading);
    sim_say(prose, ", ");
    sim_say_when(prose, use);
    const cJSON *target = sim_first_at(use, "targets");
    if (!target) sim_say(prose, ": there was nothing to sense.");
    double untold = sim_figure_at(use, "left_out");
    for (uint32_t misses = 0; target; target = target->next) {
        if (sim_flag_at(target, "sensed") || misses++ < MOST_MISSES)
            tell_target(prose, target, verb);
        else
            untold++;
    }
    if (untold == 0) return;
    sim_say_line(prose, 1);
    sim_say(prose, "And %.0f more, farther off.", untold);
}

void sim_retell_senses(sim_prose *prose) {
    const cJSON *senses = sim_json_get(prose->dossier, "senses");
    tell_sense(prose, sim_json_get(senses, "sight"), "Sight", "Saw");
    tell_sense(prose, sim_json_get(senses, "hearing"), "Hearing", "Heard");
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
