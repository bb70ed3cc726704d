/* How a part looks. Its geometry always comes from its collision volume, so art cannot drift from
 * what blocks, whoever defines the model. */
#ifndef VIEW_SCENERY_FINISH_H
#define VIEW_SCENERY_FINISH_H

#include "core/stage.h"

/* A form that does not suit a part's shape is drawn as FORM_FACED. */
typedef enum form {
    FORM_FACED, /* the very shape, covered in its tiling */
    FORM_UNSEEN,
    FORM_LEAVES,
    FORM_NEEDLES,
    FORM_BARK,
    FORM_BOULDER,
    FORM_BLOCKS,
    FORM_TWIGS,
    FORM_GLASS,
    FORM_BARS,
    FORM_HEADSTONE
} form;

/* Ornament on the surface of a box or a cylinder. */
typedef enum trim {
    TRIM_NONE,
    TRIM_COPING,
    TRIM_BRACES,
    TRIM_BANDS,
    TRIM_HOOPS,
    TRIM_WHEELS,
    TRIM_CLOCK,
    TRIM_PANES,
    TRIM_WINDOWS,
    TRIM_EMBLEM,
    TRIM_CHALK,
    TRIM_PAPERS,
    TRIM_LAMPS
} trim;

typedef struct tiling {
    float width, height, gap; /* m */
    float stagger;            /* of every other row, as a share of the width */
    float variety;            /* the share by which a tile may be lighter or darker */
    float speck;     /* m; if not 0, a tile is a speck of this size somewhere in its cell */
    uint32_t accent; /* if not 0, every other row has this colour */
} tiling;

typedef struct finish {
    form form;
    uint32_t colour;
    const tiling *tiles; /* or NULL */
    trim trim;
    bool glows;
} finish;

/* `owner` is the name of a part's model, or else of its prop or body, and `shape` as a scenario
 * spells it. `owner` and `material` may be NULL. A material that we have no look for is judged by
 * the words in its name, and then by what it blocks. */
finish finish_of(const stage *level, const char *owner, size_t part, const char *shape,
                 const char *material);

/* NULL if the object is NULL or has no such text. */
static inline const char *text_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

#endif
