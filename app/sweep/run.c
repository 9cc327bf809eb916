/* Plays the runs of a sweep. Each result lands in its seed's slot and is summed afterwards, in
 * order, so threads cannot change a figure. */
#include "sweep/sweep.h"

#include "common/progress.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENDLESS_SECONDS = 3600
};

const int sweep_percentiles[SWEEP_PERCENTILES] = {1, 5, 10, 25, 50, 75, 90, 95, 99};

/* One row's runs. */
typedef struct batch {
    const sweep *sweep;
    size_t row_index;
    double *values; /* by seed; NaN for a run that a filter drops */
    atomic_size_t next, unfinished;
    pthread_mutex_t lock;
    size_t failed_at; /* the first run that failed, or SIZE_MAX */
    sr_error error;
} batch;

static bool measure(sr_run *run, const sr_result *result, const char *name, double *value,
                    sr_error *error) {
    const struct {
        const char *name;
        double value;
    } known[] = {{"score", (double)result->score},
                 {"ticks", sr_run_tick(run)},
                 {"seconds", (double)sr_run_tick(run) / sr_run_header(run)->rate}};
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (strcmp(name, known[i].name) == 0) {
            *value = known[i].value;
            return true;
        }
    }
    /* A stat is a value too, and here it is not rounded down. */
    sr_value field;
    if (sr_run_value(run, name, &field)) {
        *value = sr_value_to_double(&field);
        return isfinite(*value) || sr_fail(error, SR_ERROR_TRAP,
                                           "%s is %g at the end, which has no mean", name, *value);
    }
    sr_error_set(error, SR_ERROR_INVALID, "there is no measure '%s'; choose score, ticks, seconds",
                 name);
    for (uint32_t i = 0; i < result->stat_count; i++) {
        sr_error_append(error, ", %s", result->stats[i].name);
    }
    sr_error_append(error, " or the path of a value that is live at the end of every run");
    return false;
}

static bool measure_if_kept(const sweep *s, sr_run *run, const sr_result *result, double *value,
                            sr_error *error) {
    bool kept = true;
    for (size_t i = 0; i < s->filter_count; i++) {
        const sweep_filter *filter = &s->filters[i];
        if (!measure(run, result, filter->measure, value, error)) {
            return false;
        }
        kept = kept && (*value < filter->value   ? filter->less
                        : *value > filter->value ? filter->greater
                                                 : filter->equal);
    }
    *value = NAN;
    return !kept || measure(run, result, s->measure, value, error);
}

static bool play_out(batch *b, sr_run *run, double *value, sr_error *error) {
    const sweep *s = b->sweep;
    uint32_t limit = s->ticks ? s->ticks : ENDLESS_SECONDS * sr_run_header(run)->rate;
    sr_run_hide(run);
    while (sr_run_tick(run) < limit && sr_run_step(run)) {
    }
    if (sr_run_error(run)) {
        *error = *sr_run_error(run);
        return false;
    }
    sr_result result;
    sr_run_result(run, &result);
    if (!result.ended && !s->ticks) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "the game has not ended after an hour of play; give a --pilot or a --param "
                       "that ends it, or cut runs short with --ticks N");
    }
    b->unfinished += !result.ended;
    return measure_if_kept(s, run, &result, value, error);
}

static bool play(batch *b, size_t index, sr_error *error) {
    const sweep_row *row = &b->sweep->rows[b->row_index];
    sr_run_desc desc = {.size = sizeof desc,
                        .game = b->sweep->game,
                        .seed = b->sweep->first_seed + index,
                        .params = row->params,
                        .param_count = row->param_count,
                        .pilot = row->pilot};
    sr_run *run = sr_run_create(&desc, error);
    bool played = run && play_out(b, run, &b->values[index], error);
    if (!played && (run || error->status == SR_ERROR_TRAP)) {
        sr_error_append(error, " (seed %" PRIu64 "%s%s)", desc.seed, *row->label ? ", " : "",
                        row->label);
    }
    sr_run_destroy(run);
    return played;
}

/* Runs are handed out in order and each is played to its end, so the first failure is always found.
 */
static bool play_next(batch *b) {
    size_t index = b->next++;
    sr_error error;
    if (index >= b->sweep->runs) {
        return false;
    }
    if (!play(b, index, &error)) {
        b->next = b->sweep->runs;
        pthread_mutex_lock(&b->lock);
        if (index < b->failed_at) {
            b->failed_at = index;
            b->error = error;
        }
        pthread_mutex_unlock(&b->lock);
    }
    return true;
}

