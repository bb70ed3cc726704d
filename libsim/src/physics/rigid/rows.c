/* Turns joints and contacts, as they lie in this substep, into rows. */
#include "physics/rigid/solver.h"

static const double MENDING = 5;    /* m/s or radians/s at most at which a parted joint closes */
static const double SURFACING = 1;  /* m/s at most at which an overlap is undone */
static const double UNBENDING = 2;  /* radians/s, likewise for a limit */
static const double RECOVERY = 0.2; /* the share of either that one substep undoes */
static const double SLOP = 0.001;   /* m or radians of either that are left alone */
static const double TAUT = 0.001;   /* m of slack within which a rope may bear */
static const double IMPACT = 0.5;   /* m/s; what meets more slowly does not bounce */
static const sim_dvec UP = {0, 1, 0}, NOTHING = {0, 0, 0};

static sim_dvec spin_from(const sim_mass *mass, sim_dvec moment) {
    if (!mass->body) return NOTHING;
    return sim_mass_outward(mass, sim_dvec_times(sim_mass_inward(mass, moment), mass->nimbleness));
}

double sim_row_weigh(sim_row *row) {
    row->turn_a = spin_from(row->a, row->lever_a);
    row->turn_b = spin_from(row->b, row->lever_b);
    return sim_dvec_length2(row->line) * (row->a->lightness + row->b->lightness) +
           sim_dvec_dot(row->lever_a, row->turn_a) + sim_dvec_dot(row->lever_b, row->turn_b);
}

static void set_row(sim_row *row, sim_mass *a, sim_mass *b) {
    row->a = a;
    row->b = b;
    row->target = row->softness = row->impulse = row->change = row->momentum = 0;
    row->low = -DBL_MAX;
    row->high = DBL_MAX;
    row->press = NULL;
    row->shared = 0;
    row->rubs = false;
    row->memory = NULL;
}

static sim_row *along(sim_row *row, sim_mass *a, sim_dvec arm_a, sim_mass *b, sim_dvec arm_b,
                      sim_dvec line) {
    set_row(row, a, b);
    row->line = line;
    row->lever_a = sim_dvec_cross(arm_a, line);
    row->lever_b = sim_dvec_cross(arm_b, line);
    return row;
}

static sim_row *about(sim_row *row, sim_mass *a, sim_mass *b, sim_dvec axis) {
    set_row(row, a, b);
    row->line = NOTHING;
    row->lever_a = row->lever_b = axis;
    return row;
}

static sim_row *along_span(sim_row *row, const sim_tie *tie) {
    return along(row, tie->a, tie->arm_a, tie->b, tie->arm_b, sim_dvec_unit(tie->span, UP));
}

static sim_row *next_row(sim_rigid_solver *solver) {
    return &solver->rows[solver->row_count++];
}

static sim_row *next_exact(sim_rigid_solver *solver) {
    solver->exact[solver->exact_count].slack = false;
    return &solver->exact[solver->exact_count++].row;
}

static double stretch_of(const sim_tie *tie) {
    return sim_dvec_length(tie->span) - (double)tie->joint->length;
}

/* The speed that undoes an error in one substep. */
static double mend(double error, const sim_substep *step) {
    return step->ends ? 0 : sim_dclamp(-error / step->drift, -MENDING, MENDING);
}

/* The least speed at which a gap may open: it may just close, and an overlap eases apart. */
static double keep_open(double gap, double fastest, const sim_substep *step) {
    if (gap > 0) return -gap / step->drift;
    return step->ends ? 0 : sim_dclamp(RECOVERY * (-gap - SLOP) / step->drift, 0, fastest);
}

void sim_ties_measure(sim_rigid_solver *solver) {
    for (sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++) {
        tie->arm_a = sim_mass_outward(tie->a, tie->anchor_a);
        tie->arm_b = sim_mass_outward(tie->b, tie->anchor_b);
        tie->span = sim_dvec_sub(sim_dvec_add(tie->b->at, tie->arm_b),
                                 sim_dvec_add(tie->a->at, tie->arm_a));
    }
}

/* A spring pulls where it is, and its damper with the mean of the speeds before and after, which is
 * right to second order. Whatever would be unstable so is taken from the speed after alone. This
 * does the part that is known beforehand, and leaves a soft row for the rest. */
void sim_springs_pull(sim_rigid_solver *solver, const sim_substep *step) {
    solver->row_count = 0;
    for (sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++) {
        if (tie->joint->kind != SIM_JOINT_SPRING) continue;
        sim_row *row = along_span(next_row(solver), tie);
        double mass = 1 / sim_row_weigh(row), h = step->drift;
        double stiffness = tie->joint->stiffness, damping = tie->joint->damping;
        double early = sim_dmin(damping / 2, mass / step->kick);
        double late = damping - early + h * sim_dmax(stiffness - mass / (4 * h * h), 0);
        row->change = -step->kick * (stiffness * stretch_of(tie) + early * sim_row_speed(row));
        row->softness = 1 / sim_dmax(step->kick * late, 1e-100);
    }
    for (sim_row *row = solver->rows; row < solver->rows + solver->row_count; row++) {
        sim_row_apply(row, row->change);
        row->impulse = row->change = 0;
    }
}

