/* Leaks that show as a difference between a probe's two sides. */
#include "check/leaks/session.h"

#include <stdlib.h>
#include <string.h>

#define MATRIX_RUNS 3

/* Runs are recorded without drawing. Where drawing puts a run's end off, playing on shows whether
 * the screen or the frame rate has a say in it. */
#define OVERTIME_TICKS 600

/* With one of these, no two plays of a run need agree. */
#define EXPLAINS_ALL (KIND(UNSTABLE) | KIND(ADDRESS))

static bool is_given(const session *check) {
    return check->desc->replays.count > 0;
}

bool probe_takes_run(const session *check, const probe *by, const played_run *run) {
    if (by->flags & ONLY_MATRIX) {
        return is_given(check) || check->desc->runs > 0 || run - check->runs < MATRIX_RUNS;
    }
    if (by->flags & NEEDS_PILOT) {
        return run->has_pilot;
    }
    return true;
}

static uint32_t whole_ticks(const probe *by, const played_run *run) {
    return run->ticks + ((by->flags & NEEDS_DRAW) && run->has_ended ? OVERTIME_TICKS : 0);
}

uint32_t probe_ticks(const session *check, const probe *by, const played_run *run) {
    bool is_limited = by->max_ticks > 0 && !is_given(check) && check->desc->ticks == 0;
    return is_limited && by->max_ticks < run->ticks ? by->max_ticks : whole_ticks(by, run);
}

static bool is_cut_short(session *check, const played_run *run) {
    return !session_trial(check, &side_reference, run, run->ticks, false, NULL)->is_whole;
}

/* The base is played whole, so that probes share it. */
static trial *base_trial(session *check, const probe *by, const played_run *run) {
    return session_trial(check, &by->base, run, whole_ticks(by, run), false, NULL);
}

static trial *tried_trial(session *check, const probe *by, const played_run *run) {
    return session_trial(check, &by->tried, run, probe_ticks(check, by, run), false, NULL);
}

void probe_add_trials(session *check, const probe *by) {
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        if (probe_takes_run(check, by, run)) {
            tried_trial(check, by, run);
            base_trial(check, by->base.way ? by : probe_find("again"), run);
        }
    }
}

static bool find_mismatch(session *check, const probe *by, mismatch *parted) {
    *parted = (mismatch){.by = by};
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        /* A run that crashes early has left no snapshot. */
        if (!probe_takes_run(check, by, run) ||
            ((by->flags & NEEDS_SNAPSHOTS) && is_cut_short(check, run))) {
            continue;
        }
        const trial *tried = tried_trial(check, by, run);
        if (tried->built->is_built &&
            trials_part(base_trial(check, by, run), tried, &parted->tick)) {
            parted->run = run;
            return true;
        }
    }
    return false;
}

static check_leak *find_cause(const session *check, const probe *by) {
    check_leak *cause = leaks_find(check, by->confirms, true);
    cause = cause ? cause : leaks_find(check, by->explained_by | EXPLAINS_ALL, false);
    /* A game that reads a device or a counter differs in every probe, as it did in this one. */
    for (size_t i = 0; !cause && i < check->report->result_count; i++) {
        const check_result *result = &check->report->results[i];
        if (result->status == CHECK_FAILED && strcmp(result->name, "again") == 0) {
            cause = leaks_find(check, probe_find("again")->confirms, false);
        }
    }
    return cause;
}

bool probe_is_puzzling(session *check, const probe *by) {
    mismatch parted;
    return !find_cause(check, by) && find_mismatch(check, by, &parted);
}

static void read_values(session *check, mismatch *parted) {
    const side *sides[2] = {&parted->by->base, &parted->by->tried};
    for (int i = 0; i < 2; i++) {
        parted->sides[i] = session_trial(check, sides[i], parted->run, (uint32_t)(parted->tick + 1),
                                         false, "values=1");
    }
    session_play(check, "comparing states");
    if (parted->sides[0]->is_whole && parted->sides[1]->is_whole) {
        parted->pairs = value_list_compare(&parted->sides[0]->values, &parted->sides[1]->values,
                                           &parted->pair_count);
    }
}

