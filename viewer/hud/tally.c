#include "hud/tally.h"

#include "command.h"
#include "core/names.h"

#include <stdio.h>
#include <string.h>

static const float BOSS_REACH = 30; /* m */
enum { BOSS_HEALTH = 300 };         /* and more */

static const char *text_in(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

void label_of(const char *name, char label[LABEL_SIZE]) {
    size_t length = strlen(name);
    if (length >= LABEL_SIZE) length = LABEL_SIZE - 1;
    while (length && ((uint8_t)name[length] & 0xc0) == 0x80) length--;
    for (size_t i = 0; i < length; i++) label[i] = (char)(name[i] == '_' ? ' ' : name[i]);
    label[length] = 0;
    if (label[0] >= 'a' && label[0] <= 'z') label[0] -= 'a' - 'A';
}

/* Whether `who` is its name, species, role or tag. */
static bool answers_to(const stage *level, const sim_entity *is, const char *who) {
    static const char *const roles[] = {"creature", "player", "food", "thing"};
    if (same_name(who, is->name) || same_name(who, is->species) || same_name(who, roles[is->role]))
        return true;
    const cJSON *tags = json_member(stage_species(level, is->species), "tags"), *tag;
    cJSON_ArrayForEach (tag, tags)
        if (same_name(who, cJSON_GetStringValue(tag))) return true;
    return false;
}

static float full_health(const stage *level, const sim_entity *is) {
    return number_in(stage_species(level, is->species), "health", 100);
}

float health_share(const stage *level, const sim_entity *is) {
    return clamped(is->health / full_health(level, is), 0, 1);
}

/* Also gives the last of them. A crowd is mostly runs of one species, which are asked once. */
static uint64_t count_living(const show *frame, const char *who, const actor **found) {
    uint64_t count = 0;
    bool answers = false;
    for (size_t i = 0; i < frame->actors.count; i++) {
        const actor *one = &frame->actors.items[i];
        if (!i || one->is.species != one[-1].is.species || one->is.name != one[-1].is.name)
            answers = answers_to(frame->stage, &one->is, who);
        count += answers;
        if (answers) *found = one;
    }
    return count;
}

static void add_counter(tally *self, counter added) {
    for (size_t i = 0; i < self->counter_count; i++) {
        counter *old = &self->counters[i];
        if (old->kind != added.kind || !same_name(old->name, added.name)) continue;
        if (added.goal > old->goal) *old = added;
        return;
    }
    if (self->counter_count < MOST_COUNTERS) self->counters[self->counter_count++] = added;
}

static void consider_boss(tally *self, const show *frame, const actor *one) {
    if (one->is.role != SIM_ROLE_CREATURE || full_health(frame->stage, &one->is) < BOSS_HEALTH)
        return;
    const actor *her = actor_find(&frame->actors, frame->player);
    if (vec_distance(her ? her->is.position : frame->lens.eye, one->is.position) < BOSS_REACH)
        self->boss = one;
    for (size_t i = 0; i < frame->history->events.count; i++) {
        const sim_event *event = &frame->history->events.items[i];
        if (event->target == one->is.id && same_name(event->event, "hit")) self->boss = one;
    }
}

/* Where one creature's end is the run's, what is counted is its kin: those of its first tag. */
static void count_until_gone(tally *self, const show *frame, const char *who) {
    const actor *one = NULL;
    uint64_t count = count_living(frame, who, &one);
    const cJSON *species = stage_species(frame->stage, who);
    const char *role = species ? text_in(species, "role") : who;
    if (same_name(role, "player") || (one && one->is.role == SIM_ROLE_PLAYER)) return;
    if (count == 1) consider_boss(self, frame, one);
    const char *kin = cJSON_GetStringValue(cJSON_GetArrayItem(json_member(species, "tags"), 0));
    if (kin && count <= 1) count = count_living(frame, who = kin, &one);
    add_counter(self, (counter){same_name(role, "food") ? COUNT_FOOD : COUNT_KIN, who, count, 0});
}

/* Shown once it has begun, or there is someone to count. */
static void count_toward(tally *self, const show *frame, const cJSON *rule, const char *goal_key,
                         uint64_t count) {
    const char *event = text_in(rule, "event"), *who = text_in(rule, "who");
    if (!event) return;
    uint64_t goal = (uint64_t)number_in(rule, goal_key, 1);
    bool deaths = same_name(event, "died") && who;
    const actor *one = NULL;
    uint64_t living = deaths ? count_living(frame, who, &one) : 0;
    if (goal == 1 && living == 1) consider_boss(self, frame, one);
    if (goal < 2 || (deaths && !living && !count) ||
        (self->standing_count && same_name(who, "player")))
        return;
    add_counter(self,
                (counter){deaths ? COUNT_DEATHS : COUNT_EVENTS, deaths ? who : event, count, goal});
}

static uint32_t paint_of(const cJSON *players, const char *team) {
    static const struct {
        const char *word;
        uint32_t paint;
    } paints[] = {{"red", 0xf0483e},  {"blue", 0x3d8bf2},   {"green", 0x4cc24a},
                  {"gold", 0xffc226}, {"purple", 0xa565e6}, {"orange", 0xff8a2a}};
    for (size_t i = 0; i < COUNT_OF(paints); i++)
        if (same_name(team, paints[i].word)) return paints[i].paint;
    size_t first = 0;
    for (const cJSON *entry = players->child; entry; entry = entry->next, first++)
        if (team ? same_name(team, text_in(entry, "team")) : !text_in(entry, "team")) break;
    return paints[first % COUNT_OF(paints)].paint;
}

/* The scenario's players have the first ids, in order. */
static void rank_players(tally *self, const show *frame) {
    const cJSON *players = json_member(frame->stage->scenario, "players"), *entry;
    bool rivals = false;
    cJSON_ArrayForEach (entry, players) {
        const char *team = text_in(entry, "team"), *first = text_in(players->child, "team");
        rivals |= team != first && !same_name(team, first);
        if (self->standing_count == MOST_STANDINGS) continue;
        standing *row = &self->standings[self->standing_count++];
        *row = (standing){.id = (sim_id)self->standing_count, .paint = paint_of(players, team)};
        const char *name = text_in(entry, "name");
        label_of(name ? name : team ? team : "player", row->label);
        const actor *her = actor_find(&frame->actors, row->id);
        row->alive = her;
        row->health = her ? health_share(frame->stage, &her->is) : 0;
        for (size_t i = 0; i < frame->history->knockouts.count; i++) {
            const knockout *blow = &frame->history->knockouts.items[i];
            row->knockouts += blow->winner == row->id && blow->loser != row->id;
        }
    }
    if (!rivals) self->standing_count = 0;
}

tally tally_of(const show *frame) {
    tally self = {0};
    rank_players(&self, frame);
    const cJSON *rule;
    size_t index = 0;
    uint64_t count;
    cJSON_ArrayForEach (rule, json_member(frame->stage->scenario, "end")) {
        if (text_in(rule, "gone"))
            count_until_gone(&self, frame, text_in(rule, "gone"));
        else if (frame->world && sim_inspect_ending_count(frame->world, index, &count))
            count_toward(&self, frame, rule, "count", count);
        index++;
    }
    index = 0;
    bool fired;
    cJSON_ArrayForEach (rule, json_member(frame->stage->scenario, "triggers")) {
        if (frame->world && sim_inspect_trigger_count(frame->world, index++, &count, &fired) &&
            !fired && same_name(text_in(rule, "event"), "died"))
            count_toward(&self, frame, rule, "at_least", count);
    }
    return self;
}

static const standing *last_standing(const tally *stakes) {
    const standing *found = NULL;
    for (const standing *row = stakes->standings; row < stakes->standings + stakes->standing_count;
         row++) {
        if (row->alive && found) return NULL;
        if (row->alive) found = row;
    }
    return found;
}

static verdict verdict_on(const char *outcome, bool hers) {
    if (same_name(outcome, "won"))
        return (verdict){FATE_WON, "VICTORY!", hers ? "She almost smiled." : NULL, 0};
    if (same_name(outcome, "died") || same_name(outcome, "lost"))
        return (verdict){FATE_LOST, "DEFEAT!", "That did nothing for her temper.", 0};
    if (same_name(outcome, "overrun"))
        return (verdict){FATE_LOST, "OVERRUN!", "There were rather a lot of them.", 0};
    if (same_name(outcome, "timeout")) return (verdict){FATE_OTHER, "TIME'S UP!", NULL, 0};
    verdict other = {.kind = FATE_OTHER};
    label_of(outcome, other.title);
    return other;
}

verdict verdict_of(const show *frame, const tally *stakes) {
    const history *past = frame->history;
    const char *outcome = frame->world ? sim_world_outcome(frame->world) : NULL;
    const actor *her = actor_find(&frame->actors, frame->player);
    bool playing = frame->doing & PLAYING;
    verdict self = {0};
    uint64_t since = past->tick;
    if (outcome) self = verdict_on(outcome, her && her->is.role == SIM_ROLE_PLAYER);
    const standing *winner = self.kind == FATE_WON ? last_standing(stakes) : NULL;
    if (winner && !(playing && her)) {
        self =
            (verdict){.kind = playing ? FATE_LOST : FATE_WON, .remark = "The last one standing."};
        snprintf(self.title, sizeof self.title, "%s wins!", winner->label);
    }
    for (size_t i = 0; !outcome && playing && i < past->knockouts.count; i++) {
        if (past->knockouts.items[i].loser != frame->player) continue;
        self = (verdict){FATE_LOST, "KNOCKED OUT!", "The rest carry on without her.", 0};
        since = past->knockouts.items[i].tick;
    }
    for (size_t i = 0; outcome && i < past->events.count; i++) {
        const sim_event *event = &past->events.items[i];
        if (event->text && event->tick + 1 == past->tick) self.remark = event->text;
    }
    self.age = (float)(frame->seconds - (double)since / past->tick_rate);
    return self;
}
