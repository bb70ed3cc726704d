/* A species' `steering`. */
#include "entity/steering.h"
#include "io/scenario/reader.h"

static sim_status read_during(sim_reader *in, const cJSON *behaviour, const char **during) {
    const cJSON *name = sim_json_get(behaviour, "during");
    *during = sim_read_text(in, behaviour, "during");
    return name ? sim_check_state_name(in, name) : SIM_OK;
}

static sim_status read_drive(sim_reader *in, const cJSON *from, sim_drive *drive) {
    drive->weight = sim_read_float(from, "weight");
    drive->range = sim_read_float(from, "range");
    SIM_TRY(sim_read_selector(in, sim_json_get(from, "what"), &drive->what));
    return read_during(in, from, &drive->during);
}

static sim_status read_flocking(sim_reader *in, const cJSON *from, sim_species_set own,
                                sim_flocking *flock) {
    *flock = (sim_flocking){.weight = sim_read_float(from, "weight"),
                            .with = own,
                            .range = sim_read_float(from, "range"),
                            .spacing = sim_read_float(from, "spacing"),
                            .neighbours = sim_read_whole(from, "neighbours"),
                            .separation = sim_read_float(from, "separation"),
                            .alignment = sim_read_float(from, "alignment"),
                            .cohesion = sim_read_float(from, "cohesion")};
    if (flock->spacing > flock->range)
        return sim_json_fail(in->err, sim_json_get(from, "spacing"),
                             "expected at most the flock's range of %g m, got %g",
                             (double)flock->range, (double)flock->spacing);
    const cJSON *with = sim_json_get(from, "with");
    if (with) SIM_TRY(sim_read_selector(in, with, &flock->with));
    return read_during(in, from, &flock->during);
}

sim_status sim_read_steering(sim_reader *in, const cJSON *from, sim_species *species) {
    static const char *const drives[SIM_DRIVE_COUNT] = {"seek", "flee", "pursue", "arrive"};
    if (!from) return SIM_OK;
    if (species->role != SIM_ROLE_CREATURE)
        return sim_json_fail(in->err, from,
                             "only a creature steers, but the role of \"%s\" is \"%s\"",
                             species->name, sim_role_names[species->role]);
    sim_steering *steering = SIM_ALLOC(in->pool, sim_steering, 1);
    if (!steering) return sim_fail_memory(in->err);
    species->steering = steering;
    const cJSON *wander = sim_json_get(from, "wander");
    float station[3] = {0};
    sim_read_floats(sim_json_get(from, "arrive"), "offset", station, 3);
    *steering = (sim_steering){.acceleration = sim_read_float(from, "acceleration"),
                               .look_ahead = sim_read_float(from, "look_ahead"),
                               .clearance = sim_read_float(from, "clearance"),
                               .ceiling = sim_read_float(from, "ceiling"),
                               .station = {station[0], station[1], station[2]},
                               .wander = {.weight = sim_read_float(wander, "weight"),
                                          .rate = sim_read_angle(wander, "rate")}};
    if (steering->clearance > steering->ceiling)
        return sim_json_fail(in->err, sim_json_get(from, "clearance"),
                             "expected at most the ceiling of %g m, got %g",
                             (double)steering->ceiling, (double)steering->clearance);
    for (uint32_t i = 0; i < SIM_DRIVE_COUNT; i++)
        SIM_TRY(read_drive(in, sim_json_get(from, drives[i]), &steering->drives[i]));
    SIM_TRY(read_during(in, wander, &steering->wander.during));
    sim_species_set own = (sim_species_set)1 << (species - in->blueprint->species);
    return read_flocking(in, sim_json_get(from, "flock"), own, &steering->flock);
}
