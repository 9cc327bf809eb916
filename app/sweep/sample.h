/* What a sample says about its mean. Intervals come from the empirical likelihood ratio (Owen,
 * 1988), which follows the skew of the data. For an all-or-nothing payout it is the binomial ratio,
 * where mean ± 2 standard errors would be surest just when the fewest prizes came up. */
#ifndef APP_SWEEP_SAMPLE_H
#define APP_SWEEP_SAMPLE_H

#include <samerun/base.h>

#define SAMPLE_GROUPS 2048

/* Values that lie close together stand as one group, at their mean. */
typedef struct sample {
    size_t count;
    double mean, deviation, min, max;
    bool mostly_min; /* most values are the least one, as in a lottery */
    size_t group_count;
    struct {
        double value, weight;
    } groups[SAMPLE_GROUPS + 1];
} sample;

typedef struct interval {
    double low, high;
} interval;

/* Sorts `values`, of which there must be some, and sums them up. */
void sample_of(double *values, size_t count, sample *summary);

/* An interval that misses the true mean with probability `risk`. `possible` says which values could
 * have come up; it allows for those that did not, and is widened to hold those that did. */
interval sample_interval(const sample *summary, double risk, interval possible);

/* The least of the sorted values that `share` of them do not exceed. */
double sample_quantile(const double *sorted, size_t count, double share);

/* The share of the sorted values that are at least `value`. */
double sample_share_reaching(const double *sorted, size_t count, double value);

/* Wilson's 95% interval for a share of `count` trials. */
interval share_interval(double share, size_t count);

#endif
