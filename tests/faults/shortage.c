#include "shortage.h"

#include "../support/cases.h"
#include "base/pool.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CALLERS = 3,
    DEEPEST = 64,
    CHAINS = 1 << 14,
    DESCRIPTORS = 64,
    SECONDS_ALLOWED = 60,
    MOST_SHOWN = 12
};
enum { SHOWN_FRAMES = 16, MOST_OF_A_WRITER = 1024 };

typedef enum verdict { CLEAN, IGNORED = 70, MISREPORTED, LEAKED, LEFT_OPEN } verdict;

static struct shortage {
    const char *name;
    bool forks, large, strikes, struck,
        lasting; /* a lasting one refuses all later allocations too */
    size_t made, live, refused, faults;
    size_t refuse_at;              /* for a job that does not fork; 0 is none */
    bool is_new[MOST_OF_A_WRITER]; /* whether each allocation was the first of its chain */
} now;

/* Every chain of callers that has allocated, in a table by its hash. */
static struct chain {
    void *callers[CALLERS];
    size_t allocations;
} chains[CHAINS];

bool shortage_is_exhaustive(void) {
    return getenv("ISLESIM_TEST_EXHAUSTIVE") != NULL;
}

/* The frames from find_chain to the pool's function, which differ between builds. */
static int own_frames, last_depth;

static struct chain *find_chain(void) {
    void *frames[DEEPEST] = {0}, **callers = frames + own_frames;
    last_depth = backtrace(frames, own_frames ? own_frames + CALLERS : DEEPEST);
    size_t hash = 0;
    for (size_t i = 0; i < CALLERS; i++) hash = hash * 31 + (size_t)callers[i];
    for (size_t i = 0; i < CHAINS; i++) {
        struct chain *chain = &chains[(hash + i) % CHAINS];
        if (!chain->allocations) memcpy(chain->callers, callers, sizeof chain->callers);
        if (memcmp(chain->callers, callers, sizeof chain->callers) == 0) return chain;
    }
    cr_assert_fail("there are more than %d chains of callers", CHAINS);
}

size_t allocations_by(const char *library) {
    size_t count = 0;
    for (const struct chain *chain = chains; chain < chains + CHAINS; chain++) {
        bool within = false;
        for (size_t i = 0; i < CALLERS && chain->allocations && !within; i++) {
            Dl_info found;
            within = dladdr(chain->callers[i], &found) && strstr(found.dli_fname, library);
        }
        if (within) count += chain->allocations;
    }
    return count;
}

static const char *fault_of(int ending) {
    if (!WIFEXITED(ending)) return strsignal(WTERMSIG(ending));
    switch (WEXITSTATUS(ending)) {
    case CLEAN: return NULL;
    case IGNORED: return "no error";
    case MISREPORTED: return "the wrong error";
    case LEAKED: return "a leak";
    case LEFT_OPEN: return "a file left open";
    default: return "a crash";
    }
}

static void report(const char *fault, size_t allocation) {
    if (now.faults++ >= MOST_SHOWN) return;
    void *callers[SHOWN_FRAMES];
    char places[SHOWN_FRAMES * 20] = "";
    for (int i = 0, count = backtrace(callers, SHOWN_FRAMES), length = 0; i < count; i++) {
        Dl_info found;
        if (dladdr(callers[i], &found) && !strstr(found.dli_fname, ".so"))
            length +=
                sprintf(places + length, " %tx", (char *)callers[i] - (char *)found.dli_fbase - 1);
    }
    cr_expect_fail("%s: %s without allocation %zu. For addr2line:%s", now.name, fault, allocation,
                   places);
}

/* True in the child. The parent waits for its verdict, and puts the files that they share back
 * where they stood. */
static bool branch(size_t allocation, bool lasting) {
    off_t offsets[DESCRIPTORS];
    for (int i = STDERR_FILENO + 1; i < DESCRIPTORS; i++) offsets[i] = lseek(i, 0, SEEK_CUR);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_ALLOWED);
        now.lasting = lasting;
        return true;
    }
    int ending = 0;
    cr_assert(child > 0 && waitpid(child, &ending, 0) == child);
    for (int i = STDERR_FILENO + 1; i < DESCRIPTORS; i++)
        if (offsets[i] >= 0) lseek(i, offsets[i], SEEK_SET);
    if (fault_of(ending)) report(fault_of(ending), allocation);
    now.refused += !lasting;
    return false;
}

