#include "replay/spectator.h"

#include "report.h"

#include <string.h>

static const float FOV = 55 * DEGREE, TOP_FOV = 30 * DEGREE, STEEPEST = 88 * DEGREE;
static const float HEADING_RATE = 4; /* 1/s */
static const float CLOSE_ABOVE = 80; /* m */
static const float NOTCH = 0.25f;    /* doublings of distance for a notch of the wheel */

/* By id or name, or else the first of a species. */
static const actor *named(const actor_list *cast, const char *name) {
    for (size_t i = 0; i < cast->count; i++) {
        const sim_entity *is = &cast->items[i].is;
        char id[16];
        snprintf(id, sizeof id, "%u", is->id);
        if (strcmp(id, name) == 0 || (is->name && strcmp(is->name, name) == 0))
            return &cast->items[i];
    }
    for (size_t i = 0; i < cast->count; i++)
        if (strcmp(cast->items[i].is.species, name) == 0) return &cast->items[i];
    return NULL;
}

static void follow(spectator *self, const actor *whom) {
    if (!whom) return;
    self->from = VANTAGE_FOLLOW;
    self->followed = whom->is.id;
    self->heading = whom->is.yaw;
    self->orbit = 0;
    self->behind = (chase){.pitch = -10 * DEGREE};
    if (whom->is.role != SIM_ROLE_PLAYER) /* to show what it is among */
        self->behind = (chase){.pitch = -16 * DEGREE, .zoom = 0.8f};
}

static void fly_from(spectator *self, sim_vec3 eye, sim_vec3 forward) {
    self->from = VANTAGE_FREE;
    self->eye = eye;
    self->yaw = atan2f(forward.x, forward.z);
    self->pitch = clamped(atan2f(forward.y, hypotf(forward.x, forward.z)), -STEEPEST, STEEPEST);
}

/* Of the terrain, or without any of all who are there. Returns its longer side in metres. */
static float overview(const stage *level, const actor_list *cast, sim_vec3 *middle) {
    sim_vec3 low = vec(0, 0, 0), high = vec(level->info.extent_x, 0, level->info.extent_z);
    for (size_t i = 0; !level->info.has_terrain && i < cast->count; i++) {
        sim_vec3 at = cast->items[i].is.position;
        low = i ? vec(fminf(low.x, at.x), at.y, fminf(low.z, at.z)) : at;
        high = i ? vec(fmaxf(high.x, at.x), at.y, fmaxf(high.z, at.z)) : at;
    }
    *middle = vec_mix(low, high, 0.5f);
    return fmaxf(fmaxf(high.x - low.x, high.z - low.z), 30);
}

exit_status spectator_start(spectator *self, const launch *asked, const stage *level,
                            const actor_list *cast) {
    *self = (spectator){0};
    sim_vec3 middle;
    float side = overview(level, cast, &middle);
    sim_vec3 back = vec(0, side * 0.4f, side * 0.65f);
    fly_from(self, vec_add(middle, back), vec_scale(back, -1));
    self->above = vec_add(middle, vec(0, side * 0.6f / tanf(TOP_FOV / 2), 0));

    for (size_t i = cast->count; i-- > 0;)
        if (cast->items[i].is.role == SIM_ROLE_PLAYER) follow(self, &cast->items[i]);
    if (asked->select) {
        const actor *chosen = named(cast, asked->select);
        if (!chosen)
            return fail(EXIT_BAD_INPUT,
                        "--select: nobody has the id, name or species '%s' at that tick",
                        asked->select);
        follow(self, chosen);
        self->selected = chosen->is.id;
        self->above = vec_add(chosen->is.position, vec(0, CLOSE_ABOVE, 0));
    }
    const char *camera = asked->camera ? asked->camera : "";
    if (strcmp(camera, "free") == 0) self->from = VANTAGE_FREE;
    if (strcmp(camera, "top") == 0) self->from = VANTAGE_TOP;
    self->behind.first_person = strcmp(camera, "first") == 0;
    self->behind.front = strcmp(camera, "front") == 0;
    return EXIT_DONE;
}

/* The one whose middle is nearest the pointer, of those that it is on or within a few points of. */
static sim_id pointed_at(const show *frame, float x, float y) {
    const lens *through = &frame->lens;
    sim_vec3 ray = lens_ray(through, x * frame->scale, y * frame->scale);
    float slack = 12 * frame->scale * through->fov / (float)through->height; /* radians */
    sim_id best = 0;
    float least_miss = 1;
    for (size_t i = 0; i < frame->actors.count; i++) {
        const sim_entity *is = &frame->actors.items[i].is;
        if (is->role != SIM_ROLE_CREATURE && is->role != SIM_ROLE_PLAYER) continue;
        const cJSON *species = stage_species(frame->stage, is->species);
        float half = number_in(species, "height", 1) / 2;
        sim_vec3 to = vec_sub(vec_add(is->position, vec(0, half, 0)), through->eye);
        float along = vec_dot(to, ray);
        float reach = fmaxf(half, number_in(species, "radius", 0.5f)) + slack * along;
        float miss = vec_distance(to, vec_scale(ray, along)) / reach;
        if (along < 0.5f || miss >= least_miss) continue;
        best = is->id;
        least_miss = miss;
    }
    return best;
}

