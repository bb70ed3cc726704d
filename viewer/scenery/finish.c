#include "scenery/finish.h"

#include "command.h"
#include "core/names.h"

#include <string.h>

static const tiling ASHLAR = {1.15f, 0.6f, 0.05f, 0.5f, 0.07f, 0, 0};
static const tiling BRICKS = {0.62f, 0.3f, 0.04f, 0.5f, 0.11f, 0, 0};
static const tiling FLAGS = {1.3f, 1.3f, 0.06f, 0.5f, 0.06f, 0, 0};
static const tiling SLABS = {2.4f, 1.2f, 0.03f, 0, 0.03f, 0, 0};
static const tiling PLANKS = {3.2f, 0.3f, 0.025f, 0.37f, 0.08f, 0, 0};
static const tiling STAVES = {0.3f, 40, 0.025f, 0, 0.08f, 0, 0};
static const tiling FOLDS = {0.22f, 40, 0, 0, 0.14f, 0, 0};
static const tiling SHINGLES = {0.55f, 0.48f, 0.04f, 0.5f, 0.1f, 0, 0};
static const tiling THATCH = {0.14f, 0.6f, 0, 0.5f, 0.1f, 0, 0};
static const tiling PEBBLES = {1, 1, 0, 0.5f, 0.22f, 0.16f, 0};
static const tiling SPRIGS = {0.4f, 0.4f, 0, 0.5f, 0.25f, 0.22f, 0};
static const tiling HAZARD = {40, 0.6f, 0, 0, 0, 0, 0x33343c};
static const tiling REFLECTOR = {40, 0.17f, 0, 0, 0, 0, 0xffffff};

enum {
    SANDSTONE = 0xe2cba0,
    STONE = 0xf0dab6,
    WOOD = 0xc58c4e,
    BARK = 0x8d5b36,
    LEAF = 0x58b83c,
    STEEL = 0x8fa3ba,
    YELLOW = 0xffc21f,
    RED = 0xd8433a,
    LAMPLIGHT = 0xffd97a
};

/* The first whose word is in a material's name. */
static const struct {
    const char *word;
    finish is;
} materials[] = {
    {"barrier", {.form = FORM_UNSEEN}},
    {"flag", {FORM_FACED, 0xd3c6ad, .tiles = &FLAGS}},
    {"sandstone", {FORM_FACED, SANDSTONE, .tiles = &ASHLAR, .trim = TRIM_COPING}},
    {"stone", {FORM_FACED, STONE, .tiles = &ASHLAR, .trim = TRIM_COPING}},
    {"rock", {FORM_BOULDER, .colour = 0xa9a7a6}},
    {"brick", {FORM_FACED, 0xc9654a, .tiles = &BRICKS, .trim = TRIM_COPING}},
    {"concrete", {FORM_FACED, 0xbfc1c2, .tiles = &SLABS}},
    {"soundproof", {FORM_FACED, 0x8a86b0, .tiles = &FLAGS}},
    {"wood", {FORM_FACED, WOOD, .tiles = &PLANKS}},
    {"plank", {FORM_FACED, WOOD, .tiles = &PLANKS}},
    {"timber", {FORM_FACED, 0x8a5c38, .tiles = &PLANKS}},
    {"steel", {FORM_FACED, .colour = STEEL}},
    {"metal", {FORM_FACED, .colour = STEEL}},
    {"iron", {FORM_FACED, 0x5f6c7b, .tiles = &FOLDS}},
    {"slate", {FORM_FACED, 0x5a74a8, .tiles = &SHINGLES}},
    {"roof", {FORM_FACED, 0xd2603f, .tiles = &SHINGLES}},
    {"straw", {FORM_FACED, 0xffc94e, .tiles = &THATCH}},
    {"hay", {FORM_FACED, 0xffc94e, .tiles = &THATCH}},
    {"sand", {FORM_FACED, 0xead596, .tiles = &PEBBLES}},
    {"gravel", {FORM_FACED, 0xb3a893, .tiles = &PEBBLES}},
    {"ballast", {FORM_FACED, 0x807a74, .tiles = &PEBBLES}},
    {"carpet", {FORM_FACED, .colour = 0xc22f3e}},
    {"curtain", {FORM_FACED, 0xb8385a, .tiles = &FOLDS}},
    {"glass", {FORM_GLASS, .colour = 0xb5e6f7}},
    {"foliage", {FORM_LEAVES, LEAF, .tiles = &SPRIGS}},
    {"hedge", {FORM_LEAVES, 0x459c3a, .tiles = &SPRIGS}},
    {"grass", {FORM_FACED, 0x7cc04a, .tiles = &SPRIGS}},
    {"fence", {FORM_BARS, .colour = 0xf2eee2}},
};

