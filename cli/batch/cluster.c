#include "cluster.h"

#include "report.h"

#include <stdlib.h>

/* Set by Open MPI's mpirun, by other PMI launchers, and by srun. SLURM_NTASKS would not do, since
 * it is also set in a job's script, outside any srun. */
static long launched_ranks(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value) return strtol(value, NULL, 10);
    }
    return 1;
}

#ifdef ISLESIM_MPI

#include <mpi.h>

exit_status cluster_join(cluster_place *place) {
    *place = (cluster_place){.size = 1};
    long launched = launched_ranks();
    if (launched <= 1) return EXIT_DONE;
    int threading = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &place->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place->size);
    if (place->size > 1) return EXIT_DONE;
    MPI_Finalize();
    return fail(EXIT_BAD_INPUT,
                "launched as one of %ld ranks, but MPI finds no others; use the mpirun of the MPI "
                "that islesim was built with, or srun --mpi=pmix",
                launched);
}

void cluster_leave(const cluster_place *place) {
    if (place->size == 1) return;
    /* A launcher may kill the other ranks as soon as one exits with a failure. */
    fflush(stdout);
    MPI_Finalize();
}

void cluster_share(void *bytes, size_t size) {
    MPI_Bcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
}

void cluster_send(envelope to, const void *bytes, size_t size) {
    MPI_Send(bytes, (int)size, MPI_BYTE, to.rank, to.tag, MPI_COMM_WORLD);
}

bool cluster_receive(envelope *from, void *bytes, size_t capacity) {
    int arrived = 0;
    MPI_Status status;
    /* A probe that misses fetches what is on its way, so the second one may hit. */
    for (int tries = 0; tries < 2 && !arrived; tries++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived) return false;
    *from = (envelope){status.MPI_SOURCE, status.MPI_TAG};
    MPI_Recv(bytes, (int)capacity, MPI_BYTE, from->rank, from->tag, MPI_COMM_WORLD, &status);
    return true;
}

_Noreturn void cluster_abort(exit_status status) {
    MPI_Abort(MPI_COMM_WORLD, (int)status);
    exit((int)status);
}

#else

exit_status cluster_join(cluster_place *place) {
    *place = (cluster_place){.size = 1};
    long launched = launched_ranks();
    if (launched <= 1) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "launched on %ld ranks, but this islesim was built without MPI; build it with "
                "-Dmpi=enabled, or run it alone with --jobs",
                launched);
}

/* A lone rank has nobody to talk to. */

void cluster_leave(const cluster_place *place) {
    (void)place;
}

void cluster_share(void *bytes, size_t size) {
    (void)bytes, (void)size;
}

void cluster_send(envelope to, const void *bytes, size_t size) {
    (void)to, (void)bytes, (void)size;
}

bool cluster_receive(envelope *from, void *bytes, size_t capacity) {
    (void)from, (void)bytes, (void)capacity;
    return false;
}

_Noreturn void cluster_abort(exit_status status) {
    exit((int)status);
}

#endif
