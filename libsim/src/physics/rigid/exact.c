/* Solves all that joints hold rigid at once, by a banded LDL^T, so that no ratio of masses makes a
 * chain stretch. Where the band would be too wide the rows are split, and sweeps join the parts. */
#include "physics/rigid/solver.h"

static const double REDUNDANT = 1e-8; /* a pivot this small, over its diagonal, says nothing new */
enum { MOST_STIFFENINGS = 3 };

/* The speed along one row that a unit of impulse along another makes. */
static double coupling(const sim_row *p, const sim_row *q) {
    double lines = sim_dvec_dot(p->line, q->line), sum = 0;
    if (p->a == q->a) sum += lines * p->a->lightness + sim_dvec_dot(p->lever_a, q->turn_a);
    if (p->a == q->b) sum -= lines * p->a->lightness + sim_dvec_dot(p->lever_a, q->turn_b);
    if (p->b == q->a) sum -= lines * p->b->lightness + sim_dvec_dot(p->lever_b, q->turn_a);
    if (p->b == q->b) sum += lines * p->b->lightness + sim_dvec_dot(p->lever_b, q->turn_b);
    return sum;
}

static uint32_t first_use(sim_mass *mass, uint32_t opened, uint32_t row) {
    if (!mass->body) return row;
    if (mass->first_row < opened || mass->first_row > row) mass->first_row = row;
    return mass->first_row;
}

static void lay_out(sim_rigid_solver *solver) {
    for (uint32_t i = 0; i < solver->mass_count; i++) solver->masses[i].first_row = UINT32_MAX;
    for (uint32_t i = 0, opened = 0; i < solver->exact_count; i++) {
        sim_exact_row *own = &solver->exact[i];
        own->first =
            sim_min_u32(first_use(own->row.a, opened, i), first_use(own->row.b, opened, i));
        own->opens = i - own->first > SIM_RIGID_BAND;
        if (own->opens) opened = own->first = own->row.a->first_row = own->row.b->first_row = i;
    }
}

static void factor(sim_rigid_solver *solver) {
    for (uint32_t i = 0; i < solver->exact_count; i++) {
        sim_exact_row *own = &solver->exact[i];
        double diagonal = sim_row_weigh(&own->row), left = diagonal, scaled[SIM_RIGID_BAND];
        for (uint32_t j = own->first; j < i; j++) {
            const sim_exact_row *earlier = &solver->exact[j];
            double sum = coupling(&own->row, &earlier->row);
            for (uint32_t k = sim_max_u32(own->first, earlier->first); k < j; k++)
                sum -= scaled[k - own->first] * earlier->band[k - earlier->first];
            scaled[j - own->first] = sum;
            own->band[j - own->first] = sum * earlier->pivot;
            left -= sum * sum * earlier->pivot;
        }
        own->pivot = !own->slack && left > REDUNDANT * diagonal ? 1 / left : 0;
    }
}

/* Leaves in `work` the impulses that would bring some rows to their targets. Each row waits for
 * the one before, so that one's share is taken last, and given first. */
static void substitute(const sim_exact_row *rows, double *restrict work, uint32_t from,
                       uint32_t to) {
    for (uint32_t i = from; i < to; i++) {
        const double *band = rows[i].band, *earlier = work + rows[i].first;
        uint32_t count = i - rows[i].first, j = 0;
        double even = rows[i].row.target - sim_row_speed(&rows[i].row), odd = 0;
        for (; j + 2 < count; j += 2) {
            even -= band[j] * earlier[j];
            odd -= band[j + 1] * earlier[j + 1];
        }
        for (even += odd; j < count; j++) even -= band[j] * earlier[j];
        work[i] = even;
    }
    for (uint32_t i = from; i < to; i++) work[i] *= rows[i].pivot;
    for (uint32_t i = to; i-- > from;) {
        const double *band = rows[i].band, own = work[i];
        double *earlier = work + rows[i].first;
        for (uint32_t j = i - rows[i].first; j-- > 0;) earlier[j] -= band[j] * own;
    }
}

/* Lets go of the ropes that would have to push. */
static bool slacken(sim_exact_row *rows, const double *work, uint32_t from, uint32_t to) {
    bool any = false;
    for (sim_exact_row *own = rows + from; own < rows + to; own++) {
        if (own->slack || !(own->row.impulse + work[own - rows] > own->row.high)) continue;
        sim_row_apply(&own->row, -own->row.impulse);
        any = own->slack = true;
    }
    return any;
}

/* The rows of one joint are summed, so that its bodies are written once. */
static void apply(sim_exact_row *rows, const double *work, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to;) {
        sim_mass *a = rows[i].row.a, *b = rows[i].row.b;
        sim_dvec push = {0, 0, 0}, turn_a = push, turn_b = push;
        for (; i < to && rows[i].row.a == a && rows[i].row.b == b; i++) {
            sim_row *row = &rows[i].row;
            row->impulse += work[i];
            push = sim_dvec_advance(push, row->line, work[i]);
            turn_a = sim_dvec_advance(turn_a, row->turn_a, work[i]);
            turn_b = sim_dvec_advance(turn_b, row->turn_b, work[i]);
        }
        a->velocity = sim_dvec_advance(a->velocity, push, -a->lightness);
        a->spin = sim_dvec_sub(a->spin, turn_a);
        b->velocity = sim_dvec_advance(b->velocity, push, b->lightness);
        b->spin = sim_dvec_add(b->spin, turn_b);
    }
}

