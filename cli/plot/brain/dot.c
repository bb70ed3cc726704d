/* A brain in Graphviz's language. Nodes are numbered, so a user's text is only ever in a label. */
#include "renderings.h"
#include "text.h"

/* Graphviz reads entities and backslashes in a label. */
static void write_text(FILE *to, const char *text) {
    while (*text) {
        uint32_t character = 0;
        size_t length = text_decode(text, &character);
        if (!length || text_is_control(character) || (character | 1) == 0xffff)
            fputs("\xef\xbf\xbd", to);
        else if (character == '&')
            fputs("&amp;", to);
        else
            fprintf(to, "%s%.*s", character == '"' || character == '\\' ? "\\" : "", (int)length,
                    text);
        text += length ? length : 1;
    }
}

static size_t end_of_rule(const outline *brain, size_t line) {
    while (!brain->lines[line].rule) line++;
    return line;
}

/* With its notes, and the rules that lead to no node. */
static void write_label(const outline *brain, const outline_node *node, FILE *to) {
    fputs("label=\"", to);
    for (size_t i = node->first_line; i < node->first_line + node->line_count; i++) {
        const outline_line *line = &brain->lines[i];
        if (line->kind == LINE_RULE && brain->lines[end_of_rule(brain, i)].target) continue;
        write_text(to, line->text);
        if (line->rule) fputs(": ", to);
        write_text(to, line->outcome);
        fputs(line->kind == LINE_TITLE ? "\\n" : "\\l", to);
    }
    fputs("\"", to);
}

/* A frame with children is a cluster, in which a tab stands for the frame itself. */
static void write_node(const outline *brain, size_t index, int depth, FILE *to) {
    const outline_node *node = &brain->nodes[index];
    bool holds = is_frame(node) && node->end > index + 1, is_cluster = holds && index > 0;
    if (is_cluster) fprintf(to, "%*ssubgraph cluster_%zu {\n", 2 * depth++, "", index);
    fprintf(to, "%*sn%zu [", 2 * depth, "", index);
    write_label(brain, node, to);
    fprintf(to, ", fillcolor=\"#%06x\"%s%s];\n", fill_of(node->kind, holds),
            holds ? ", shape=tab, style=filled" : "", node->uninterruptible ? ", penwidth=3" : "");
    EACH_CHILD (child, brain->nodes, index) write_node(brain, child, depth, to);
    if (is_cluster) fprintf(to, "%*s}\n", 2 * (depth - 1), "");
}

static void write_rule(const outline *brain, size_t first, size_t last, FILE *to) {
    const outline_line *end = &brain->lines[last];
    fprintf(to, "  n%zu -> n%zu [label=\"", end->node, end->target);
    for (size_t i = first; i <= last; i++) {
        write_text(to, brain->lines[i].text);
        fputs("\\l", to);
    }
    fputs(end->pushes ? "push\\l\", style=dashed];\n" : "\"];\n", to);
}

void brain_write_dot(const outline *brain, FILE *to) {
    fputs("digraph brain {\n  tooltip=\"", to);
    write_text(to, brain->species);
    fputs("\";\n  ordering=out;\n  style=rounded;\n  color=gray50;\n"
          "  node [shape=box, style=\"rounded,filled\", fontname=Arial, fontsize=11];\n"
          "  edge [fontname=Arial, fontsize=9];\n",
          to);
    write_node(brain, 0, 1, to);
    for (size_t i = 1; i < brain->node_count; i++) {
        const outline_node *node = &brain->nodes[i];
        if (node->initial)
            fprintf(to, "  n%zu -> n%zu [dir=both, arrowtail=dot];\n", node->parent, i);
        else if (!node->name || node->kind == NODE_OPTION)
            fprintf(to, "  n%zu -> n%zu [arrowhead=none, color=gray50];\n", node->parent, i);
    }
    for (size_t i = 0; i < brain->line_count; i++) {
        if (brain->lines[i].kind != LINE_RULE) continue;
        size_t last = end_of_rule(brain, i);
        if (brain->lines[last].target) write_rule(brain, i, last, to);
        i = last;
    }
    fputs("}\n", to);
}
