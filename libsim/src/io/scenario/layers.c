/* A scenario lies over those that it extends, and they lie over the library. */
#include "io/scenario/document.h"
#include "io/scenario/library.h"

#include <string.h>

const char *sim_path_beside(sim_pool *pool, const char *file, const char *name) {
    while (name[0] == '.' && name[1] == '/' && name[2] != '/') name += 2;
    const char *slash = name[0] == '/' ? NULL : strrchr(file, '/');
    size_t folder_size = slash ? (size_t)(slash - file) + 1 : 0, name_size = strlen(name) + 1;
    char *path = SIM_ALLOC(pool, char, folder_size + name_size);
    if (!path) return NULL;
    memcpy(path, file, folder_size);
    memcpy(path + folder_size, name, name_size);
    return path;
}

void sim_document_merge(cJSON *over, cJSON *under, const sim_key *key) {
    bool merges = (key->type == SIM_KEY_RECORD || key->type == SIM_KEY_MAP) && !key->replaces;
    if (!merges || !cJSON_IsObject(over) || !cJSON_IsObject(under)) return;
    for (cJSON *member = under->child, *next = NULL; member; member = next) {
        next = member->next;
        cJSON *own = sim_json_member(over, member->string);
        if (own)
            sim_document_merge(own, member,
                               key->item ? key->item : sim_key_find(key->keys, member->string));
        else
            sim_json_append(over, member->string, member);
    }
}

sim_status sim_document_spend(sim_document *document, const cJSON *blamed, size_t bytes) {
    document->text_bytes += bytes;
    if (document->text_bytes <= SIM_MAX_SCENARIO_BYTES) return SIM_OK;
    return sim_json_fail(document->err, blamed,
                         "with all that it includes and inherits, the scenario is over the limit "
                         "of %d MiB",
                         SIM_MAX_SCENARIO_BYTES >> 20);
}

static sim_status rebase(sim_document *document, cJSON *file, const char *name) {
    if (!file) return SIM_OK;
    const char *rebased = sim_path_beside(document->arena.pool, name, file->valuestring);
    if (!rebased) return sim_fail_memory(document->err);
    sim_json_set_string(file, rebased);
    return sim_document_spend(document, file, strlen(name));
}

/* Puts a model file's content in place of its name, so that a resolved scenario needs no such file.
 */
static sim_status include_model(sim_document *document, cJSON *model, const char *layer_file) {
    if (document->sealed)
        return sim_json_fail(document->err, model, "a recorded scenario cannot name a model file");
    const char *name = model->valuestring;
    const char *path = sim_path_beside(document->arena.pool, layer_file, name);
    if (!path) return sim_fail_memory(document->err);
    sim_bytes text = {0};
    cJSON *content = NULL;
    SIM_TRY(sim_document_read_file(document, document->arena.pool, path, model,
                                   SIM_MAX_SCENARIO_BYTES, &text));
    SIM_TRY(sim_document_spend(document, model, text.size));
    SIM_TRY(sim_json_parse(&document->arena, text, path, 1, &content, document->err));
    sim_pool_free(document->arena.pool, (void *)text.data);
    sim_json_replace(model, content);
    cJSON *mesh = cJSON_IsObject(model) ? sim_json_get(model, "mesh") : NULL;
    return cJSON_IsString(mesh) ? rebase(document, mesh, name) : SIM_OK;
}

/* It is for editors, and often a path of the author's machine, which no trace should carry. */
static sim_status drop_schema(sim_document *document, const cJSON *layer) {
    static const sim_key key = {"$schema", "null", .type = SIM_KEY_TEXT};
    cJSON *schema = cJSON_IsObject(layer) ? sim_json_member(layer, key.name) : NULL;
    if (!schema) return SIM_OK;
    SIM_TRY(sim_document_check(document, schema, &key, false));
    sim_json_remove(schema);
    return SIM_OK;
}

static sim_status parse_layer(sim_document *document, sim_bytes text, const char *file,
                              cJSON **layer) {
    SIM_TRY(sim_json_parse(&document->arena, text, file, 1, layer, document->err));
    /* Ahead of the keys, since those of another format would all look like mistakes. */
    const cJSON *format = cJSON_IsObject(*layer) ? sim_json_get(*layer, "format") : NULL;
    if (format && !(cJSON_IsNumber(format) && format->valuedouble == 1))
        return sim_json_fail(document->err, format,
                             "expected 1, the format that this release reads, got %s",
                             sim_json_describe(format).text);
    SIM_TRY(drop_schema(document, *layer));
    const cJSON *models = cJSON_IsObject(*layer) ? sim_json_get(*layer, "models") : NULL;
    for (cJSON *model = models && cJSON_IsObject(models) ? models->child : NULL; model;
         model = model->next)
        if (cJSON_IsString(model)) SIM_TRY(include_model(document, model, file));
    return sim_document_check(document, *layer, &sim_scenario_key, false);
}

