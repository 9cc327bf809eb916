#include "fidget.h"

#include <stdlib.h>

void fidget(sr_match *match, sr_rng *rng) {
    sr_run *run = sr_match_run(match);
    if (run && sr_rng_below(rng, FIDGET_FRAMES) == 0) {
        int input = (int)sr_rng_below(rng, 3);
        int steps = sumo_game.inputs[input].steps;
        int value = steps ? ((int)sr_rng_below(rng, 3) - 1) * steps : (int)sr_rng_below(rng, 2);
        int held =
            sr_inputs_value(sr_run_inputs(run), SR_PLAYER(sr_match_get_info(match)->player, input));
        sr_run_input(run, SR_NOW, input, value != held ? value : !held * (steps ? steps : 1));
    }
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)((double)(count - 1) * share)];
}
