/* From a resolved tree to a blueprint. Every value has its type and range by now; what is left to
 * check is that names exist and that keys agree with each other. */
#ifndef SIM_IO_SCENARIO_READER_H
#define SIM_IO_SCENARIO_READER_H

#include "io/scenario/document.h"
#include "io/scenario/names.h"
#include "io/scenario/suggest.h"
#include "world/blueprint.h"

typedef struct sim_reader {
    sim_document *document;
    const cJSON *root;
    sim_pool *pool; /* the level's; a string that did not fit shows in its `failed` */
    sim_blueprint *blueprint;
    sim_warner warner;
    sim_error *err;
    bool is_draft; /* for a designer, who loads it at each edit and decodes its pictures itself */

    const sim_asset *carried; /* what a sealed document has in place of files */
    uint32_t carried_count;
    sim_asset *assets; /* the blueprint's, as they grow */
    size_t asset_capacity, asset_bytes;
    sim_group *groups; /* the blueprint's */
    sim_names waymarkers, meshes;
    sim_names looks;    /* the `mesh` of each model that has one */
    sim_names subjects; /* the names that `who` can give; filled when first needed */
    struct sim_machinery_draft *machinery; /* or NULL */
    uint64_t placed_triangles;
} sim_reader;

/* Each needs those before it. */
sim_status sim_read_navigation(sim_reader *in);
sim_status sim_read_models(sim_reader *in);
sim_status sim_read_weapons(sim_reader *in);
sim_status sim_read_species(sim_reader *in);
sim_status sim_read_brains(sim_reader *in);
sim_status sim_read_props(sim_reader *in);
sim_status sim_read_bridges(sim_reader *in);
sim_status sim_read_body_roles(sim_reader *in);
sim_status sim_read_groups(sim_reader *in);
sim_status sim_read_watches(sim_reader *in);
sim_status sim_read_bots(sim_reader *in);
sim_status sim_read_partition(sim_reader *in);
sim_status sim_read_triggers(sim_reader *in);
sim_status sim_read_chart_plan(sim_reader *in);
void sim_read_camera(sim_reader *in);
sim_status sim_read_detail(sim_reader *in);
sim_status sim_read_scripted_camera(sim_reader *in, const cJSON *from, sim_scripted_camera *camera);
/* A trigger's `caption` and `cutscene`. */
sim_status sim_read_story(sim_reader *in, const cJSON *from, sim_trigger *trigger);
/* After the species' name and role. */
sim_status sim_read_remarks(sim_reader *in, const cJSON *from, sim_species *species);
void sim_read_acoustics(sim_reader *in);
/* A species' `weapon`, which may be NULL. */
sim_status sim_read_arms(sim_reader *in, const cJSON *names, sim_species *species);
/* After its speeds. */
void sim_read_species_sound(const cJSON *from, sim_species *species);

/* Makes the heights from a host's memory the document's heightmap and the blueprint's asset. */
sim_status sim_adopt_heights(sim_reader *in, const sim_level_def *def);
sim_status sim_adopt_meshes(sim_reader *in, const sim_level_def *def);
sim_status sim_read_navmesh(sim_reader *in);
sim_status sim_read_terrain(sim_reader *in);
/* The rest of `bodies`, and `joints`, once there is ground to put them on. */
sim_status sim_read_machinery(sim_reader *in);
/* Has a prop drawn as the mesh of that name. */
sim_status sim_read_prop_look(sim_reader *in, const cJSON *name, sim_prop *prop);
sim_status sim_read_mesh_prop(sim_reader *in, const cJSON *from, sim_prop *prop);

/* A species' `senses.herd`, `senses.touch` and `temper`. */
sim_status sim_read_sociability(sim_reader *in, const cJSON *from, sim_species *species);
/* After the species' name and role. `from` may be NULL. */
sim_status sim_read_steering(sim_reader *in, const cJSON *from, sim_species *species);
/* Fails unless some brain has a state or a node of that name. */
sim_status sim_check_state_name(sim_reader *in, const cJSON *name);
/* The name of a state of any brain, as an index into the blueprint's doings. */
sim_status sim_read_doing(sim_reader *in, const cJSON *name, uint32_t *index);

