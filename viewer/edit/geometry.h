/* Writing places and sizes into an entry of the text. */
#ifndef VIEW_EDIT_GEOMETRY_H
#define VIEW_EDIT_GEOMETRY_H

#include "edit/workings.h"

void write_spot(editor *self, size_t entry, const char *key, map_spot spot);
/* The entry of a region is its area. */
void write_area(editor *self, size_t entry, map_area area);
/* Puts an entry that is as `view` describes at another place. */
bool write_move(editor *self, size_t entry, const thing_view *view, map_spot to);
/* Makes an entry the shape of that name and size. */
void write_shape(editor *self, size_t entry, const char *shape, sim_vec3 size);

#endif
