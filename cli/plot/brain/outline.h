/* A brain of a resolved scenario as an outline: nested nodes, each with a few lines of text. */
#ifndef CLI_PLOT_BRAIN_OUTLINE_H
#define CLI_PLOT_BRAIN_OUTLINE_H

#include "command.h"
#include "json_read.h"

typedef enum node_kind {
    NODE_STATE, /* these three are frames round their children */
    NODE_CHOOSER,
    NODE_OPTION, /* a goal or a fuzzy state, in its chooser */
    NODE_BRANCH, /* of a behaviour tree */
    NODE_CONDITION,
    NODE_ACTION
} node_kind;

/* A node is followed by its descendants. Node 0 is the whole brain, so 0 also stands for none. */
typedef struct outline_node {
    node_kind kind;
    const cJSON *source;
    const char *name; /* by which a rule can lead to it; or NULL */
    size_t parent, end;
    size_t first_line, line_count; /* its title comes first */
    bool initial, uninterruptible;
} outline_node;

typedef enum line_kind { LINE_TITLE, LINE_NOTE, LINE_RULE } line_kind;

/* A rule has a line for each of its conditions. */
typedef struct outline_line {
    line_kind kind;
    size_t node;
    char text[200];
    const cJSON *rule; /* on a rule's last line alone, as are the next three */
    char outcome[100]; /* such as "forage", "push flee" or "pop" */
    size_t target;     /* a node */
    bool pushes;
} outline_line;

typedef struct outline {
    cJSON *scenario;
    const char *species, *brain, *description;
    outline_node *nodes;
    outline_line *lines;
    size_t node_count, line_count, node_room, line_room;
} outline;

/* Prints its own errors. Release it even after a failure. `species` may be NULL, which fails with
 * a list of the choices. */
exit_status outline_read(outline *self, const char *resolved, const char *species);
void outline_release(outline *self);

static inline bool is_frame(const outline_node *node) {
    return node->kind <= NODE_OPTION;
}

#define EACH_CHILD(child, nodes, index)                                                            \
    for (size_t child = (index) + 1; (child) < (nodes)[index].end; (child) = (nodes)[child].end)

#endif
