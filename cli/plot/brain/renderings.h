/* The two forms of a brain's diagram. */
#ifndef CLI_PLOT_BRAIN_RENDERINGS_H
#define CLI_PLOT_BRAIN_RENDERINGS_H

#include "outline.h"
#include "plot/figure.h"

exit_status brain_draw(const outline *brain, figure *drawing);
void brain_write_dot(const outline *brain, FILE *to);

/* 0xRRGGBB */
static inline uint32_t fill_of(node_kind kind, bool has_children) {
    switch (kind) {
    case NODE_STATE: return has_children ? 0xf1f4f8 : 0xffffff;
    case NODE_CHOOSER: return 0xf6eef4;
    case NODE_OPTION: return 0xffffff;
    case NODE_BRANCH: return 0xd6e7f4;
    case NODE_CONDITION: return 0xfcf0cf;
    case NODE_ACTION: return 0xd9f0e6;
    }
    return 0xffffff;
}

#endif
