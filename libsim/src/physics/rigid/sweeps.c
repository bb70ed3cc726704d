/* Contacts, limits and friction, by projected Gauss-Seidel with the exact solve after each sweep.
 * Conjugate gradients speed it up (Silcowitz-Hansen, Niebe and Erleben, 2010). */
#include "physics/rigid/solver.h"

static sim_dvec direction_of(const sim_row *row) {
    return sim_dvec_length2(row->line) > 0 ? row->line : row->lever_b;
}

static inline double bound(const sim_row *row, double impulse) {
    if (!row->rubs) return sim_dclamp(impulse, row->low, row->high);
    double most = row->press ? row->high * sim_dmax(row->press->impulse, 0) : row->high;
    double left = most * most;
    for (const sim_row *used = row - row->shared; used < row; used++)
        left -= used->impulse * used->impulse;
    if (impulse * impulse <= left) return impulse;
    return left <= 0 ? 0 : impulse < 0 ? -sqrt(left) : sqrt(left);
}

/* Returns the greatest change of speed, and in *size the energy of all the changes. */
static double sweep(sim_row *rows, uint32_t count, double *size) {
    double greatest = 0;
    *size = 0;
    for (sim_row *row = rows; row < rows + count; row++) {
        double error = row->target - sim_row_speed(row) - row->softness * row->impulse;
        row->change = bound(row, row->impulse + error * row->inertia) - row->impulse;
        if (row->change == 0) continue;
        sim_row_apply(row, row->change);
        double speed = row->change / row->inertia;
        greatest = sim_dmax(greatest, fabs(speed));
        *size += speed * row->change;
    }
    return greatest;
}

static void hasten(sim_row *rows, uint32_t count, double share) {
    for (sim_row *row = rows; row < rows + count; row++) {
        double extra = share * row->momentum;
        if (extra != 0) sim_row_apply(row, extra);
        row->momentum = extra + row->change;
    }
}

void sim_rows_solve(sim_rigid_solver *solver, const sim_substep *step) {
    sim_row *rows = solver->rows;
    uint32_t count = solver->row_count;
    for (sim_row *row = rows; row < rows + count; row++) {
        row->inertia = 1 / (sim_row_weigh(row) + row->softness);
        if (row->memory)
            sim_row_apply(row,
                          bound(row, step->kick * sim_dvec_dot(*row->memory, direction_of(row))));
    }
    sim_exact_solve(solver);
    bool split = false;
    for (uint32_t i = 0; i < solver->exact_count; i++) split |= solver->exact[i].opens;

    double before = 0, size;
    for (uint32_t i = 1; (count || split) && i <= step->most_sweeps; i++) {
        bool last = (sweep(rows, count, &size) < step->settled && !split) || i == step->most_sweeps;
        if (!last) hasten(rows, count, size < before ? size / before : 0);
        before = size;
        sim_exact_solve(solver);
        if (last) break;
    }
    for (sim_row *row = rows; row < rows + count; row++) {
        if (!row->memory) continue;
        if (!row->shared) *row->memory = (sim_dvec){0, 0, 0};
        *row->memory = sim_dvec_advance(*row->memory, direction_of(row), row->impulse / step->kick);
    }
}
