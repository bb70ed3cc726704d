#include "io/why/prose.h"

#include "base/math.h"
#include "base/text.h"

#include <string.h>

const char *sim_text_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(sim_json_get(object, key));
    return text ? text : "";
}

double sim_figure_at(const cJSON *object, const char *key) {
    const cJSON *value = sim_json_get(object, key);
    return value ? value->valuedouble : 0;
}

const cJSON *sim_first_at(const cJSON *object, const char *key) {
    const cJSON *container = sim_json_get(object, key);
    return container ? container->child : NULL;
}

bool sim_flag_at(const cJSON *object, const char *key) {
    return cJSON_IsTrue(sim_json_get(object, key));
}

bool sim_text_is(const cJSON *object, const char *key, const char *text) {
    return strcmp(sim_text_at(object, key), text) == 0;
}

const char *sim_phrase_find(const sim_phrase *table, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(table[i].name, name)) return table[i].phrase;
    return NULL;
}

static void append(sim_prose *prose, const char *bytes, size_t count) {
    prose->failed |=
        !SIM_RESERVE(prose->pool, prose->text, prose->capacity, prose->size + count + 1);
    if (prose->failed) return;
    memcpy(prose->text + prose->size, bytes, count);
    prose->size += count;
    prose->text[prose->size] = '\0';
}

void sim_say(sim_prose *prose, const char *format, ...) {
    char raw[1024]; /* a longer name is cut */
    va_list arguments;
    va_start(arguments, format);
    sim_vformat(raw, sizeof raw, format, arguments);
    va_end(arguments);
    for (const char *at = raw; *at;) {
        sim_spelling next = sim_spell_for_people(at);
        append(prose, next.text, next.length);
        at += next.source_length;
    }
}

void sim_say_line(sim_prose *prose, uint32_t depth) {
    append(prose, "\n", 1);
    for (uint32_t i = 0; i < depth; i++) append(prose, "  ", 2);
}

void sim_say_heading(sim_prose *prose, const char *heading) {
    append(prose, "\n\n", 2);
    sim_say(prose, "%s", heading);
}

void sim_say_words(sim_prose *prose, const char *name) {
    size_t start = prose->size;
    sim_say(prose, "%s", name);
    for (size_t i = start; i < prose->size; i++)
        if (prose->text[i] == '_') prose->text[i] = ' ';
}

void sim_say_figure(sim_prose *prose, double figure) {
    sim_say(prose, fabs(figure) >= 99.95 ? "%.0f" : "%.3g", figure);
}

static const char *unit_of(const char *name) {
    static const sim_phrase units[] = {
        {"distance", " m"},    {"range", " m"},       {"within", " m"},   {"radius", " m"},
        {"doubt", " m"},       {"near_home", " m"},   {"seconds", " s"},  {"beyond_home", " m"},
        {"age", " s"},         {"angle", " degrees"}, {"seen_for", " s"}, {"cone", " degrees"},
        {"recognition", " s"},
    };
    const char *unit = SIM_PHRASE(units, name);
    return unit ? unit : "";
}

void sim_say_value(sim_prose *prose, const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        sim_say_figure(prose, value->valuedouble);
        sim_say(prose, "%s", unit_of(value->string));
    } else if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next)
            if (cJSON_IsNumber(item))
                sim_say(prose, item->next ? "%g to " : "%g", item->valuedouble);
            else
                sim_say(prose, item->next ? "%s or " : "%s", item->valuestring);
    } else if (cJSON_IsObject(value)) {
        sim_say_call(prose, value);
    } else if (cJSON_IsString(value)) {
        sim_say(prose, "%s", value->valuestring);
    } else {
        sim_say(prose, cJSON_IsNull(value) ? "none" : cJSON_IsTrue(value) ? "yes" : "no");
    }
}