static const actor *next_after(const actor_list *cast, sim_id id) {
    const actor *first = NULL;
    for (size_t i = 0; i < cast->count; i++) {
        const actor *one = &cast->items[i];
        if (one->is.role != SIM_ROLE_CREATURE && one->is.role != SIM_ROLE_PLAYER) continue;
        if (one->is.id > id) return one;
        if (!first) first = one;
    }
    return first;
}

static void change_camera(spectator *self, const show *frame) {
    if (self->from == VANTAGE_FOLLOW) {
        fly_from(self, frame->lens.eye, frame->lens.forward);
    } else if (self->from == VANTAGE_FREE) {
        self->from = VANTAGE_TOP;
        const actor *chosen = actor_find(&frame->actors, self->selected);
        if (chosen) self->above = vec_add(chosen->is.position, vec(0, CLOSE_ABOVE, 0));
    } else {
        self->from = VANTAGE_FREE;
        follow(self, actor_find(&frame->actors, self->selected ? self->selected : self->followed));
    }
}

/* The higher it is, the faster it goes. */
static void fly(sim_vec3 *eye, sim_vec3 ahead, sim_vec3 right, const input *in, float seconds,
                const stage *level) {
    float ground = stage_ground(level, eye->x, eye->z), above = fabsf(eye->y - ground);
    float step = (8 + above * 0.6f) * (in->held[ACTION_RUN] ? 4 : 1) * seconds;
    *eye = vec_along(vec_along(*eye, ahead, in->forward * step), right, in->right * step);
    eye->y += (float)(in->held[ACTION_RISE] - in->held[ACTION_SINK]) * step;
    if (level->info.has_terrain) eye->y = fmaxf(eye->y, stage_ground(level, eye->x, eye->z) + 0.5f);
    *eye = vec(clamped(eye->x, -2e4f, 2e4f), clamped(eye->y, -1e4f, 2e4f),
               clamped(eye->z, -2e4f, 2e4f));
}

void spectator_update(spectator *self, const input *in, float seconds, const show *frame) {
    if (in->pressed[ACTION_SELECT])
        self->selected = pointed_at(frame, in->pointer_x, in->pointer_y);
    if (in->pressed[ACTION_CAMERA]) change_camera(self, frame);
    if (in->pressed[ACTION_FOLLOW_NEXT]) {
        bool chosen = self->selected && self->selected != self->followed;
        const actor *whom = chosen ? actor_find(&frame->actors, self->selected) : NULL;
        follow(self, whom ? whom : next_after(&frame->actors, self->followed));
        self->selected = self->followed;
    }
    self->elapsed = seconds;
    if (self->from == VANTAGE_FOLLOW) {
        self->orbit -= in->turn_right;
        self->behind.pitch = clamped(self->behind.pitch + in->turn_up, -STEEPEST, STEEPEST);
        self->behind.zoom = clamped(self->behind.zoom - in->wheel * NOTCH, -1, 4);
    } else if (self->from == VANTAGE_FREE) {
        self->yaw -= in->turn_right;
        self->pitch = clamped(self->pitch + in->turn_up, -STEEPEST, STEEPEST);
        sim_vec3 ahead = vec_facing(self->yaw, self->pitch);
        self->eye = vec_along(self->eye, ahead, in->wheel * 4);
        fly(&self->eye, ahead, vec_facing(self->yaw - TURN / 4, 0), in, seconds, frame->stage);
    } else {
        float ground = stage_ground(frame->stage, self->above.x, self->above.z);
        self->above.y = ground + fmaxf((self->above.y - ground) * exp2f(-in->wheel * NOTCH), 10);
        sim_vec3 dragged = vec(-in->turn_right, 0, in->turn_up);
        self->above = vec_along(self->above, dragged, (self->above.y - ground) * TOP_FOV / 2);
        fly(&self->above, vec(0, 0, -1), vec(1, 0, 0), in, seconds, frame->stage);
    }
}

void spectator_cut(spectator *self, const actor_list *cast) {
    if (!actor_find(cast, self->followed)) return;
    self->behind.boom = (sim_boom){0};
    self->behind.size = 0;
}

void spectator_fill(spectator *self, show *frame) {
    int width = frame->lens.width, height = frame->lens.height;
    frame->player = self->followed;
    frame->selected = self->selected;
    frame->first_person = frame->posing = false;
    if (self->from == VANTAGE_FREE) {
        frame->lens = lens_make(self->eye, vec_facing(self->yaw, self->pitch), FOV, width, height);
    } else if (self->from == VANTAGE_TOP) {
        frame->lens = lens_make(self->above, vec(0, -1, 0), TOP_FOV, width, height);
    } else {
        const actor *whom = actor_find(&frame->actors, self->followed);
        float kept = self->behind.first_person ? 0 : expf(-HEADING_RATE * self->elapsed);
        if (whom) self->heading = angle_mixed(whom->is.yaw, self->heading, kept);
        self->behind.yaw = self->heading + self->orbit;
        if (whom && self->behind.first_person) self->behind.pitch = whom->does.pitch;
        chase_follow(&self->behind, whom, frame->paused ? 0 : self->elapsed, frame);
        bool elsewhere = !self->selected && chase_cut_scene(frame);
        frame->posing = !elsewhere && self->behind.front > 0;
    }
    self->elapsed = 0;
}
