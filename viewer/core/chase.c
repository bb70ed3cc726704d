#include "core/chase.h"

#include <islesim/story.h>
#include <string.h>

enum { SETTLING_STEPS = 8 };
static const float PERSON = 1.8f;        /* m tall, for whom a scenario's `camera` is meant */
static const float CROUCH_RATE = 10;     /* 1/s */
static const float OVER_THE_GUN = 0.35f; /* m farther out and up than the scenario's camera */
static const float AT_HER_BACK = 0.9f;   /* m behind her, within which she would fill the picture */
static const float FRONT_TURN = 155 * DEGREE, FRONT_PITCH = -4 * DEGREE;
static const float FRONT_DISTANCE = 2.9f, FRONT_HEIGHT = 1.15f, FRONT_SHOULDER = 1.2f; /* m */

static const float FALLEN_PITCH = -55 * DEGREE, FALLEN_DISTANCE = 5; /* over the heads of a mob */

static const cJSON *camera_of(const stage *level) {
    return json_member(level->scenario, "camera");
}

bool chase_starts_first(const stage *level) {
    const char *person = cJSON_GetStringValue(json_member(camera_of(level), "mode"));
    return person && strcmp(person, "first") == 0;
}

static void rig(sim_boom *boom, const chase *self, const stage *level, float front) {
    const cJSON *camera = camera_of(level);
    float swung = front * front * (3 - 2 * front);
    float out = self->first_person && front == 0 ? 0 : self->size;
    float distance = number_in(camera, "distance", 4) * exp2f(self->zoom);
    float height = number_in(camera, "height", 1.6f) * self->crouch;
    float shoulder = number_in(camera, "shoulder", 0.6f);
    shoulder += copysignf(OVER_THE_GUN, shoulder);
    if (out > 0) height += OVER_THE_GUN;
    boom->yaw = self->yaw + FRONT_TURN * swung;
    boom->pitch = mixed(self->pitch, self->fallen ? FALLEN_PITCH : FRONT_PITCH, swung);
    boom->distance = out * mixed(distance, self->fallen ? FALLEN_DISTANCE : FRONT_DISTANCE, swung);
    boom->shoulder = out * mixed(shoulder, FRONT_SHOULDER, swung);
    boom->height = self->size * mixed(height, FRONT_HEIGHT, swung);
    boom->fov = number_in(camera, "fov", 60) * DEGREE;
}

static void take_measure(chase *self, const actor *whom, float seconds, const show *frame) {
    float stature = number_in(stage_species(frame->stage, whom->is.species), "height", PERSON);
    sim_bearing bearing = {.height = stature};
    if (frame->world) sim_inspect_bearing(frame->world, whom->is.id, &bearing);
    self->boom.feet = whom->is.position;
    self->boom.velocity = whom->is.velocity;
    self->boom.stature = stature;
    self->size = whom->is.role == SIM_ROLE_PLAYER ? 1 : fmaxf(stature / PERSON, 0.6f);
    self->crouch = mixed(bearing.height / stature, self->crouch, expf(-CROUCH_RATE * seconds));
}

void chase_follow(chase *self, const actor *whom, float seconds, show *frame) {
    int width = frame->lens.width, height = frame->lens.height;
    self->fallen = !whom;
    bool fresh = self->size == 0;
    if (whom) take_measure(self, whom, fresh ? 100 : seconds, frame);
    if (!whom || fresh) self->boom.velocity = vec(0, 0, 0);
    rig(&self->boom, self, frame->stage, self->front);
    self->boom.aspect = (float)width / (float)height;
    self->boom.near_distance = lens_make(vec(0, 0, 0), vec(0, 0, 1), 1, 1, 1).near_distance;
    for (int step = 0; step < (fresh ? SETTLING_STEPS : 1); step++)
        sim_inspect_boom(frame->stage->level, frame->world, &self->boom, fresh ? 0.25f : seconds);
    frame->lens = lens_make(self->boom.eye, self->boom.forward, self->boom.fov, width, height);
    sim_vec3 head = vec_add(self->boom.feet, vec(0, self->boom.height, 0));
    float behind = vec_dot(vec_sub(head, self->boom.eye), self->boom.forward);
    frame->first_person =
        self->boom.distance == 0 || (self->front == 0 && behind < AT_HER_BACK * self->size);
}

sim_boom chase_sight(const chase *self, const stage *level, const sim_world *world) {
    sim_boom boom = self->boom;
    rig(&boom, self, level, 0);
    sim_inspect_boom(level->level, world, &boom, 0);
    return boom;
}

bool chase_cut_scene(show *frame) {
    sim_story story = {.size = sizeof story};
    if (frame->world && !sim_world_outcome(frame->world)) sim_world_story(frame->world, &story);
    if (story.still_count == 0) return false;
    int width = frame->lens.width, height = frame->lens.height;
    float half_diagonal = tanf(fminf(story.fov, 150 * DEGREE) / 2);
    float fov = 2 * atanf(half_diagonal / hypotf(1, (float)width / (float)height));
    frame->lens = lens_make(story.eye, story.forward, fov, width, height);
    frame->first_person = false;
    return true;
}
