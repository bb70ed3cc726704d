/* Species are data: the library's code knows none of them by name. */
#include "sources.h"

#include <cJSON.h>
#include <glob.h>

static const char *names[256];
static size_t name_count;

static void collect_names(const char *path) {
    cJSON *root = cJSON_Parse(read_file(path, NULL));
    cr_assert_not_null(root, "%s is not JSON", path);
    const cJSON *species;
    cJSON_ArrayForEach (species, cJSON_GetObjectItemCaseSensitive(root, "species")) {
        /* A role is one of the library's own words, even if a species is called the same. */
        const char *role = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(species, "role"));
        if (role && strcmp(role, species->string) == 0) continue;
        cr_assert_lt(name_count, sizeof names / sizeof *names);
        names[name_count++] = formatted("\"%s\"", species->string);
    }
    cJSON_Delete(root);
}

static const char *species_fault(const char *path, const char *line) {
    (void)path;
    const char *text = line + strspn(line, " ");
    if (starts_with(text, "/*") || starts_with(text, "* ")) return NULL;
    /* Two commands and a script's key, which are spelled like species. */
    static const char *const homonyms[] = {
        "[SIM_COMMAND_SPAWN] = {\"spawn\"",
        "[SIM_COMMAND_FIRE] = {\"fire\"",
        "{\"fire\", \"false\", FLAG}",
        "{\"fire\", SIM_COMMAND_FIRE}",
    };
    for (size_t i = 0; i < sizeof homonyms / sizeof *homonyms; i++)
        if (starts_with(text, homonyms[i])) text += strlen(homonyms[i]);
    for (size_t i = 0; i < name_count; i++) {
        const char *name = strstr(text, names[i]), *comment = strstr(text, "/*");
        if (name && (!comment || name < comment))
            return formatted("names the species %s", names[i]);
    }
    return NULL;
}

Test(species, none_is_named_in_the_library) {
    glob_t files;
    cr_assert_eq(glob(SOURCE_DIR "/scenarios/library/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) collect_names(files.gl_pathv[i]);
    globfree(&files);

    cr_assert_not_null(species_fault("a.c", "    if (is(name, \"walker\")) stop(); /* why */"));
    cr_assert_null(species_fault("a.h", "    const char *name; /* such as \"walker\" */"));
    cr_assert_gt(enforce(species_fault, "libsim"), 0);
}
