/* A dossier in plain words: who it is, how it fares, and what has befallen it. */
#include "io/why/inquiry.h"
#include "io/why/prose.h"

static void tell_passage(sim_prose *prose, const cJSON *passage, const char *if_unknown) {
    static const sim_phrase ways[] = {
        {"added", "it comes into the world"},
        {"laid", "it is laid"},
        {"spawned", "a spawner brings it forth"},
        {"regrew", "it grows"},
        {"killed", "it was killed"},
        {"eaten", "it was eaten"},
        {"starved", "it starved"},
        {"died", "it died"},
        {"removed", "it vanished, ran out its time or was removed"},
    };
    const char *way = SIM_PHRASE(ways, sim_text_at(passage, "how"));
    sim_say(prose, "%s ", way ? way : if_unknown);
    if (sim_json_get(passage, "by")) {
        sim_say(prose, "by ");
        sim_say_party(prose, sim_json_get(passage, "by"));
        sim_say(prose, " ");
    }
    sim_say_when(prose, passage);
    sim_say(prose, ".");
}

static void tell_presence(sim_prose *prose) {
    const cJSON *dossier = prose->dossier;
    if (!sim_flag_at(dossier, "simulated")) {
        sim_say_line(prose, 1);
        sim_say(prose, "The trace cannot tell what it sensed or thought (%s).",
                sim_text_at(dossier, "not_simulated"));
    }
    if (sim_text_is(dossier, "presence", "not_yet")) {
        sim_say_line(prose, 1);
        sim_say(prose, "It is not there yet: ");
        tell_passage(prose, sim_json_get(dossier, "arrived"), "the trace first shows it");
    } else if (sim_text_is(dossier, "presence", "gone")) {
        sim_say_line(prose, 1);
        sim_say(prose, "It is gone: ");
        tell_passage(prose, sim_json_get(dossier, "left"), "the trace first shows that");
    }
    const cJSON *changed = sim_json_get(dossier, "changed");
    if (changed) {
        sim_say_line(prose, 1);
        sim_say(prose, "It changed from the species %s ", sim_text_at(changed, "from"));
        sim_say_when(prose, changed);
        sim_say(prose, ", and started with a blank mind.");
    }
    if (!sim_json_get(dossier, "as_of") ||
        (sim_text_is(dossier, "presence", "present") &&
         sim_figure_at(dossier, "as_of") == sim_figure_at(dossier, "tick")))
        return;
    sim_say_line(prose, 1);
    sim_say(prose, "This is how it %s, at tick %.0f.",
            sim_flag_at(dossier, "simulated") ? "last was" : "was in its last frame",
            sim_figure_at(dossier, "as_of"));
}

static void tell_condition(sim_prose *prose, const cJSON *body) {
    const cJSON *temper = sim_json_get(prose->dossier, "temper");
    sim_say_line(prose, 1);
    sim_say(prose, "Its health is ");
    sim_say_figure(prose, sim_figure_at(body, "health"));
    sim_say(prose, " of ");
    sim_say_figure(prose, sim_figure_at(body, "full_health"));
    if (sim_json_get(body, "hunger"))
        sim_say(prose, ", its hunger %.2f", sim_figure_at(body, "hunger"));
    if (sim_figure_at(temper, "aggression") > 0)
        sim_say(prose, ", and it has gained %.2f in aggression",
                sim_figure_at(temper, "aggression"));
    sim_say(prose, ".");
    for (const cJSON *lesson = sim_first_at(temper, "lessons"); lesson; lesson = lesson->next) {
        sim_say(prose, " It has learned to ");
        sim_say_words(prose, lesson->valuestring);
        sim_say(prose, ".");
    }
    if (!sim_json_get(body, "carrying")) return;
    sim_say(prose, " It carries ");
    sim_say_party(prose, sim_json_get(body, "carrying"));
    sim_say(prose, ".");
}

static void tell_route(sim_prose *prose, const cJSON *route) {
    static const sim_phrase statuses[] = {{"waiting", "It is waiting for a route to"},
                                          {"walking", "It is walking to"},
                                          {"arrived", "It has arrived at"},
                                          {"blocked", "It has found no way to"}};
    bool runs = sim_text_is(route, "status", "walking") && sim_flag_at(route, "run");
    sim_say_line(prose, 1);
    sim_say(prose, "%s ",
            runs ? "It is running to" : SIM_PHRASE(statuses, sim_text_at(route, "status")));
    sim_say_place(prose, sim_json_get(route, "to"));
    sim_say(prose, ", ");
    sim_say_way_to(prose, sim_json_get(route, "to"));
    uint32_t turns = sim_json_count(sim_json_get(route, "turns"));
    if (turns) sim_say(prose, ", with %u turn%s ahead", turns, turns == 1 ? "" : "s");
    sim_say(prose, sim_figure_at(route, "stalls") > 0 ? ", and has been held up." : ".");
}

