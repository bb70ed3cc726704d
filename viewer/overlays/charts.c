/* What is baked for finding the way: regions, waymarkers and the navmesh. */
#include "overlays/kinds.h"
#include "text.h"

#include <string.h>

enum { MOST_CORNERS = 256 };

static void classify_regions(const sim_vec3 *places, size_t count, int32_t *zones,
                             const void *level) {
    for (size_t i = 0; i < count; i++)
        zones[i] = sim_inspect_region(level, (sim_map_point){places[i].x, places[i].z});
}

static colour fill_region(int32_t zone, const void *user) {
    (void)user;
    return colour_faded(colour_numbered((uint32_t)zone), 0.62f);
}

static ink border_region(int32_t lower, int32_t higher, const void *user) {
    (void)higher;
    (void)user;
    return lower < 0 ? plain(WHITE, 110, 1) : plain(WHITE, 240, 1.6f);
}

/* Only as much of the terrain as is in reach. */
static void paint_regions(overlays *self) {
    const stage *level = self->frame->stage;
    sim_vec3 middle = self->pen.lens.eye;
    float half = fmaxf(level->info.extent_x, level->info.extent_z) / 2;
    if (half <= self->pen.reach) middle = vec(half, 0, half);
    pen_zones(&self->pen, &(zoning){middle, fminf(half, self->pen.reach), 112, classify_regions,
                                    fill_region, border_region, level->level});
}

typedef struct territory {
    sim_vec3 middle;
    uint32_t markers;
    float spread; /* m², summed over its waymarkers */
} territory;

void overlay_regions(overlays *self) {
    const stage *level = self->frame->stage;
    LIST(territory) regions = {0};
    *LIST_ADD(regions) = (territory){0};
    sim_waymarker marker, other;
    for (size_t i = 0; sim_inspect_waymarker(level->level, i, &marker); i++) {
        while (regions.count <= (size_t)marker.region) *LIST_ADD(regions) = (territory){0};
        territory *own = &regions.items[marker.region];
        sim_vec3 offset = vec_sub(marker.position, own->middle);
        own->middle = vec_along(own->middle, offset, 1 / (float)++own->markers);
        own->spread += vec_dot(offset, vec_sub(marker.position, own->middle));
        if (!pen_shows(&self->pen, marker.position, 0)) continue;
        bool boundary = false;
        for (size_t link = 0, to; !boundary && sim_inspect_link(level->level, i, link, &to); link++)
            boundary =
                sim_inspect_waymarker(level->level, to, &other) && other.region != marker.region;
        float size = fminf(0.6f / pen_grain(&self->pen, marker.position), 7);
        if ((boundary && size > 2.5f) || !level->heights)
            pen_dot(&self->pen, marker.position,
                    (ink){colour_numbered((uint32_t)marker.region), .width = fmaxf(size, 4)});
    }
    size_t used = 0;
    for (size_t i = 0; i < regions.count; i++) {
        const territory *own = &regions.items[i];
        used += own->markers > 0;
        if (own->markers > 0 &&
            sqrtf(own->spread / (float)own->markers) > 22 * pen_grain(&self->pen, own->middle))
            pen_label(&self->pen, own->middle, (ink){.tint = colour_numbered((uint32_t)i)}, "%zu",
                      i);
    }
    free(regions.items);
    if (used == 0) {
        legend_note(self, "This level has no waymarkers, and so no regions.");
        return;
    }
    if (level->heights) paint_regions(self);
    legend_add(self, SWATCH_AREA, CYAN, "Region, with its number");
    legend_add(self, SWATCH_DOT, CYAN,
               level->heights ? "Waymarker on its boundary" : "Its waymarkers");
    legend_note(self, "%zu regions, for which path tables are baked one at a time.", used);
}

static uint32_t tint_of(const sim_waymarker *marker) {
    if (marker->placed) return YELLOW;
    if (marker->hiding_place) return VIOLET;
    if (marker->dead_end) return RED;
    return marker->component == 0 ? CYAN : ORANGE;
}

static bool links_to(const sim_level *level, size_t from, size_t wanted) {
    for (size_t i = 0, to; sim_inspect_link(level, from, i, &to); i++)
        if (to == wanted) return true;
    return false;
}

static void draw_links(overlays *self, size_t index, const sim_waymarker *marker) {
    const sim_level *level = self->frame->stage->level;
    sim_waymarker other;
    for (size_t i = 0, to;
         sim_inspect_link(level, index, i, &to) && sim_inspect_waymarker(level, to, &other); i++) {
        float points = vec_distance(marker->position, other.position) /
                       pen_grain(&self->pen, marker->position);
        if (marker->placed && !links_to(level, to, index))
            pen_leap(&self->pen, marker->position, other.position, plain(PINK, 255, 2.5f));
        else if (to > index)
            pen_track(&self->pen, marker->position, other.position,
                      plain(WHITE, (uint8_t)clamped(2.5f * points, 50, 190), 1.1f));
    }
}

