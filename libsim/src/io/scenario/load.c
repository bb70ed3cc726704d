#include "io/scenario/load.h"

#include "base/denormals.h"
#include "base/parallel.h"
#include "base/sized.h"
#include "io/scenario/reader.h"
#include "nav/guide/cache.h"
#include "world/charting.h"

#include <islesim/inspect.h>
#include <stdlib.h>

void sim_level_def_init(sim_level_def *def, size_t size) {
    sim_sized_init(def, size, &(sim_level_def){.size = sizeof(sim_level_def)});
}

static sim_status resolve(sim_reader *in, const sim_level_def *def) {
    SIM_TRY(
        sim_lexicon_make(&in->blueprint->lexicon, in->pool, def->words, def->word_count, in->err));
    SIM_TRY(sim_document_read(in->document, def->text));
    SIM_TRY(sim_document_resolve(in->document));
    in->root = in->document->root;
    for (size_t i = 0; i < def->setting_count; i++) {
        if (!def->settings || !def->settings[i])
            return sim_fail(in->err, SIM_ERR_INVALID, "setting %zu is NULL", i);
        SIM_TRY(sim_document_set(in->document, def->settings[i]));
    }
    if (def->heights) SIM_TRY(sim_adopt_heights(in, def));
    return sim_adopt_meshes(in, def);
}

static sim_status read_blueprint(sim_reader *in) {
    sim_blueprint *blueprint = in->blueprint;
    blueprint->file = sim_pool_string(in->pool, in->document->path);
    sim_json_u64(sim_json_get(in->root, "seed"), &blueprint->seed);
    blueprint->ticks = sim_read_whole(in->root, "ticks");
    blueprint->tick_rate = sim_read_whole(in->root, "tick_rate");
    sim_read_acoustics(in);
    blueprint->light = sim_read_float(in->root, "light");
    blueprint->capacity = sim_read_whole(in->root, "capacity");
    SIM_TRY(sim_read_navigation(in));
    SIM_TRY(sim_read_navmesh(in));
    SIM_TRY(sim_read_models(in));
    SIM_TRY(sim_read_weapons(in));
    SIM_TRY(sim_read_species(in));
    SIM_TRY(sim_read_brains(in));
    SIM_TRY(sim_read_props(in));
    SIM_TRY(sim_read_bridges(in));
    SIM_TRY(sim_read_body_roles(in));
    SIM_TRY(sim_read_groups(in));
    SIM_TRY(sim_read_watches(in));
    SIM_TRY(sim_read_bots(in));
    SIM_TRY(sim_read_partition(in));
    SIM_TRY(sim_read_triggers(in));
    SIM_TRY(sim_read_chart_plan(in));
    sim_read_camera(in);
    SIM_TRY(sim_read_detail(in));
    char *resolved = NULL;
    SIM_TRY(sim_json_print(in->pool, in->root, SIM_JSON_INDENTED, &resolved, in->err));
    blueprint->resolved = resolved;
    return SIM_OK;
}

/* The floors below know a value by its path alone. This finds where that value was written. */
static void place_error(const cJSON *root, sim_error *err) {
    if (!err || err->status != SIM_ERR_INVALID || err->line || !err->json_path[0]) return;
    const cJSON *value = root;
    for (const char *path = err->json_path; value && *path;) {
        char step[sizeof err->json_path] = "";
        size_t length = strcspn(path, ".");
        memcpy(step, path, length);
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(step, NULL, 10))
                                     : sim_json_member(value, step);
        path += length + (path[length] == '.');
    }
    if (value) sim_json_error(err, value, "%s", err->message);
}

/* A cache is derived, so one that cannot be read is no error. Nor is one that would not fit beside
 * the copy that loading makes. A link is not followed, since it may have come with the level. */
static sim_bytes read_cache(sim_pool *scratch, const char *path) {
    sim_bytes bytes = {0};
    if (!path || !sim_os_is_regular_file(path) || sim_os_is_link(path)) return bytes;
    if (sim_os_read_whole(scratch, path, sim_os_memory() / 2, &bytes, NULL) == SIM_OK) return bytes;
    return (sim_bytes){(const uint8_t *)"", 0};
}

typedef struct loading {
    enum { LOAD_WHOLE, LOAD_SEALED, LOAD_UNCHARTED, LOAD_DRAFT } manner;
    const sim_asset *assets; /* of a sealed one */
    uint32_t asset_count;
    const sim_level *earlier; /* whose navigation may still serve; or NULL */
} loading;