static void tell_detail(sim_prose *prose, const cJSON *body) {
    if (!sim_json_get(body, "detail") || sim_text_is(body, "detail", "full")) return;
    sim_say_line(prose, 1);
    sim_say(prose, "It is below full detail: nothing hides any but a player from it");
    if (!sim_text_is(body, "detail", "cone")) sim_say(prose, ", and it sees all round");
    sim_say(prose, ".");
    if (sim_text_is(body, "detail", "far"))
        sim_say(prose,
                " Being far, it senses and thinks only when something happens or falls due.");
}

static void tell_body(sim_prose *prose, const cJSON *body) {
    const cJSON *agent = sim_json_get(prose->dossier, "agent");
    bool is_food = sim_text_is(agent, "role", "food");
    bool inert = is_food || sim_text_is(agent, "role", "thing");
    sim_say_line(prose, 1);
    sim_say(prose, "It is at ");
    sim_say_place(prose, sim_json_get(body, "position"));
    if (inert) {
        sim_say(prose, ". It is %s, so it senses and decides nothing.",
                is_food ? "food" : "a thing");
        return;
    }
    sim_say(prose, ", facing ");
    sim_say_bearing(prose, sim_figure_at(body, "yaw"));
    double speed = sim_figure_at(body, "speed");
    if (speed >= 0.05) sim_say(prose, " and moving at %.1f m/s", speed);
    sim_say(prose, ".");
    if (sim_json_get(body, "health")) tell_condition(prose, body);
    const cJSON *route = sim_json_get(prose->dossier, "route");
    if (route) tell_route(prose, route);
    tell_detail(prose, body);
    if (!sim_flag_at(prose->dossier, "simulated") || sim_json_get(prose->dossier, "brain")) return;
    sim_say_line(prose, 1);
    if (sim_json_get(prose->dossier, "state"))
        sim_say(prose, "It is a player, and a bot drives it.");
    else
        sim_say(prose, sim_text_is(agent, "role", "player")
                           ? "It is a player: a script or commands drive it, and no brain."
                           : "It has no brain, so it decides nothing.");
}

static void tell_role_in(sim_prose *prose, const cJSON *party) {
    if (sim_figure_at(party, "id") == sim_figure_at(sim_json_get(prose->dossier, "agent"), "id"))
        sim_say(prose, "it");
    else
        sim_say_party(prose, party);
}

static void tell_event(sim_prose *prose, const cJSON *event) {
    /* What follows an event's name, before its target. */
    static const sim_phrase links[] = {
        {"saw", ""},
        {"found", ""},
        {"heard", ""},
        {"smelled", ""},
        {"forgot", ""},
        {"ate", ""},
        {"picked_up", ""},
        {"dropped", ""},
        {"laid", ""},
        {"hit", ""},
        {"reached", ""},
        {"mated", " with"},
        {"hid", " from"},
        {"learned", " from"},
        {"called", " about"},
        {"screamed", " about"},
        {"died", ", killed by"},
        {"alerted", " by"},
    };
    const char *name = sim_text_at(event, "event"), *link = SIM_PHRASE(links, name);
    const cJSON *target = sim_json_get(event, "target");
    sim_say_line(prose, 1);
    sim_say(prose, "tick %.0f: ", sim_figure_at(event, "tick"));
    tell_role_in(prose, sim_json_get(event, "who"));
    sim_say(prose, !link ? " raised \"" : sim_text_is(event, "event", "alerted") ? " was " : " ");
    if (link)
        sim_say_words(prose, name);
    else
        sim_say(prose, "%s\"", name);
    if (!target) return;
    sim_say(prose, "%s ", link ? link : " about");
    tell_role_in(prose, target);
}

static void tell_events(sim_prose *prose) {
    const cJSON *event = sim_first_at(prose->dossier, "events");
    if (event) sim_say_heading(prose, "Latest events");
    for (; event; event = event->next) tell_event(prose, event);
}

char *sim_retell(sim_pool *pool, const cJSON *dossier) {
    sim_prose prose = {.pool = pool, .dossier = dossier};
    double tick = sim_figure_at(dossier, "tick");
    sim_say_party(&prose, sim_json_get(dossier, "agent"));
    sim_say(&prose, " at tick %.0f, %.1f s into the run", tick,
            tick / sim_figure_at(dossier, "tick_rate"));
    tell_presence(&prose);
    if (sim_json_get(dossier, "body")) tell_body(&prose, sim_json_get(dossier, "body"));
    sim_retell_brain(&prose);
    sim_retell_senses(&prose);
    sim_retell_memories(&prose);
    tell_events(&prose);
    sim_say_line(&prose, 0);
    return prose.failed ? NULL : prose.text;
}
