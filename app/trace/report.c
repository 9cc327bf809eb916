#include "trace/report.h"

#include "common/chart.h"
#include "common/csv.h"
#include "common/file.h"
#include "common/json.h"
#include "trace/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS_PRINTED = 12,
    STEPS_DRAWN = 60,
    FEWEST_FLAT_ROWS = 6
};

static const char *const ACTIONS[] = {"reaches", "leaves", "rides", "hidden"};

static const char *side_name(const step_clamp *clamp) {
    return clamp->at->side == CLAMP_LOW ? "lower" : "upper";
}

/* The player meant it: an input changed, and no clamp had a hand in it. */
static bool is_intended(const trace_step *step) {
    return step->input && step->clamp_count == 0;
}

/* ---- CSV ---- */

void trace_print_csv(const trace *t, FILE *out) {
    fputs("tick", out);
    for (size_t i = 0; i < t->field_count; i++) {
        fputc(',', out);
        csv_write_text(t->fields[i].path, out);
    }
    for (size_t row = 0; row < t->rows; row++) {
        fprintf(out, "\n%zu", t->first_tick + row);
        for (size_t i = 0; i < t->field_count; i++) {
            const trace_field *field = &t->fields[i];
            sr_value value = {field->path, field->type, field->bits[row]};
            char text[SR_VALUE_TEXT_SIZE];
            fprintf(out, ",%s", field->live[row] ? sr_value_format(&value, text) : "");
        }
    }
    fputc('\n', out);
}

bool trace_write_csv(const trace *t, const char *path, sr_error *error) {
    file_draft draft;
    if (!file_draft_open(&draft, error)) {
        return false;
    }
    trace_print_csv(t, draft.stream);
    return file_draft_write(&draft, path, error);
}

/* ---- Text ---- */

typedef struct printer {
    const trace *trace;
    FILE *out;
    size_t steps, intended;
} printer;

static void print_clamp(const printer *p, const step_clamp *clamp) {
    static const char *const verbs[] = {"reaches", "leaves", "rides", "behind it, rides"};
    fprintf(p->out, "  %s:%d: %s%s the %s bound of %s, %.6g; held from tick %zu to %zu\n",
            clamp->track->site.file, clamp->track->site.line,
            clamp->linked || clamp->action == CLAMP_HIDDEN ? "" : "at that moment another value ",
            verbs[clamp->action], side_name(clamp), clamp->track->function, clamp->at->output,
            p->trace->first_tick + clamp->first_row, p->trace->first_tick + clamp->last_row);
}

static void print_step(void *user, const trace_step *step) {
    printer *p = user;
    p->intended += is_intended(step);
    if (is_intended(step) || ++p->steps > STEPS_PRINTED) {
        return;
    }
    size_t tick = p->trace->first_tick + step->row;
    fprintf(p->out, "tick %zu (%.2f s): %s%s steps from %.6g to %.6g%s", tick,
            (double)tick / p->trace->rate, step->of_rate ? "the rate of " : "", step->field->path,
            step->before, step->after, step->of_rate ? " a second" : "");
    fprintf(p->out, step->before * step->after > 0 ? " (×%.2f)\n" : "\n",
            step->before != 0 ? step->after / step->before : 0);
    for (size_t i = 0; i < step->clamp_count; i++) {
        print_clamp(p, &step->clamps[i]);
    }
    if (step->clamp_count == 0 && step->flat_rows >= FEWEST_FLAT_ROWS) {
        fprintf(p->out, "  it stands at %.6g for %zu ticks, as it would at a bound\n",
                step->field->values[step->after == 0 ? step->row : step->row - 1], step->flat_rows);
    }
}

void trace_print_steps(const trace *t, FILE *out) {
    size_t steps = 0;
    for (size_t i = 0; i < t->field_count; i++) {
        const trace_field *field = &t->fields[i];
        printer p = {t, out, 0, 0};
        trace_find_steps(t, field, print_step, &p);
        steps += p.steps;
        if (p.steps > STEPS_PRINTED) {
            fprintf(out, "%s: and %zu more; see them with --from or --json\n", field->path,
                    p.steps - STEPS_PRINTED);
        }
        if (p.intended > 0) {
            fprintf(out, "%s: steps that come with a change of input, left out here: %zu\n",
                    field->path, p.intended);
        } else if (p.steps == 0) {
            fprintf(out, "%s: no steps\n", field->path);
        }
    }
    if (steps > 0 && !t->sees_clamps) {
        fputs("To name the clamps, trace the game's folder or its NAME-dev.so.\n", out);
    }
}

/* ---- JSON ---- */

typedef struct step_list {
    const trace *trace;
    json_t *steps;
} step_list;

