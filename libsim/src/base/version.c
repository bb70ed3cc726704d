#include "base/behaviour.h"

#include <islesim/types.h>

const char *sim_version(void) {
    return SIM_VERSION_TEXT;
}

uint32_t sim_behaviour(void) {
    return SIM_BEHAVIOUR;
}