enum { ANY = -1 };

/* The first that fits. `kind` is a material or a shape, or NULL for any. */
static const struct {
    const char *owner, *kind;
    int part;
    finish is;
} specials[] = {
    {"tree", "cylinder", ANY, {FORM_BARK, .colour = BARK}},
    {"tree", "sphere", ANY, {FORM_LEAVES, .colour = LEAF}},
    {"oak", "cylinder", ANY, {FORM_BARK, .colour = BARK}},
    {"pine", "cylinder", ANY, {FORM_BARK, .colour = 0x7a4a30}},
    {"pine", "hull", ANY, {FORM_NEEDLES, .colour = 0x2f9457}},
    {"dead_tree", "cylinder", ANY, {FORM_BARK, .colour = 0x77655a}},
    {"rock", NULL, ANY, {FORM_BOULDER, .colour = 0xaeaaa8}},
    {"arch", NULL, ANY, {FORM_BLOCKS, .colour = 0xd6c3a0}},
    {"nest", NULL, ANY, {FORM_TWIGS, .colour = 0xc8964e}},
    {"crates", "box", ANY, {FORM_FACED, 0xdba55e, .tiles = &PLANKS, .trim = TRIM_BRACES}},
    {"drum", NULL, ANY, {FORM_FACED, 0x2f86c9, .trim = TRIM_HOOPS}},
    {"barrel", NULL, ANY, {FORM_FACED, RED, .trim = TRIM_HOOPS}},
    {"ball", "steel", ANY, {FORM_FACED, .colour = 0x454a58}},
    {"tower", "stone", 0, {FORM_FACED, STONE, .tiles = &ASHLAR, .trim = TRIM_WINDOWS}},
    {"column", "cylinder", ANY, {FORM_FACED, 0xefe6d2, .tiles = &STAVES}},
    {"column", NULL, ANY, {FORM_FACED, .colour = 0xefe6d2}},
    {"banner", "carpet", ANY, {FORM_FACED, 0xc22f3e, .trim = TRIM_EMBLEM}},
    {"desk", NULL, 1, {FORM_FACED, 0x96562f, .trim = TRIM_PAPERS}},
    {"blackboard", NULL, ANY, {FORM_FACED, 0x27473c, .trim = TRIM_CHALK}},
    {"wasp_nest", NULL, ANY, {FORM_FACED, 0xe0b25a, .trim = TRIM_HOOPS}},
    {"portcullis", NULL, ANY, {FORM_FACED, .colour = 0x434955}},
    {"gate", "steel", ANY, {FORM_FACED, .colour = 0x3f8f78}},
    {"headstone", NULL, ANY, {FORM_HEADSTONE, .colour = 0xb4b8bd}},
    {"cross", NULL, ANY, {FORM_FACED, .colour = 0xc9cbcc}},
    {"chapel", "stone", ANY, {FORM_FACED, STONE, .tiles = &ASHLAR, .trim = TRIM_WINDOWS}},
    {"chapel", "wood", ANY, {FORM_FACED, 0x96562f, .tiles = &STAVES, .trim = TRIM_BANDS}},
    {"chapel", "iron", ANY, {FORM_FACED, 0x3a3f4a, .trim = TRIM_CLOCK}},
    {"gantry", NULL, ANY, {FORM_FACED, .colour = YELLOW}},
    {"latch", "steel", ANY, {FORM_FACED, YELLOW, .tiles = &HAZARD}},
    {"hut", "wood", ANY, {FORM_FACED, 0x58a6a0, .tiles = &PLANKS}},
    {"hut", "glass", ANY, {FORM_FACED, 0xa8dcf2, .trim = TRIM_PANES}},
    {"ruin", "brick", ANY, {FORM_FACED, 0xc9654a, .tiles = &BRICKS}},
    {"lorry", "iron", ANY, {FORM_FACED, 0x33343c, .trim = TRIM_WHEELS}},
    {"lorry", "glass", ANY, {FORM_FACED, 0xa8dcf2, .trim = TRIM_PANES}},
    {"lorry", "brick", ANY, {FORM_FACED, 0xc9654a, .tiles = &BRICKS}},
    {"lorry", "steel", 1, {FORM_FACED, RED, .trim = TRIM_LAMPS}},
    {"cone", "hull", ANY, {FORM_FACED, 0xff6a1f, .tiles = &REFLECTOR}},
    {"cone", NULL, ANY, {FORM_FACED, .colour = 0xe0561a}},
    {"station", "glass", ANY, {FORM_FACED, LAMPLIGHT, .trim = TRIM_PANES, .glows = true}},
    {"station", "wood", ANY, {FORM_FACED, 0x3f8f78, .tiles = &STAVES}},
    {"signal_box", "glass", ANY, {FORM_FACED, LAMPLIGHT, .trim = TRIM_PANES, .glows = true}},
    {"signal_box", "iron", ANY, {FORM_FACED, 0xff4a3a, .glows = true}},
    {"wagon", "cylinder", ANY, {FORM_FACED, 0x33343c, .trim = TRIM_WHEELS}},
    {"wagon", "wood", ANY, {FORM_FACED, 0xb5533c, .tiles = &STAVES, .trim = TRIM_BRACES}},
    {"water_tower", "wood", ANY, {FORM_FACED, WOOD, .tiles = &STAVES, .trim = TRIM_HOOPS}},
    {"lamp", "glass", ANY, {FORM_FACED, .colour = 0xe9f1f2}},
    {"coal_heap", "hull", ANY, {FORM_FACED, 0x45454f, .tiles = &SPRIGS}},
    {"boat", "hull", ANY, {FORM_FACED, RED, .tiles = &PLANKS}},
    {"boat", "box", ANY, {FORM_FACED, 0xf2eee2, .tiles = &PLANKS, .trim = TRIM_WINDOWS}},
    {"boat", "glass", ANY, {FORM_FACED, LAMPLIGHT, .glows = true}},
};

