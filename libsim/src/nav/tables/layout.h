/* What a table holds, for the files that bake and read it. */
#ifndef SIM_NAV_TABLES_LAYOUT_H
#define SIM_NAV_TABLES_LAYOUT_H

#include "nav/graph/frontier.h"
#include "nav/tables/flood.h"
#include "nav/tables/tables.h"

/* A piece is a region, or a part of one that is too large or does not hang together. Each of its
 * nodes leads to every other without leaving it. */
enum { SIM_LARGEST_PIECE = 1024, SIM_LANDMARKS = 16 };

/* The nodes with an edge to or from another piece, numbered piece by piece. */
typedef struct sim_ports {
    uint32_t count;
    const uint32_t *first; /* for each piece, and one more */
    const uint32_t *node;
    const uint32_t *first_crossing;
    const sim_edge *crossings; /* to the ports of other pieces */
} sim_ports;

#define SIM_UNREACHED ((int64_t)1 << 60) /* as the cost from a landmark */

/* For SIM_TABLE_BORDERS. */
typedef struct sim_overlay {
    const uint32_t *first_shortcut; /* for each port, and one more */
    const uint64_t *shortcuts;      /* cost << 16 | which port of the same piece */
    const int64_t *marks;           /* for each port, the cost from each landmark */
    uint32_t is_symmetric;          /* so that those are the costs back as well */
} sim_overlay;

/* For SIM_TABLE_REGIONS. The pieces that have a port are stages, and the nodes of its compass. */
typedef struct sim_itinerary {
    const uint32_t *stage_of; /* for each piece */
    const uint32_t *piece_at; /* for each stage */
    sim_compass compass;
} sim_itinerary;

struct sim_table {
    uint32_t mode;
    sim_compass compass;
    sim_ports ports;
    sim_overlay overlay;
    sim_itinerary itinerary;
};

typedef struct sim_table_baking {
    sim_table *table;
    const sim_graph *graph;
    const sim_regions *regions;
    sim_crew quiet; /* for all but the longest step, which alone reports progress */
    sim_inland inland;
    sim_pool *pool, scratch;
} sim_table_baking;

/* Fills in the compass's pieces, and the ports. False if out of memory. */
bool sim_pieces_bake(sim_table_baking *baking);
/* Needs the compass. False if out of memory. */
bool sim_overlay_bake(sim_table_baking *baking);
/* Needs only the pieces. */
sim_status sim_itinerary_bake(sim_table_baking *baking, sim_error *err);

/* Memory for a search over the ports. */
typedef struct sim_port_search sim_port_search;

struct sim_table_reader {
    const sim_table *table;
    const sim_graph *graph;
    sim_horizon *horizon;
    sim_port_search *search;
    uint32_t *nodes; /* of the trail */
    uint32_t count;
    uint64_t cost;
    bool lost; /* the table has led astray, as only a forged one does; the trail then stays */
};

/* Extend the reader's trail: along one edge, and to a node of the piece in which it ends. */
void sim_reader_step(sim_table_reader *reader, uint32_t to);
void sim_reader_follow(sim_table_reader *reader, uint32_t to);

/* NULL if out of memory. */
sim_port_search *sim_port_search_create(sim_pool *pool, const sim_table *table);

/* These extend a trail of one node to another that it leads to. */
sim_finding sim_overlay_route(sim_table_reader *reader, uint32_t to, sim_effort *effort);
void sim_itinerary_route(sim_table_reader *reader, uint32_t to);

#endif
