/* Leaks that show as a difference between a probe's two sides. */
#include "check/session.h"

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

uint32_t probe_ticks(const probe *by, const played_run *run) {
    return run->ticks + ((by->flags & NEEDS_DRAW) && run->has_ended ? OVERTIME_TICKS : 0);
}

static bool is_cut_short(session *check, const played_run *run) {
    return !session_trial(check, &side_reference, run, run->ticks, false, NULL)->is_whole;
}

static trial *base_trial(session *check, const probe *by, const played_run *run) {
    return session_trial(check, &by->base, run, probe_ticks(by, run), false, NULL);
}

static trial *tried_trial(session *check, const probe *by, const played_run *run) {
    return session_trial(check, &by->tried, run, probe_ticks(by, run), false, NULL);
}

/* A run that crashes leaves no snapshot, and takes with it whatever shares its process. */
static bool is_spoilt_by_crash(session *check, const probe *by, const played_run *run) {
    const char *settings = by->tried.settings;
    return (strstr(settings, "$other") && is_cut_short(check, run_other(check, run))) ||
           (((by->flags & NEEDS_SNAPSHOTS) || strstr(settings, "retry=")) &&
            is_cut_short(check, run));
}

static bool differs(session *check, const probe *by, const played_run *run, bool in_decisions,
                    int32_t *tick) {
    if (is_spoilt_by_crash(check, by, run) || (in_decisions && !(by->flags & COMPARES_DECISIONS))) {
        return false;
    }
    const trial *tried = tried_trial(check, by, run);
    return tried->built->is_built && (in_decisions ? trials_decide_apart : trials_part)(
                                         base_trial(check, by, run), tried, tick);
}

static const probe *group_of(const session *check, const probe *by) {
    return by->group && check->desc->probes.count == 0 ? probe_find(by->group) : NULL;
}

/* A member plays the runs in which its group differs. The first of them shows a leak; the others
 * are needed only if that may be allowed. */
static bool plays_run(session *check, const probe *by, const played_run *run) {
    const probe *group = group_of(check, by);
    int32_t tick;
    if (!probe_takes_run(check, by, run)) {
        return false;
    }
    if (!group || !tried_trial(check, group, run)->built->is_built) {
        return true;
    }
    if (!differs(check, group, run, false, &tick)) {
        return (by->flags & COMPARES_DECISIONS) && differs(check, group, run, true, &tick);
    }
    bool is_first = true;
    for (const played_run *earlier = check->runs; is_first && earlier < run; earlier++) {
        is_first = !differs(check, group, earlier, false, &tick);
    }
    return is_first || check->desc->allowed != 0;
}

void probe_add_trials(session *check, const probe *by) {
    for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
        if (plays_run(check, by, run)) {
            tried_trial(check, by, run);
            base_trial(check, by->base.way ? by : probe_find("again"), run);
        }
    }
}

static const played_run *first_run(session *check, const probe *by) {
    const played_run *run = check->runs;
    while (run < check->runs + check->run_count && !plays_run(check, by, run)) {
        run++;
    }
    return run < check->runs + check->run_count ? run : NULL;
}

/* A build that cannot start, as under a broken emulator, says nothing about the game. */
const char *probe_failure_to_run(session *check, const probe *by) {
    const played_run *run = first_run(check, by);
    const trial *tried = run ? tried_trial(check, by, run) : NULL;
    if (!tried) {
        sr_error lack;
        return variant_is_available(by->tried.way, &lack) ? NULL
                                                          : session_text(check, "%s", lack.message);
    }
    if (!tried->built->is_built) {
        return session_text(check, "%s", tried->built->failure.message);
    }
    bool has_started =
        tried->digest_count > 0 || tried->record_count > 0 || by->tried.way == &variant_reference;
    return has_started ? NULL
                       : session_text(check, "it does not start: %s", tried->failure.message);
}

/* A difference in the state says more than one in what was compared. A group's counts only there.
 */
static bool find_mismatch(session *check, const probe *by, mismatch *parted) {
    for (int in_decisions = 0; in_decisions <= !(by->flags & IS_GROUP); in_decisions++) {
        *parted = (mismatch){.by = by, .is_in_decisions = in_decisions};
        for (const played_run *run = check->runs; run < check->runs + check->run_count; run++) {
            if (plays_run(check, by, run) && differs(check, by, run, in_decisions, &parted->tick)) {
                parted->run = run;
                return true;
            }
        }
    }
    return false;
}

