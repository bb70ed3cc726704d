/* The parts of the land layer. Each `create` gives NULL after a printed error, and each `destroy`
 * allows NULL. Their shaders find the mottle on MOTTLE_UNIT. */
#ifndef VIEW_LAND_PARTS_H
#define VIEW_LAND_PARTS_H

#include "land/ground.h"

enum { OWN_UNIT, MOTTLE_UNIT };

typedef struct terrain terrain;
terrain *terrain_create(const ground *land, quality wanted);
void terrain_draw(terrain *self, const lens *view);
void terrain_destroy(terrain *self);

/* What reaches to the horizon: the sea, or without one a meadow at the foot of the terrain. */
typedef struct sea sea;
sea *sea_create(const ground *land, quality wanted);
void sea_draw(const sea *self);
void sea_destroy(sea *self);

typedef struct sky sky;
sky *sky_create(const stage *level, quality wanted);
void sky_draw(const sky *self, const show *frame);
void sky_destroy(sky *self);

#endif
