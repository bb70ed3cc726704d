#include "base/parallel.h"

#include <criterion/criterion.h>

static void count_visits(uint32_t begin, uint32_t end, uint32_t worker, void *visits) {
    for (uint32_t i = begin; i < end; i++) ((int *)visits)[i] += worker < 7 ? 1 : 100;
}

static void run_backwards(sim_task_fn *task, void *context, uint32_t workers, void *calls) {
    ++*(int *)calls;
    while (workers-- > 0) task(workers, context);
}

static void assert_each_item_visited_once(const sim_threads *threads) {
    int visits[1001] = {0};
    sim_parallel_for(threads, 1000, 33, count_visits, visits);
    for (int i = 0; i < 1001; i++) cr_assert_eq(visits[i], i < 1000, "item %d", i);
}

Test(parallel, every_item_is_visited_once_on_any_thread_count) {
    for (uint32_t count = 1; count <= 7; count++)
        assert_each_item_visited_once(&(sim_threads){.count = count});
}

Test(parallel, a_host_can_run_the_work_its_own_way) {
    int calls = 0;
    assert_each_item_visited_once(&(sim_threads){5, run_backwards, &calls});
    cr_assert_eq(calls, 1);
}

Test(parallel, too_many_threads_are_refused) {
    cr_assert_eq(sim_threads_resolve(&(sim_threads){.count = 257}, NULL), SIM_ERR_INVALID);
}
