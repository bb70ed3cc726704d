/* The drawn terrain, its surveys and its light, with no display. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "land/drape.h"
#include "land/ground.h"
#include "land/light.h"

#include <criterion/criterion.h>
#include <png.h>
#include <string.h>

typedef struct facet {
    sim_vec3 corners[3];
} facet;

typedef LIST(facet) facet_list;

/* Twice the area from above; below 0 if it faces down. */
static float area_of(sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a)).y;
}

static bool same_spot(sim_vec3 a, sim_vec3 b) {
    return a.x == b.x && a.z == b.z;
}

/* The surface's triangles as the graphics card gets them, but for those pinched to a line. */
static facet_list drawn(const ground *land, const lens *view) {
    chunk_list chosen = {0};
    facet_list all = {0};
    ground_choose(land, view, &chosen);
    ground_vertex *vertices = allocate(ground_vertex_count(land), sizeof *vertices);
    uint16_t *indices = allocate(6 * (size_t)land->side * (size_t)land->side, sizeof *indices);
    for (size_t i = 0; i < chosen.count; i++) {
        ground_vertices(land, &chosen.items[i], vertices);
        size_t count = ground_surface_indices(land, chosen.items[i].coarser, indices);
        for (size_t j = 0; j < count; j += 3) {
            sim_vec3 a = vertices[indices[j]].position, b = vertices[indices[j + 1]].position;
            sim_vec3 c = vertices[indices[j + 2]].position;
            if (!same_spot(a, b) && !same_spot(b, c) && !same_spot(c, a))
                *LIST_ADD(all) = (facet){{a, b, c}};
        }
    }
    free(chosen.items);
    free(vertices);
    free(indices);
    return all;
}

/* NAN where nothing is drawn. */
static float drawn_height(const facet_list *all, float x, float z) {
    sim_vec3 at = vec(x, 0, z);
    for (size_t i = 0; i < all->count; i++) {
        const sim_vec3 *p = all->items[i].corners;
        float a = area_of(at, p[1], p[2]), b = area_of(p[0], at, p[2]), c = area_of(p[0], p[1], at);
        if (a >= 0 && b >= 0 && c >= 0 && a + b + c > 0)
            return (a * p[0].y + b * p[1].y + c * p[2].y) / (a + b + c);
    }
    return NAN;
}

static lens seeing_all(sim_vec3 eye) {
    lens view = {.eye = eye};
    for (int i = 0; i < 6; i++) view.planes[i][3] = 1;
    return view;
}

static const sim_level *hilly(uint32_t columns, uint32_t rows, const char *size) {
    float *heights = allocate((size_t)columns * rows, sizeof *heights);
    for (uint32_t i = 0; i < columns * rows; i++) {
        uint32_t row = i / columns;
        heights[i] =
            9 * sinf((float)(i % columns) * 0.2f) * cosf((float)row * 0.15f) + chance_of(i, 1);
    }
    const sim_level *level =
        level_on(heights, columns, rows, formatted("'terrain': {'size': %s}", size));
    free(heights);
    return level;
}

Test(land, a_saddle_is_drawn_on_the_diagonal_that_probes_rays_and_feet_use) {
    const sim_level *level = level_on((float[]){1, -1, -1, 1}, 2, 2,
                                      "'terrain': {'size': 10}, 'players': [{'at': [5, 5]}]");
    sim_world *world = world_in(level, 1);
    run_ticks(world, 10);
    size_t count;
    sim_vec3 feet = entity_of(world, sim_world_ids(world, &count)[0]).position;
    stage place = stage_make(level, "");
    for (quality wanted = QUALITY_LOW; wanted <= QUALITY_HIGH; wanted++) {
        ground *land = ground_create(&place, wanted);
        lens view = seeing_all(vec(5, 4, 5));
        facet_list all = drawn(land, &view);
        cr_assert_float_eq(drawn_height(&all, 5, 5), 1, 1e-3);
        cr_assert_float_eq(drawn_height(&all, feet.x, feet.z), feet.y, 1e-3);
        for (uint32_t i = 0; i < 100; i++) {
            float x = 10 * chance_of(i, 1), z = 10 * chance_of(i, 2);
            sim_probe probe = {.size = sizeof probe};
            sim_hit hit = {.size = sizeof hit};
            cr_assert_eq(sim_level_probe(level, (sim_vec3){x, 0, z}, true, &probe, NULL), SIM_OK);
            cr_assert(cast_in(level, vec(x, 5, z), vec(x, -5, z), &hit));
            cr_assert_float_eq(drawn_height(&all, x, z), probe.height, 1e-3);
            cr_assert_float_eq(drawn_height(&all, x, z), 5 - hit.distance, 1e-3);
        }
        free(all.items);
        ground_destroy(land);
    }
    stage_release(&place);
}

