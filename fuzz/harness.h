/* What the harnesses share. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "base/os.h"

/* libFuzzer's interface. Each harness defines the first. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* Reports a finding, and aborts. */
_Noreturn void fuzz_fail(const char *format, ...) SIM_PRINTF(1, 2);
/* For a call that has no reason to fail. */
void fuzz_expect(sim_status status, const sim_error *err);

/* These take from the front of an input, and give zeros past its end. */
uint8_t fuzz_take_byte(sim_bytes *input);
uint32_t fuzz_take_word(sim_bytes *input);
/* All before the first `mark`, which is dropped. */
sim_bytes fuzz_take_until(sim_bytes *input, char mark);

/* Starts an input. The allocator ends each of the pool's arrays where ASan's guard begins, and
 * fails once the input has taken more than a tiny level needs. */
sim_allocator fuzz_begin(void);

/* A file in a folder of this process's own. The path lasts for the next few calls. */
const char *fuzz_path(const char *name);
const char *fuzz_write(const char *name, sim_bytes bytes);

#endif
