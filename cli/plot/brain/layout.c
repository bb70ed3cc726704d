#include "layout.h"

#include "report.h"
#include "wording.h"

#include <math.h>
#include <stdlib.h>

enum { LANE = 12, ARROW_ROOM = 14, GAP = 9, TITLE_ROW = 26, TREE_ROW = 24, FRAME_INDENT = 24 };

/* The lines from `low` to `high` that the arrows to one target span in one frame. */
typedef struct bus {
    size_t frame, target, low, high, lane;
} bus;

static size_t frame_of_arrow(const outline_node *nodes, const outline_line *line) {
    size_t frame = nodes[line->target].parent;
    while (line->node < frame || line->node >= nodes[frame].end) frame = nodes[frame].parent;
    return frame;
}

static int by_length(const void *a, const void *b) {
    const bus *left = a, *right = b;
    size_t lengths[2] = {left->high - left->low, right->high - right->low};
    if (lengths[0] != lengths[1]) return lengths[0] < lengths[1] ? -1 : 1;
    return (left->low > right->low) - (left->low < right->low);
}

static bus *find_bus(bus *buses, size_t count, size_t frame, size_t target) {
    while (count > 0 && (buses->frame != frame || buses->target != target)) buses++, count--;
    return buses;
}

static size_t gather_buses(layout *self, bus *buses) {
    const outline *brain = self->brain;
    size_t count = 0;
    for (size_t i = 0; i < brain->line_count; i++) {
        size_t target = brain->lines[i].target, title = brain->nodes[target].first_line;
        if (!target) continue;
        size_t frame = self->lines[i].frame = frame_of_arrow(brain->nodes, &brain->lines[i]);
        bus *shared = find_bus(buses, count, frame, target);
        if (shared == buses + count) buses[count++] = (bus){frame, target, title, title, 0};
        if (i < shared->low) shared->low = i;
        if (i > shared->high) shared->high = i;
        self->nodes[target].colour = 1;
    }
    return count;
}

static bool is_clear(const bus *buses, size_t index) {
    const bus *own = &buses[index];
    for (const bus *other = buses; other < own; other++)
        if (other->frame == own->frame && other->lane == own->lane && other->low <= own->high &&
            own->low <= other->high)
            return false;
    return true;
}

/* The shortest lie innermost, so that few arrows cross. */
static void assign_lanes(layout *self, bus *buses) {
    size_t count = gather_buses(self, buses), colours = 0;
    qsort(buses, count, sizeof *buses, by_length);
    for (size_t i = 0; i < count; i++) {
        while (!is_clear(buses, i)) buses[i].lane++;
        placed_node *frame = &self->nodes[buses[i].frame];
        if (buses[i].lane >= frame->lanes) frame->lanes = buses[i].lane + 1;
    }
    for (size_t i = 0; i < self->brain->line_count; i++) {
        size_t target = self->brain->lines[i].target;
        if (target)
            self->lines[i].lane = find_bus(buses, count, self->lines[i].frame, target)->lane;
    }
    for (size_t i = 0; i < self->brain->node_count; i++) /* siblings in turn, so that they differ */
        EACH_CHILD (child, self->brain->nodes, i)
            if (self->nodes[child].colour) self->nodes[child].colour = ++colours;
}

static double gutter_of(const placed_node *frame) {
    return PADDING + (frame->lanes ? ARROW_ROOM + LANE * (double)frame->lanes : 0);
}

static double indent_of(const outline_node *node) {
    return is_frame(node) ? FRAME_INDENT : BRANCH_INDENT;
}

static void measure(layout *self) {
    const outline *brain = self->brain;
    for (size_t i = 0; i < brain->line_count; i++) {
        const outline_line *line = &brain->lines[i];
        placed_line *placed = &self->lines[i];
        phrase_add(PHRASE(placed->text), "%s%s%s", line->text, line->rule ? " \xe2\x86\x92 " : "",
                   line->outcome);
        placed->width = fmin(figure_text_width(placed->text), TEXT_ROOM);
        bool is_bold = line->kind == LINE_TITLE && brain->nodes[line->node].kind <= NODE_BRANCH;
        placed->width *= is_bold ? 1.1 : 1;
    }
    for (size_t i = brain->node_count; i-- > 0;) {
        const outline_node *node = &brain->nodes[i];
        placed_node *placed = &self->nodes[i];
        for (size_t line = node->first_line; line < node->first_line + node->line_count; line++)
            placed->least = fmax(placed->least, self->lines[line].width + 2 * PADDING);
        EACH_CHILD (child, brain->nodes, i)
            placed->least = fmax(placed->least, indent_of(node) + self->nodes[child].least);
        if (is_frame(node)) placed->least += gutter_of(placed);
    }
}

/* Returns the bottom of it and its descendants. */
static double place(layout *self, size_t index, double left, double top, double width) {
    const outline_node *node = &self->brain->nodes[index];
    placed_node *placed = &self->nodes[index];
    double y = top;
    for (size_t i = 0; i < node->line_count; i++) {
        double height = i > 0 ? ROW : is_frame(node) ? TITLE_ROW : TREE_ROW;
        self->lines[node->first_line + i].left = left + PADDING;
        self->lines[node->first_line + i].middle = y + height / 2;
        y += height;
    }
    double inner = width - indent_of(node) - (is_frame(node) ? gutter_of(placed) : 0);
    EACH_CHILD (child, self->brain->nodes, index)
        y = place(self, child, left + indent_of(node), y + (is_frame(node) ? GAP : 5), inner);
    if (!is_frame(node)) {
        placed->area =
            (box){left, top, self->lines[node->first_line].width + 2 * PADDING, TREE_ROW};
        return y;
    }
    y += node->end > index + 1 ? PADDING : node->line_count > 1 ? 5 : 0;
    placed->area = (box){left, top, width, y - top};
    return y;
}

exit_status layout_make(layout *self, const outline *brain, double left, double top) {
    *self = (layout){brain, calloc(brain->node_count, sizeof *self->nodes),
                     calloc(brain->line_count, sizeof *self->lines)};
    bus *buses = self->nodes && self->lines ? calloc(brain->line_count, sizeof *buses) : NULL;
    if (!buses) return fail_memory();
    assign_lanes(self, buses);
    free(buses);
    measure(self);
    place(self, 0, left, top, fmax(self->nodes[0].least, 480));
    for (size_t i = 0; i < brain->line_count; i++) {
        placed_line *line = &self->lines[i];
        const placed_node *frame = &self->nodes[line->frame];
        line->lane_x = frame->area.left + frame->area.width - gutter_of(frame) + ARROW_ROOM +
                       LANE * ((double)line->lane + 0.5);
    }
    return EXIT_DONE;
}

void layout_release(layout *self) {
    free(self->nodes);
    free(self->lines);
}
