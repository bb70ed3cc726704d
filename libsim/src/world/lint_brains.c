/* Finds the words of a brain that are of no use to the species that has it. */
#include "world/lint.h"

#include <stdio.h>
#include <string.h>

typedef enum faculty { SIGHT, HEARING, SMELL, HERD, WEAPON, APPETITE, NOTICE, FACULTIES } faculty;

enum { MOST_WORDS = 10 };

/* Each word of NOTICE has `what` as its first parameter. */
static const struct {
    const char *key, *lack, *words[MOST_WORDS];
} needs[FACULTIES] = {
    [SIGHT] = {"senses.sight.range", "is blind", {"sees", "sees_burning", "watched"}},
    [HEARING] = {"senses.hearing.threshold", "is deaf", {"hears"}},
    [SMELL] = {"senses.smell.range", "has no nose", {"smells", "track"}},
    [HERD] = {"senses.herd.range",
              "has no herd sense",
              {"allies", "neighbours", "hears_call", "hears_scream", "answer"}},
    [WEAPON] = {"weapon", "has no weapon", {"attack"}},
    [APPETITE] = {"starves_after", "never hungers", {"hunger"}},
    [NOTICE] = {"senses.notices",
                "notices nothing that its \"what\" selects",
                {"sees", "hears", "smells", "knows", "track", "go_to", "flee", "eat", "pick_up",
                 "attack"}},
};

static bool is_needed(faculty needed, const sim_call *call) {
    for (size_t i = 0; i < MOST_WORDS && needs[needed].words[i]; i++)
        if (!strcmp(needs[needed].words[i], call->word->name)) return true;
    return false;
}

static bool can_learn_of(const sim_species *species, sim_species_set what) {
    sim_species_set known = species->herding.range > 0 ? species->herding.news.about : 0;
    for (uint32_t i = 0; i < species->notice_count; i++) known |= species->notices[i];
    return (known & what) != 0;
}

static bool has(const sim_species *species, faculty needed, const sim_call *call) {
    switch (needed) {
    case SIGHT: return sim_sight_is_on(&species->sight);
    case HEARING: return species->hearing.threshold > 0;
    case SMELL: return species->nose.range > 0;
    case HERD: return species->herding.range > 0;
    case WEAPON: return species->weapon_count > 0;
    case APPETITE: return species->starves_after > 0;
    default: return can_learn_of(species, call->arguments[0].set);
    }
}

/* One finding at most for each faculty. */
static void lint_species(sim_linter *lint, const sim_species *species) {
    const sim_blueprint *plan = &lint->level->blueprint;
    const sim_brain *brain = &plan->brains[species->brain];
    for (faculty needed = 0; needed < FACULTIES; needed++) {
        const sim_call *call = brain->calls;
        while (call && (!is_needed(needed, call) || has(species, needed, call))) call = call->next;
        if (!call) continue;
        char path[128];
        snprintf(path, sizeof path, "species.%.80s.%s", species->name, needs[needed].key);
        sim_warn(&lint->warner, plan->file, path,
                 "the brain \"%s\" uses \"%s\", but the species %s", brain->name, call->word->name,
                 needs[needed].lack);
        lint->count++;
    }
}

void sim_lint_brains(sim_linter *lint) {
    const sim_blueprint *plan = &lint->level->blueprint;
    sim_species_set placed = 0;
    for (uint32_t i = 0; i < plan->group_count; i++)
        if (plan->groups[i].count > 0) placed |= (sim_species_set)1 << plan->groups[i].species;
    for (uint32_t i = 0; i < plan->species_count; i++)
        if (sim_species_in(placed, i) && plan->species[i].brain != SIM_NONE)
            lint_species(lint, &plan->species[i]);
}
