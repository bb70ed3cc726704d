#include "base/parallel.h"

#include "base/denormals.h"
#include "base/math.h"
#include "base/os.h"

#include <stdatomic.h>

/* Each worker starts on its own share of the ranges, which keeps the same items in the same
 * core's cache from one phase to the next, and then helps with the others' shares. */
typedef struct share {
    _Alignas(64) atomic_uint next;
    uint32_t end;
} share;

typedef struct loop {
    sim_range_fn *body;
    void *context;
    uint32_t count, grain, workers;
    share shares[SIM_MAX_THREADS];
} loop;

static void run_range(const loop *work, uint32_t range, uint32_t worker) {
    uint32_t begin = range * work->grain;
    work->body(begin, begin + sim_min_u32(work->grain, work->count - begin), worker, work->context);
}

static void run_worker(uint32_t worker, void *context) {
    SIM_KEEP_DENORMALS;
    loop *work = context;
    for (uint32_t i = 0; i < work->workers; i++) {
        share *from = &work->shares[(worker + i) % work->workers];
        uint32_t range;
        while ((range = atomic_fetch_add_explicit(&from->next, 1, memory_order_relaxed)) <
               from->end)
            run_range(work, range, worker);
    }
}

static void run_with_openmp(loop *work) {
#ifdef _OPENMP
#pragma omp parallel for num_threads((int)work->workers) schedule(static, 1)
#endif
    for (uint32_t worker = 0; worker < work->workers; worker++) run_worker(worker, work);
}

sim_status sim_threads_resolve(sim_threads *threads, sim_error *err) {
    if (threads->count > SIM_MAX_THREADS)
        return sim_fail(err, SIM_ERR_INVALID, "expected at most %d threads, got %u",
                        SIM_MAX_THREADS, threads->count);
    if (threads->count == 0) threads->count = sim_min_u32(sim_os_cores(), SIM_MAX_THREADS);
#ifdef _OPENMP /* which ends the process if it cannot start a thread */
    if (!threads->run) threads->count = sim_min_u32(threads->count, sim_os_threads_that_fit());
#else
    if (!threads->run) threads->count = 1;
#endif
    return SIM_OK;
}

void sim_parallel_for(const sim_threads *threads, uint32_t count, uint32_t grain,
                      sim_range_fn *body, void *context) {
    uint32_t ranges = count / grain + (count % grain != 0);
    loop work; /* not zeroed as a whole: the shares are 16 KB */
    work.body = body;
    work.context = context;
    work.count = count;
    work.grain = grain;
    work.workers = sim_min_u32(threads->count, ranges);
    if (work.workers <= 1) {
        for (uint32_t range = 0; range < ranges; range++) run_range(&work, range, 0);
        return;
    }
    for (uint32_t i = 0; i < work.workers; i++) {
        atomic_init(&work.shares[i].next, (uint32_t)((uint64_t)ranges * i / work.workers));
        work.shares[i].end = (uint32_t)((uint64_t)ranges * (i + 1) / work.workers);
    }
    if (threads->run)
        threads->run(run_worker, &work, work.workers, threads->user);
    else
        run_with_openmp(&work);
}