static void *help_out(void *b) {
    while (play_next(b)) {
    }
    return NULL;
}

/* A thread that cannot be started only leaves more to the others. */
static bool play_row(sweep *s, size_t row_index, double *values, sr_error *error) {
    batch b = {.sweep = s,
               .row_index = row_index,
               .values = values,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .failed_at = SIZE_MAX};
    pthread_t *helpers = calloc(s->threads, sizeof *helpers);
    unsigned started = 0;
    while (helpers && started + 1 < s->threads &&
           pthread_create(&helpers[started], NULL, help_out, &b) == 0) {
        started++;
    }
    while (play_next(&b)) {
        size_t begun = b.next;
        progress_show("sweeping", row_index * s->runs + (begun < s->runs ? begun : s->runs),
                      s->row_count * s->runs);
    }
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }
    free(helpers);
    s->rows[row_index].played = s->runs;
    s->rows[row_index].unfinished = b.unfinished;
    if (b.failed_at != SIZE_MAX) {
        *error = b.error;
    }
    return b.failed_at == SIZE_MAX;
}

/* Rows share their seeds, so their errors are not independent. Summing each seed's pull on every
 * row's mean gives one value a seed, whose mean and spread are those of the mean of the rows. */
static void add_to_overall(const sweep *s, const double *values, double *overall) {
    double sum = 0;
    double kept = 0;
    for (size_t i = 0; i < s->runs; i++) {
        sum += isnan(values[i]) ? 0 : values[i];
        kept += !isnan(values[i]);
    }
    for (size_t i = 0; kept > 0 && i < s->runs; i++) {
        double pull = isnan(values[i]) ? 0 : (values[i] - sum / kept) * (double)s->runs / kept;
        overall[i] += (sum / kept + pull) / (double)s->row_count;
    }
}

/* After a first point at 0, the points alternate, at a value and just past it, so that ties show as
 * steps. Ranks crowd towards the top, where the rare values are. */
static void trace_curve(sweep_row *row, const double *sorted, size_t count) {
    const size_t steps = SWEEP_CURVE_POINTS / 2;
    for (size_t i = 0; i < steps; i++) {
        double rest = 1 - (double)i / (double)(steps - 1);
        double value = sample_quantile(sorted, count, 1 - rest * rest);
        double beyond = sample_share_reaching(sorted, count, nextafter(value, INFINITY));
        row->curve_values[2 * i + 1] = row->curve_values[2 * i + 2] = value;
        row->curve_shares[2 * i + 1] = sample_share_reaching(sorted, count, value);
        row->curve_shares[2 * i + 2] = beyond;
    }
    row->curve_values[0] = fmin(sorted[0], 0);
    row->curve_shares[0] = 1;
}

static bool sum_up_row(const sweep *s, sweep_row *row, double *values, sr_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < s->runs; i++) {
        if (!isnan(values[i])) {
            values[count++] = values[i];
        }
    }
    if (count == 0) {
        return true;
    }
    sample_of(values, count, &row->values);
    if (isfinite(s->max_value) && row->values.max > s->max_value) {
        return sr_fail(error, SR_ERROR_INVALID, "a run's %s was %.10g, which is over --max %.10g",
                       s->measure, row->values.max, s->max_value);
    }
    row->ci95 = sample_interval(&row->values, 0.05, (interval){INFINITY, -INFINITY});
    for (size_t i = 0; i < SWEEP_PERCENTILES; i++) {
        row->percentiles[i] = sample_quantile(values, count, sweep_percentiles[i] / 100.0);
    }
    for (size_t i = 0; i < s->mark_count; i++) {
        row->mark_shares[i] = sample_share_reaching(values, count, s->marks[i]);
    }
    trace_curve(row, values, count);
    return true;
}

bool sweep_run(sweep *s, sr_error *error) {
    double *values = calloc(s->runs, sizeof *values);
    double *overall = calloc(s->runs, sizeof *overall);
    bool ok = (values && overall) || sr_fail_memory(error);
    bool all_have_runs = true;
    for (size_t i = 0; ok && i < s->row_count; i++) {
        ok = play_row(s, i, values, error);
        if (ok) {
            add_to_overall(s, values, overall);
            ok = sum_up_row(s, &s->rows[i], values, error);
        }
        all_have_runs = all_have_runs && s->rows[i].values.count > 0;
    }
    progress_clear();
    if (ok && all_have_runs) {
        sample_of(overall, s->runs, &s->overall);
        s->overall_ci95 = sample_interval(&s->overall, 0.05, (interval){INFINITY, -INFINITY});
    }
    free(values);
    free(overall);
    return ok;
}