static bool has_failed_member(const session *check, const probe *group) {
    for (size_t i = 0; i < check->report->result_count; i++) {
        const check_result *result = &check->report->results[i];
        const char *its_group = probe_find(result->name)->group;
        if (result->status == CHECK_FAILED && its_group && strcmp(its_group, group->name) == 0) {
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

bool probe_is_hidden(session *check, const probe *by) {
    const probe *group = group_of(check, by);
    return group && by->tried.way != &variant_reference && check->desc->allowed == 0 &&
           find_cause(check, group) && first_run(check, by);
}

bool probe_is_puzzling(session *check, const probe *by) {
    mismatch parted;
    if (find_cause(check, by) || !find_mismatch(check, by, &parted)) {
        return false;
    }
    return !strstr(tried_trial(check, by, parted.run)->failure.message, SR_TOO_DEEP_TEXT);
}

static void read_values(session *check, mismatch *parted) {
    const probe_side *sides[2] = {&parted->by->base, &parted->by->tried};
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
    if (!cause->difference.field && !parted->is_in_decisions) {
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

/* A kind is ruled out if each of its probes has passed. */
static void note_what_was_tried(session *check, check_leak *leak) {
    leak_kinds passed = 0;
    leak_kinds open = KIND(UNEXPLAINED);
    for (size_t i = 0; i < check->report->result_count; i++) {
        const check_result *result = &check->report->results[i];
        const probe *each = probe_find(result->name);
        leak_kinds kind = each->base.way ? (leak_kinds)1 << each->kind : 0;
        *(result->status == CHECK_PASSED ? &passed : &open) |= kind;
        if (result->status == CHECK_SKIPPED && each->narrows) {
            leak_note(check, leak, (check_place){0},
                      session_text(check, "%s could not be tried: %s", leak_kind_name(each->kind),
                                   result->reason));
        }
    }
    const char *names = "";
    for (leak_kind kind = 0; kind < LEAK_KIND_COUNT; kind++) {
        if ((passed & ~open) >> kind & 1) {
            names = session_text(check, "%s%s%s", names, *names ? ", " : "", leak_kind_name(kind));
        }
    }
    leak_note(check, leak, (check_place){0},
              session_text(check, "ruled out: %s", *names ? names : "nothing"));
}

/* A game with its own digest may list floats that it only carries along: it compares none of them,
 * and nothing else follows from them. Unless its source asks for fusing, that is only a warning. */
static bool fusing_decides_nothing(session *check, const mismatch *parted, check_place place) {
    const probe *by = parted->by;
    if (by->kind != LEAK_FMA || (by->flags & IN_MATRIX) || !place.file ||
        (check->abilities & SR_PROBE_HAS_SCHEMA) || check->code.has_library_fusing ||
        owners_mention(&check->shop.files, "FP_CONTRACT")) {
        return false;
    }
    const probe_side fused = {&variant_reference, "vary=fusing,loose-fusing", ""};
    bool is_idle = true;
    for (const played_run *run = check->runs; is_idle && run < check->runs + check->run_count;
         run++) {
        trial *usual = session_trial(check, &side_reference, run, run->ticks, false, "values=1");
        trial *other = session_trial(check, &fused, run, run->ticks, false, "values=1");
        session_play(check, "narrowing down");
        int32_t tick;
        size_t count;
        value_pair *pairs = value_list_compare(&usual->values, &other->values, &count);
        is_idle = !trials_decide_apart(usual, other, &tick);
        for (size_t i = 0; i < count; i++) {
            is_idle &= pairs[i].a && pairs[i].b && value_is_float(pairs[i].a);
        }
        free(pairs);
    }
    return is_idle;
}

static void report_new_leak(session *check, const mismatch *parted, check_leak *leak) {
    const probe *by = parted->by;
    leak->is_warning = (by->flags & ONLY_WARNS) ||
                       fusing_decides_nothing(check, parted, leak->place) ||
                       ((by->flags & FLOATS_MAY_DIFFER) && has_floats(&parted->sides[0]->values));
    if (leak->kind == LEAK_UNEXPLAINED) {
        note_what_was_tried(check, leak);
    }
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
    bool is_proved = true;
    if (twin) {
        leak.place = twin->place;
        leak.field = twin->difference.field;
    } else if (!cause || (check->desc->matrix && (by->flags & IN_MATRIX))) {
        is_proved = locate_mismatch(check, parted, &leak);
    }
    if (!parted->is_in_decisions) {
        result->difference = difference_of(check, parted, leak.field);
    }
    result->place = place_keep(check, leak.place);
    if (cause) {
        blame(check, cause, parted);
        return;
    }
    /* The author's sources hold a library's inline functions too, which have had their warning. */
    if (!is_proved && by->kind == LEAK_FMA && leaks_find(check, KIND(FMA), true)) {
        return;
    }
    leak.difference = result->difference;
    leak.field = parted->pair_count > 0 ? leak.difference.field : NULL;
    leak.message =
        parted->is_in_decisions ? "the game compares memory that was never set" : leak.message;
    report_new_leak(check, parted, &leak);
}

void probe_compare(session *check, const probe *by, check_result *result) {
    mismatch parted;
    if ((by->flags & IS_GROUP) && (has_failed_member(check, by) || find_cause(check, by))) {
        return;
    }
    if (!find_mismatch(check, by, &parted)) {
        result->status = CHECK_PASSED;
        return;
    }
    read_values(check, &parted);
    judge(check, &parted, result);
    result->status = CHECK_FAILED;
    free(parted.pairs);
}