static sim_status read_layer(sim_document *document, const char *path, const cJSON *named_by,
                             cJSON **layer) {
    sim_bytes text = {0};
    SIM_TRY(sim_document_read_file(document, document->arena.pool, path, named_by,
                                   SIM_MAX_SCENARIO_BYTES, &text));
    SIM_TRY(sim_document_spend(document, named_by, text.size));
    sim_status status = parse_layer(document, text, path, layer);
    sim_pool_free(document->arena.pool, (void *)text.data);
    return status;
}

sim_status sim_document_read_file(sim_document *document, sim_pool *pool, const char *path,
                                  const cJSON *named_by, size_t limit, sim_bytes *bytes) {
    if (named_by && sim_os_is_stream(path))
        return sim_json_fail(document->err, named_by,
                             "%s: expected a regular file, got a pipe or a device", path);
    if (document->reading) document->reading(path, document->reading_user);
    sim_status status = sim_os_read_whole(pool, path, limit, bytes, document->err);
    if (status != SIM_ERR_INVALID || !named_by || !document->err) return status;
    return sim_json_fail(document->err, named_by, "%s: %s%s", path, document->err->message,
                         strpbrk(path, "\\\b\f\n\r\t") ? "; write / between folders" : "");
}

/* `name` is the layer's own file, as the scenario would spell it. */
static sim_status rebase_files(sim_document *document, const cJSON *layer, const char *name) {
    const cJSON *prop = NULL, *model = NULL;
    cJSON_ArrayForEach (model, sim_json_get(layer, "models"))
        SIM_TRY(rebase(document, sim_json_get(model, "mesh"), name));
    cJSON_ArrayForEach (prop, sim_json_get(layer, "props"))
        SIM_TRY(rebase(document, sim_json_get(prop, "mesh"), name));
    SIM_TRY(rebase(document, sim_json_get(sim_json_get(layer, "navigation"), "mesh"), name));
    SIM_TRY(rebase(document, sim_json_get(sim_json_get(layer, "terrain"), "texture"), name));
    return rebase(document, sim_json_get(sim_json_get(layer, "terrain"), "heightmap"), name);
}

static sim_status merge_bases(sim_document *document) {
    const char *paths[SIM_MAX_EXTENDS + 1] = {document->path}, *name = "";
    for (uint32_t depth = 1; sim_json_get(document->root, "extends"); depth++) {
        cJSON *extends = sim_json_get(document->root, "extends"), *base = NULL;
        if (document->sealed)
            return sim_json_fail(document->err, extends,
                                 "a recorded scenario cannot extend another file");
        if (depth > SIM_MAX_EXTENDS)
            return sim_json_fail(document->err, extends,
                                 "scenarios extend each other in a circle, or more than %d deep",
                                 SIM_MAX_EXTENDS);
        name = sim_path_beside(document->arena.pool, name, extends->valuestring);
        paths[depth] = name ? sim_path_beside(document->arena.pool, document->path, name) : NULL;
        if (!paths[depth]) return sim_fail_memory(document->err);
        for (uint32_t i = 0; i < depth; i++)
            if (!strcmp(paths[i], paths[depth]))
                return sim_json_fail(document->err, extends,
                                     "scenarios extend each other in a circle, back to %s",
                                     paths[i]);
        SIM_TRY(read_layer(document, paths[depth], extends, &base));
        SIM_TRY(rebase_files(document, base, name));
        sim_json_remove(extends); /* which makes room for the base's own */
        sim_document_merge(document->root, base, &sim_scenario_key);
    }
    return SIM_OK;
}

static void note_default_species(sim_document *document, const cJSON *layer) {
    const cJSON *species = NULL;
    cJSON_ArrayForEach (species, sim_json_get(layer, "species")) {
        const cJSON *name = sim_json_get(species, "role");
        uint32_t role = name ? sim_choice_index(sim_role_names, name->valuestring) : SIM_NONE;
        if (role == SIM_ROLE_PLAYER && !document->default_player)
            document->default_player = species->string;
        if (role == SIM_ROLE_FOOD && !document->default_food)
            document->default_food = species->string;
    }
}

static sim_status merge_library(sim_document *document) {
    static const char *const sections[] = {"species",   "brains",  "models",
                                           "materials", "weapons", NULL};
    for (const sim_library_file *file = sim_library_files; file->name; file++) {
        cJSON *layer = NULL;
        SIM_TRY(parse_layer(document, file->bytes, file->name, &layer));
        note_default_species(document, layer);
        for (cJSON *member = layer->child, *next = NULL; member; member = next) {
            next = member->next;
            if (sim_choice_index(sections, member->string) == SIM_NONE) sim_json_remove(member);
        }
        sim_document_merge(document->root, layer, &sim_scenario_key);
    }
    return SIM_OK;
}

sim_status sim_document_read(sim_document *document, const char *text) {
    if (text) {
        sim_bytes bytes = {(const uint8_t *)text, strlen(text)};
        SIM_TRY(parse_layer(document, bytes, document->path, &document->root));
    } else {
        SIM_TRY(read_layer(document, document->path, NULL, &document->root));
    }
    SIM_TRY(merge_bases(document));
    if (!sim_json_get(document->root, "format"))
        return sim_json_fail(document->err, document->root,
                             "\"format\" is missing; a scenario starts with \"format\": 1");
    return document->sealed ? SIM_OK : merge_library(document);
}