/* Of `field` if that differs, else of the first value that does. */
static check_difference difference_of(session *check, const mismatch *parted, const char *field) {
    check_difference difference = {
        .tick = parted->tick,
        .conditions = {parted->by->base.condition, parted->by->tried.condition}};
    const value_pair *chosen = parted->pair_count > 0 ? parted->pairs : NULL;
    for (size_t i = 0; field && i < parted->pair_count; i++) {
        chosen =
            strcmp(value_pair_path(&parted->pairs[i]), field) == 0 ? &parted->pairs[i] : chosen;
    }
    difference.field = chosen ? session_text(check, "%s", value_pair_path(chosen)) : "the run";
    for (int i = 0; i < 2; i++) {
        char text[SR_VALUE_TEXT_SIZE];
        const trial *played = parted->sides[i];
        difference.values[i] =
            chosen ? session_text(check, "%s", value_text(i ? chosen->b : chosen->a, text))
            : played->is_whole ? "going"
                               : session_text(check, "stopped (%s)", played->failure.message);
    }
    return difference;
}

static bool has_floats(const value_list *values) {
    for (size_t i = 0; i < values->count; i++) {
        if (value_is_float(&values->items[i])) {
            return true;
        }
    }
    return false;
}

static bool differs_in(const mismatch *parted, const char *field) {
    for (size_t i = 0; field && i < parted->pair_count; i++) {
        if (strcmp(value_pair_path(&parted->pairs[i]), field) == 0) {
            return true;
        }
    }
    return false;
}

/* The leak of another build that parts in the same tick and field of the same run. */
static check_leak *find_twin(const session *check, const mismatch *parted) {
    for (size_t i = 0; i < check->report->leak_count; i++) {
        check_leak *leak = &check->report->leaks[i];
        const probe *finder = probe_find(leak->probe);
        if (finder->base.way && finder->tried.way != &variant_reference &&
            leak->replay == parted->run->shown && leak->difference.tick == parted->tick &&
            differs_in(parted, leak->difference.field) &&
            (!leak->is_warning || (parted->by->confirms >> leak->kind & 1))) {
            return leak;
        }
    }
    return NULL;
}

/* A leak that was found by watching learns here what it does to a run. */
static void blame(session *check, check_leak *cause, const mismatch *parted) {
    cause->is_warning = false;
    if (!cause->difference.field) {
        cause->difference = difference_of(check, parted, cause->field);
        if (!cause->field && parted->pair_count > 0) {
            cause->field = cause->difference.field;
        }
        if (cause->replay != parted->run->shown) {
            cause->difference.conditions[1] =
                session_text(check, "%s (%s)", cause->difference.conditions[1], parted->run->label);
        }
    }
}

static void report_new_leak(session *check, const mismatch *parted, check_leak *leak) {
    const probe *by = parted->by;
    leak->is_warning = (by->flags & FLOATS_MAY_DIFFER) && has_floats(&parted->sides[0]->values);
    if (leak->is_warning) {
        leak_note(
            check, leak, (check_place){0},
            "no build that `samerun build` makes is affected; --matrix counts this as a leak");
    }
    /* One line is one leak, however many probes trip over it. */
    check_leak *known = leak->place.file ? leaks_at(check, ~(leak_kinds)0, leak->place) : NULL;
    bool is_other_warning = known && known->is_warning && known->kind != leak->kind;
    if (!known || is_other_warning) {
        leaks_add(check, leak);
    } else if (!leak->is_warning && known->kind == leak->kind) {
        known->is_warning = false;
    }
}

static void judge(session *check, const mismatch *parted, check_result *result) {
    const probe *by = parted->by;
    bool is_build = by->tried.way != &variant_reference;
    /* Fusing and excess precision part at the same place, and each has its own cure. */
    check_leak *twin =
        is_build && !(by->flags & FLOATS_MAY_DIFFER) ? find_twin(check, parted) : NULL;
    check_leak *cause = twin ? twin : find_cause(check, by);
    check_leak leak = leak_start(by, parted->run, by->kind, parted->tick);
    if (twin) {
        leak.place = twin->place;
        leak.field = twin->difference.field;
    } else if (!cause || (check->desc->matrix && (by->flags & IN_MATRIX))) {
        locate_mismatch(check, parted, !cause, &leak);
    }
    result->difference = difference_of(check, parted, leak.field);
    result->place = place_keep(check, leak.place);
    if (cause) {
        blame(check, cause, parted);
        return;
    }
    if (leak.kind == LEAK_UNINITIALISED && is_build) {
        unset_locals_note(check, &leak);
    }
    leak.difference = result->difference;
    leak.field = parted->pair_count > 0 ? leak.difference.field : NULL;
    report_new_leak(check, parted, &leak);
}

void probe_compare(session *check, const probe *by, check_result *result) {
    mismatch parted;
    if (!find_mismatch(check, by, &parted)) {
        result->status = CHECK_PASSED;
        return;
    }
    read_values(check, &parted);
    judge(check, &parted, result);
    result->status = CHECK_FAILED;
    free(parted.pairs);
}
