#include "cast/art.h"

#include "command.h"

#include <string.h>

static const uint32_t spots[] = {0x23202b, 0x23202b, 0x6b3a22, 0x23202b, 0x343c5c, 0};
static const uint32_t jacket[] = {0xe8452c, 0};
static const uint32_t rags[] = {0x8a5fc0, 0x3f86c9, 0xc9584f, 0xd9a93f, 0xe6e0cf, 0x2fa39a, 0};
static const uint32_t sweets[] = {0xff8a3d, 0x3fb6f2, 0xff6b9d, 0xffd23f, 0xa580f2, 0x35d0b0, 0};

static const art arts[] = {
    {"baby", "pecker", BUILD_BIRD, sculpt_baby, 1, spots, false},
    {"alpha_male", "pecker", BUILD_BIRD, sculpt_alpha_male, 1, spots, false},
    {"alpha_female", "pecker", BUILD_BIRD, sculpt_alpha_female, 1, spots, false},
    {NULL, "pecker", BUILD_BIRD, sculpt_spawn, 3, spots, false},
    {NULL, "hunter", BUILD_PERSON, sculpt_hunter, 1, jacket, true},
    {"jogger", "zombie", BUILD_PERSON, sculpt_jogger, 1, sweets, false},
    {NULL, "zombie", BUILD_PERSON, sculpt_zombie, 3, rags, false},
    {NULL, "foreman", BUILD_PERSON, sculpt_foreman, 1, rags, false},
    {NULL, "commuter", BUILD_PERSON, sculpt_commuter, 1, rags, false},
    {NULL, "watchman", BUILD_PERSON, sculpt_watchman, 1, rags, false},
    {NULL, "examiner", BUILD_PERSON, sculpt_examiner, 1, rags, false},
    {NULL, "conductor", BUILD_PLAIN, sculpt_conductor, 1, rags, false},
    {NULL, "target", BUILD_PLAIN, sculpt_target, 1, rags, false},
    {NULL, "wasp", BUILD_FLIER, sculpt_wasp, 1, rags, false},
    {"egg", NULL, BUILD_EGG, sculpt_egg, 2, spots, false},
    {"walker", NULL, BUILD_PERSON, sculpt_walker, 1, sweets, false},
    {"sentry", NULL, BUILD_PERSON, sculpt_sentry, 1, jacket, false},
};

static const art bean = {NULL, NULL, BUILD_PERSON, sculpt_bean, 1, sweets, false};
static const art drifter = {NULL, NULL, BUILD_FLIER, sculpt_drifter, 1, sweets, false};
static const art cart = {NULL, NULL, BUILD_PLAIN, sculpt_cart, 1, sweets, false};

static const art remains = {NULL, NULL, BUILD_PLAIN, sculpt_remains, 1, sweets, false};

static bool same(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool near(const rig *bones, int which, float height) {
    return bones->bone[which] && fabsf(rig_joint(bones, which).y - height) < 0.05f;
}

/* A scenario may give one of these names to a model of its own, which the art would not fit. */
static bool fits(const art *one, const rig *bones) {
    if (!one->model) return true;
    if (one->build == BUILD_BIRD) return near(bones, HEAD, 1) && near(bones, LEG + RIGHT, 0.45f);
    if (one->build == BUILD_FLIER) return near(bones, THORAX, 0.12f);
    if (one->sculpt == sculpt_conductor) return near(bones, HEAD, 2.7f);
    if (one->sculpt == sculpt_target) return bones->own == 2;
    for (int which = ARM; which < LIMBS; which++)
        if (!bones->bone[which]) return false;
    return near(bones, HEAD, 1.5f) && near(bones, HIPS, 0.9f);
}

static const art *art_named(const char *species, const char *model, const rig *bones) {
    for (size_t i = 0; i < COUNT_OF(arts); i++)
        if (same(arts[i].species, species) && same(arts[i].model, model) && fits(&arts[i], bones))
            return &arts[i];
    return NULL;
}

static const char *text_in(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

const art *art_for(const stage *level, const char *species, const char *model, const rig *bones) {
    const cJSON *own = stage_species(level, species);
    if (!model && same(text_in(own, "role"), "thing")) return &remains;
    if (!model && same(text_in(own, "body"), "box")) return &cart;
    if (!model && cJSON_IsTrue(json_member(own, "flies"))) return &drifter;
    for (const char *name = species; name; name = text_in(stage_species(level, name), "extends")) {
        const art *found = art_named(name, model, bones);
        if (found) return found;
    }
    return model ? art_named(NULL, model, bones) : &bean;
}