/* A species' `navigation`. */
sim_status sim_read_method(sim_reader *in, const cJSON *from, sim_method *method);

/* `bytes` are in the level's pool. */
sim_status sim_keep_asset(sim_reader *in, const char *name, sim_bytes bytes);
/* From the assets so far, or else the recording or the file. *path names it in messages. */
sim_status sim_read_asset(sim_reader *in, const cJSON *name, size_t limit, const char **path,
                          sim_bytes *bytes);

/* The `shape` of a prop or a part, upright with the middle of its base at the origin. */
sim_status sim_read_shape(sim_reader *in, const cJSON *from, sim_convex *out);
/* The sim_agency bits that go through an object's `material`, and its number as in sim_solid. */
sim_status sim_read_material(sim_reader *in, const cJSON *from, uint32_t *passes, uint32_t *number);
sim_status sim_read_skeleton(sim_reader *in, const cJSON *model, sim_skeleton *skeleton);
/* A NULL `name` gives SIM_NO_BONE, or a NULL model. */
sim_status sim_read_bone(sim_reader *in, const cJSON *model, const cJSON *name, uint32_t *index);
sim_status sim_read_model_name(sim_reader *in, const cJSON *name, const sim_compound **model);
/* Fails with `reason` if any of the keys, which end with NULL, is given. */
sim_status sim_refuse_keys(sim_reader *in, const cJSON *from, const char *const *keys,
                           const char *reason);

/* The index of the definition that `name` names in a section such as "species"; SIM_NONE for a
 * NULL `name`. */
sim_status sim_read_reference(sim_reader *in, const cJSON *name, const char *section,
                              const char *noun, uint32_t *index);
sim_status sim_read_selector(sim_reader *in, const cJSON *selector, sim_species_set *set);
/* False if `word` is no species, role or tag. */
bool sim_select_species(const sim_reader *in, const char *word, sim_species_set *set);
void sim_offer_selectors(const sim_reader *in, sim_suggestion *suggestion);
/* A place or a waymarker's name. A NULL `value` gives a place that is not given. */
sim_status sim_read_destination(sim_reader *in, const cJSON *value, sim_place *place);
sim_status sim_read_via(sim_reader *in, const cJSON *list, sim_places_in_order *via);
void sim_offer_waymarkers(const sim_reader *in, sim_suggestion *suggestion);
sim_status sim_read_rectangles(sim_reader *in, const cJSON *list, const sim_rectangle **out,
                               uint32_t *count);
sim_status sim_read_event(sim_reader *in, const cJSON *name, uint32_t *event);
/* Leaves *who alone if the key is null. */
sim_status sim_read_who(sim_reader *in, const cJSON *from, const char *key, sim_who *who);
/* SIM_NONE if the level has no such event. */
uint32_t sim_find_event(const sim_blueprint *blueprint, const char *name);

/* These give 0, false or NULL for a key that is null. */
float sim_read_float(const cJSON *object, const char *key);
uint32_t sim_read_whole(const cJSON *object, const char *key);
/* Degrees as radians. */
float sim_read_angle(const cJSON *object, const char *key);
/* Degrees as radians from -pi to pi. */
float sim_read_yaw(const cJSON *object, const char *key);
bool sim_read_flag(const cJSON *object, const char *key);
uint32_t sim_read_choice(const cJSON *object, const char *key, const char *const *choices);
/* A copy that the level owns. */
const char *sim_read_text(sim_reader *in, const cJSON *object, const char *key);
/* Fills `count` numbers from a list, or all of them from one number. False for null. */
bool sim_read_floats(const cJSON *object, const char *key, float *out, uint32_t count);
sim_place sim_read_place(const cJSON *object, const char *key);
sim_place sim_read_coordinates(const cJSON *list);

#endif
