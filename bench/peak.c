#include "peak.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void peak_reset(void) {
#ifdef __GLIBC__
    malloc_trim(0); /* what earlier workloads have freed */
#endif
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (!control) return;
    fputs("5", control); /* the code for the high-water mark */
    fclose(control);
}

uint64_t peak_bytes(void) {
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return 0;
    uint64_t kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0)
            kibibytes = strtoull(line + strlen(label), NULL, 10);
    fclose(status);
    return kibibytes * 1024;
}
