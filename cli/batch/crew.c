#include "crew.h"

#include "report.h"
#include "roll_call.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Some C libraries give a thread far less than the main one has. */
enum { STACK_BYTES = 8 << 20 };
static const sim_error OUT_OF_MEMORY = {.status = SIM_ERR_MEMORY, .message = "out of memory"};

struct run_crew {
    variant_set *variants;
    pthread_mutex_t lock;
    pthread_cond_t work_given, news_ready;
    /* Two rings, each with the counts of what has gone in and what has come out. */
    size_t capacity, result_bytes;
    uint64_t *runs, given, started;
    char *results;
    uint64_t finished, taken;
    run_failure failure;
    bool failure_untold;
    atomic_bool stopping;
    size_t thread_count;
    pthread_t threads[];
};

static run_result *result_slot(run_crew *crew, uint64_t number) {
    return (run_result *)(crew->results + number % crew->capacity * crew->result_bytes);
}

static bool await_run(run_crew *crew, uint64_t *run) {
    pthread_mutex_lock(&crew->lock);
    while (!crew->stopping && crew->started == crew->given)
        pthread_cond_wait(&crew->work_given, &crew->lock);
    bool going_on = !crew->stopping;
    if (going_on) *run = crew->runs[crew->started++ % crew->capacity];
    pthread_mutex_unlock(&crew->lock);
    return going_on;
}

static bool simulate(run_crew *crew, const sim_level *level, uint64_t run, run_result *result,
                     sim_error *error) {
    sim_world *world = NULL;
    sim_status status = variants_create_world(crew->variants, level, run, &world, error);
    roll_call stuck = {.event = "stuck"};
    while (status == SIM_OK && !sim_world_outcome(world) && !crew->stopping) {
        status = sim_world_step(world, error);
        if (status != SIM_OK || roll_call_take(&stuck, world)) continue;
        *error = OUT_OF_MEMORY;
        status = error->status;
    }
    bool ended = status == SIM_OK && sim_world_outcome(world);
    if (ended) columns_measure(&crew->variants->columns, world, run, stuck.count, result);
    roll_call_release(&stuck);
    sim_world_destroy(world);
    return ended;
}

/* `result` is NULL for a failure, which stops the crew. */
static void post(run_crew *crew, const run_result *result, const run_failure *failure) {
    pthread_mutex_lock(&crew->lock);
    if (result) {
        memcpy(result_slot(crew, crew->finished++), result, crew->result_bytes);
    } else if (!crew->stopping) {
        crew->failure = *failure;
        crew->failure_untold = true;
        crew->stopping = true;
    }
    pthread_cond_signal(&crew->news_ready);
    pthread_mutex_unlock(&crew->lock);
}

static void *work(void *user) {
    run_crew *crew = user;
    variant_set *variants = crew->variants;
    run_result *result = malloc(crew->result_bytes);
    run_failure failure = {.error = OUT_OF_MEMORY};
    while (await_run(crew, &failure.run)) {
        size_t variant = plan_variant(variants->plan, failure.run);
        const sim_level *level = result ? variants_borrow(variants, variant, &failure.error) : NULL;
        bool ended = level && simulate(crew, level, failure.run, result, &failure.error);
        post(crew, ended ? result : NULL, &failure);
        if (level) variants_return(variants, level);
    }
    free(result);
    return NULL;
}

static exit_status start_threads(run_crew *crew, size_t count) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int cause = 0;
    while (crew->thread_count < count && cause == 0) {
        cause = pthread_create(&crew->threads[crew->thread_count], &attributes, work, crew);
        crew->thread_count += cause == 0;
    }
    pthread_attr_destroy(&attributes);
    if (cause == 0) return EXIT_DONE;
    return fail(EXIT_SYSTEM_FAILED, "cannot start %zu threads: %s", count, strerror(cause));
}

exit_status crew_start(variant_set *variants, size_t threads, run_crew **out) {
    run_crew *crew = *out = calloc(1, sizeof *crew + threads * sizeof(pthread_t));
    if (!crew) return fail_memory();
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work_given, NULL);
    pthread_cond_init(&crew->news_ready, NULL);
    crew->variants = variants;
    crew->capacity = threads * CREW_RUNS_A_THREAD;
    crew->result_bytes = result_size(&variants->columns);
    crew->runs = calloc(crew->capacity, sizeof *crew->runs);
    crew->results = calloc(crew->capacity, crew->result_bytes);
    return crew->runs && crew->results ? start_threads(crew, threads) : fail_memory();
}

void crew_stop(run_crew *crew) {
    if (!crew) return;
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->work_given);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->thread_count; i++) pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->work_given);
    pthread_cond_destroy(&crew->news_ready);
    pthread_mutex_destroy(&crew->lock);
    free(crew->runs);
    free(crew->results);
    free(crew);
}

void crew_give(run_crew *crew, uint64_t run) {
    pthread_mutex_lock(&crew->lock);
    crew->runs[crew->given++ % crew->capacity] = run;
    pthread_cond_signal(&crew->work_given);
    pthread_mutex_unlock(&crew->lock);
}

static void await_news(run_crew *crew, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&crew->news_ready, &crew->lock, &until);
}

crew_news crew_take(run_crew *crew, double patience, run_result *result, run_failure *failure) {
    crew_news news = NEWS_NONE;
    pthread_mutex_lock(&crew->lock);
    if (patience > 0 && crew->taken == crew->finished && !crew->failure_untold)
        await_news(crew, patience);
    if (crew->taken < crew->finished) {
        memcpy(result, result_slot(crew, crew->taken++), crew->result_bytes);
        news = NEWS_RESULT;
    } else if (crew->failure_untold) {
        *failure = crew->failure;
        crew->failure_untold = false;
        news = NEWS_FAILURE;
    }
    pthread_mutex_unlock(&crew->lock);
    return news;
}
