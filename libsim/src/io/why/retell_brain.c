/* A brain's state and its decisions, in plain words. */
#include "io/why/prose.h"

enum { TOLD_IN_FULL = 3 /* decisions; older ones are told without their grounds */ };

static void tell_ground(sim_prose *prose, const cJSON *ground) {
    const cJSON *result = sim_json_get(ground, "result");
    sim_say_line(prose, 2);
    if (*sim_text_at(ground, "about")) sim_say(prose, "for %s, ", sim_text_at(ground, "about"));
    sim_say(prose, "%s%s", sim_flag_at(ground, "not") ? "not " : "", sim_text_at(ground, "word"));
    if (sim_first_at(ground, "parameters")) {
        sim_say(prose, " (");
        sim_say_values(prose, sim_json_get(ground, "parameters"));
        sim_say(prose, ")");
    }
    if (cJSON_IsBool(result))
        sim_say(prose, cJSON_IsTrue(result) ? " held" : " did not hold");
    else
        sim_say(prose, " came to %.2f", sim_figure_at(ground, "result"));
    if (!sim_first_at(ground, "values")) return;
    sim_say(prose, ": ");
    sim_say_values(prose, sim_json_get(ground, "values"));
}

static const char *or_whole(const char *path) {
    return *path ? path : "the whole brain";
}

static void tell_decision(sim_prose *prose, const cJSON *decision, bool in_full) {
    static const sim_phrase causes[] = {
        {"transition", "by a rule of"},   {"push", "setting its work aside by a rule of"},
        {"pop", "resuming by a rule of"}, {"branch", "as the choice of"},
        {"goal", "as the best goal of"},  {"rule", "by a rule that pre-empts the goals of"},
        {"blend", "in the blend of"},
    };
    const char *kind = sim_text_at(decision, "kind"), *cause = SIM_PHRASE(causes, kind);
    bool starts = sim_text_is(decision, "kind", "start");
    sim_say_line(prose, 1);
    sim_say(prose, starts ? "It started in" : "It went");
    if (!starts && *sim_text_at(decision, "from"))
        sim_say(prose, " from %s", sim_text_at(decision, "from"));
    sim_say(prose, starts ? " %s " : " to %s ",
            *sim_text_at(decision, "to") ? sim_text_at(decision, "to") : "its only state");
    sim_say_when(prose, decision);
    if (cause)
        sim_say(prose, ", %s %s", cause, or_whole(sim_text_at(decision, "owner")));
    else if (!starts)
        sim_say(prose, ", by the %s of %s", kind, or_whole(sim_text_at(decision, "owner")));
    const cJSON *ground = in_full ? sim_first_at(decision, "grounds") : NULL;
    sim_say(prose, ground ? ":" : ".");
    for (; ground; ground = ground->next) tell_ground(prose, ground);
}

void sim_retell_brain(sim_prose *prose) {
    const cJSON *dossier = prose->dossier;
    if (!sim_json_get(dossier, "state")) return;
    const char *state = sim_text_at(dossier, "state");
    sim_say_heading(prose, "State: ");
    sim_say(prose, "%s", *state ? state : "the only one");
    if (sim_json_get(dossier, "brain"))
        sim_say(prose, ", of the brain %s", sim_text_at(dossier, "brain"));
    uint32_t told = 0;
    for (const cJSON *made = sim_first_at(dossier, "decisions"); made; made = made->next) {
        if (told == 1) sim_say_heading(prose, "Before that");
        tell_decision(prose, made, told++ < TOLD_IN_FULL);
    }
    const cJSON *variable = sim_first_at(dossier, "variables");
    if (variable) sim_say_heading(prose, "Variables: ");
    for (; variable; variable = variable->next)
        sim_say(prose, variable->next ? "%s = %g, " : "%s = %g", variable->string,
                variable->valuedouble);
}
