/* Which clamps made a step. Nothing tells us where a clamp's result goes, so that is read from the
 * numbers: one series feeds another if it equals it, or does after a scale and an offset. */
#include "trace/steps.h"

#include <math.h>

enum {
    MARGIN_ROWS = 3,
    LONGEST_SPAN_ROWS = 2000,
    FEWEST_EQUAL = 2,
    FEWEST_ALIGNED = 5
};

/* How much of one series' variance a straight line through the other may leave: f32's rounding. */
#define UNEXPLAINED 1e-8

/* Running sums over pairs of numbers, as Welford keeps them. */
typedef struct pairs {
    double count, unequal;
    double mean_a, mean_b, aa, bb, ab;
} pairs;

static void add_pair(pairs *p, double a, double b) {
    double from_a = a - p->mean_a;
    double from_b = b - p->mean_b;
    p->count++;
    p->unequal += a != b;
    p->mean_a += from_a / p->count;
    p->mean_b += from_b / p->count;
    p->aa += from_a * (a - p->mean_a);
    p->bb += from_b * (b - p->mean_b);
    p->ab += from_a * (b - p->mean_b);
}

static bool are_alike(const pairs *p) {
    return (p->count >= FEWEST_EQUAL && p->unequal == 0) ||
           (p->count >= FEWEST_ALIGNED && p->ab * p->ab > (1 - UNEXPLAINED) * p->aa * p->bb);
}

static size_t rows_before(size_t row, size_t rows) {
    return row > rows ? row - rows : 0;
}

static bool feeds_field(const trace *t, const clamp_track *track, const trace_step *step) {
    pairs with_value = {0};
    pairs with_rate = {0};
    for (size_t row = rows_before(step->row, MARGIN_ROWS); row < step->row + MARGIN_ROWS; row++) {
        const clamp_sample *sample = clamp_track_at(track, row);
        if (sample) {
            add_pair(&with_value, sample->output, step->field->values[row]);
            add_pair(&with_rate, sample->output, trace_rate_at(t, step->field, row));
        }
    }
    return are_alike(&with_value) || are_alike(&with_rate);
}

static clamp_side side_at(const clamp_track *track, size_t row) {
    const clamp_sample *sample = clamp_track_at(track, row);
    return sample ? sample->side : CLAMP_FREE;
}

static step_clamp ride_at(const clamp_track *track, size_t row, clamp_action action, bool linked) {
    const clamp_sample *at = clamp_track_at(track, row);
    const clamp_sample *first = at;
    const clamp_sample *last = at;
    while (first > track->samples && first[-1].row + 1 == first->row &&
           first[-1].side == at->side) {
        first--;
    }
    while (last + 1 < track->samples + track->count && last[1].row == last->row + 1 &&
           last[1].side == at->side) {
        last++;
    }
    return (step_clamp){track, action, linked, at, first->row, last->row};
}

/* What the clamp did at the step. Returns false if it was free on both sides. */
static bool action_at(const clamp_track *track, size_t row, bool linked, step_clamp *clamp) {
    size_t early = rows_before(row, 2);
    clamp_side before = side_at(track, early);
    clamp_side after = side_at(track, row + 1);
    if (after != CLAMP_FREE) {
        *clamp = ride_at(track, row + 1, before == after ? CLAMP_RIDES : CLAMP_REACHES, linked);
    } else if (before != CLAMP_FREE) {
        *clamp = ride_at(track, early, CLAMP_LEAVES, linked);
    }
    return before != CLAMP_FREE || after != CLAMP_FREE;
}

static void name_clamp(trace_step *step, step_clamp clamp) {
    for (size_t i = 0; i < step->clamp_count; i++) {
        const step_clamp *named = &step->clamps[i];
        if (named->track->site.file == clamp.track->site.file &&
            named->track->site.line == clamp.track->site.line &&
            named->at->output == clamp.at->output) {
            return; /* another track of the same call */
        }
    }
    if (step->clamp_count < STEP_MAX_CLAMPS) {
        step->clamps[step->clamp_count++] = clamp;
    }
}

/* Names `track` if it feeds `front`, and held at some time while that did. */
static void look_behind(trace_step *step, const step_clamp *front, const clamp_track *track) {
    size_t first = rows_before(step->row, LONGEST_SPAN_ROWS);
    size_t last = step->row + LONGEST_SPAN_ROWS;
    first = front->first_row > first ? front->first_row : first;
    last = front->last_row < last ? front->last_row : last;
    pairs with_input = {0};
    size_t held = SIZE_MAX;
    for (size_t row = rows_before(first, MARGIN_ROWS); row <= last + MARGIN_ROWS; row++) {
        const clamp_sample *behind = clamp_track_at(track, row);
        const clamp_sample *ahead = clamp_track_at(front->track, row);
        if (behind && ahead) {
            add_pair(&with_input, behind->output, ahead->input);
            bool nearer = held == SIZE_MAX || row < step->row;
            held = behind->side != CLAMP_FREE && row >= first && row <= last && nearer ? row : held;
        }
    }
    if (held != SIZE_MAX && are_alike(&with_input)) {
        name_clamp(step, ride_at(track, held, CLAMP_HIDDEN, front->linked));
    }
}

static void name_linked(const trace *t, trace_step *step) {
    for (size_t i = 0; i < t->clamps.track_count; i++) {
        const clamp_track *track = &t->clamps.tracks[i];
        step_clamp clamp;
        if (feeds_field(t, track, step) && action_at(track, step->row, true, &clamp)) {
            name_clamp(step, clamp);
        }
    }
}

/* The way from a clamp to the value may be no straight line. Then its timing is all the evidence,
 * so it must have run on both sides of the step. */
static void name_coincident(const trace *t, trace_step *step) {
    for (size_t i = 0; i < t->clamps.track_count; i++) {
        const clamp_track *track = &t->clamps.tracks[i];
        step_clamp clamp;
        if (clamp_track_at(track, rows_before(step->row, 2)) &&
            clamp_track_at(track, step->row + 1) &&
            side_at(track, rows_before(step->row, 2)) != side_at(track, step->row + 1) &&
            action_at(track, step->row, false, &clamp)) {
            name_clamp(step, clamp);
        }
    }
}

void step_blame(const trace *t, trace_step *step) {
    name_linked(t, step);
    if (step->clamp_count == 0 && !step->input) {
        name_coincident(t, step);
    }
    for (size_t front = 0; front < step->clamp_count; front++) {
        for (size_t i = 0; i < t->clamps.track_count; i++) {
            if (&t->clamps.tracks[i] != step->clamps[front].track) {
                look_behind(step, &step->clamps[front], &t->clamps.tracks[i]);
            }
        }
    }
}
