/* Something that can be drawn any number of times. Its meshes are carved when first needed, so a
 * level with many designs opens at once. */
#ifndef VIEW_SCENERY_DESIGN_H
#define VIEW_SCENERY_DESIGN_H

#include "scenery/carve.h"
#include "scenery/items.h"

typedef enum design_source { FROM_PROP, FROM_MODEL, FROM_BODY, FROM_BRIDGE } design_source;

typedef struct design {
    design_source source;
    const cJSON *entry; /* the scenario's prop, species, body or bridge */
    size_t index;       /* of that prop or bridge */
    /* The rest is derived. */
    const cJSON *parts; /* of its model, or NULL */
    sim_vec3 low, high;
    bool varied;   /* it has variants */
    bool round;    /* it is the same whichever way it faces */
    float canopy;  /* m, the radius of its leaves; or 0 */
    item stand_in; /* for a bare shape from afar, so that all sizes share one mesh; or ITEMS */
    colour paint;  /* of the stand-in */
    mould_id moulds[GRAINS][VARIANTS];
} design;

design design_make(const stage *level, design_source source, const cJSON *entry, size_t index);
mould_id design_mould(design *self, const stage *level, kit *into, bool lavish, grain fineness,
                      uint32_t variant);

#endif
