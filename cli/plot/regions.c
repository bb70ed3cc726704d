/* The regions of a graph in colours, and the boundary points that join them. */
#include "kinds.h"
#include "navigation.h"
#include "report.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SYMBOLS = 3000, MOST_ROUNDS = 16, BOUNDARY = INK, ISLET = 0x8a8378 };

static const uint32_t tints[] = {0x2f7fd0, 0xe69f00, 0x44aa99, 0xcc79a7,
                                 0xe3d534, 0x9a6fd0, 0x9cc262, 0xe27d60};

typedef struct region {
    size_t nodes;
    bool joined; /* to another */
    uint8_t tint;
} region;

typedef struct division {
    size_t nodes, boundary_nodes, count;
    double mean_edge; /* m */
    region *regions;
} division;

static bool next_neighbour(const sim_pathfinder *finder, size_t node, size_t *cursor,
                           sim_path_node *neighbour) {
    size_t to;
    return sim_inspect_edge(finder, node, (*cursor)++, &to) &&
           sim_inspect_node(finder, to, neighbour);
}

static division survey(const sim_pathfinder *finder) {
    division all = {0};
    size_t edges = 0;
    sim_path_node node, other;
    for (size_t i = 0; sim_inspect_node(finder, i, &node); i++) {
        if (node.region < 0) continue;
        all.nodes++;
        all.boundary_nodes += node.boundary;
        if ((size_t)node.region >= all.count) all.count = (size_t)node.region + 1;
        for (size_t cursor = 0; next_neighbour(finder, i, &cursor, &other); edges++)
            all.mean_edge +=
                hypot(other.position.x - node.position.x, other.position.z - node.position.z);
    }
    all.mean_edge = edges ? all.mean_edge / (double)edges : 1;
    return all;
}

/* The later of two neighbours with one tint moves on to the next, until none do. */
static void choose_tints(const sim_pathfinder *finder, division *all) {
    for (size_t i = 0; i < all->count; i++) all->regions[i].tint = (uint8_t)(i % COUNT_OF(tints));
    bool clashed = true;
    for (int round = 0; clashed && round < MOST_ROUNDS; round++) {
        clashed = false;
        sim_path_node node, other;
        for (size_t i = 0; sim_inspect_node(finder, i, &node); i++)
            for (size_t cursor = 0; node.boundary && next_neighbour(finder, i, &cursor, &other);) {
                if (other.region < 0 || other.region >= node.region) continue;
                uint8_t *tint = &all->regions[node.region].tint;
                if (*tint != all->regions[other.region].tint) continue;
                *tint = (uint8_t)((*tint + 1u) % COUNT_OF(tints));
                clashed = true;
            }
    }
}

static void count_members(const sim_pathfinder *finder, division *all) {
    sim_path_node node;
    for (size_t i = 0; sim_inspect_node(finder, i, &node); i++) {
        if (node.region < 0) continue;
        all->regions[node.region].nodes++;
        all->regions[node.region].joined |= node.boundary;
    }
}

/* Ledges and the tops of walls come in hundreds, and would drown the rest in colour. */
static bool is_islet(const division *all, const region *part) {
    return !part->joined && part->nodes > 0 && part->nodes < all->nodes / 100;
}

static uint32_t tint_at(const division *all, const sim_path_node *node) {
    const region *part = &all->regions[node->region];
    return is_islet(all, part) ? ISLET : tints[part->tint];
}

static void paint_cells(nav_chart *self, const division *all) {
    sim_path_node node;
    for (size_t i = 0; sim_inspect_node(self->ground.finder, i, &node); i++)
        if (node.region >= 0)
            nav_chart_fill_cell(self, node.position,
                                colour_mix(tint_at(all, &node), 0xffffff, 0.3));
}

/* Of a pixel: the nearest node so far. */
typedef struct claim {
    float nearness; /* the square of the reach less that of the distance; 0 if none is in reach */
    uint32_t tint;
    bool in_largest; /* component, which roofs and ledges must not hide */
} claim;

static void stake(const canvas *paper, claim *claims, const sim_path_node *node, double reach,
                  uint32_t tint) {
    sim_vec3 at = node->position;
    bool in_largest = node->component == 0;
    double x = (at.x - paper->view.west) * paper->pixels_per_metre;
    double y = (at.z - paper->view.north) * paper->pixels_per_metre;
    for (int row = (int)fmax(y - reach, 0); row < fmin(y + reach, paper->rows); row++)
        for (int column = (int)fmax(x - reach, 0); column < fmin(x + reach, paper->columns);
             column++) {
            double across = column + 0.5 - x, down = row + 0.5 - y;
            float nearness = (float)(reach * reach - across * across - down * down);
            claim *pixel = &claims[(size_t)row * (size_t)paper->columns + (size_t)column];
            if (nearness > 0 &&
                (in_largest == pixel->in_largest ? nearness > pixel->nearness : in_largest))
                *pixel = (claim){nearness, tint, in_largest};
        }
}

