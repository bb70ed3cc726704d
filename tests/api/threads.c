/* Hosts that load and run on several threads at once get what each would get alone. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <string.h>

enum { HOSTS = 2, TICKS = 120, LOADS = 3 };

static const char *const scenario =
    "{\"format\": 1, \"terrain\": {\"size\": 60},"
    " \"props\": [{\"at\": [30, 26], \"size\": [14, 3, 1]}, {\"model\": \"tree\", \"at\": [9, 9]}],"
    " \"food\": [{\"at\": [40, 50]}], \"players\": [{\"at\": [30, 30], \"bot\": {}}],"
    " \"creatures\": [{\"species\": \"spawn\", \"count\": 12, \"area\": [18, 34, 42, 54]},"
    "  {\"species\": \"walker\", \"count\": 12, \"area\": [20, 5, 40, 15], \"goal\": [30, 55]}]}";

typedef struct findings {
    uint64_t hashes[TICKS], replayed;
    double path_length;
    float ray_distance;
    sim_error refusal; /* of a text that is wrong in this host's own way */
} findings;

typedef struct host {
    const sim_level *shared; /* or NULL, to load its own */
    uint64_t seed;
    const char *trace, *bad_text;
    pthread_barrier_t *together; /* NULL when alone */
    sim_error error;             /* the first; assertions are for the main thread */
    findings found;
} host;

#define ATTEMPT(self, call)                                                                        \
    if ((self)->error.status == SIM_OK) (self)->error.status = (call)

/* Keeps the hosts in the same stage, so that each stage overlaps however they are scheduled. */
static void meet(const host *self) {
    if (self->together) pthread_barrier_wait(self->together);
}

static sim_level *load(host *self) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.threads.count = 1;
    sim_level *level = NULL;
    for (int i = 0; i < LOADS; i++) {
        sim_level_destroy(level);
        meet(self);
        def.text = self->bad_text;
        sim_level_create(&def, &level, &self->found.refusal);
        def.text = scenario;
        ATTEMPT(self, sim_level_create(&def, &level, &self->error));
    }
    return level;
}

static void ask(host *self, const sim_level *level) {
    sim_vec3 from = {20 + (float)self->seed, 0, 10}, to = {30, 0, 50};
    sim_pathfinder_def def;
    sim_pathfinder_def_init(&def, sizeof def);
    def.level = level;
    def.species = "walker";
    def.algo = "navmesh"; /* which the level lacks, so each bakes its own */
    def.threads.count = 1;
    sim_pathfinder *finder = NULL;
    sim_path path = {.size = sizeof path};
    meet(self);
    ATTEMPT(self, sim_pathfinder_create(&def, &finder, &self->error));
    ATTEMPT(self, sim_pathfinder_find(finder, from, to, &path, &self->error));
    self->found.path_length = path.length;
    sim_pathfinder_destroy(finder);

    sim_query query;
    sim_query_init(&query, sizeof query, level);
    sim_hit hit = {.size = sizeof hit};
    from.y = to.y = 1;
    ATTEMPT(self, sim_query_cast(&query, &(sim_segment){from, to}, 1, &hit, &self->error));
    self->found.ray_distance = hit.distance;
}

static void run(host *self, const sim_level *level) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = self->seed;
    def.threads.count = 2; /* so that two teams of OpenMP are at work too */
    sim_recorder_def recording;
    sim_recorder_def_init(&recording, sizeof recording);
    recording.path = self->trace;
    sim_world *world = NULL;
    sim_recorder *recorder = NULL;
    meet(self);
    ATTEMPT(self, sim_world_create(&def, &world, &self->error));
    ATTEMPT(self, sim_recorder_open(&recording, world, &recorder, &self->error));
    for (int tick = 0; tick < TICKS; tick++) {
        meet(self);
        ATTEMPT(self, sim_world_step(world, &self->error));
        if (world) self->found.hashes[tick] = sim_world_hash(world);
    }
    ATTEMPT(self, sim_recorder_close(recorder, &self->error));
    sim_world_destroy(world);
}

static void replay(host *self) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, self->trace);
    def.threads.count = 1;
    sim_replay *again = NULL;
    meet(self);
    ATTEMPT(self, sim_replay_open(&def, &again, &self->error));
    for (bool done = false; !done && self->error.status == SIM_OK;)
        self->error.status = sim_replay_step(again, &done, &self->error);
    if (again) self->found.replayed = sim_world_hash(sim_replay_world(again));
    sim_replay_close(again);
}

static void *do_all(void *argument) {
    host *self = argument;
    sim_level *own = self->shared ? NULL : load(self);
    ask(self, own ? own : self->shared);
    run(self, own ? own : self->shared);
    replay(self);
    sim_level_destroy(own);
    return NULL;
}

static void expect_undisturbed(const sim_level *shared) {
    static const char *const bad_texts[HOSTS] = {"{\"format\": 1,\n\"seed\" 3}", "{\n\n\n[]}"};
    static host alone[HOSTS], paired[HOSTS];
    pthread_barrier_t together;
    pthread_t threads[HOSTS];
    cr_assert_eq(pthread_barrier_init(&together, NULL, HOSTS), 0);
    for (unsigned i = 0; i < HOSTS; i++) {
        alone[i] = paired[i] = (host){.shared = shared,
                                      .seed = 5 + i,
                                      .trace = scratch_path(formatted("%u.jsonl.gz", i)),
                                      .bad_text = bad_texts[i]};
        paired[i].together = &together;
    }
    /* The pair goes first, to meet whatever is set up at its first use. */
    for (int i = 0; i < HOSTS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, do_all, &paired[i]), 0);
    for (int i = 0; i < HOSTS; i++) cr_assert_eq(pthread_join(threads[i], NULL), 0);
    pthread_barrier_destroy(&together);

    for (int i = 0; i < HOSTS; i++) {
        do_all(&alone[i]);
        cr_assert_eq(alone[i].error.status, SIM_OK, "%s", alone[i].error.message);
        cr_assert_eq(paired[i].error.status, SIM_OK, "%s", paired[i].error.message);
        const findings *want = &alone[i].found, *got = &paired[i].found;
        for (int tick = 0; tick < TICKS; tick++)
            cr_assert_eq(got->hashes[tick], want->hashes[tick], "host %d, tick %d", i, tick);
        cr_expect_eq(got->replayed, want->hashes[TICKS - 1]);
        cr_expect(got->path_length == want->path_length && want->path_length > 40);
        cr_expect(got->ray_distance == want->ray_distance && want->ray_distance > 15);
        cr_expect_str_eq(got->refusal.message, want->refusal.message);
        if (!shared) cr_expect_eq(got->refusal.line, i == 0 ? 2 : 4);
    }
    cr_expect_neq(paired[0].found.replayed, paired[1].found.replayed);
}

Test(threads, two_worlds_share_a_level) {
    sim_level *level = load(&(host){.bad_text = ""});
    cr_assert_not_null(level);
    expect_undisturbed(level);
    sim_level_destroy(level);
}

Test(threads, two_worlds_each_load_their_own) {
    expect_undisturbed(NULL);
}
