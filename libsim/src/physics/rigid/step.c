/* Leapfrog in substeps, with half a kick at each end so that places and speeds are of one time. */
#include "physics/rigid/solver.h"

static const double SPRING_RATE = 4000;   /* a second, at most, for stiff springs */
static const double SPRING_ANGLE = 0.05;  /* radians of a spring's cycle in a substep */
static const float LONGEST_STEP = 0.034f; /* s for which contacts are trusted */
static const double FASTEST = 300;        /* m/s */
static const double STILL = 0.02;         /* m/s of a surface that does no work */
static const float DROWSE = 0.75f;        /* s of stillness before sleep */
enum { ROWS_A_BODY = 64, ROWS_A_JOINT = 6, SPARE_BODIES = 4 };

typedef struct effort {
    double rate;                         /* substeps a second, at least */
    uint32_t first_sweeps, later_sweeps; /* the first substep has no forces to start from */
    double settled;                      /* as in sim_substep */
    double still;                        /* m/s of any point, below which a body is calm */
} effort;

static const effort FINE = {240, 64, 12, 1e-4, 0.02};
static const effort TUMBLING = {120, 64, 12, 1e-2, 0.1};
static const effort SLUMPING = {120, 16, 6, 1e-2, 0.1};
static const float SLOW = 2; /* m/s, between those two */

sim_rigid_solver *sim_rigid_solver_create(sim_pool *pool, uint32_t bodies, uint32_t joints) {
    sim_rigid_solver *solver = SIM_ALLOC(pool, sim_rigid_solver, 1);
    if (!solver) return NULL;
    solver->visits = SIM_ALLOC(pool, sim_rigid_visit, bodies);
    solver->next_end = SIM_ALLOC(pool, uint32_t, 2 * (size_t)joints);
    solver->order = SIM_ALLOC(pool, uint32_t, joints);
    solver->masses = SIM_ALLOC(pool, sim_mass, (size_t)bodies + 1);
    solver->ties = SIM_ALLOC(pool, sim_tie, joints);
    solver->exact = SIM_ALLOC(pool, sim_exact_row, SIM_PIVOT_ROWS * (size_t)joints);
    solver->work = SIM_ALLOC(pool, double, SIM_PIVOT_ROWS *(size_t)joints);
    solver->contacts = SIM_ALLOC(pool, sim_rigid_contact,
                                 ((size_t)bodies + SPARE_BODIES) * 2 * SIM_CONTACTS_A_BODY);
    solver->rows =
        SIM_ALLOC(pool, sim_row,
                  ROWS_A_BODY * ((size_t)bodies + SPARE_BODIES) + ROWS_A_JOINT * (size_t)joints);
    return pool->failed ? NULL : solver;
}

static uint32_t count_substeps(const sim_rigid_solver *solver, double rate, double seconds) {
    for (const sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++) {
        if (tie->joint->kind != SIM_JOINT_SPRING) continue;
        double pace = sqrt((double)tie->joint->stiffness * (tie->a->lightness + tie->b->lightness));
        rate = sim_dclamp(pace / SPRING_ANGLE, rate, SPRING_RATE);
    }
    return (uint32_t)(seconds * rate + 0.999) + (seconds * rate < 0.001);
}

static sim_dvec at_most(sim_dvec vector, double length) {
    double square = sim_dvec_length2(vector);
    return square > length * length ? sim_dvec_scale(vector, length / sqrt(square)) : vector;
}

static void kick(sim_rigid_solver *solver, double gravity, double seconds) {
    for (sim_mass *mass = solver->masses + 1; mass < solver->masses + solver->mass_count; mass++) {
        double kept = 1 / (1 + (double)mass->body->drag * seconds);
        mass->velocity.y -= gravity * seconds;
        mass->velocity = sim_dvec_scale(mass->velocity, kept);
        mass->spin = sim_dvec_scale(mass->spin, kept);
    }
}

/* Euler's equations by the implicit midpoint rule, which keeps the energy of a tumble. */
static void tumble(sim_mass *mass, double seconds) {
    sim_dvec inertia = sim_dvec_of(mass->body->inertia);
    sim_dvec start = sim_mass_inward(mass, at_most(mass->spin, 1 / seconds)), middle = start;
    sim_dvec rate = sim_dvec_over((sim_dvec){seconds / 2, seconds / 2, seconds / 2}, inertia);
    for (int i = 0; i < 3; i++)
        middle = sim_dvec_add(
            start, sim_dvec_times(sim_dvec_cross(sim_dvec_times(inertia, middle), middle), rate));
    sim_dquat by = {sim_dvec_scale(middle, seconds / 2), 1};
    mass->turn = sim_dquat_unit(sim_dquat_mul(mass->turn, by));
    sim_dquat_axes(mass->turn, mass->axes);
    mass->spin = sim_mass_outward(mass, sim_dvec_sub(sim_dvec_scale(middle, 2), start));
}

