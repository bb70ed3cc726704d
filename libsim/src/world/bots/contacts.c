#include "world/bots/contacts.h"

#include <string.h>

static const float BODY_SPAN = 20;     /* s for which it keeps in mind a body that may have moved */
static const float WATCHER_SPAN = 120; /* likewise, of one that it avoids */
static const float FRESH = 2;          /* s */
static const float GUESSED = 0.5f;     /* s for which it carries a movement on */
static const float TOO_CLOSE = 4;      /* m at which anything armed is a danger */
static const float CHARGE = 15;        /* m at which one that comes straight on is */
static const float AIRBORNE = 0.15f;   /* m */

sim_bot_contact *sim_contacts_find(const sim_seat *seat, sim_id id) {
    if (id == 0) return NULL;
    SIM_EACH_CONTACT(each, seat)
    if (each->id == id) return each;
    return NULL;
}

/* A team shows, like a uniform. Players that a host has added have none. */
static uint32_t team_of(const sim_blueprint *level, sim_id id) {
    for (const sim_group *group = level->groups;
         group < level->groups + level->group_count &&
         level->species[group->species].role == SIM_ROLE_PLAYER;
         id -= group++->count)
        if (id <= group->count) return group->team;
    return 0;
}

static bool is_player(const sim_seat *seat, const sim_bot_contact *contact) {
    return contact->id != 0 && sim_contact_species(seat, contact)->role == SIM_ROLE_PLAYER;
}

bool sim_contact_is_ally(const sim_seat *seat, const sim_bot_contact *contact) {
    return is_player(seat, contact) &&
           team_of(seat->level, contact->id) == seat->level->groups[seat->bot->group].team;
}

bool sim_contact_is_prey(const sim_seat *seat, const sim_bot_contact *contact) {
    if (sim_contact_is_in(contact, seat->plan->avoid)) return false;
    if (is_player(seat, contact)) return !sim_contact_is_ally(seat, contact);
    return sim_contact_is_in(contact, seat->plan->quarry & seat->catalog->bodies);
}

bool sim_contact_is_foe(const sim_seat *seat, const sim_bot_contact *contact) {
    return sim_contact_is_prey(seat, contact) ||
           (contact->hostile && !sim_contact_is_in(contact, seat->plan->avoid) &&
            !is_player(seat, contact));
}

static bool is_armed(const sim_species *kind) {
    return kind->weapon_count > 0;
}

bool sim_contact_shoots(const sim_seat *seat, const sim_bot_contact *contact) {
    const sim_species *kind = sim_contact_species(seat, contact);
    return is_armed(kind) && seat->catalog->weapons[kind->weapons[0]].kind != SIM_WEAPON_MELEE;
}

bool sim_contact_is_threat(const sim_seat *seat, const sim_bot_contact *contact) {
    return contact->id != 0 && sim_seat_since(seat, contact->sensed_at) <= FRESH &&
           is_armed(sim_contact_species(seat, contact)) && sim_contact_is_foe(seat, contact) &&
           (contact->hostile || is_player(seat, contact));
}

sim_vec3 sim_contact_reckon(const sim_seat *seat, const sim_bot_contact *contact) {
    float seconds = sim_min(sim_seat_since(seat, contact->sensed_at), GUESSED);
    return sim_vec3_advance(contact->at, (sim_vec3){contact->velocity.x, 0, contact->velocity.z},
                            seconds);
}

static bool stays_put(const sim_seat *seat, const sim_bot_contact *contact) {
    const sim_species *kind = sim_contact_species(seat, contact);
    return seat->catalog->traits[contact->species].stride == 0 ||
           (kind->leash > 0 && kind->leash < CHARGE);
}

static bool is_stale(const sim_seat *seat, const sim_bot_contact *contact) {
    float span = sim_contact_is_in(contact, seat->plan->avoid) ? WATCHER_SPAN : BODY_SPAN;
    return !stays_put(seat, contact) && sim_seat_since(seat, contact->sensed_at) > span;
}

static bool matters(const sim_seat *seat, uint32_t species) {
    const sim_catalog *catalog = seat->catalog;
    return species != SIM_NONE &&
           sim_species_in(catalog->bodies | catalog->fires | catalog->pickups | seat->plan->avoid,
                          species);
}

/* In seconds: the highest is the first to make room. */
static float idleness(const sim_seat *seat, const sim_bot_contact *contact) {
    if (contact->id == 0) return FLT_MAX;
    bool dear = sim_contact_is_prey(seat, contact) ||
                sim_contact_is_in(contact, seat->catalog->pickups | seat->plan->avoid);
    return sim_seat_since(seat, contact->sensed_at) *
           (dear && stays_put(seat, contact) ? 0.01f : 1);
}