static json_t *json_of_number(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *json_of_tick(const trace *t, size_t row) {
    return json_integer(t->first_tick + (json_int_t)row);
}

static void list_step(void *user, const trace_step *step) {
    const step_list *list = user;
    const trace *t = list->trace;
    json_t *clamps = json_array();
    for (const step_clamp *clamp = step->clamps; clamp < step->clamps + step->clamp_count;
         clamp++) {
        const clamp_track *track = clamp->track;
        // clang-format off
        json_array_append_new(clamps, json_pack("{so si ss ss ss sf so so sb}",
            "file", json_of_text(track->site.file), "line", track->site.line,
            "function", track->function, "action", ACTIONS[clamp->action],
            "side", side_name(clamp), "bound", clamp->at->output,
            "from", json_of_tick(t, clamp->first_row), "to", json_of_tick(t, clamp->last_row),
            "linked", clamp->linked));
    }
    json_array_append_new(list->steps, json_pack("{so so ss so so sI ss? so}",
        "field", json_of_text(step->field->path), "tick", json_of_tick(t, step->row),
        "kind", step->of_rate ? "rate" : "value",
        "before", json_of_number(step->before), "after", json_of_number(step->after),
        "flat_ticks", (json_int_t)step->flat_rows, "input", step->input, "clamps", clamps));
    // clang-format on
}

json_t *trace_json(const trace *t) {
    step_list list = {t, json_array()};
    json_t *fields = json_array();
    for (size_t i = 0; i < t->field_count; i++) {
        json_t *values = json_array();
        for (size_t row = 0; row < t->rows; row++) {
            json_array_append_new(values, json_of_number(t->fields[i].values[row]));
        }
        json_array_append_new(fields, json_pack("{soso}", "field", json_of_text(t->fields[i].path),
                                                "values", values));
        trace_find_steps(t, &t->fields[i], list_step, &list);
    }
    json_t *object = json_of_verdict(&t->verdict);
    json_object_update_new(object, json_pack("{sosososo}", "from", json_of_tick(t, 0), "to",
                                             json_of_tick(t, t->rows - 1), "steps", list.steps,
                                             "fields", fields));
    return object;
}

/* ---- SVG ---- */

typedef struct field_plot {
    const trace *trace;
    words *texts;
    chart_rule rules[STEPS_DRAWN];
    size_t rule_count;
    chart_line value, rate;
} field_plot;

static void mark_step(void *user, const trace_step *step) {
    field_plot *plot = user;
    if (is_intended(step) || plot->rule_count == STEPS_DRAWN) {
        return;
    }
    const char *label = NULL;
    if (step->clamp_count > 0) {
        sr_site site = step->clamps[0].track->site;
        label = words_add(plot->texts, "%s %s:%d", ACTIONS[step->clamps[0].action],
                          basename(site.file), site.line);
    }
    plot->rules[plot->rule_count++] =
        (chart_rule){true, (double)(plot->trace->first_tick + step->row), label};
}

/* `numbers` has a column for the ticks and one for each field's rate. */
static size_t make_panels(const trace *t, field_plot *plots, double *numbers, words *texts,
                          chart_panel *panels) {
    size_t count = 0;
    for (size_t i = 0; i < t->field_count; i++) {
        const trace_field *field = &t->fields[i];
        double *rates = &numbers[(i + 1) * t->rows];
        for (size_t row = 0; row < t->rows; row++) {
            numbers[row] = (double)(t->first_tick + row);
            rates[row] = trace_rate_at(t, field, row);
        }
        field_plot *plot = &plots[i];
        *plot =
            (field_plot){t, texts, .value = {.x = numbers, .y = field->values, .count = t->rows},
                         .rate = {.x = numbers, .y = rates, .count = t->rows}};
        trace_find_steps(t, field, mark_step, plot);
        chart_panel panel = {.title = field->path,
                             .x_label = "tick",
                             .lines = &plot->value,
                             .line_count = 1,
                             .rules = plot->rules,
                             .rule_count = plot->rule_count};
        panels[count++] = panel;
        if (plot->rule_count > 0) {
            panel.title = words_add(texts, "Rate of %s, by the second", field->path);
            panel.lines = &plot->rate;
            panels[count++] = panel;
        }
    }
    return count;
}

bool trace_write_svg(const trace *t, const char *title, const char *path, sr_error *error) {
    field_plot plots[TRACE_MAX_FIELDS];
    chart_panel panels[2 * TRACE_MAX_FIELDS];
    words texts = {0};
    double *numbers = calloc((t->field_count + 1) * t->rows, sizeof *numbers);
    if (!numbers) {
        return sr_fail_memory(error);
    }
    size_t count = make_panels(t, plots, numbers, &texts, panels);
    bool written = chart_write(path, title, panels, count, error);
    words_free(&texts);
    free(numbers);
    return written;
}
