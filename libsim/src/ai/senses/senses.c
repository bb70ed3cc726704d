#include "ai/senses/senses.h"

void sim_ai_sense(sim_ai *ai) {
    sim_agenda_call_roll(ai);
    sim_ai_feel_heat(ai); /* first, so that nothing seen takes the place of a fire at hand */
    sim_ai_look(ai);
    sim_ai_listen(ai);
    sim_ai_smell(ai);
    sim_ai_sense_herds(ai);
}
