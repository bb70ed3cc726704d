/* Ctrl-C, SIGTERM and SIGHUP as a request to stop at the next safe place. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

/* From here on the first signal only sets a flag. A later one ends the program at once. */
void interrupt_catch(void);
bool interrupt_requested(void);
/* Dies of the signal if one was caught, which is how a shell learns to stop its loop or script. */
void interrupt_pass_on(void);

#endif
