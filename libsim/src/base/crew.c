#include "base/crew.h"

enum { ROUNDS = 50, RANGES_A_THREAD = 8 /* at least, in a round, so that few threads wait */ };

typedef struct round_of {
    sim_range_fn *body;
    void *context;
    uint32_t first;
} round_of;

static void run_shifted(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    const round_of *work = context;
    work->body(work->first + begin, work->first + end, worker, work->context);
}

void sim_crew_for(const sim_crew *crew, uint32_t count, uint32_t grain, sim_range_fn *body,
                  void *context) {
    if (!crew->progress) {
        sim_parallel_for(crew->threads, count, grain, body, context);
        return;
    }
    uint64_t length =
        (uint64_t)grain * (count / grain / ROUNDS + RANGES_A_THREAD * crew->threads->count);
    for (round_of work = {body, context, 0}; work.first < count;) {
        uint32_t left = count - work.first, size = length < left ? (uint32_t)length : left;
        sim_parallel_for(crew->threads, size, grain, run_shifted, &work);
        work.first += size;
        crew->progress((float)work.first / (float)count, crew->user);
    }
}
