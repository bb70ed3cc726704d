#include "sources.h"

#include <dirent.h>

static void enforce_on_file(line_rule *rule, const char *path) {
    char *rest = (char *)read_file(formatted("%s/%s", SOURCE_DIR, path), NULL);
    for (int number = 1; rest; number++) {
        const char *fault = rule(path, strsep(&rest, "\n"));
        if (fault) cr_expect_fail("%s:%d: %s", path, number, fault);
    }
}

size_t enforce(line_rule *rule, const char *folder) {
    DIR *listing = opendir(formatted("%s/%s", SOURCE_DIR, folder));
    if (!listing) return 0;
    size_t files = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.') continue;
        const char *path = formatted("%s/%s", folder, entry->d_name);
        const char *ending = strrchr(entry->d_name, '.');
        if (ending && (strcmp(ending, ".c") == 0 || strcmp(ending, ".h") == 0)) {
            enforce_on_file(rule, path);
            files++;
        } else {
            files += enforce(rule, path);
        }
    }
    closedir(listing);
    return files;
}