static uint64_t edge_mark(sim_vec3 from, sim_vec3 to) {
    uint32_t bits[6];
    memcpy(bits, &from, sizeof from);
    memcpy(bits + 3, &to, sizeof to);
    uint64_t mark = 1;
    for (int i = 0; i < 6; i++) {
        mark = (mark ^ bits[i]) * 0x9e3779b97f4a7c15u;
        mark ^= mark >> 29;
    }
    return mark;
}

static bool on_rim(sim_vec3 a, sim_vec3 b, const sim_level_info *info) {
    return (a.x == b.x && (a.x == 0 || a.x > info->extent_x - 1e-3f)) ||
           (a.z == b.z && (a.z == 0 || a.z > info->extent_z - 1e-3f));
}

/* With no crack, each inner edge is run once in each direction, so their marks cancel. */
static void assert_whole(const facet_list *all, const sim_level_info *info) {
    uint64_t balance = 0;
    double area = 0;
    for (size_t i = 0; i < all->count; i++) {
        const sim_vec3 *p = all->items[i].corners;
        area += fabsf(area_of(p[0], p[1], p[2])) / 2;
        for (int j = 0; j < 3; j++)
            if (!on_rim(p[j], p[(j + 1) % 3], info))
                balance += edge_mark(p[j], p[(j + 1) % 3]) - edge_mark(p[(j + 1) % 3], p[j]);
    }
    cr_assert_eq(balance, 0);
    cr_assert_float_eq(area / info->extent_x / info->extent_z, 1, 1e-4);
}

Test(land, from_anywhere_the_chunks_cover_all_once_with_no_crack_and_within_the_budget) {
    const sim_level *levels[] = {hilly(150, 107, "[150, 90]"), hilly(12, 31, "[200, 333]"),
                                 level_of("'terrain': {'size': [8192, 700]}")};
    for (uint32_t i = 0; i < 3; i++) {
        stage place = stage_make(levels[i], "");
        ground *land = ground_create(&place, QUALITY_LOW);
        for (uint32_t j = 0; j < 5; j++) {
            lens view = seeing_all(
                vec(place.info.extent_x * mixed(-0.2f, 1.2f, chance_of(j, i)), (float)(3 * j * j),
                    place.info.extent_z * mixed(-0.2f, 1.2f, chance_of(j, i + 9))));
            facet_list all = drawn(land, &view);
            cr_assert_leq(all.count, 27000);
            assert_whole(&all, &place.info);
            free(all.items);
        }
        ground_destroy(land);
        stage_release(&place);
    }
}

Test(land, all_in_view_is_drawn_and_is_exact_close_by_and_what_is_behind_is_not) {
    stage place = stage_make(hilly(200, 200, "199"), "");
    ground *land = ground_create(&place, QUALITY_LOW);
    lens view = lens_make(vec(100, stage_ground(&place, 100, 100) + 3, 100), vec(1, -0.2f, 0.3f), 1,
                          160, 90);
    facet_list all = drawn(land, &view);
    int close = 0;
    for (uint32_t i = 0; i < 600; i++) {
        sim_vec3 at = vec(80 + 119 * chance_of(i, 1), 0, 199 * chance_of(i, 2));
        at.y = stage_ground(&place, at.x, at.z);
        if (!lens_sees_ball(&view, at, 0)) continue;
        bool exact = vec_distance(at, view.eye) < 40;
        cr_assert_float_eq(drawn_height(&all, at.x, at.z), at.y, exact ? 1e-3 : 3);
        close += exact;
    }
    cr_assert_gt(close, 10);
    cr_assert(isnan(drawn_height(&all, 50, 90)));
    free(all.items);
    ground_destroy(land);
    stage_release(&place);
}

