/* Keeps threads from using up an address space that `ulimit -v` bounds. */
#ifndef CLI_ADDRESS_SPACE_H
#define CLI_ADDRESS_SPACE_H

#include <stdint.h>

/* Call it as a program starts, before any thread does. */
void address_space_prepare(void);
/* As many of `wanted` as have room for a stack and a small world each, and at least one. */
uint64_t address_space_jobs(uint64_t wanted);

#endif
