#include "sweep/expect.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

/* The chance that a right game is called wrong, shared among all of a sweep's comparisons. */
#define FALSE_ALARM 0.001

/* Shares of the expected mean. To hold, the sharpest row's 95% interval must be as narrow as SHARP
 * and every row's as narrow as BLUNT, which takes about 15 prizes. */
#define SHARP 0.05
#define BLUNT 0.5
#define SLICE_ROW_CEILING 0.15
#define SLICE_MEAN_BAND 0.10

/* Where no prize came up and --max is not given, how large one could be, in expected means. */
#define UNSEEN_PRIZE 2000

enum {
    FEWEST_RUNS = 30
};

/* What is known of one row's mean, or of the mean of all. */
typedef struct finding {
    const char *label;
    const sample *values;
    interval likely; /* at 95% */
    interval sure;   /* but for its share of FALSE_ALARM */
    interval allowed;
    double
        growth; /* by what factor the runs must grow before it can hold; 1 or less: they needn't */
    expect_verdict verdict;
} finding;

const char *expect_verdict_name(expect_verdict verdict) {
    static const char *const names[] = {"holds", "too_few_runs", "off_target",
                                        "depends_on_strategy"};
    return names[verdict];
}

static interval around(double mean, double share) {
    return (interval){mean - fabs(mean) * share, mean + fabs(mean) * share};
}

/* Half the 95% interval, as a share of the expected mean; a mean of 0 borrows the spread of the
 * runs as its scale. An interval grows with the root of the prizes won, so an unlucky row would
 * look sharp: it is widened to what the prizes that were due would have made it. */
static double blur_of(const finding *f, double expected) {
    double half = (f->likely.high - f->likely.low) / 2;
    double won = fmax(f->values->mean, f->likely.high / 2);
    half *= won > 0 && won < expected ? sqrt(expected / won) : 1;
    return half > 0 ? half / (expected != 0 ? fabs(expected) : f->values->deviation) : 0;
}

/* A lottery's runs may all lie on one side of its mean, until the rare outcome comes up. */
static interval possible_values(const sweep *s, const sample *values, double expected) {
    interval possible = {INFINITY, -INFINITY};
    if (values->mostly_min && values->min > expected) {
        possible.low = expected > 0 ? 0 : expected - UNSEEN_PRIZE * (values->min - expected);
    }
    if (values->mostly_min && values->max < expected) {
        possible.high = values->max + UNSEEN_PRIZE * (expected - values->max);
    }
    return possible.high > expected && isfinite(s->max_value)
               ? (interval){possible.low, s->max_value}
               : possible;
}

static finding examine(const sweep *s, const char *label, const sample *values, double expected,
                       interval allowed) {
    finding f = {.label = label, .values = values, .allowed = allowed};
    if (values->count < FEWEST_RUNS) {
        f.sure = f.likely = (interval){-INFINITY, INFINITY};
        f.growth = FEWEST_RUNS / fmax((double)values->count, 1);
        f.verdict = EXPECT_TOO_FEW_RUNS;
        return f;
    }
    double comparisons = (double)s->row_count + (s->filter_count > 0);
    interval possible = possible_values(s, values, expected);
    f.likely = sample_interval(values, 0.05, possible);
    f.sure = sample_interval(values, FALSE_ALARM / comparisons, possible);
    if (f.sure.low > allowed.high || f.sure.high < allowed.low) {
        f.verdict = EXPECT_OFF_TARGET;
    }
    return f;
}

/* An interval narrows with the root of the runs. */
static void demand(finding *f, double blur, double most_blur) {
    if (f->verdict == EXPECT_HOLDS && !(blur <= most_blur)) {
        f->verdict = EXPECT_TOO_FEW_RUNS;
        f->growth = most_blur > 0 ? pow(blur / most_blur, 2) : INFINITY;
    }
}

static void demand_blunt(finding *f, double expected) {
    demand(f, blur_of(f, expected), BLUNT);
    if (f->verdict == EXPECT_HOLDS && f->values->max < f->allowed.low) {
        f->verdict = EXPECT_TOO_FEW_RUNS; /* the mean rests on a prize that nobody has seen */
    }
}

static void examine_exactly(const sweep *s, double expected, finding *findings) {
    finding *sharpest = findings;
    for (size_t i = 0; i < s->row_count; i++) {
        const sweep_row *row = &s->rows[i];
        findings[i] = examine(s, row->label, &row->values, expected, around(expected, 0));
        sharpest =
            blur_of(&findings[i], expected) < blur_of(sharpest, expected) ? &findings[i] : sharpest;
    }
    demand(sharpest, blur_of(sharpest, expected), SHARP);
    for (size_t i = 0; i < s->row_count; i++) {
        demand_blunt(&findings[i], expected);
    }
}

static void examine_with_tolerance(const sweep *s, const expectation *expected, finding *findings) {
    interval allowed = around(expected->mean, expected->tolerance);
    for (size_t i = 0; i < s->row_count; i++) {
        finding *f = &findings[i];
        *f = examine(s, s->rows[i].label, &s->rows[i].values, expected->mean, allowed);
        demand(f, f->values->mean - f->likely.low, f->values->mean - allowed.low);
        demand(f, f->likely.high - f->values->mean, allowed.high - f->values->mean);
    }
}

