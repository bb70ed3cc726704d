/* The most memory that this process has had resident. Linux alone tells it. */
#ifndef BENCH_PEAK_H
#define BENCH_PEAK_H

#include <stdint.h>

void peak_reset(void);
/* Since the last reset; 0 if it is not known. */
uint64_t peak_bytes(void);

#endif
