#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

/* timeout(1) and job schedulers deliver one request twice, to the process and to its group. */
enum { SAME_REQUEST_MILLISECONDS = 500 };

static atomic_int caught_signal;
static atomic_llong caught_at; /* ms */

static void die_of(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void note_signal(int number) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    long long now = (long long)clock.tv_sec * 1000 + clock.tv_nsec / 1000000, first = 0;
    if (atomic_compare_exchange_strong(&caught_at, &first, now))
        caught_signal = number;
    else if (now - first > SAME_REQUEST_MILLISECONDS)
        die_of(number);
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction inherited; /* nohup(1) ignores a hang-up for us */
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_requested(void) {
    return caught_signal != 0;
}

void interrupt_pass_on(void) {
    if (caught_signal) die_of(caught_signal);
}
