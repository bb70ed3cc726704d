#include <islesim/types.h>

const char *sim_version(void) {
    return SIM_VERSION_TEXT;
}
