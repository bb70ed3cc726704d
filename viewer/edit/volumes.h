/* Editing a model's collision volumes. The result is an editor like any other, of a model file: its
 * things are of the kind THING_VOLUME, whose types are the shapes, and places are in the model at
 * rest. Its stage has no terrain, and one prop: the model at the origin, with its mesh if it has
 * one. sim_inspect_model_piece, sim_inspect_bone and sim_inspect_clip work on that level. */
#ifndef VIEW_EDIT_VOLUMES_H
#define VIEW_EDIT_VOLUMES_H

#include "edit/things.h"

/* One of a level's models, as thing_type lists them for props. If it has no file yet, a save makes
 * NAME.model.json beside the scenario. NULL on failure. */
editor *volumes_open_model(const editor *level, const char *name, sim_error *error);
/* A model file, or an OBJ file. The model of MESH.obj is MESH.model.json, which starts from a fit
 * if it does not exist. `level` supplies materials, and may be NULL. */
editor *volumes_open_file(const editor *level, const char *path, sim_error *error);
/* The model's name, in its stage and in the level. */
const char *volumes_model(const editor *self);

/* Replaces all volumes with at most `most` fitted to the mesh; 0 is as many as it calls for. */
bool volumes_fit(editor *self, bool boxes, uint32_t most);
/* A NULL `bone` detaches it. thing_choice lists the bones for "bone". */
bool volume_attach(editor *self, uint32_t index, const char *bone);

/* NULL past the end. `seconds` may be NULL. */
const char *volumes_clip(const editor *self, size_t index, float *seconds);
/* A volume's box `time` seconds into a clip, or at rest if that is NULL. Neither sets a message. */
bool volume_posed(const editor *self, uint32_t index, const char *clip, float time, thing_box *box);
bool volume_pick(const editor *self, sim_segment ray, const char *clip, float time, thing *found);

/* After a save: has the level take this model from its file, as an edit of the level, or merely
 * reloads the level if it does so already. The message is the level's. */
bool volumes_use_in(const editor *self, editor *level);

#endif