/* The ground near a waymarker takes its tint, thinly enough for the relief to show. */
static exit_status paint_ground(nav_chart *self, const division *all) {
    canvas *paper = &self->chart.paper;
    size_t pixels = (size_t)paper->columns * (size_t)paper->rows;
    claim *claims = calloc(pixels, sizeof *claims);
    if (!claims) return fail_memory();
    double reach = fmin(fmax(1.1 * all->mean_edge * paper->pixels_per_metre, 1), 120);
    sim_path_node node;
    for (size_t i = 0; sim_inspect_node(self->ground.finder, i, &node); i++)
        if (node.region >= 0) stake(paper, claims, &node, reach, tint_at(all, &node));
    for (size_t i = 0; i < pixels; i++)
        if (claims[i].nearness > 0)
            canvas_blend(paper, (int)(i % (size_t)paper->columns),
                         (int)(i / (size_t)paper->columns), claims[i].tint, 0.5);
    free(claims);
    return EXIT_DONE;
}

/* Those of the largest component show where its tints stray over a wall or a cliff. */
static void paint_links(nav_chart *self, const division *all) {
    const sim_pathfinder *finder = self->ground.finder;
    canvas *paper = &self->chart.paper;
    double opacity = fmin(0.5, all->mean_edge * paper->pixels_per_metre / 120);
    sim_path_node node, other;
    for (size_t i = 0; sim_inspect_node(finder, i, &node); i++)
        for (size_t cursor = 0;
             node.region >= 0 && node.component == 0 && next_neighbour(finder, i, &cursor, &other);)
            canvas_line(paper, nav_chart_point(self, node.position),
                        nav_chart_point(self, other.position),
                        colour_mix(tint_at(all, &node), INK, 0.5), opacity);
}

/* Returns the size of a symbol, or 0 if the points have been painted. */
static double add_boundaries(nav_chart *self, const division *all) {
    figure *drawing = self->chart.drawing;
    double spacing = all->mean_edge * self->chart.paper.pixels_per_metre / drawing->scale;
    bool painted = all->boundary_nodes > MOST_SYMBOLS;
    figure_data(drawing, "boundaries.dat", "# x z region\n");
    sim_path_node node;
    for (size_t i = 0; sim_inspect_node(self->ground.finder, i, &node); i++) {
        if (!node.boundary) continue;
        sim_map_point at = nav_chart_point(self, node.position);
        figure_data(drawing, "boundaries.dat", "%.2f %.2f %" PRId32 "\n", at.x, at.z, node.region);
        if (painted)
            canvas_dot(&self->chart.paper, at, fmin(fmax(spacing / 4, 0.45), 2) * drawing->scale,
                       BOUNDARY);
    }
    return painted || !all->boundary_nodes ? 0 : fmin(fmax(spacing / 24, 0.2), 0.6);
}

static exit_status draw_division(nav_chart *self, division *all) {
    count_members(self->ground.finder, all);
    choose_tints(self->ground.finder, all);
    if (self->ground.level) {
        TRY(paint_ground(self, all));
        paint_links(self, all);
    } else {
        paint_cells(self, all);
    }
    double symbol_size = add_boundaries(self, all);

    /* A region that is given in the scenario may hold no node of this species. */
    size_t regions = 0, islets = 0;
    for (size_t i = 0; i < all->count; i++) {
        regions += all->regions[i].nodes > 0;
        islets += is_islet(all, &all->regions[i]);
    }
    char facts[160];
    snprintf(facts, sizeof facts, "%s %s in %s %s, with %s boundary points",
             text_count(all->nodes).text, self->ground.level ? "waymarkers" : "open cells",
             text_count(regions).text, regions == 1 ? "region" : "regions",
             text_count(all->boundary_nodes).text);
    figure *drawing = self->chart.drawing;
    nav_chart_begin(self, "Regions and their boundary points", facts, 3);
    legend_patches(drawing, tints, 4, "regions");
    if (islets) legend_patch(drawing, colour_mix(ISLET, 0xffffff, 0.3), "small and cut off");
    if (all->boundary_nodes) legend_point(drawing, (style){BOUNDARY, CIRCLE}, "boundary points");
    if (!all->nodes) figure_notice(drawing, "There is nowhere to stand");
    map_plot(&self->chart);
    if (symbol_size > 0)
        figure_plot(drawing, "\"boundaries.dat\" with points pt 7 ps %g*dot lc rgb \"#%06x\"",
                    symbol_size, BOUNDARY);
    return EXIT_DONE;
}

static exit_status draw_regions(nav_chart *self) {
    division all = survey(self->ground.finder);
    all.regions = calloc(all.count + 1, sizeof *all.regions);
    exit_status status = all.regions ? draw_division(self, &all) : fail_memory();
    free(all.regions);
    return status;
}

exit_status plot_regions(const plot_input *input, figure *drawing) {
    return nav_chart_draw(input, drawing, "regions", draw_regions);
}
