#ifndef SIM_WORLD_MODELS_H
#define SIM_WORLD_MODELS_H

#include "geometry/convex.h"

#include <islesim/models.h>

sim_limb sim_limb_of(const char *name, const sim_convex *leaf);

#endif