void overlay_waymarkers(overlays *self) {
    const stage *level = self->frame->stage;
    sim_waymarker marker;
    for (size_t i = 0; sim_inspect_waymarker(level->level, i, &marker); i++) {
        if (!marker.placed && !pen_shows(&self->pen, marker.position, 40)) continue;
        draw_links(self, i, &marker);
        float size = clamped(0.6f / pen_grain(&self->pen, marker.position), 2, 9);
        uint32_t tint = tint_of(&marker);
        pen_dot(&self->pen, marker.position, plain(tint, 255, tint == CYAN ? size : size + 2));
        if (!marker.placed) continue;
        sim_vec3 top = raised(marker.position, 28 * pen_grain(&self->pen, marker.position));
        pen_line(&self->pen, marker.position, top, plain(YELLOW, 255, 2));
        pen_label(&self->pen, top, plain(YELLOW, 255, 1), "%.32s%s%s%s",
                  marker.name ? marker.name : "placed", marker.hiding_place ? ", hiding place" : "",
                  marker.dead_end ? ", dead end" : "", marker.noise > 0 ? ", noisy" : "");
    }
    if (level->info.waymarker_count == 0) {
        legend_note(self, "This level has no waymarkers.");
        return;
    }
    legend_add(self, SWATCH_DOT, CYAN, "Waymarker");
    legend_add(self, SWATCH_DOT, ORANGE, "Cut off");
    legend_add(self, SWATCH_DOT, VIOLET, "Hiding place");
    legend_add(self, SWATCH_DOT, RED, "Dead end");
    legend_add(self, SWATCH_DOT, YELLOW, "Placed");
    legend_add(self, SWATCH_LINE, WHITE, "Link");
    legend_add(self, SWATCH_LINE, PINK, "Jump");
    legend_note(self, "%s waymarkers, linked as with every door open.",
                text_count(level->info.waymarker_count).text);
}

static bool walks(const overlays *self, const actor *one) {
    const cJSON *species = stage_species(self->frame->stage, one->is.species);
    return number_in(species, "speed", 0) > 0 && !cJSON_IsTrue(json_member(species, "flies"));
}

/* It keeps to one species unless another is selected, since each size of body takes a bake. */
static const char *species_to_chart(const overlays *self) {
    const show *frame = self->frame;
    if (frame->selected && self->subject && walks(self, self->subject))
        return self->subject->is.species;
    if (self->charted) return self->charted;
    const char *found = "walker";
    for (size_t i = 0; i < frame->actors.count; i++) {
        const actor *one = &frame->actors.items[i];
        if (!walks(self, one)) continue;
        found = one->is.species;
        if (one->is.role == SIM_ROLE_CREATURE) break;
    }
    return found;
}

static bool chart(overlays *self) {
    const cJSON *species = stage_species(self->frame->stage, species_to_chart(self));
    if (species && species->string != self->charted) {
        sim_pathfinder_destroy(self->finder);
        sim_pathfinder_def def;
        sim_pathfinder_def_init(&def, sizeof def);
        def.level = self->frame->stage->level;
        def.species = self->charted = species->string;
        def.algo = "navmesh";
        def.threads.count = 0;
        sim_pathfinder_create(&def, &self->finder, &self->refusal);
    }
    return self->finder &&
           (!self->frame->world ||
            sim_inspect_chart_as(self->finder, self->frame->world, &self->refusal) == SIM_OK);
}

static void draw_polygon(pen *with, const sim_path_corner *corners, size_t count, size_t index) {
    bool draped = corners[0].on_terrain;
    colour fill = rgba(corners[0].component == 0 ? 0x12a8ff : ORANGE,
                       (uint8_t)(125 + 50 * chance_of((uint32_t)index, 0)));
    for (size_t i = 0; i < count; i++) {
        sim_vec3 from = corners[i].position, to = corners[(i + 1) % count].position;
        if (i > 0 && i + 1 < count)
            (draped ? pen_ground_face : pen_face)(with, corners[0].position, from, to, fill);
        if (corners[i].shared && (from.x > to.x || (from.x == to.x && from.z > to.z))) continue;
        float width = clamped(0.25f / pen_grain(with, from), 1.2f, 2.2f);
        ink edge = corners[0].component == 0 ? plain(WHITE, 255, width) : plain(ORANGE, 255, 1.2f);
        (draped ? pen_ground_line : pen_line)(with, from, to,
                                              corners[i].shared ? plain(0xd8f4ff, 130, 1) : edge);
    }
}

void overlay_navmesh(overlays *self) {
    if (!chart(self)) {
        legend_note(self, "There is no navmesh: %s", self->refusal.message);
        return;
    }
    sim_path_corner corners[MOST_CORNERS];
    size_t polygons = 0, leaps = 0;
    for (;; polygons++) {
        size_t count = 0;
        while (count < MOST_CORNERS &&
               sim_inspect_corner(self->finder, polygons, count, &corners[count]))
            count++;
        if (count == 0) break;
        draw_polygon(&self->pen, corners, count, polygons);
    }
    for (sim_segment leap; sim_inspect_leap(self->finder, leaps, &leap); leaps++)
        pen_leap(&self->pen, leap.from, leap.to, plain(PINK, 255, 1.8f));
    if (polygons == 0) {
        legend_note(self, "There is nowhere for \"%s\" to stand.", self->charted);
        return;
    }
    legend_add(self, SWATCH_AREA, 0x12a8ff, "Walkable");
    legend_add(self, SWATCH_AREA, ORANGE, "Cut off, or one way");
    legend_add(self, SWATCH_LINE, WHITE, "Edge");
    if (leaps) legend_add(self, SWATCH_LINE, PINK, "Jump or drop");
    const cJSON *method =
        json_member(stage_species(self->frame->stage, self->charted), "navigation");
    const char *algo = cJSON_GetStringValue(json_member(method, "algo"));
    bool unused = algo && strcmp(algo, "navmesh") != 0 && strcmp(algo, "anyangle") != 0;
    legend_note(
        self, "%s polygons for \"%s\"%s.%s", text_count(polygons).text, self->charted,
        unused ? ", which itself goes by waymarkers" : "",
        self->frame->world ? "" : " This trace plays from its frames, so doors are as they start.");
}
