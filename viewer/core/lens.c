#include "core/lens.h"

#include <cglm/cam.h>
#include <cglm/frustum.h>
#include <string.h>

static const float NEAR_DISTANCE = 0.15f, FAR_DISTANCE = 12000; /* m */

static lens aimed(sim_vec3 eye, sim_vec3 forward, int width, int height) {
    lens self = {.eye = eye, .forward = vec_unit(forward), .width = width, .height = height};
    bool upright = fabsf(self.forward.y) > 0.99999f;
    self.right = upright ? vec(1, 0, 0) : vec_unit(vec_cross(self.forward, vec(0, 1, 0)));
    self.up = vec_cross(self.right, self.forward);
    return self;
}

static void project_by(lens *self, mat4 projection) {
    sim_vec3 r = self->right, u = self->up, f = self->forward, eye = self->eye;
    mat4 view = {{r.x, u.x, -f.x, 0},
                 {r.y, u.y, -f.y, 0},
                 {r.z, u.z, -f.z, 0},
                 {-vec_dot(r, eye), -vec_dot(u, eye), vec_dot(f, eye), 1}};
    mat4 to_clip;
    vec4 planes[6];
    glm_mat4_mul(projection, view, to_clip);
    glm_frustum_planes(to_clip, planes);
    memcpy(self->to_clip, to_clip, sizeof to_clip);
    memcpy(self->planes, planes, sizeof planes);
}

lens lens_make(sim_vec3 eye, sim_vec3 forward, float fov, int width, int height) {
    lens self = aimed(eye, forward, width, height);
    self.fov = fov;
    self.near_distance = NEAR_DISTANCE;
    self.far_distance = FAR_DISTANCE;
    mat4 projection;
    glm_perspective(fov, (float)width / (float)height, self.near_distance, self.far_distance,
                    projection);
    project_by(&self, projection);
    return self;
}

lens lens_make_parallel(sim_vec3 middle, sim_vec3 forward, float reach, float depth, int pixels) {
    lens self = aimed(vec_along(middle, vec_unit(forward), -depth / 2), forward, pixels, pixels);
    self.far_distance = depth;
    mat4 projection;
    glm_ortho(-reach, reach, -reach, reach, 0, depth, projection);
    project_by(&self, projection);
    return self;
}

static float inside_by(const float plane[4], sim_vec3 point) {
    return plane[0] * point.x + plane[1] * point.y + plane[2] * point.z + plane[3];
}

bool lens_sees_ball(const lens *self, sim_vec3 centre, float radius) {
    for (int i = 0; i < 6; i++)
        if (inside_by(self->planes[i], centre) < -radius) return false;
    return true;
}

bool lens_sees_box(const lens *self, sim_vec3 low, sim_vec3 high) {
    for (int i = 0; i < 6; i++) {
        const float *plane = self->planes[i];
        sim_vec3 innermost = vec(plane[0] > 0 ? high.x : low.x, plane[1] > 0 ? high.y : low.y,
                                 plane[2] > 0 ? high.z : low.z);
        if (inside_by(plane, innermost) < 0) return false;
    }
    return true;
}

static float focal_pixels(const lens *self) {
    return (float)self->height / 2 / tanf(self->fov / 2);
}

bool lens_project(const lens *self, sim_vec3 point, float *x, float *y) {
    sim_vec3 offset = vec_sub(point, self->eye);
    float depth = vec_dot(offset, self->forward);
    if (depth < self->near_distance) return false;
    float scale = focal_pixels(self) / depth;
    *x = (float)self->width / 2 + vec_dot(offset, self->right) * scale;
    *y = (float)self->height / 2 - vec_dot(offset, self->up) * scale;
    return true;
}

sim_vec3 lens_ray(const lens *self, float x, float y) {
    sim_vec3 ray = vec_scale(self->forward, focal_pixels(self));
    ray = vec_along(ray, self->right, x - (float)self->width / 2);
    return vec_unit(vec_along(ray, self->up, (float)self->height / 2 - y));
}
