#include "trace/steps.h"

#include <float.h>
#include <math.h>

/* A step is this share of the larger side or more, and this many times the slope and the bend that
 * the series has beside it. */
#define LEAST_SHARE 0.25
#define OVER_SLOPE 3
#define OVER_BEND 8

/* The rows on each side that show the trend. The middle row is left out: a bound is reached part
 * of the way through a tick, which spreads a step over two. */
enum {
    SIDE = 3
};

double trace_rate_at(const trace *t, const trace_field *field, size_t row) {
    return row > 0 ? (field->values[row] - field->values[row - 1]) * t->rate : NAN;
}

static bool is_whole(const trace_field *field) {
    return field->type != SR_TYPE_FX && field->type != SR_TYPE_F32 && field->type != SR_TYPE_F64;
}

/* The most that rounding alone can make of a change in the value. */
static double rounding_at(const trace_field *field, size_t row) {
    const double last_places = 16;
    double size = fabs(field->values[row]);
    if (is_whole(field)) {
        return fmax(1.5, size * last_places * DBL_EPSILON);
    }
    double spacing = size * (field->type == SR_TYPE_F32 ? FLT_EPSILON : DBL_EPSILON);
    return last_places * (field->type == SR_TYPE_FX ? fmax(spacing, 0x1p-32) : spacing);
}

/* `s` points at the middle of 2 × SIDE + 1 numbers. A NaN among the inner ones makes it false. */
static bool is_step(const double *s, double rounding) {
    double slope_before = s[-1] - s[-2];
    double slope_after = s[2] - s[1];
    double bend = fmin(fabs(slope_before - (s[-2] - s[-3])), fabs(s[3] - s[2] - slope_after));
    double size = fabs(s[1] - s[-1] - slope_before - slope_after);
    return size > rounding && size >= LEAST_SHARE * fmax(fabs(s[-1]), fabs(s[1])) &&
           size > OVER_SLOPE * fmax(fabs(slope_before), fabs(slope_after)) &&
           size > OVER_BEND * bend;
}

static size_t flat_rows_from(const trace *t, const trace_field *field, size_t row, int direction) {
    size_t rows = 1;
    for (size_t next = row + (size_t)direction;
         next < t->rows && field->values[next] == field->values[row]; next += (size_t)direction) {
        rows++;
    }
    return rows;
}

static bool step_around(const trace *t, size_t row, trace_step *step) {
    const trace_field *field = step->field;
    double around[2 * SIDE + 1];
    for (size_t i = 0; i <= 2 * SIDE; i++) {
        size_t at = row - SIDE + i;
        around[i] = step->of_rate ? trace_rate_at(t, field, at) : field->values[at];
    }
    const double *s = &around[SIDE];
    if (!is_step(s, rounding_at(field, row) * (step->of_rate ? t->rate : 1))) {
        return false;
    }
    bool begun = fabs(s[0] - s[-1] - (s[-1] - s[-2])) > fabs(s[1] - s[-1]) / OVER_BEND;
    step->row = begun ? row : row + 1;
    step->before = begun ? s[-1] : s[0];
    step->after = s[1];
    if (step->of_rate && (s[-1] == 0 || s[1] == 0)) {
        step->flat_rows = s[1] == 0 ? flat_rows_from(t, field, row, 1)
                                    : flat_rows_from(t, field, step->row - 1, -1);
    }
    /* A button's release shows a tick later, since it is held for the tick in which it comes. */
    for (size_t at = step->row - 1; at <= step->row; at++) {
        step->input = t->moved_inputs[at] ? t->moved_inputs[at] : step->input;
    }
    return true;
}

/* A whole number jumps whenever it changes, so only its rate is looked at. */
void trace_find_steps(const trace *t, const trace_field *field, step_visitor visit, void *user) {
    for (size_t row = SIDE; row + SIDE < t->rows; row++) {
        trace_step step = {.field = field};
        bool found = !is_whole(field) && step_around(t, row, &step);
        if (!found) {
            step.of_rate = true;
            found = step_around(t, row, &step);
        }
        if (found) {
            step_blame(t, &step);
            visit(user, &step);
            row++; /* the next row sees the same step */
        }
    }
}
