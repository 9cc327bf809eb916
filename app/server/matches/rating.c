#include "server/matches/rating.h"

#include <math.h>

#define FIRST_MEAN 1500.0
#define FIRST_DEVIATION 500.0
#define LUCK 250.0             /* the paper's β: how far one performance strays from a strength */
#define MIN_VARIANCE_KEPT 1e-4 /* its κ */
/* Strengths change, so nobody's is ever taken as known better than this. */
#define MIN_DEVIATION 60.0

skill skill_of_newcomer(void) {
    return (skill){FIRST_MEAN, FIRST_DEVIATION};
}

int32_t skill_rating(skill of) {
    return (int32_t)lround(of.mean - of.deviation);
}

void skills_update(skill *skills, const sr_placing *placings, uint32_t count) {
    skill updated[SR_MAX_PLAYERS];
    for (uint32_t i = 0; i < count; i++) {
        double variance = skills[i].deviation * skills[i].deviation;
        double gain = 0;
        double certainty = 0;
        for (uint32_t k = 0; k < count; k++) {
            if (k == i) {
                continue;
            }
            double spread =
                sqrt(variance + skills[k].deviation * skills[k].deviation + 2 * LUCK * LUCK);
            double expected = 1 / (1 + exp((skills[k].mean - skills[i].mean) / spread));
            double outcome = placings[i].place == placings[k].place
                                 ? 0.5
                                 : placings[i].place < placings[k].place;
            gain += variance / spread * (outcome - expected);
            certainty += pow(skills[i].deviation / spread, 3) * expected * (1 - expected);
        }
        double deviation = sqrt(variance * fmax(1 - certainty, MIN_VARIANCE_KEPT));
        updated[i] = (skill){skills[i].mean + gain, fmax(deviation, MIN_DEVIATION)};
    }
    for (uint32_t i = 0; i < count; i++) {
        skills[i] = updated[i];
    }
}
