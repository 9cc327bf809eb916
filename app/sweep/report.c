#include "sweep/report.h"

#include "common/chart.h"
#include "common/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A tail is heavy, and gets logarithmic axes, where the best run is this many means. */
#define HEAVY_TAIL 30

static char *title_of(const sweep *s) {
    bool one_pilot = s->pilots.count == 1;
    return word_format("%s: %s over %zu runs%s%s%s, from seed %" PRIu64, s->game->name, s->measure,
                       s->runs, s->row_count > 1 ? " a row" : "", one_pilot ? " by " : "",
                       one_pilot ? s->pilots.items[0] : "", s->first_seed);
}

/* ---- Text ---- */

/* Five digits or so, and never an exponent for a large number. */
static void add_number(words *cells, double number) {
    words_add(cells, fabs(number) >= 1e4 ? "%.0f" : "%.5g", number);
}

static void add_heading(const sweep *s, words *cells) {
    words_add_each(cells, "", "runs", "mean", "95% from", "to", "min", "p10", "median", "p90",
                   "p99", "max");
    for (size_t i = 0; i < s->mark_count; i++) {
        words_add(cells, ">=%.10g", s->marks[i]);
    }
}

static void add_row(const sweep *s, const sweep_row *row, words *cells) {
    enum {
        P10 = 2,
        P50 = 4,
        P90 = 6,
        P99 = 8
    };
    const double numbers[] = {row->values.mean,      row->ci95.low,         row->ci95.high,
                              row->values.min,       row->percentiles[P10], row->percentiles[P50],
                              row->percentiles[P90], row->percentiles[P99], row->values.max};
    words_add(cells, "%s", row->label);
    words_add(cells, "%zu", row->values.count);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        if (row->values.count > 0) {
            add_number(cells, numbers[i]);
        } else {
            words_add(cells, "-");
        }
    }
    for (size_t i = 0; i < s->mark_count; i++) {
        words_add(cells, row->values.count > 0 ? "%.3g%%" : "-", 100 * row->mark_shares[i]);
    }
}

static void print_table(const words *cells, size_t columns, const expectation *expected) {
    static const char *const remarks[] = {"", "  too few runs", "  OFF TARGET"};
    for (size_t line = 0; line < cells->count / columns; line++) {
        for (size_t column = 0; column < columns; column++) {
            size_t width = 0;
            for (size_t i = column; i < cells->count; i += columns) {
                width = strlen(cells->items[i]) > width ? strlen(cells->items[i]) : width;
            }
            printf(column ? "  %*s" : "%-*s", (int)width, cells->items[line * columns + column]);
        }
        puts(expected && line > 0 ? remarks[expected->rows[line - 1]] : "");
    }
}

void sweep_print(const sweep *s, const expectation *expected) {
    char *title = title_of(s);
    printf("%s\n\n", title);
    free(title);
    words cells = {0};
    add_heading(s, &cells);
    size_t columns = cells.count;
    size_t unfinished = 0;
    for (size_t i = 0; i < s->row_count; i++) {
        add_row(s, &s->rows[i], &cells);
        unfinished += s->rows[i].unfinished;
    }
    print_table(&cells, columns, expected);
    words_free(&cells);
    if (unfinished > 0) {
        printf("\n%zu runs were cut at tick %" PRIu32 ", and count as they stood\n", unfinished,
               s->ticks);
    }
    if (expected) {
        printf("\n%s\n", expected->message);
    }
}

/* ---- JSON ---- */

static json_t *json_of_interval(interval range) {
    return json_pack("[ff]", range.low, range.high);
}

static void add_figures(const sweep *s, const sweep_row *row, json_t *object) {
    json_object_set_new(object, "runs", json_integer((json_int_t)row->values.count));
    json_object_set_new(object, "played", json_integer((json_int_t)row->played));
    json_object_set_new(object, "unfinished", json_integer((json_int_t)row->unfinished));
    if (row->values.count == 0) {
        json_object_update_new(object, json_pack("{snsn}", "mean", "ci95"));
        return;
    }
    json_t *percentiles = json_object();
    for (size_t i = 0; i < SWEEP_PERCENTILES; i++) {
        char key[16];
        snprintf(key, sizeof key, "p%d", sweep_percentiles[i]);
        json_object_set_new(percentiles, key, json_real(row->percentiles[i]));
    }
    json_t *reach = json_array();
    for (size_t i = 0; i < s->mark_count; i++) {
        interval ci95 = share_interval(row->mark_shares[i], row->values.count);
        json_array_append_new(reach,
                              json_pack("{sfsfso}", "value", s->marks[i], "share",
                                        row->mark_shares[i], "ci95", json_of_interval(ci95)));
    }
    json_object_update_new(object,
                           json_pack("{sfsosfsfsfsoso}", "mean", row->values.mean, "ci95",
                                     json_of_interval(row->ci95), "deviation",
                                     row->values.deviation, "min", row->values.min, "max",
                                     row->values.max, "percentiles", percentiles, "reach", reach));
}