static bool is_child(size_t allocation, bool is_new) {
    static int owed; /* thousandths of a refusal */
    if (now.large && !is_new) return false;
    if (shortage_is_exhaustive())
        return branch(allocation, false) || (is_new && branch(allocation, true));
    if (!is_new || (owed += test_cases()) < 1000) return false;
    owed %= 1000;
    return branch(allocation, false);
}

static bool refuses(void) {
    if (!now.strikes) return false;
    now.made++;
    if (now.struck) return now.lasting;
    if (now.refuse_at) return now.made == now.refuse_at;
    bool is_new = find_chain()->allocations++ == 0;
    if (now.made < MOST_OF_A_WRITER) now.is_new[now.made] = is_new;
    return now.forks && is_child(now.made, is_new);
}

static void *allocate(size_t bytes, void *user) {
    (void)user;
    if (refuses()) {
        now.struck = true;
        return NULL;
    }
    now.live++;
    return malloc(bytes);
}

static void release(void *memory, void *user) {
    (void)user;
    now.live--;
    free(memory);
}

const sim_allocator scarce = {allocate, release, NULL};

static void run_in_turn(sim_task_fn *task, void *context, uint32_t workers, void *user) {
    (void)user;
    for (uint32_t worker = workers; worker-- > 0;) task(worker, context);
}

const sim_threads in_turn = {2, run_in_turn, NULL};

void shortage_strikes(bool strikes) {
    now.strikes = strikes;
}

static int count_open_files(void) {
    int count = 0;
    for (int i = 0; i < DESCRIPTORS; i++) count += fcntl(i, F_GETFD) >= 0;
    return count;
}

static void begin(const char *name, bool forks) {
    if (!own_frames) {
        void *frames[DEEPEST];
        sim_pool pool = {.allocator = scarce};
        now = (struct shortage){.strikes = true};
        cr_assert_not_null(sim_pool_alloc(&pool, 1, 1));
        sim_pool_release(&pool);
        int depth = backtrace(frames, DEEPEST), here = 0;
        /* A sanitizer adds a frame of its own. */
        while (here + 1 < depth && frames[here + 1] != __builtin_return_address(0)) here++;
        own_frames = last_depth - depth + here;
        cr_assert_gt(own_frames, 0);
    }
    now = (struct shortage){.name = name, .forks = forks};
}

/* Returns only in the parent. */
static void do_job(job_fn *job, const void *subject) {
    int open_before = count_open_files();
    sim_error err = {0};
    now.strikes = true;
    sim_status status = job(subject, &err);
    verdict tidiness = now.live ? LEAKED : count_open_files() != open_before ? LEFT_OPEN : CLEAN;
    if (!now.struck && !now.refuse_at) {
        cr_assert_eq(status, SIM_OK, "%s: %s: %s", now.name, err.json_path, err.message);
        cr_assert_eq(tidiness, CLEAN, "%s", now.name);
        return;
    }
    if (status == SIM_OK) _exit(IGNORED);
    if (status == SIM_ERR_MEMORY && err.status == status && strstr(err.message, "memory"))
        _exit((int)tidiness);
    fprintf(stderr, "%s: status %d: %s\n", now.name, status, err.message);
    _exit(MISREPORTED);
}

static void conclude(void) {
    cr_expect_gt(now.made, 0, "%s takes nothing from its allocator", now.name);
    cr_expect_eq(now.faults, 0, "%s has %zu faults", now.name, now.faults);
    FILE *tally = shortage_is_exhaustive() ? fopen(getenv("ISLESIM_TEST_EXHAUSTIVE"), "a") : NULL;
    if (!tally) return;
    fprintf(tally, "%zu %s\n", now.refused, now.name);
    fclose(tally);
}

void starve(const char *name, job_fn *job, const void *subject) {
    begin(name, true);
    do_job(job, subject);
    conclude();
}

void starve_large(const char *name, job_fn *job, const void *subject) {
    begin(name, true);
    now.large = true;
    do_job(job, subject);
    conclude();
}

void starve_writer(const char *name, job_fn *job, const void *subject) {
    begin(name, false);
    do_job(job, subject);
    cr_assert_lt(now.made, MOST_OF_A_WRITER);
    for (size_t allocation = 1; allocation <= now.made; allocation++) {
        if (!is_child(allocation, now.is_new[allocation])) continue;
        now.made = 0;
        now.refuse_at = allocation;
        do_job(job, subject);
    }
    conclude();
}