static bool blocks(const cJSON *material, const char *agency) {
    const cJSON *each;
    cJSON_ArrayForEach (each, json_member(material, "blocks"))
        if (same_name(cJSON_GetStringValue(each), agency)) return true;
    return false;
}

/* The built-in material that acts most like it, or NULL for a plain solid. */
static const char *likeness_of(const cJSON *material) {
    bool walking = blocks(material, "walking"), sight = blocks(material, "sight");
    bool bullets = blocks(material, "bullets");
    if (walking && !sight) return bullets ? "glass" : "fence";
    return sight && !bullets ? "foliage" : NULL;
}

static const finish *by_word(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(materials); i++)
        if (strstr(name, materials[i].word)) return &materials[i].is;
    return NULL;
}

static finish of_material(const stage *level, const char *name) {
    static const uint32_t paints[] = {0xe58f65, 0x6fb1d6, 0xe3c567, 0x8fbf7f, 0xb58fd0, 0xe08aa0};
    if (!name || same_name(name, "solid")) name = "sandstone";
    const finish *known = by_word(name);
    if (!known)
        known = by_word(likeness_of(json_member(json_member(level->scenario, "materials"), name)));
    if (known) return *known;
    uint32_t sum = 0;
    for (const char *letter = name; *letter; letter++) sum = sum * 31 + (uint8_t)*letter;
    return (finish){FORM_FACED, paints[sum % COUNT_OF(paints)], .tiles = &SLABS};
}

finish finish_of(const stage *level, const char *owner, size_t part, const char *shape,
                 const char *material) {
    for (size_t i = 0; owner && i < COUNT_OF(specials); i++) {
        const char *kind = specials[i].kind;
        if (same_name(owner, specials[i].owner) &&
            (!kind || same_name(kind, shape) || same_name(kind, material)) &&
            (specials[i].part == ANY || (size_t)specials[i].part == part))
            return specials[i].is;
    }
    finish found = of_material(level, material);
    if (found.tiles == &PLANKS && same_name(shape, "cylinder")) found.tiles = &STAVES;
    return found;
}