static json_t *json_of_row(const sweep *s, size_t index, const expectation *expected) {
    const sweep_row *row = &s->rows[index];
    json_t *object = json_pack("{ss?so}", "pilot", row->pilot, "params",
                               json_of_params(row->params, row->param_count));
    add_figures(s, row, object);
    if (expected) {
        json_object_set_new(object, "verdict",
                            json_string(expect_verdict_name(expected->rows[index])));
    }
    return object;
}

json_t *sweep_json(const sweep *s, const expectation *expected) {
    bool ok = !expected || expected->verdict == EXPECT_HOLDS;
    json_t *object = json_pack("{sbsssoso}", "ok", ok, "game", s->game->name, "measure",
                               json_of_text(s->measure), "seed", json_of_seed(s->first_seed));
    if (expected) {
        const char *verdict = expect_verdict_name(expected->verdict);
        json_object_update_new(object, json_pack("{sfssss*so}", "expect", expected->mean, "verdict",
                                                 verdict, "reason", ok ? NULL : verdict, "message",
                                                 json_of_text(expected->message)));
    }
    if (s->row_count == 1) {
        add_figures(s, &s->rows[0], object);
    } else if (s->overall.count > 0) {
        json_object_update_new(object, json_pack("{sIsfso}", "runs", (json_int_t)s->runs, "mean",
                                                 s->overall.mean, "ci95",
                                                 json_of_interval(s->overall_ci95)));
    } else {
        json_object_update_new(object,
                               json_pack("{sIsnsn}", "runs", (json_int_t)s->runs, "mean", "ci95"));
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < s->row_count; i++) {
        json_array_append_new(rows, json_of_row(s, i, expected));
    }
    json_object_set_new(object, "rows", rows);
    return object;
}

/* ---- SVG ---- */

typedef struct row_points {
    double x[SWEEP_MAX_ROWS], mean[SWEEP_MAX_ROWS], low[SWEEP_MAX_ROWS], high[SWEEP_MAX_ROWS];
    const char *names[SWEEP_MAX_ROWS];
    chart_line means, curves[SWEEP_MAX_ROWS];
    bool heavy_tailed;
} row_points;

static void gather_points(const sweep *s, row_points *points) {
    points->means =
        (chart_line){NULL, points->x, points->mean, points->low, points->high, s->row_count};
    points->heavy_tailed = false;
    for (size_t i = 0; i < s->row_count; i++) {
        const sweep_row *row = &s->rows[i];
        bool has_runs = row->values.count > 0;
        const char *equals = s->varied.count == 1 ? strchr(row->label, '=') : NULL;
        points->x[i] = (double)i;
        points->names[i] = equals ? equals + 1 : row->label;
        points->mean[i] = has_runs ? row->values.mean : NAN;
        points->low[i] = has_runs ? row->ci95.low : NAN;
        points->high[i] = has_runs ? row->ci95.high : NAN;
        points->curves[i] = (chart_line){.name = row->label,
                                         .x = row->curve_values,
                                         .y = row->curve_shares,
                                         .count = has_runs ? SWEEP_CURVE_POINTS : 0};
        points->heavy_tailed |=
            row->values.min >= 0 && row->values.max > HEAVY_TAIL * row->values.mean;
    }
}

bool sweep_write_svg(const sweep *s, const expectation *expected, const char *path,
                     sr_error *error) {
    row_points points;
    gather_points(s, &points);
    words texts = {0};
    chart_rule marks[SWEEP_MAX_MARKS];
    for (size_t i = 0; i < s->mark_count; i++) {
        marks[i] = (chart_rule){true, s->marks[i], words_add(&texts, "%.10g", s->marks[i])};
    }
    double mean = expected ? expected->mean : 0;
    chart_rule target = {false, mean, words_add(&texts, "expected %.10g", mean)};
    const chart_panel panels[] = {
        {.title = words_add(&texts, "Mean %s, with its 95%% interval", s->measure),
         .x_label = s->varied.count == 1 ? s->varied.items[0] : "",
         .x_names = points.names,
         .lines = &points.means,
         .line_count = 1,
         .rules = &target,
         .rule_count = expected != NULL},
        {.title = "Share of runs that get this far",
         .x_label = s->measure,
         .logarithmic = points.heavy_tailed,
         .percent = true,
         .lines = points.curves,
         .line_count = s->row_count,
         .rules = marks,
         .rule_count = s->mark_count}};
    size_t first = s->row_count > 1 || expected ? 0 : 1;
    char *title = title_of(s);
    bool written = chart_write(path, title, &panels[first], 2 - first, error);
    free(title);
    words_free(&texts);
    return written;
}