static sim_status read_charts(sim_level *level, const sim_level_def *def, const sim_level *earlier,
                              sim_pool *scratch, sim_error *err) {
    sim_bytes cache = {0};
    if (earlier) {
        SIM_TRY(sim_cache_save(&earlier->atlas, scratch, &cache, err));
        SIM_TRY(sim_level_read_charts(level, cache, err));
        if (level->atlas.markers) return SIM_OK;
    }
    cache = read_cache(scratch, def->cache);
    return scratch->failed ? sim_fail_memory(err) : sim_level_read_charts(level, cache, err);
}

static sim_status chart_nothing(sim_level *level, const sim_level_def *def, sim_error *err) {
    static const sim_marker_plan no_markers = {.spacing = 256, .tick_seconds = 1};
    SIM_TRY(sim_level_read_charts(level, (sim_bytes){0}, err));
    level->atlas.marker_plan = &no_markers;
    return sim_atlas_mark(&level->atlas, &level->pool, &(sim_crew){.threads = &def->threads}, err);
}

static sim_status chart(sim_level *level, const sim_level_def *def, loading how, sim_error *err) {
    if (how.manner == LOAD_DRAFT) return chart_nothing(level, def, err);
    sim_pool scratch = {.allocator = def->allocator};
    sim_status status = read_charts(level, def, how.earlier, &scratch, err);
    sim_pool_release(&scratch);
    return status == SIM_OK && how.manner != LOAD_UNCHARTED
               ? sim_level_chart(level, &def->threads, &(sim_warner){def->warn, def->user}, err)
               : status;
}

static sim_status build(sim_reader *in, const sim_level_def *def, loading how, sim_level **out) {
    SIM_TRY(sim_read_terrain(in));
    SIM_TRY(sim_read_machinery(in));
    if (in->pool->failed) return sim_fail_memory(in->err);
    sim_pool handed_over = *in->pool;
    *in->pool = (sim_pool){0};
    SIM_TRY(sim_level_build(in->blueprint, &handed_over, out, in->err));
    sim_status status = chart(*out, def, how, in->err);
    if (status != SIM_OK) {
        sim_level_destroy(*out);
        *out = NULL;
    }
    return status;
}

static sim_status create(const sim_level_def *given, loading how, sim_level **out, sim_error *err) {
    SIM_KEEP_DENORMALS;
    bool sealed = how.manner == LOAD_SEALED;
    if (out) *out = NULL;
    if (!given || !out) return sim_fail(err, SIM_ERR_INVALID, "`def` and `out` cannot be NULL");
    sim_level_def def = {.size = sizeof def};
    SIM_TRY(sim_sized_read(&def, given, "sim_level_def", err));
    if (!def.text && (sealed || !def.path))
        return sim_fail(err, SIM_ERR_INVALID, "the def needs %s",
                        sealed ? "`text`" : "`path` or `text`");
    SIM_TRY(sim_threads_resolve(&def.threads, err));

    sim_pool scratch = {.allocator = def.allocator}, pool = {.allocator = def.allocator};
    sim_blueprint blueprint = {0};
    sim_document document = {.arena = {.pool = &scratch},
                             .path = def.path ? def.path : "",
                             .sealed = sealed,
                             .lexicon = &blueprint.lexicon,
                             .reading = def.reading,
                             .reading_user = def.user,
                             .err = err};
    sim_reader in = {.document = &document,
                     .pool = &pool,
                     .blueprint = &blueprint,
                     .warner = {def.warn, def.user},
                     .is_draft = how.manner == LOAD_DRAFT,
                     .carried = how.assets,
                     .carried_count = how.asset_count,
                     .err = err};
    sim_status status = resolve(&in, &def);
    if (status == SIM_OK) status = read_blueprint(&in);
    if (status == SIM_OK) {
        status = build(&in, &def, how, out);
        if (status != SIM_OK) place_error(in.root, err);
    }
    sim_pool_release(&pool);
    sim_pool_release(&scratch);
    return status;
}

sim_status sim_level_create(const sim_level_def *def, sim_level **out, sim_error *err) {
    return create(def, (loading){.manner = LOAD_WHOLE}, out, err);
}

sim_status sim_level_create_uncharted(const sim_level_def *def, sim_level **out, sim_error *err) {
    return create(def, (loading){.manner = LOAD_UNCHARTED}, out, err);
}

sim_status sim_level_create_sealed(const sim_level_def *def, const sim_asset *assets,
                                   uint32_t asset_count, sim_level **out, sim_error *err) {
    return create(def, (loading){LOAD_SEALED, assets, asset_count, NULL}, out, err);
}

sim_status sim_inspect_draft(const sim_level_def *def, sim_level **out, sim_error *err) {
    return create(def, (loading){.manner = LOAD_DRAFT}, out, err);
}

sim_status sim_inspect_reload(const sim_level_def *def, const sim_level *earlier, sim_level **out,
                              sim_error *err) {
    return create(def, (loading){.manner = LOAD_WHOLE, .earlier = earlier}, out, err);
}
