/* Usage: resume SCENARIO TICKS SNAPSHOT...
 * Restores each snapshot into a fresh world, and prints the hash after each further tick. */
#include <inttypes.h>
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>

static bool resume(const sim_level *level, const char *path, long ticks) {
    static char buffer[1 << 22];
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t size = fread(buffer, 1, sizeof buffer, file);
    fclose(file);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = 987; /* the snapshot brings its own */
    def.threads.count = 1;
    sim_world *world;
    bool ok = sim_world_create(&def, &world, NULL) == SIM_OK &&
              sim_world_restore(world, buffer, size, NULL) == SIM_OK;
    while (ok && ticks-- > 0 && (ok = sim_world_step(world, NULL) == SIM_OK))
        printf("%016" PRIx64 "\n", sim_world_hash(world));
    sim_world_destroy(world);
    return ok;
}

int main(int count, char **words) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = count > 3 ? words[1] : NULL;
    def.threads.count = 1;
    sim_level *level = NULL;
    bool ok = def.path && sim_level_create(&def, &level, NULL) == SIM_OK;
    for (int i = 3; ok && i < count; i++) ok = resume(level, words[i], strtol(words[2], NULL, 10));
    sim_level_destroy(level);
    return !ok;
}