static sim_bot_contact *admit(sim_seat *seat, const sim_memory *memory) {
    sim_bot_contact *room = seat->contacts;
    SIM_EACH_CONTACT(each, seat) {
        /* A pick-up that has grown back is another entity in the same place. */
        if (sim_contact_is_in(each, seat->catalog->pickups) && each->species == memory->species &&
            sim_vec3_distance2(each->at, memory->at) < 0.01f) {
            room = each;
            break;
        }
        if (idleness(seat, each) > idleness(seat, room)) room = each;
    }
    *room = (sim_bot_contact){.id = memory->id, .footing = memory->at};
    return room;
}

/* One that is in the air is still to be sought where it took off, or else on what is under it. */
static void note_footing(const sim_seat *seat, sim_bot_contact *contact, bool is_new) {
    const sim_profile *body = &seat->catalog->traits[contact->species].profile;
    sim_surface under;
    bool has_ground =
        sim_surface_below(seat->scene, sim_xz_of(contact->at), contact->at.y + AIRBORNE, &under) &&
        under.height > seat->scene->terrain.sea_level;
    bool exact = contact->doubt == 0 && !body->flies;
    if (has_ground && (!exact || is_new || contact->at.y - under.height <= AIRBORNE))
        contact->footing = (sim_vec3){contact->at.x, under.height, contact->at.z};
    else if (!exact)
        contact->footing = contact->at;
}

static bool comes_for_it(const sim_seat *seat, const sim_bot_contact *contact,
                         const sim_memory *memory) {
    const sim_species *kind = sim_contact_species(seat, contact);
    if (memory->source == SIM_SENSE_TOUCH) return true;
    float distance = sim_seat_distance(seat, contact->at);
    if (!is_armed(kind) || distance > CHARGE) return false;
    float closing = -sim_xz_dot(contact->velocity, sim_seat_toward(seat, contact->at));
    return distance < TOO_CLOSE ||
           (closing > 0.5f * kind->speed && closing > 0.9f * sim_xz_length(contact->velocity));
}

static bool has_fallen(const sim_bot *bot, sim_id id) {
    for (int i = 0; i < SIM_BOT_FALLEN; i++)
        if (bot->fallen[i] == id) return true;
    return false;
}

static void take_in(sim_seat *seat, const sim_memory *memory) {
    sim_bot_contact *contact = sim_contacts_find(seat, memory->id);
    uint32_t sensed_at = sim_min_u32(memory->sensed_at - 1, seat->tick);
    bool is_new = !contact;
    if (is_new && sim_seat_since(seat, sensed_at) > FRESH) return; /* it was dropped for a reason */
    if (is_new) contact = admit(seat, memory);
    if (!is_new && sensed_at <= contact->sensed_at) {
        contact->in_sight &= memory->in_sight;
        return;
    }
    bool seen = memory->source == SIM_SENSE_SIGHT;
    if (sim_vec3_distance2(contact->footing, memory->at) > CHARGE * CHARGE) is_new = true;
    contact->species = memory->species;
    contact->at = memory->at;
    contact->doubt = memory->doubt;
    contact->sensed_at = sensed_at;
    contact->missed = 0;
    contact->in_sight = memory->in_sight;
    if (seen) contact->facing = memory->facing;
    if (seen || !memory->in_sight) contact->velocity = memory->heading;
    note_footing(seat, contact, is_new);
    contact->hostile |= comes_for_it(seat, contact, memory);
}

/* A blow from one that it is looking at leaves no new memory, so it blames whoever faces it. */
static void blame(sim_seat *seat) {
    if (seat->life->hurt_at == seat->bot->hurt_at) return;
    seat->bot->hurt_at = seat->life->hurt_at;
    SIM_EACH_CONTACT(each, seat)
    if (each->in_sight && is_armed(sim_contact_species(seat, each)) &&
        sim_xz_dot(each->facing, sim_seat_toward(seat, each->at)) < -0.95f)
        each->hostile = 1;
}

void sim_contacts_update(sim_seat *seat) {
    SIM_EACH_CONTACT(each, seat) {
        if (each->id == 0) continue;
        if (each->in_sight && !sim_recall_find(&seat->recall, each->id)) each->in_sight = 0;
        if (is_stale(seat, each)) *each = (sim_bot_contact){0};
    }
    for (uint32_t i = 0; i < seat->species->memory_size; i++) {
        const sim_memory *memory = &seat->recall.entries[i];
        if (sim_recall_holds(&seat->recall, memory) && memory->id != 0 &&
            matters(seat, memory->species) && !has_fallen(seat->bot, memory->id))
            take_in(seat, memory);
    }
    blame(seat);
}

void sim_contacts_see_gone(sim_seat *seat, sim_bot_contact *contact) {
    sim_id *fallen = seat->bot->fallen;
    memmove(fallen + 1, fallen, (SIM_BOT_FALLEN - 1) * sizeof *fallen);
    fallen[0] = contact->id;
    float regrows = sim_contact_species(seat, contact)->regrows_after;
    if (sim_contact_is_in(contact, seat->catalog->pickups) && regrows > 0) {
        contact->in_sight = 0;
        contact->dropped_until = sim_seat_after(seat, regrows);
    } else {
        *contact = (sim_bot_contact){0};
    }
}