static void add_pivot(sim_rigid_solver *solver, const sim_tie *tie, const sim_substep *step) {
    for (int i = 0; i < 3; i++) {
        sim_dvec line = solver->masses[0].axes[i];
        along(next_exact(solver), tie->a, tie->arm_a, tie->b, tie->arm_b, line)->target =
            mend(sim_dvec_dot(tie->span, line), step);
    }
    if (tie->joint->kind != SIM_JOINT_HINGE) return;
    sim_dvec of_a[3], of_b[3];
    sim_dquat_axes(sim_dquat_mul(tie->a->turn, tie->frame_a), of_a);
    sim_dquat_axes(sim_dquat_mul(tie->b->turn, tie->frame_b), of_b);
    sim_dvec tilt = sim_dvec_cross(of_a[0], of_b[0]);
    for (int i = 1; i < 3; i++)
        about(next_exact(solver), tie->a, tie->b, of_a[i])->target =
            mend(sim_dvec_dot(tilt, of_a[i]), step);
}

static sim_row *hold_rope(sim_row *row, const sim_tie *tie, const sim_substep *step) {
    double stretch = stretch_of(tie);
    along_span(row, tie)->target = stretch < 0 ? -stretch / step->drift : mend(stretch, step);
    row->high = 0;
    return row;
}

void sim_rows_of_joints(sim_rigid_solver *solver, const sim_substep *step) {
    solver->exact_count = 0;
    for (sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++) {
        tie->first_row = solver->exact_count;
        if (sim_joint_is_pivot(tie->joint)) {
            add_pivot(solver, tie, step);
        } else if (tie->joint->kind == SIM_JOINT_ROD) {
            along_span(next_exact(solver), tie)->target = mend(stretch_of(tie), step);
        } else if (tie->joint->kind == SIM_JOINT_ROPE) {
            const sim_row *row = hold_rope(next_exact(solver), tie, step);
            solver->exact[tie->first_row].slack =
                stretch_of(tie) < -TAUT && sim_row_speed(row) < row->target;
        }
    }
}

/* `gap` radians are left, and grow by `opening` times the spin of b less that of a. */
static void add_limit(sim_rigid_solver *solver, sim_tie *tie, sim_dvec opening, double gap,
                      sim_dvec *memory, const sim_substep *step) {
    double rate = sim_dvec_length(opening);
    double speed = sim_dvec_length(sim_dvec_sub(tie->b->spin, tie->a->spin));
    if (rate < 1e-9 || gap > 0.05 + 2 * rate * speed * step->drift) {
        *memory = NOTHING;
        return;
    }
    sim_row *row = about(next_row(solver), tie->a, tie->b, sim_dvec_scale(opening, 1 / rate));
    row->target = keep_open(gap, UNBENDING, step) / rate;
    row->low = 0;
    row->memory = memory;
}

static void add_limits(sim_rigid_solver *solver, sim_tie *tie, const sim_substep *step) {
    const sim_joint *joint = tie->joint;
    bool twists = joint->low > -SIM_JOINT_FREE || joint->high < SIM_JOINT_FREE;
    bool swings = joint->kind == SIM_JOINT_BALL && joint->swing < SIM_JOINT_FREE;
    if (!twists && !swings) return;
    sim_dquat frame_a = sim_dquat_mul(tie->a->turn, tie->frame_a);
    sim_dquat frame_b = sim_dquat_mul(tie->b->turn, tie->frame_b);
    sim_joint_angles now = sim_joint_angles_between(frame_a, frame_b);
    sim_dvec x = {1, 0, 0}, axis_a = sim_dquat_turn(frame_a, x);
    sim_dvec axis_b = sim_dquat_turn(frame_b, x);
    if (swings)
        add_limit(solver, tie, sim_dvec_unit(sim_dvec_cross(axis_b, axis_a), NOTHING),
                  joint->swing - now.swing, &tie->swinging, step);
    if (!twists) return;
    double low = sim_dmax(joint->low, -SIM_PI), high = sim_dmin(joint->high, SIM_PI);
    double off = (double)now.twist - (low + high) / 2, range = (high - low) / 2;
    off += off > SIM_PI ? -2 * SIM_PI : off < -SIM_PI ? 2 * SIM_PI : 0;
    sim_dvec twisting = sim_dvec_scale(sim_dvec_add(axis_a, axis_b),
                                       1 / sim_dmax(1 + sim_dvec_dot(axis_a, axis_b), 0.05));
    if (off < 0) twisting = sim_dvec_negate(twisting), off = -off;
    add_limit(solver, tie, sim_dvec_negate(twisting), range - off, &tie->twisting, step);
    sim_dvec forgotten; /* the far limit matters only where the range is narrow */
    uint32_t before = solver->row_count;
    add_limit(solver, tie, twisting, range + off, &forgotten, step);
    if (solver->row_count > before) solver->rows[before].memory = NULL;
}

