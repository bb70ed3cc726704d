#include "layout.h"
#include "renderings.h"
#include "report.h"

#include <math.h>
#include <string.h>

enum { MARGIN = 24, MOST_LINES = 400, CAPTION_LINES = 8, CAPTION_BYTES = 400 };

static void write_point(figure *drawing, const char *word, double x, double y) {
    figure_write(drawing, " %s %.1f,%.1f", word, x, y);
}

static void draw_rounded(figure *drawing, box area, double radius, uint32_t fill, uint32_t border,
                         double thickness) {
    enum { STEPS = 5 }; /* points to a corner */
    figure_write(drawing, "set object polygon");
    for (int i = 0; i <= 4 * STEPS; i++) {
        int corner = i / STEPS % 4;
        double angle = (corner + (double)(i % STEPS) / (STEPS - 1)) * M_PI / 2;
        double x = corner == 0 || corner == 3 ? area.width - radius : radius;
        double y = corner < 2 ? area.height - radius : radius;
        write_point(drawing, i ? "to" : "from", area.left + x + radius * cos(angle),
                    area.top + y + radius * sin(angle));
    }
    figure_write(drawing, " fc rgb \"#%06x\" fs solid border lc rgb \"#%06x\" lw %g\n", fill,
                 border, thickness);
}

static void draw_dot(figure *drawing, double x, double y, double radius, uint32_t colour) {
    draw_rounded(drawing, (box){x - radius, y - radius, 2 * radius, 2 * radius}, radius, colour,
                 colour, 0.5);
}

static void draw_stroke(figure *drawing, double x0, double y0, double x1, double y1,
                        uint32_t colour, const char *manner) {
    figure_write(drawing, "set arrow");
    write_point(drawing, "from", x0, y0);
    write_point(drawing, "to", x1, y1);
    figure_write(drawing, " front lw 1.2 lc rgb \"#%06x\" %s\n", colour, manner);
}

static uint32_t arrow_colour(const placed_node *target) {
    static const uint32_t colours[] = {BLUE, VERMILION, GREEN, INDIGO, 0xb8548c, 0xa87400};
    return colours[(target->colour - 1) % COUNT_OF(colours)];
}

static void draw_node(figure *drawing, const layout *plan, size_t index) {
    const outline_node *node = &plan->brain->nodes[index];
    const placed_node *placed = &plan->nodes[index];
    box area = placed->area;
    double middle = plan->lines[node->first_line].middle;
    size_t depth = 0;
    for (size_t above = index; above; above = plan->brain->nodes[above].parent) depth++;
    uint32_t fill = fill_of(node->kind, node->end > index + 1);
    if (node->kind == NODE_STATE && node->end > index + 1 && depth % 2) fill = 0xe3e9f1;
    draw_rounded(drawing, area, node->kind == NODE_CONDITION ? area.height / 2 : 5, fill,
                 placed->colour ? arrow_colour(placed) : GREY, node->uninterruptible ? 2.6 : 1);
    if (node->initial) {
        draw_dot(drawing, area.left - 16, middle, 3.5, INK);
        draw_stroke(drawing, area.left - 16, middle, area.left, middle, INK,
                    "head filled size first 6,25 fixed");
    }
    if (plan->brain->nodes[node->parent].kind != NODE_BRANCH) return;
    box above = plan->nodes[node->parent].area;
    double trunk = above.left + BRANCH_INDENT / 2.0;
    draw_stroke(drawing, trunk, above.top + above.height, trunk, middle, FAINT_INK, "nohead");
    draw_stroke(drawing, trunk, middle, area.left, middle, FAINT_INK, "nohead");
}

