/* In place of libFuzzer in an ordinary build: runs a harness once on each file that is named. */
#include "harness.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) {
    (void)data;
    (void)room;
    return size;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        sim_pool pool = {0};
        sim_bytes input;
        sim_error err;
        fuzz_expect(sim_os_read_whole(&pool, argv[i], 1 << 24, &input, &err), &err);
        LLVMFuzzerTestOneInput(input.data, input.size);
        sim_pool_release(&pool);
    }
    return 0;
}