static void make_friction(sim_row *row, uint32_t shared, const sim_row *press, double most,
                          sim_dvec *memory) {
    row->rubs = true;
    row->shared = shared;
    row->press = press;
    row->high = most;
    row->memory = memory;
}

/* Resists turning about any axis, and first about the one that it does turn about. */
static void add_brake(sim_rigid_solver *solver, sim_mass *a, sim_mass *b, const sim_row *press,
                      double most, sim_dvec *memory) {
    sim_dvec axes[3] = {sim_dvec_unit(sim_dvec_sub(b->spin, a->spin), UP)};
    axes[1] = sim_dvec_across(axes[0]);
    axes[2] = sim_dvec_cross(axes[0], axes[1]);
    for (uint32_t i = 0; i < 3; i++)
        make_friction(about(next_row(solver), a, b, axes[i]), i, press, most, memory);
}

static void add_joint_bounds(sim_rigid_solver *solver, sim_tie *tie, const sim_substep *step) {
    const sim_joint *joint = tie->joint;
    if (joint->kind == SIM_JOINT_ROPE && solver->exact[tie->first_row].slack)
        hold_rope(next_row(solver), tie, step);
    if (!sim_joint_is_pivot(joint)) return;
    double most = (double)joint->friction * step->kick;
    if (most > 0 && joint->kind == SIM_JOINT_BALL) {
        add_brake(solver, tie->a, tie->b, NULL, most, &tie->resisting);
    } else if (most > 0) {
        sim_dvec axis = sim_mass_outward(tie->a, sim_dquat_turn(tie->frame_a, (sim_dvec){1, 0, 0}));
        make_friction(about(next_row(solver), tie->a, tie->b, axis), 0, NULL, most,
                      &tie->resisting);
    }
    add_limits(solver, tie, step);
}

/* `spare` rows are left over for friction. */
static void add_contact(sim_rigid_solver *solver, sim_rigid_contact *contact, uint32_t spare,
                        const sim_substep *step) {
    sim_mass *a = contact->a, *b = contact->b;
    sim_dvec normal = contact->normal;
    sim_dvec arm_a =
        sim_dvec_advance(sim_dquat_turn(a->carry, contact->arm_a), normal, -contact->radius_a);
    sim_dvec arm_b =
        sim_dvec_advance(sim_dquat_turn(b->carry, contact->arm_b), normal, contact->radius_b);
    sim_dvec point = sim_dvec_add(a->at, arm_a);
    double gap = sim_dvec_dot(sim_dvec_sub(point, sim_dvec_add(b->at, arm_b)), normal);
    arm_b = sim_dvec_sub(point, b->at); /* one point for both keeps angular momentum */
    sim_dvec of_b =
        b->body ? sim_dvec_add(b->velocity, sim_dvec_cross(b->spin, arm_b)) : contact->drift;
    sim_dvec slip = sim_dvec_sub(sim_dvec_add(a->velocity, sim_dvec_cross(a->spin, arm_a)), of_b);
    double approach = -sim_dvec_dot(slip, normal), rebound = contact->rebound;
    bool far = gap > 0.005 + 2 * sim_dmax(approach, 0) * step->drift;
    if (far || contact->approach > IMPACT) /* a blow is no guide to the next substep */
        contact->pressing = contact->rubbing = contact->braking = NOTHING;
    contact->approach = approach;
    contact->rebound = approach > IMPACT && rebound == 0 ? contact->bounce * approach : 0;
    contact->row = far ? UINT32_MAX : solver->row_count;
    if (far) return;

    sim_row *press = along(next_row(solver), b, arm_b, a, arm_a, normal);
    press->target = keep_open(gap, SURFACING, step);
    if (rebound > 0) press->target = sim_dmax(press->target, rebound);
    press->target += sim_dvec_dot(contact->drift, normal);
    press->low = 0;
    press->memory = &contact->pressing;
    if (spare < 5) return;
    sim_dvec sliding = sim_dvec_advance(slip, normal, approach);
    sim_dvec line =
        sim_dvec_length2(sliding) > 1e-12 ? sim_dvec_unit(sliding, UP) : sim_dvec_across(normal);
    for (uint32_t i = 0; i < 2 && contact->friction > 0; i++) {
        sim_row *row = along(next_row(solver), b, arm_b, a, arm_a, line);
        row->target = sim_dvec_dot(contact->drift, line);
        make_friction(row, i, press, contact->friction, &contact->rubbing);
        line = sim_dvec_cross(normal, line);
    }
    if (contact->rolling > 0) add_brake(solver, b, a, press, contact->rolling, &contact->braking);
}

void sim_rows_of_bounds(sim_rigid_solver *solver, const sim_substep *step) {
    for (uint32_t i = 0; i < solver->tie_count; i++)
        add_joint_bounds(solver, &solver->ties[i], step);
    for (uint32_t i = 0; i < solver->contact_count; i++)
        add_contact(solver, &solver->contacts[i],
                    solver->row_capacity - solver->row_count - (solver->contact_count - i), step);
}
