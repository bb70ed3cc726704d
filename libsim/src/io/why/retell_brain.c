/* A brain's state and its decisions, in plain words. */
#include "io/why/prose.h"

enum { MOST_BYGONES = 4, BYGONES_IN_FULL = 2 /* the rest are told without their grounds */ };

static void tell_ground(sim_prose *prose, const cJSON *ground) {
    sim_say_line(prose, 2);
    if (*sim_text_at(ground, "about")) sim_say(prose, "for %s, ", sim_text_at(ground, "about"));
    sim_say_call(prose, ground);
    if (!sim_json_get(ground, "word")) return;
    if (sim_text_is(ground, "kind", "measure"))
        sim_say(prose, " came to %.2f", sim_figure_at(ground, "result"));
    else if (sim_text_is(ground, "kind", "action"))
        sim_say(prose, " could not begin");
    else
        sim_say(prose, sim_flag_at(ground, "result") ? " held" : " did not hold");
    if (!sim_first_at(ground, "values")) return;
    sim_say(prose, ": ");
    sim_say_values(prose, sim_json_get(ground, "values"));
}

static const char *or_whole(const char *path) {
    return *path ? path : "the brain";
}

static void tell_change(sim_prose *prose, const cJSON *decision) {
    const char *from = sim_text_at(decision, "from"), *to = sim_text_at(decision, "to");
    if (sim_text_is(decision, "kind", "success") || sim_text_is(decision, "kind", "failure")) {
        sim_say(prose, "It ended %s in %s", or_whole(from), sim_text_at(decision, "kind"));
    } else if (!*from) {
        sim_say(prose, "It began %s", or_whole(to));
    } else if (sim_text_is(decision, "kind", "blend") && sim_text_is(decision, "to", from)) {
        sim_say(prose, "It changed its blend and kept %s", from);
    } else {
        sim_say(prose, "It went from %s", from);
        sim_say(prose, " to %s", or_whole(to));
    }
}

static void tell_decision(sim_prose *prose, const cJSON *decision, bool in_full) {
    static const sim_phrase causes[] = {
        {"transition", "by a rule of"},
        {"success", "by a rule of"},
        {"failure", "by a rule of"},
        {"push", "setting its work aside, by a rule of"},
        {"pop", "resuming its work, by a rule of"},
        {"branch", "as the choice of"},
        {"goal", "as the best of"},
        {"rule", "by a rule that pre-empts"},
        {"blend", "as the strongest of"},
    };
    const char *kind = sim_text_at(decision, "kind"), *cause = SIM_PHRASE(causes, kind);
    sim_say_line(prose, 1);
    tell_change(prose, decision);
    sim_say(prose, " ");
    sim_say_when(prose, decision);
    if (cause)
        sim_say(prose, ", %s %s", cause, or_whole(sim_text_at(decision, "owner")));
    else if (!sim_text_is(decision, "kind", "start"))
        sim_say(prose, ", by the %s of %s", kind, or_whole(sim_text_at(decision, "owner")));
    const cJSON *ground = in_full ? sim_first_at(decision, "grounds") : NULL;
    sim_say(prose, ground ? ":" : ".");
    for (; ground; ground = ground->next) tell_ground(prose, ground);
}

void sim_retell_brain(sim_prose *prose) {
    const cJSON *dossier = prose->dossier;
    if (!sim_json_get(dossier, "state")) return;
    const char *state = sim_text_at(dossier, "state");
    sim_say_heading(prose, *state ? "State: " : "In no named state");
    sim_say(prose, "%s", state);
    if (sim_json_get(dossier, "brain"))
        sim_say(prose, " (brain %s)", sim_text_at(dossier, "brain"));
    const cJSON *decisions = sim_json_get(dossier, "decisions");
    for (uint32_t i = sim_json_count(decisions); i-- > 0;) {
        const cJSON *made = cJSON_GetArrayItem(decisions, (int)i);
        if (sim_flag_at(made, "stands")) tell_decision(prose, made, true);
    }
    uint32_t told = 0;
    for (const cJSON *made = sim_first_at(dossier, "decisions"); made; made = made->next) {
        if (sim_flag_at(made, "stands") || told == MOST_BYGONES) continue;
        if (told == 0) sim_say_heading(prose, "Earlier decisions, the latest first");
        tell_decision(prose, made, told++ < BYGONES_IN_FULL);
    }
    const cJSON *variable = sim_first_at(dossier, "variables");
    if (variable) sim_say_heading(prose, "Variables: ");
    for (; variable; variable = variable->next)
        sim_say(prose, variable->next ? "%s = %g, " : "%s = %g", variable->string,
                variable->valuedouble);
}
