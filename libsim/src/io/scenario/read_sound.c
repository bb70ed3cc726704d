/* What a species hears and how loud it is, and the sound of the level as a whole. */
#include "io/scenario/reader.h"

/* With no loudness of its own, a gait's goes with the square of its speed. */
static float read_gait(const cJSON *loudness, const char *key, const sim_species *species,
                       float speed) {
    if (sim_json_get(loudness, key)) return sim_read_float(loudness, key);
    float pace = species->speed > 0 ? sim_min(speed / species->speed, 1e6f) : 0;
    return sim_min(pace * pace * species->loudness.gaits[SIM_GAIT_WALK], SIM_MAX_LOUDNESS);
}

void sim_read_species_sound(const cJSON *from, sim_species *species) {
    const cJSON *hearing = sim_json_get(sim_json_get(from, "senses"), "hearing");
    species->hearing = (sim_hearing){
        .threshold = sim_read_float(hearing, "threshold"),
        .masking = sim_read_float(hearing, "masking"),
        .uncertainty = sim_read_float(hearing, "uncertainty"),
        .rate = sim_read_float(hearing, "rate"),
    };
    species->sneak_speed = sim_json_get(from, "sneak_speed")
                               ? sim_min(sim_read_float(from, "sneak_speed"), species->speed)
                               : species->speed / 2;
    const cJSON *loudness = sim_json_get(from, "loudness");
    species->loudness = (sim_loudness){.gaits[SIM_GAIT_WALK] = sim_read_float(from, "footsteps"),
                                       .standing = sim_read_float(loudness, "standing"),
                                       .steady = sim_read_float(from, "noise")};
    species->loudness.gaits[SIM_GAIT_SNEAK] =
        read_gait(loudness, "sneaking", species, species->sneak_speed);
    species->loudness.gaits[SIM_GAIT_RUN] =
        read_gait(loudness, "running", species, sim_max(species->speed, species->run_speed));
}

void sim_read_acoustics(sim_reader *in) {
    const cJSON *sound = sim_json_get(in->root, "sound");
    in->blueprint->acoustics =
        (sim_acoustics){sim_read_float(sound, "ambient"), sim_read_whole(sound, "capacity")};
}