static void say_member(sim_prose *prose, const cJSON *value) {
    const char *key = value->string;
    if (!strcmp(key, "in_sight")) {
        sim_say(prose, value->valuedouble != 0 ? "in sight" : "out of sight");
    } else if (!strcmp(key, "seconds_ago")) {
        sim_say(prose, "%.1f s ago", value->valuedouble);
    } else {
        bool speaks_for_itself = !strcmp(key, "what") || !strcmp(key, "seconds");
        sim_say_words(prose, speaks_for_itself ? "" : key);
        sim_say(prose, "%s", speaks_for_itself ? "" : " ");
        sim_say_value(prose, value);
    }
}

void sim_say_values(sim_prose *prose, const cJSON *values) {
    for (const cJSON *value = values ? values->child : NULL; value; value = value->next) {
        if (value != values->child && !strcmp(value->string, "count") && value->valuedouble == 1)
            continue; /* goes without saying */
        if (value != values->child) sim_say(prose, ", ");
        say_member(prose, value);
    }
}

void sim_say_call(sim_prose *prose, const cJSON *call) {
    if (!sim_json_get(call, "word")) {
        sim_say(prose, "the number %g", sim_figure_at(sim_json_get(call, "parameters"), "weight"));
        return;
    }
    sim_say(prose, "%s%s", sim_flag_at(call, "not") ? "not " : "", sim_text_at(call, "word"));
    if (!sim_first_at(call, "parameters")) return;
    sim_say(prose, " (");
    sim_say_values(prose, sim_json_get(call, "parameters"));
    sim_say(prose, ")");
}

void sim_say_party(sim_prose *prose, const cJSON *party) {
    const char *name = sim_text_at(party, "name"), *species = sim_text_at(party, "species");
    double id = sim_figure_at(party, "id");
    if (id == 0) {
        sim_say(prose, "%s", *name ? name : *species ? species : "something");
        return;
    }
    bool named = *name && strcmp(name, species) != 0;
    if (named) sim_say(prose, "%s (", name);
    sim_say(prose, "%s", *species ? species : "entity");
    sim_say(prose, named ? " %.0f)" : " %.0f", id);
}

static double coordinate(const cJSON *place, int axis) {
    const cJSON *value = cJSON_GetArrayItem(place, axis);
    return value ? value->valuedouble : 0;
}

void sim_say_place(sim_prose *prose, const cJSON *place) {
    sim_say(prose, "[%.1f, %.1f, %.1f]", coordinate(place, 0), coordinate(place, 1),
            coordinate(place, 2));
}

void sim_say_bearing(sim_prose *prose, double yaw_degrees) {
    static const char *const points[] = {"south", "south-east", "east", "north-east",
                                         "north", "north-west", "west", "south-west"};
    double eighths = floor(yaw_degrees / 45 + 0.5);
    sim_say(prose, "%s", points[fabs(eighths) < 1e6 ? (uint32_t)(int32_t)eighths % 8 : 0]);
}

void sim_say_way_to(sim_prose *prose, const cJSON *place) {
    const cJSON *here = sim_json_get(sim_json_get(prose->dossier, "body"), "position");
    double east = coordinate(place, 0) - coordinate(here, 0);
    double south = coordinate(place, 2) - coordinate(here, 2);
    double distance = sqrt(east * east + south * south);
    if (distance < 0.05) {
        sim_say(prose, "where it stands");
        return;
    }
    sim_say(prose, "%.1f m ", distance);
    sim_say_bearing(prose, sim_degrees(sim_atan2((float)east, (float)south)));
}

void sim_say_when(sim_prose *prose, const cJSON *dated) {
    double tick = sim_figure_at(dated, "tick"), ago = sim_figure_at(prose->dossier, "tick") - tick;
    if (ago == 0) {
        sim_say(prose, "in this tick");
        return;
    }
    sim_say(prose, "at tick %.0f (", tick);
    sim_say(prose, fabs(ago) < sim_figure_at(prose->dossier, "tick_rate") ? "%.2f" : "%.1f",
            fabs(ago) / sim_figure_at(prose->dossier, "tick_rate"));
    sim_say(prose, ago > 0 ? " s ago)" : " s later)");
}
