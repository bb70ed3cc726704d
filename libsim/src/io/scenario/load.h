#ifndef SIM_IO_SCENARIO_LOAD_H
#define SIM_IO_SCENARIO_LOAD_H

#include "world/blueprint.h"

/* As sim_level_create, for the resolved text of a trace: the files that it names come from `assets`
 * alone, which are copied, and neither `extends` nor the built-in library applies. No file is read.
 */
sim_status sim_level_create_sealed(const sim_level_def *def, const sim_asset *assets,
                                   uint32_t asset_count, sim_level **out, sim_error *err);

/* The level has only the navigation that its cache held, and is fit for nothing but baking. */
sim_status sim_level_create_uncharted(const sim_level_def *def, sim_level **out, sim_error *err);

#endif
