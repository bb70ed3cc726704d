/* What a bot knows of others, and whose side they are on. */
#ifndef SIM_WORLD_BOTS_CONTACTS_H
#define SIM_WORLD_BOTS_CONTACTS_H

#include "world/bots/seat.h"

/* Takes in what is new in its player's memory, and forgets what has gone stale. */
void sim_contacts_update(sim_seat *seat);
void sim_contacts_see_gone(sim_seat *seat, sim_bot_contact *contact);
/* NULL if it knows of no such id. */
sim_bot_contact *sim_contacts_find(const sim_seat *seat, sim_id id);

/* Its quarry, or a player of another team. */
bool sim_contact_is_prey(const sim_seat *seat, const sim_bot_contact *contact);
/* Prey, or anything else that has come for it and is not to be avoided. */
bool sim_contact_is_foe(const sim_seat *seat, const sim_bot_contact *contact);
bool sim_contact_is_ally(const sim_seat *seat, const sim_bot_contact *contact);
/* A foe that can hurt it, and was sensed just now. */
bool sim_contact_is_threat(const sim_seat *seat, const sim_bot_contact *contact);
/* Whether its kind bears a gun. */
bool sim_contact_shoots(const sim_seat *seat, const sim_bot_contact *contact);
/* Where it is by now, if it has kept going for the little while that is worth guessing. */
sim_vec3 sim_contact_reckon(const sim_seat *seat, const sim_bot_contact *contact);

static inline const sim_species *sim_contact_species(const sim_seat *seat,
                                                     const sim_bot_contact *contact) {
    return &seat->catalog->species[contact->species];
}

static inline bool sim_contact_is_in(const sim_bot_contact *contact, sim_species_set set) {
    return contact->id != 0 && sim_species_in(set, contact->species);
}

/* m between its side and the player's. */
static inline float sim_contact_gap(const sim_seat *seat, const sim_bot_contact *contact) {
    return sim_seat_distance(seat, sim_contact_reckon(seat, contact)) - seat->species->radius -
           sim_contact_species(seat, contact)->radius;
}

#define SIM_EACH_CONTACT(each, seat)                                                               \
    for (sim_bot_contact * (each) = (seat)->contacts;                                              \
         (each) < (seat)->contacts + SIM_BOT_CONTACTS; (each)++)

#endif