static void drift(sim_rigid_solver *solver, double seconds) {
    for (sim_mass *mass = solver->masses + 1; mass < solver->masses + solver->mass_count; mass++) {
        mass->velocity = at_most(mass->velocity, FASTEST);
        mass->at = sim_dvec_advance(mass->at, mass->velocity, seconds);
        tumble(mass, seconds);
        const sim_rigid_body *body = mass->body;
        /* A round body's contacts do not go round with it as it rolls. */
        if (body->form == SIM_FORM_BOX) {
            mass->carry = sim_dquat_mul(mass->turn, sim_dquat_inverse(sim_dquat_of(body->turn)));
        } else if (body->form != SIM_FORM_SPHERE) {
            mass->carry = sim_dquat_between(mass->first_axis, mass->axes[1]);
        }
    }
    for (uint32_t i = 0; i < solver->contact_count; i++) {
        sim_rigid_contact *contact = &solver->contacts[i];
        contact->arm_b = sim_dvec_advance(contact->arm_b, contact->drift, seconds);
    }
}

/* What has borne on the island from outside. */
typedef struct bearing {
    bool held;   /* so its momentum is not its own */
    bool driven; /* by a body that moves, so nor is its energy */
} bearing;

static void note_contacts(sim_rigid_solver *solver, bearing *outside) {
    for (uint32_t i = 0; i < solver->contact_count; i++) {
        sim_rigid_contact *contact = &solver->contacts[i];
        if (contact->row == UINT32_MAX || solver->rows[contact->row].impulse <= 0) {
            contact->rebound = 0;
        } else if (!contact->b->body) {
            outside->held = true;
            outside->driven |= sim_dvec_length2(contact->drift) > STILL * STILL;
        }
    }
}

/* J, of motion relative to a velocity. */
static double motion_of(const sim_rigid_solver *solver, sim_dvec relative_to) {
    double twice = 0;
    for (uint32_t i = 1; i < solver->mass_count; i++) {
        const sim_mass *mass = &solver->masses[i];
        sim_dvec spin = sim_mass_inward(mass, mass->spin);
        twice +=
            (double)mass->body->mass * sim_dvec_length2(sim_dvec_sub(mass->velocity, relative_to)) +
            sim_dvec_dot(sim_dvec_times(spin, spin), sim_dvec_of(mass->body->inertia));
    }
    return twice / 2;
}

static double energy_of(const sim_rigid_solver *solver, double gravity) {
    double energy = motion_of(solver, (sim_dvec){0, 0, 0});
    for (uint32_t i = 1; i < solver->mass_count; i++)
        energy += (double)solver->masses[i].body->mass * gravity * solver->masses[i].at.y;
    for (const sim_tie *tie = solver->ties; tie < solver->ties + solver->tie_count; tie++) {
        if (tie->joint->kind != SIM_JOINT_SPRING) continue;
        double stretch = sim_dvec_length(tie->span) - (double)tie->joint->length;
        energy += (double)tie->joint->stiffness * stretch * stretch / 2;
    }
    return energy;
}

/* Closing a joint or undoing an overlap does work that nothing paid for. This takes it back out of
 * the motion, and leaves a free island its momentum. */
static void shed(sim_rigid_solver *solver, double joules, bool held) {
    sim_dvec common = {0, 0, 0};
    double total = 0;
    for (uint32_t i = 1; i < solver->mass_count; i++) {
        total += (double)solver->masses[i].body->mass;
        common = sim_dvec_advance(common, solver->masses[i].velocity, solver->masses[i].body->mass);
    }
    common = sim_dvec_scale(common, held ? 0 : 1 / total);
    double motion = motion_of(solver, common);
    solver->shed += sim_dmin(joules, motion);
    double kept = motion > joules ? sqrt(1 - joules / motion) : 0;
    for (sim_mass *mass = solver->masses + 1; mass < solver->masses + solver->mass_count; mass++) {
        mass->velocity = sim_dvec_advance(common, sim_dvec_sub(mass->velocity, common), kept);
        mass->spin = sim_dvec_scale(mass->spin, kept);
    }
}

double sim_rigid_energy_shed(const sim_rigid_solver *solver) {
    return solver->shed;
}