static void draw_arrow(figure *drawing, const layout *plan, size_t index) {
    const outline_line *line = &plan->brain->lines[index];
    const placed_line *from = &plan->lines[index];
    const placed_node *target = &plan->nodes[line->target];
    uint32_t colour = arrow_colour(target);
    double y = plan->lines[plan->brain->nodes[line->target].first_line].middle;
    const char *manner = line->pushes ? "dt (10,14) nohead" : "nohead";
    draw_stroke(drawing, from->left + from->width + 4, from->middle, from->lane_x, from->middle,
                colour, manner);
    draw_dot(drawing, from->lane_x, from->middle, 2.2, colour);
    draw_stroke(drawing, from->lane_x, from->middle, from->lane_x, y, colour, manner);
    draw_stroke(drawing, from->lane_x, y, target->area.left + target->area.width, y, colour,
                "head filled size first 9,22 fixed");
}

static void draw_line(figure *drawing, const layout *plan, size_t index) {
    const outline_line *line = &plan->brain->lines[index];
    const placed_line *placed = &plan->lines[index];
    size_t last = index;
    while (line->kind == LINE_RULE && !plan->brain->lines[last].rule) last++;
    size_t target = plan->brain->lines[last].target;
    bool is_bold = line->kind == LINE_TITLE && plan->brain->nodes[line->node].kind <= NODE_BRANCH;
    char manner[64];
    snprintf(manner, sizeof manner, "textcolor rgb \"#%06x\"%s",
             target ? arrow_colour(&plan->nodes[target]) : INK,
             is_bold ? " font \"Arial Bold,10\"" : "");
    figure_label(drawing, placed->left, placed->middle, placed->text, TEXT_ROOM, manner);
    if (line->target) draw_arrow(drawing, plan, index);
}

/* Takes the next line of a text that is wrapped at its spaces. */
static const char *wrap(const char *text, double room, char line[CAPTION_BYTES]) {
    size_t fits = 0;
    for (size_t end = 0; text[end];) {
        end += 1 + strcspn(text + end + 1, " ");
        snprintf(line, CAPTION_BYTES, "%.*s", (int)end, text);
        if (fits && (end >= CAPTION_BYTES || figure_text_width(line) > room)) break;
        fits = end;
    }
    snprintf(line, CAPTION_BYTES, "%.*s", (int)fits, text);
    return text + fits + (text[fits] == ' ');
}

static void draw_all(figure *drawing, const layout *plan) {
    const outline *brain = plan->brain;
    const char *description = brain->description ? brain->description : "";
    box whole = plan->nodes[0].area;
    char title[300], caption[CAPTION_LINES][CAPTION_BYTES];
    size_t lines = 0;
    while (*description && lines < CAPTION_LINES)
        description = wrap(description, whole.width, caption[lines++]);
    snprintf(title, sizeof title, "The brain of %s", brain->species);
    double bottom = whole.top + whole.height;
    figure_begin(drawing, whole.width + 2 * MARGIN, bottom + ROW * (double)lines + MARGIN, title,
                 "Rules are tested from the outside in, and from the top down.");
    for (size_t i = 0; i < lines; i++)
        figure_label(drawing, MARGIN, bottom + ROW * (double)(i + 1), caption[i], whole.width,
                     "textcolor rgb \"#5f5f5f\"");
    figure_axes(drawing, (box){0, 0, drawing->width, drawing->height}, NULL, NULL);
    figure_write(drawing, "unset border\nunset tics\nset xrange [0:%g]\nset yrange [%g:0]\n",
                 drawing->width, drawing->height);
    for (size_t i = 0; i < brain->node_count; i++) draw_node(drawing, plan, i);
    for (size_t i = 0; i < brain->line_count; i++) draw_line(drawing, plan, i);
    figure_end_plot(drawing);
}

exit_status brain_draw(const outline *brain, figure *drawing) {
    if (brain->line_count > MOST_LINES)
        return fail(EXIT_BAD_INPUT,
                    "the brain '%s' takes %zu lines, and a picture has room for %d; --dot has no "
                    "limit",
                    brain->brain, brain->line_count, MOST_LINES);
    layout plan;
    exit_status status = layout_make(&plan, brain, MARGIN, FIGURE_TOP);
    if (status == EXIT_DONE) draw_all(drawing, &plan);
    layout_release(&plan);
    return status;
}