Test(land, baked_shade_agrees_with_rays_to_the_sun) {
    stage place = stage_make(hilly(65, 65, "40"), "");
    sim_vec3 sun = ambience_of(&place).toward_sun;
    field heights = survey_heights(&place), tops = survey_shade(&heights, sun);
    int shaded = 0;
    for (uint32_t i = 0; i < 400; i++) {
        sim_vec3 at = vec(20 + 19 * chance_of(i, 1), 0, 20 * chance_of(i, 2));
        at.y = stage_ground(&place, at.x, at.z) + 0.5f;
        float depth = field_at(&tops, at.x, at.z) - at.y;
        if (fabsf(depth) < 0.6f) continue; /* the soft edge */
        sim_hit hit = {.size = sizeof hit};
        cr_assert_eq(cast_in(place.level, at, vec_along(at, sun, 60), &hit), depth > 0);
        shaded += depth > 0;
    }
    cr_assert_gt(shaded, 20);
    free(heights.values);
    free(tops.values);
    stage_release(&place);
}

Test(land, shores_are_measured_from_the_waters_edge) {
    stage place =
        stage_make(level_on((float[]){-1, 3, -1, 3}, 2, 2, "'terrain': {'size': 41}"), "");
    field heights = survey_heights(&place), shores = survey_shores(&heights, 0.01f);
    for (int x = 0; x <= 41; x++)
        cr_assert_float_eq(field_at(&shores, (float)x, 7), (float)x - 41 * 1.01f / 4, 0.01);
    free(heights.values);
    free(shores.values);
    stage_release(&place);
}

Test(land, shadows_cover_the_ground_in_view_and_keep_to_their_pixels_as_the_eye_moves) {
    stage place = stage_make(level_of("'terrain': {'size': 200}"), "");
    sim_vec3 sun = ambience_of(&place).toward_sun, mark = vec(100, 0, 100);
    static const float heights[] = {3, 50, 400};
    for (int i = 0; i < 3; i++) {
        float first = 0;
        for (uint32_t j = 0; j < 10; j++) {
            sim_vec3 eye = vec(100 + chance_of(j, 1), heights[i], 95 + chance_of(j, 2));
            lens view = lens_make(eye, vec_sub(mark, eye), 1, 160, 90);
            lens light = sun_lens(&place, &view, sun, 0);
            cr_assert(lens_sees_ball(&light, vec(mark.x + heights[i], 0, mark.z), 0));
            const float *m = light.to_clip;
            float pixel = (m[0] * mark.x + m[8] * mark.z + m[12]) * SHADOW_PIXELS / 2;
            if (j == 0) first = pixel;
            cr_assert_float_eq(remainderf(pixel - first, 1), 0, 0.02);
        }
    }
    stage_release(&place);
}

static const char *textured_by(const char *file) {
    return scratch_text(
        "land.json",
        formatted("{\"format\": 1, \"terrain\": {\"size\": 9, \"texture\": \"%s\"}}", file));
}

static void assert_drape_refused(const char *file, uint32_t widest, const char *reason) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = textured_by(file);
    sim_level *draft = NULL;
    sim_error error;
    cr_assert_eq(sim_inspect_draft(&def, &draft, &error), SIM_OK, "%s", error.message);
    stage place = stage_make(draft, "");
    drape image;
    cr_assert_not(drape_read(&place, widest, &image, &error));
    cr_assert_not_null(strstr(error.message, reason), "%s", error.message);
    stage_release(&place);
    sim_level_destroy(draft);
}

Test(land, a_texture_stays_with_its_level_and_a_bad_one_is_refused) {
    const colour pixels[] = {rgb(0xff0000), rgb(0x00ff00), rgb(0x0000ff),
                             rgb(0x102030), rgb(0),        rgb(1)};
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = PNG_FORMAT_RGBA};
    const char *path = scratch_path("map.png");
    cr_assert(png_image_write_to_file(&png, path, 0, pixels, 0, NULL));
    scratch_bytes("cut.png", read_file(path, NULL), 60);
    assert_drape_refused("cut.png", 64, "\"cut.png\" is damaged");
    assert_drape_refused("map.png", 2, "at most 2 pixels a side, got 3 x 2");

    stage place = stage_make(level_at(textured_by("map.png"), NULL), "");
    cr_assert_eq(remove(path), 0);
    drape image;
    sim_error error;
    cr_assert(drape_read(&place, 64, &image, &error));
    cr_assert(image.width == 3 && image.height == 2);
    cr_assert_arr_eq(image.pixels, pixels, sizeof pixels);
    free(image.pixels);
    stage_release(&place);
}