void sim_exact_solve(sim_rigid_solver *solver) {
    sim_exact_row *rows = solver->exact;
    for (uint32_t from = 0, to; from < solver->exact_count; from = to) {
        for (to = from + 1; to < solver->exact_count && !rows[to].opens;) to++;
        substitute(rows, solver->work, from, to);
        while (slacken(rows, solver->work, from, to)) {
            factor(solver);
            substitute(rows, solver->work, from, to);
        }
        apply(rows, solver->work, from, to);
    }
}

static double load_on(const sim_rigid_solver *solver, const sim_tie *tie, const sim_substep *step) {
    if (tie->joint->kind == SIM_JOINT_SPRING) return 0;
    double sum = 0;
    for (uint32_t i = 0; i < (sim_joint_is_pivot(tie->joint) ? 3u : 1u); i++) {
        double impulse = solver->exact[tie->first_row + i].row.impulse;
        sum += impulse * impulse;
    }
    return sqrt(sum) / step->kick;
}

void sim_exact_note_loads(sim_rigid_solver *solver, const sim_substep *step) {
    for (sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++)
        tie->load = load_on(solver, tie, step);
}

static void bear(sim_mass *mass, const sim_mass *far, sim_dvec anchor, double load, double sway) {
    sim_dvec square = sim_dvec_times(anchor, anchor);
    double length = sqrt(square.x + square.y + square.z);
    if (!mass->body) return;
    mass->sway += sway;
    mass->wake = sim_dvec_advance(mass->wake, far->velocity, sway);
    if (length < 1e-9) return;
    sim_dvec across = {square.y + square.z, square.x + square.z, square.x + square.y};
    mass->sag = sim_dvec_advance(mass->sag, across, load / length + sway);
}

/* A light link under a heavy load vibrates faster than any substep can follow: its geometric
 * stiffness (Tournier and others, 2015). Such a link gets just the inertia that slows it enough.
 * Returns whether any has gained much, and changes nothing if none has and `anew` is false. */
static bool stiffen(sim_rigid_solver *solver, const sim_substep *step, bool anew) {
    sim_mass *masses = solver->masses;
    for (uint32_t i = 1; i < solver->mass_count; i++)
        masses[i].sway = 0, masses[i].sag = masses[i].wake = (sim_dvec){0, 0, 0};
    for (const sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++) {
        double sway =
            sim_joint_is_pivot(tie->joint) ? 0 : 2 * tie->load / sim_dmax(tie->joint->length, 0.01);
        bear(tie->a, tie->b, tie->anchor_a, tie->load, sway);
        bear(tie->b, tie->a, tie->anchor_b, tie->load, sway);
    }
    double h2 = step->drift * step->drift;
    for (uint32_t i = 1; i < solver->mass_count && !anew; i++) {
        sim_dvec pace = sim_dvec_times(masses[i].sag, masses[i].nimbleness);
        anew = h2 * sim_dmax(sim_dmax(pace.x, pace.y),
                             sim_dmax(pace.z, masses[i].sway * masses[i].lightness)) >
               1.5;
    }
    for (sim_mass *mass = masses + 1; mass < masses + solver->mass_count && anew; mass++) {
        sim_vec3 inertia = mass->body->inertia;
        mass->lightness = 1 / sim_dmax(mass->body->mass, h2 * mass->sway);
        mass->nimbleness = (sim_dvec){1 / sim_dmax(inertia.x, h2 * mass->sag.x),
                                      1 / sim_dmax(inertia.y, h2 * mass->sag.y),
                                      1 / sim_dmax(inertia.z, h2 * mass->sag.z)};
    }
    return anew;
}

static void undo(sim_rigid_solver *solver) {
    for (uint32_t i = 0; i < solver->exact_count; i++)
        sim_row_apply(&solver->exact[i].row, -solver->exact[i].row.impulse);
}

/* A jerk loads a chain far more than the last substep did, so a trial finds the loads first. */
void sim_exact_prepare(sim_rigid_solver *solver, const sim_substep *step) {
    if (!solver->exact_count) return;
    lay_out(solver);
    stiffen(solver, step, true);
    factor(solver);
    for (int i = 0; i < MOST_STIFFENINGS; i++) {
        sim_exact_solve(solver);
        for (sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++)
            tie->load = sim_dmax(tie->load, load_on(solver, tie, step));
        undo(solver);
        if (!stiffen(solver, step, false)) break;
        factor(solver);
    }
    /* The added inertia carries no momentum over, which damps the vibration. */
    for (uint32_t i = 1; i < solver->mass_count && !step->ends; i++) {
        sim_mass *mass = &solver->masses[i];
        sim_dvec kept = sim_dvec_times(sim_dvec_of(mass->body->inertia), mass->nimbleness);
        mass->spin =
            sim_mass_outward(mass, sim_dvec_times(sim_mass_inward(mass, mass->spin), kept));
        double added = 1 - (double)mass->body->mass * mass->lightness;
        if (added < 1e-9 || mass->sway == 0) continue;
        sim_dvec lag = sim_dvec_sub(sim_dvec_scale(mass->wake, 1 / mass->sway), mass->velocity);
        mass->velocity = sim_dvec_advance(mass->velocity, lag, added / 2);
    }
}