/* A slice is biased by nature: no row need be on target, but none may be far above it. */
static void examine_slice(const sweep *s, const expectation *expected, finding *findings) {
    interval below_ceiling = {-INFINITY, around(expected->mean, SLICE_ROW_CEILING).high};
    for (size_t i = 0; i < s->row_count; i++) {
        const sweep_row *row = &s->rows[i];
        findings[i] = examine(s, row->label, &row->values, expected->mean, below_ceiling);
        demand_blunt(&findings[i], expected->mean);
    }
    double band = expected->tolerance > 0 ? expected->tolerance : SLICE_MEAN_BAND;
    finding *all = &findings[s->row_count];
    *all = examine(s, s->row_count > 1 ? "the rows together" : "", &s->overall, expected->mean,
                   around(expected->mean, band));
    for (size_t i = 0; i < s->row_count; i++) {
        if (findings[i].verdict == EXPECT_TOO_FEW_RUNS) {
            all->verdict = EXPECT_TOO_FEW_RUNS; /* a row's unseen prizes are missing from it too */
            return;
        }
    }
    demand(all, blur_of(all, expected->mean), band);
    demand(all, fabs(all->values->mean - expected->mean), band * fabs(expected->mean));
}

static double miss_of(const finding *f) {
    double beyond = fmax(f->sure.low - f->allowed.high, f->allowed.low - f->sure.high);
    return f->verdict == EXPECT_OFF_TARGET ? beyond : f->growth;
}

static const finding *worst_of(const finding *findings, size_t count) {
    const finding *worst = findings;
    for (const finding *f = findings; f < findings + count; f++) {
        if (f->verdict > worst->verdict ||
            (f->verdict == worst->verdict && miss_of(f) > miss_of(worst))) {
            worst = f;
        }
    }
    return worst;
}

/* A row whose mean is surely not that of `worst`, or NULL. */
static const finding *unlike(const finding *worst, const finding *findings, size_t count) {
    for (const finding *f = findings; f < findings + count; f++) {
        if (f->sure.low > worst->sure.high || f->sure.high < worst->sure.low) {
            return f;
        }
    }
    return NULL;
}

static void tell_too_few(const sweep *s, const finding *worst, sr_error *said) {
    sr_error_append(said, "too few runs to tell: %s%s", worst->label, *worst->label ? ": " : "");
    if (worst->values->count < FEWEST_RUNS) {
        sr_error_append(said, "%zu runs are counted; it takes at least %d, and often thousands",
                        worst->values->count, FEWEST_RUNS);
        return;
    }
    sr_error_append(said, "the mean could be anything from %.6g to %.6g", worst->sure.low,
                    worst->sure.high);
    if (worst->sure.high > worst->values->max) {
        sr_error_append(said, ", since a rare prize may still come; try more runs%s",
                        isfinite(s->max_value) ? "" : ", or give the largest prize as --max");
        return;
    }
    double wanted = (double)s->runs * fmax(1.2 * worst->growth, 2);
    if (!(wanted <= SWEEP_MAX_RUNS)) {
        sr_error_append(said, "; no sweep is large enough, so allow a wider --tolerance");
        return;
    }
    double unit = pow(10, floor(log10(wanted)) - 1);
    sr_error_append(said, "; try --runs %.0f", ceil(wanted / unit) * unit);
}

static void tell_off_target(const finding *worst, const finding *other, sr_error *said) {
    bool above = worst->sure.low > worst->allowed.high;
    sr_error_append(said, "%s: %s%sthe mean is %.6g, and surely %s %.6g",
                    other ? "the mean depends on the strategy" : "off target", worst->label,
                    *worst->label ? ": " : "", worst->values->mean, above ? "above" : "below",
                    above ? worst->allowed.high : worst->allowed.low);
    if (other) {
        sr_error_append(said, "; %s gives %.6g", other->label, other->values->mean);
    }
}

static void tell_holds(const sweep *s, const expectation *expected, const finding *findings,
                       sr_error *said) {
    if (s->filter_count > 0) {
        const finding *all = &findings[s->row_count];
        sr_error_append(said,
                        "holds for a slice: the mean of %.6g lies within %.6g to %.6g, and no row "
                        "is surely above %.6g",
                        all->values->mean, all->allowed.low, all->allowed.high,
                        findings[0].allowed.high);
        return;
    }
    interval blur = {INFINITY, 0};
    for (size_t i = 0; i < s->row_count; i++) {
        blur.low = fmin(blur.low, 100 * blur_of(&findings[i], expected->mean));
        blur.high = fmax(blur.high, 100 * blur_of(&findings[i], expected->mean));
    }
    sr_error_append(said, "holds: %s with %.6g, measured to ±%.2g%%",
                    s->row_count > 1 ? "every row agrees" : "the mean agrees", expected->mean,
                    blur.low);
    if (s->row_count > 1) {
        sr_error_append(said, " at best and ±%.2g%% at worst", blur.high);
    }
}

void expect_judge(const sweep *s, expectation *expected) {
    assert(s->row_count > 0);
    finding findings[SWEEP_MAX_ROWS + 1] = {{0}};
    bool is_slice = s->filter_count > 0;
    if (is_slice) {
        examine_slice(s, expected, findings);
    } else if (expected->tolerance > 0) {
        examine_with_tolerance(s, expected, findings);
    } else {
        examine_exactly(s, expected->mean, findings);
    }
    for (size_t i = 0; i < s->row_count; i++) {
        expected->rows[i] = findings[i].verdict;
    }
    const finding *worst = worst_of(findings, s->row_count + is_slice);
    sr_error said = {0};
    expected->verdict = worst->verdict;
    if (worst->verdict == EXPECT_HOLDS) {
        tell_holds(s, expected, findings, &said);
    } else if (worst->verdict == EXPECT_TOO_FEW_RUNS) {
        tell_too_few(s, worst, &said);
    } else {
        const finding *other = is_slice ? NULL : unlike(worst, findings, s->row_count);
        expected->verdict = other ? EXPECT_DEPENDS_ON_STRATEGY : EXPECT_OFF_TARGET;
        tell_off_target(worst, other, &said);
    }
    snprintf(expected->message, sizeof expected->message, "%s", said.message);
}
