/* From the words of a command line to the rows of a sweep. */
#include "sweep/sweep.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One thing that is set: a parameter, or the pilot. */
typedef struct dimension {
    char *name;
    words values;
} dimension;

static bool parse_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && end[strspn(end, " ")] == '\0' && isfinite(*number);
}

static bool read_dimension(const char *text, dimension *dimensions, size_t index, sr_error *error) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return sr_fail(
            error, SR_ERROR_INVALID,
            "--param %s has no value; write NAME=VALUE, or NAME=VALUE,VALUE,... to sweep", text);
    }
    dimension *added = &dimensions[index];
    added->name = word_format("%.*s", (int)(equals - text), text);
    words_split(&added->values, equals + 1, ',');
    for (size_t i = 0; i < index; i++) {
        if (strcmp(dimensions[i].name, added->name) == 0) {
            return sr_fail(error, SR_ERROR_INVALID,
                           "--param %s is given twice; list its values once, with commas",
                           added->name);
        }
    }
    return true;
}

static void label_with(sweep_row *row, const char *word) {
    char *longer = word_format("%s%s%s", word, *row->label ? " " : "", row->label);
    free(row->label);
    row->label = longer;
}

/* `index` counts through the mixes like an odometer, whose last wheel is the last parameter. */
static bool fill_row(sweep *s, size_t index, const dimension *dimensions, size_t count,
                     sr_error *error) {
    sweep_row *row = &s->rows[index];
    row->label = word_format("%s", "");
    row->param_count = (uint32_t)count;
    for (size_t i = count; i-- > 0;) {
        const words *values = &dimensions[i].values;
        char *setting =
            word_format("%s=%s", dimensions[i].name, values->items[index % values->count]);
        bool parsed = sr_param_parse(s->game, setting, &row->params[i], error);
        if (values->count > 1) {
            label_with(row, setting);
        }
        free(setting);
        if (!parsed) {
            return false;
        }
        index /= values->count;
    }
    row->pilot = s->pilots.count ? s->pilots.items[index] : NULL;
    if (s->pilots.count > 1) {
        label_with(row, row->pilot);
    }
    return true;
}

static bool make_rows(sweep *s, const dimension *dimensions, size_t count, sr_error *error) {
    size_t rows = s->pilots.count ? s->pilots.count : 1;
    if (rows > 1) {
        words_add(&s->varied, "pilot");
    }
    for (size_t i = 0; i < count && rows <= SWEEP_MAX_ROWS; i++) {
        rows *= dimensions[i].values.count;
        if (dimensions[i].values.count > 1) {
            words_add(&s->varied, "%s", dimensions[i].name);
        }
    }
    if (rows > SWEEP_MAX_ROWS) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "these pilots and values make more than %d mixes; list fewer",
                       SWEEP_MAX_ROWS);
    }
    s->rows = calloc(rows, sizeof *s->rows);
    if (!s->rows) {
        return sr_fail_memory(error);
    }
    s->row_count = rows;
    for (size_t i = 0; i < rows; i++) {
        if (!fill_row(s, i, dimensions, count, error)) {
            return false;
        }
    }
    return true;
}

bool sweep_plan(sweep *s, const char *pilots, const char *const *params, sr_error *error) {
    dimension dimensions[SR_MAX_PARAMS] = {{0}};
    size_t count = 0;
    bool ok = true;
    if (pilots) {
        words_split(&s->pilots, pilots, ',');
    }
    for (; ok && params[count]; count++) {
        ok = count < SR_MAX_PARAMS ? read_dimension(params[count], dimensions, count, error)
                                   : sr_fail(error, SR_ERROR_INVALID,
                                             "a game has at most %d parameters", SR_MAX_PARAMS);
    }
    ok = ok && make_rows(s, dimensions, count, error);
    for (size_t i = 0; i < SR_MAX_PARAMS; i++) {
        free(dimensions[i].name);
        words_free(&dimensions[i].values);
    }
    return ok;
}

bool sweep_add_filter(sweep *s, const char *text, sr_error *error) {
    static const struct {
        const char *sign;
        bool less, equal, greater;
    } signs[] = {{"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
                 {"!=", true, false, true}, {"<", true, false, false}, {">", false, false, true},
                 {"=", false, true, false}};
    if (s->filter_count == SWEEP_MAX_FILTERS) {
        return sr_fail(error, SR_ERROR_INVALID, "give --where at most %d times", SWEEP_MAX_FILTERS);
    }
    sweep_filter *filter = &s->filters[s->filter_count];
    const char *name = text + strspn(text, " ");
    size_t length = strcspn(name, " <>=!");
    const char *sign = name + length + strspn(name + length, " ");
    for (size_t i = 0; length > 0 && i < sizeof signs / sizeof signs[0]; i++) {
        size_t sign_length = strlen(signs[i].sign);
        if (strncmp(sign, signs[i].sign, sign_length) == 0 &&
            parse_number(sign + sign_length, &filter->value)) {
            snprintf(filter->measure, sizeof filter->measure, "%.*s", (int)length, name);
            filter->less = signs[i].less;
            filter->equal = signs[i].equal;
            filter->greater = signs[i].greater;
            s->filter_count++;
            return true;
        }
    }
    return sr_fail(error, SR_ERROR_INVALID,
                   "--where %s is no comparison; write a measure, one of < <= = != >= > and a "
                   "number, in quotes: --where 'score>=100'",
                   text);
}

bool sweep_add_marks(sweep *s, const char *text, sr_error *error) {
    words numbers = {0};
    words_split(&numbers, text, ',');
    bool ok = s->mark_count + numbers.count <= SWEEP_MAX_MARKS;
    for (size_t i = 0; ok && i < numbers.count; i++) {
        ok = parse_number(numbers.items[i], &s->marks[s->mark_count++]);
    }
    words_free(&numbers);
    return ok || sr_fail(error, SR_ERROR_INVALID,
                         "--reach %s: give up to %d numbers with commas between, such as 500,1000",
                         text, SWEEP_MAX_MARKS);
}

void sweep_free(sweep *s) {
    for (size_t i = 0; i < s->row_count; i++) {
        free(s->rows[i].label);
    }
    free(s->rows);
    words_free(&s->pilots);
    words_free(&s->varied);
}
