/* Usage: seek_times TRACE
 * Opens a trace as the viewer does, and prints as JSON the processor time that seeks take. It goes
 * backwards to the tick of each keyframe, which is the longest way from the one before. */
#include "replay/inquest.h"
#include "trace_options.h"

#include <inttypes.h>
#include <time.h>

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void measure(tape *run) {
    double opening = processor_seconds(), slowest = 0, sum = 0, slowest_answer = 0;
    const shelf *kept = run->reel.replay ? &run->reel.keyframes : &run->film.frames;
    inquest answer = {0};
    for (size_t i = kept->records.count; i > 0; i--) {
        double began = processor_seconds();
        tape_seek(run, i < kept->records.count ? kept->records.items[i].tick : run->length);
        double sought = processor_seconds();
        slowest = fmax(slowest, sought - began);
        sum += sought - began;
        if (i % 8 != 0 || run->past.now.count == 0) continue;
        inquest_update(&answer, run, run->past.now.items[0].is.id, 0);
        slowest_answer = fmax(slowest_answer, processor_seconds() - sought);
    }
    inquest_release(&answer);
    printf("{\"ticks\": %" PRIu64 ", \"simulated\": %" PRIu64
           ", \"seeks\": %zu, \"kept_mb\": %.1f, "
           "\"opening\": %.2f, \"mean\": %.3f, \"slowest\": %.3f, \"slowest_answer\": %.3f}\n",
           run->length, run->reel.length, kept->records.count, (double)kept->used / 1e6, opening,
           sum / (double)kept->records.count, slowest, slowest_answer);
}

int main(int argc, char **argv) {
    if (argc != 2) return (int)fail(EXIT_BAD_INPUT, "expected one trace");
    sim_trace_def def = trace_def_of(argv[1], 1, "auto");
    tape run;
    exit_status status = tape_open(&run, &def, USUAL_ALLOWANCE);
    while (status == EXIT_DONE && !run.read) status = tape_read(&run);
    if (status == EXIT_DONE) measure(&run);
    tape_release(&run);
    return (int)status;
}
