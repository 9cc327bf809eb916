#include "sweep/sample.h"

#include <math.h>
#include <stdlib.h>

enum {
    HALVINGS = 44
};

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static void group_values(const double *sorted, sample *summary) {
    double width = (summary->max - summary->min) / (SAMPLE_GROUPS - 1);
    summary->group_count = 0;
    for (size_t first = 0, end = 0; first < summary->count; first = end) {
        double excess = 0;
        for (; end < summary->count && sorted[end] - sorted[first] <= width; end++) {
            excess += sorted[end] - sorted[first];
        }
        double weight = (double)(end - first);
        summary->groups[summary->group_count].value = sorted[first] + excess / weight;
        summary->groups[summary->group_count++].weight = weight;
    }
}

void sample_of(double *values, size_t count, sample *summary) {
    qsort(values, count, sizeof *values, by_value);
    summary->count = count;
    summary->min = values[0];
    summary->max = values[count - 1];
    summary->mostly_min = values[count / 2] == values[0];
    double excess = 0;
    for (size_t i = 0; i < count; i++) {
        excess += values[i] - summary->min;
    }
    summary->mean = summary->min + excess / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - summary->mean) * (values[i] - summary->mean);
    }
    summary->deviation = count > 1 ? sqrt(squares / (double)(count - 1)) : 0;
    group_values(values, summary);
}

/* The z that a normal value's size passes with probability `risk`. */
static double normal_quantile(double risk) {
    interval z = {0, 40};
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (z.low + z.high) / 2;
        *(erfc(middle / sqrt(2)) > risk ? &z.low : &z.high) = middle;
    }
    return z.high;
}

/* The same for Student's t, by the first terms of its series, which widens small samples. */
static double student_quantile(double risk, size_t count) {
    double z = normal_quantile(risk);
    double freedom = fmax((double)count - 1, 1);
    return z + (pow(z, 3) + z) / (4 * freedom) +
           (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * freedom * freedom);
}

/* Twice the log of how much likelier the sample is under its own mean than under `mean`, which lies
 * strictly between that and `bound`. In the dual form this is the best log gain of betting a share
 * of one's funds, run after run, against `mean`, never so much that `bound` would ruin one. */
static double evidence_against(const sample *summary, double mean, double bound) {
    interval bet = {0, 1};
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (bet.low + bet.high) / 2;
        double slope = 0;
        for (size_t g = 0; g < summary->group_count; g++) {
            double gain = (summary->groups[g].value - mean) / (mean - bound);
            slope += summary->groups[g].weight * gain / (1 + middle * gain);
        }
        *(slope > 0 ? &bet.low : &bet.high) = middle;
    }
    double log_gain = 0;
    for (size_t g = 0; g < summary->group_count; g++) {
        double gain = (summary->groups[g].value - mean) / (mean - bound);
        log_gain += summary->groups[g].weight * log1p(bet.low * gain);
    }
    return 2 * log_gain;
}

/* The furthest mean towards `bound` that the sample does not rule out. */
static double limit_towards(const sample *summary, double bound, double threshold) {
    double allowed = summary->mean;
    double ruled_out = bound;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (allowed + ruled_out) / 2;
        if (middle == allowed || middle == ruled_out) {
            break;
        }
        *(evidence_against(summary, middle, bound) > threshold ? &ruled_out : &allowed) = middle;
    }
    return allowed;
}

interval sample_interval(const sample *summary, double risk, interval possible) {
    double threshold = pow(student_quantile(risk, summary->count), 2);
    return (interval){limit_towards(summary, fmin(possible.low, summary->min), threshold),
                      limit_towards(summary, fmax(possible.high, summary->max), threshold)};
}

double sample_quantile(const double *sorted, size_t count, double share) {
    const double rounding = 1e-7; /* 0.07 × 100 is a hair over 7 */
    double rank = ceil(share * (double)count - rounding);
    return sorted[rank < 1 ? 0 : (size_t)rank - 1];
}

double sample_share_reaching(const double *sorted, size_t count, double value) {
    size_t below = 0;
    for (size_t end = count; below < end;) {
        size_t middle = below + (end - below) / 2;
        if (sorted[middle] < value) {
            below = middle + 1;
        } else {
            end = middle;
        }
    }
    return (double)(count - below) / (double)count;
}

interval share_interval(double share, size_t count) {
    double pull = pow(normal_quantile(0.05), 2) / (double)count;
    double centre = (share + pull / 2) / (1 + pull);
    double half = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return (interval){share > 0 ? centre - half : 0, share < 1 ? centre + half : 1};
}