static void advance(sim_rigid_solver *solver, const effort *care, double gravity, double seconds) {
    uint32_t count = count_substeps(solver, care->rate, seconds);
    bearing outside = {0};
    for (uint32_t i = 0; i < solver->tie_count; i++)
        outside.held |= !solver->ties[i].a->body || !solver->ties[i].b->body;
    sim_ties_measure(solver);
    double energy = energy_of(solver, gravity);
    for (uint32_t i = 0; i <= count; i++) {
        sim_substep step = {.drift = seconds / count,
                            .ends = i == count,
                            .most_sweeps = i == 0 ? care->first_sweeps : care->later_sweeps,
                            .settled = care->settled};
        step.kick = i == 0 || step.ends ? step.drift / 2 : step.drift;
        sim_springs_pull(solver, &step);
        kick(solver, gravity, step.kick);
        sim_rows_of_joints(solver, &step);
        sim_exact_prepare(solver, &step);
        sim_rows_of_bounds(solver, &step);
        sim_rows_solve(solver, &step);
        sim_exact_note_loads(solver, &step);
        note_contacts(solver, &outside);
        if (step.ends) break;
        drift(solver, step.drift);
        sim_ties_measure(solver);
    }
    double gain = energy_of(solver, gravity) - energy;
    if (gain > 0 && !outside.driven) shed(solver, gain, outside.held);
}

/* Returns whether the island is still awake. */
static bool put_back(const sim_rigid_solver *solver, const effort *care, float seconds) {
    bool awake = false;
    for (uint32_t i = 1; i < solver->mass_count; i++) {
        const sim_mass *mass = &solver->masses[i];
        sim_rigid_body *body = mass->body;
        sim_dquat turned = sim_dquat_mul(mass->turn, sim_dquat_inverse(sim_dquat_of(body->turn)));
        double moved = sim_dvec_length(sim_dvec_sub(mass->at, sim_rigid_place(body))) +
                       2 * sim_dvec_length(turned.v) * (double)sim_rigid_reach(body);
        body->calm =
            moved < care->still * (double)seconds ? sim_min(body->calm + seconds, DROWSE) : 0;
        awake |= body->calm < DROWSE;
    }
    for (uint32_t i = 1; i < solver->mass_count; i++) {
        const sim_mass *mass = &solver->masses[i];
        sim_rigid_body *body = mass->body;
        body->at = sim_dvec_round(mass->at);
        body->fine = sim_dvec_round(sim_dvec_sub(mass->at, sim_dvec_of(body->at)));
        body->turn = sim_dquat_round(mass->turn);
        body->velocity = awake ? sim_dvec_round(mass->velocity) : (sim_vec3){0, 0, 0};
        body->spin = awake ? sim_dvec_round(mass->spin) : (sim_vec3){0, 0, 0};
        body->rest = awake ? SIM_RIGID_AWAKE : SIM_RIGID_ASLEEP;
    }
    return awake;
}

/* Only a blow needs many sweeps to keep a rough assembly out of the ground. */
static const effort *effort_for(const sim_assembly *assembly) {
    if (!assembly->rough) return &FINE;
    bool is_slow = assembly->other_count == 0;
    for (uint32_t i = 0; i < assembly->body_count && is_slow; i++)
        is_slow = sim_vec3_length(assembly->bodies[i].velocity) < SLOW;
    return is_slow ? &SLUMPING : &TUMBLING;
}

bool sim_rigid_step(sim_rigid_solver *solver, const sim_assembly *assembly, const sim_scene *scene,
                    float seconds) {
    /* By the assembly's size and not the solver's, so that any solver gives the same result. */
    uint32_t bodies = assembly->body_count + SPARE_BODIES;
    solver->contact_capacity = 2 * SIM_CONTACTS_A_BODY * bodies;
    solver->row_capacity = ROWS_A_BODY * bodies + ROWS_A_JOINT * assembly->joint_count;

    const effort *care = effort_for(assembly);
    uint32_t parts = (uint32_t)sim_clamp(seconds / LONGEST_STEP, 0, 1e3f) + 1;
    seconds /= (float)parts;
    bool awake = false;
    for (uint32_t part = 0; part < parts && sim_islands_begin(solver, assembly, seconds); part++) {
        awake = false;
        for (uint32_t i = 0; i < assembly->body_count; i++) {
            if (assembly->bodies[i].rest != SIM_RIGID_AWAKE || solver->visits[i].met) continue;
            sim_island_gather(solver, assembly, scene, i, seconds);
            advance(solver, care, assembly->gravity, seconds);
            awake |= put_back(solver, care, seconds);
        }
    }
    return awake;
}
