/* Leaks that one play shows by itself, with no second to compare. */
#include "check/tracing.h"

#include <samerun/fpu.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct finding {
    session *check;
    const probe *by;
    const played_run *run;
    const trial *played;
    const record *seen;
    check_leak leak;
} finding;

static const char *phase_name(const record *seen) {
    static const char *const names[] = {
        "a pilot or a callback", "init", "step", "draw", "save", "load"};
    return names[seen->phase <= SR_PROBE_LOAD ? seen->phase : 0];
}

static check_place place_of(const finding *found, const trial *played, const record *seen) {
    return symbols_place(&found->check->shop, played->built, seen->stack);
}

static trace trace_of(const finding *found, int32_t tick) {
    probe_side how = found->by->tried;
    how.way = &variant_reference;
    return (trace){found->check, how, found->run, .tick = tick};
}

/* The first value that is written from the leak's line on. */
static void name_field(finding *found) {
    check_leak *leak = &found->leak;
    trace tick = trace_of(found, leak->tick);
    trace_list_events(&tick);
    bool has_begun = false;
    for (const event *each = tick.events; each < tick.events + tick.count && !leak->field; each++) {
        has_begun |= each->action != SR_PROBE_LOADED_INLINE && event_line(each) == leak->place.line;
        if (has_begun && each->action == SR_PROBE_STORED && each->path[0]) {
            leak->field = each->path;
        }
    }
    trace_clear(&tick);
}

/* Libraries that a game brings along time and log themselves. Where a probe changes the answers to
 * a call, it is left to say whether they reach the run. */
static bool describe_call(finding *found) {
    const record *seen = found->seen;
    check_leak *leak = &found->leak;
    bool is_varied = seen->bits & SR_PROBE_CALL_IS_VARIED;
    bool is_librarys = seen->bits & SR_PROBE_CALL_IS_LIBRARYS;
    bool has_schema = found->check->abilities & SR_PROBE_HAS_SCHEMA;
    leak->message = session_text(found->check, "%s calls %s: %s", phase_name(seen), seen->text,
                                 leak_kind_summary(leak->kind));
    leak->is_warning = is_varied ? is_librarys || !has_schema || leak->kind == LEAK_CXX_LIBRARY
                                 : is_librarys && leak->kind == LEAK_ENVIRONMENT;
    leak->is_harmless_alone = is_varied && is_librarys;
    return true;
}

/* C leaves these undefined, but gcc, clang and MSVC all do the obvious. */
static bool is_harmless(const record *seen) {
    return (strcmp(seen->name, "invalid-shift-base") == 0 && strstr(seen->text, "negative")) ||
           strcmp(seen->name, "nullptr-with-offset") == 0 ||
           strcmp(seen->name, "invalid-null-argument") == 0;
}

static bool describe_undefined(finding *found) {
    const record *seen = found->seen;
    found->leak.message =
        session_text(found->check, "undefined behaviour in %s: %s", phase_name(seen), seen->text);
    found->leak.is_warning =
        seen->tag == SR_PROBE_UNDEFINED && (seen->phase == SR_PROBE_DRAW || is_harmless(seen));
    return true;
}

static bool describe_fpu(finding *found) {
    uint64_t faults = found->seen->bits;
    const char *mode = faults & SR_FPU_ROUNDING    ? "rounding mode"
                       : faults & SR_FPU_PRECISION ? "precision"
                                                   : "treatment of tiny numbers";
    bool is_left = found->seen->tag == SR_PROBE_FPU_LEFT;
    found->leak.is_warning = !is_left;
    found->leak.message =
        session_text(found->check, "%s changes the FPU's %s%s", phase_name(found->seen), mode,
                     is_left ? " and leaves it so" : " for a while");
    return is_left || !trial_record(found->played, SR_PROBE_FPU_LEFT);
}

static bool describe_arithmetic(finding *found) {
    const record *seen = found->seen;
    found->leak.is_warning = seen->tag == SR_PROBE_DOMAIN;
    found->leak.message =
        session_text(found->check, "%s: %s(%s)", leak_kind_summary(found->leak.kind), seen->name,
                     seen->text[0] ? seen->text : "...");
    return true;
}

static bool describe_budget(finding *found) {
    const record *seen = found->seen;
    found->leak.field = seen->name[0] ? seen->name : NULL;
    found->leak.message = session_text(found->check, "a draw budget is broken: %s", seen->text);
    if (seen + 1 < found->played->records + found->played->record_count) {
        leak_note(found->check, &found->leak, place_of(found, found->played, seen + 1),
                  "the budget is here");
    }
    return true;
}

/* The fault is where the second of the two was made. */
static bool describe_same_stream(finding *found) {
    const record *seen = found->seen;
    check_leak *leak = &found->leak;
    if (!seen->name[0]) {
        return true;
    }
    leak->field = seen->name;
    leak->message = session_text(found->check, "the streams %s and %s give the same numbers",
                                 seen->text, seen->name);
    check_place draw = leak->place;
    const char *streams[] = {seen->name, seen->text};
    uint64_t latest = 0;
    for (size_t i = 0; i < 2; i++) {
        trace tick = trace_of(found, leak->tick);
        last_write made = trace_find_writer(
            &tick, "end", session_text(found->check, "watch-field=%s.key", streams[i]));
        if (made.stack.count > 0 && made.order > latest) {
            latest = made.order;
            leak->place = made.stack.places[0];
            leak->field = streams[i];
        }
    }
    if (!place_is_same_line(draw, leak->place)) {
        leak_note(found->check, leak, draw, "this is the first draw that repeats the other's");
    }
    return true;
}

/* Such as "enemies[3].rage". */
static const char *hole_name(const finding *found, const record *store) {
    const program *typed = workshop_program(&found->check->shop, &variant_with_types, false);
    workshop_build(&found->check->shop);
    char *member = symbols_member(typed, store->name, store->type, store->bits);
    const char *dot = store->text[0] ? "." : "";
    const char *name = member ? session_text(found->check, "%s%s%s", store->text, dot, member)
                              : session_text(found->check, "%s%s(byte %" PRIu64 ")", store->text,
                                             dot, store->bits);
    free(member);
    return name;
}

static bool describe_draw_wrote(finding *found) {
    check_leak *leak = &found->leak;
    trace tick = trace_of(found, leak->tick);
    last_write made = trace_find_writer(
        &tick, "draw", session_text(found->check, "watch-offset=%" PRIu64, found->seen->bits));
    trace_blame_draw(found->check, &made, leak);
    leak->field = found->seen->name[0] ? found->seen->name : NULL;
    if (leak->field) {
        leak->message =
            session_text(found->check, "draw changes the state: it writes %s", leak->field);
    }
    return true;
}

/* Copying a struct brings its padding along, so only a store into the hole alone is a leak. */
static bool describe_hole(finding *found) {
    session *check = found->check;
    probe_side how = {&variant_reference, "", ""};
    const trial *traced =
        session_trial(check, &how, found->run, found->run->ticks, true, "trace=holes");
    session_play(check, "tracing");
    const record *store = trial_record(traced, SR_PROBE_HOLE_STORE);
    if (!store) {
        return false;
    }
    check_leak *leak = &found->leak;
    leak->tick = store->tick;
    leak->place = place_of(found, traced, store);
    leak->field = hole_name(found, store);
    leak->message = session_text(check, "%s writes %s, which the schema of %s lacks",
                                 phase_name(store), leak->field, store->name);
    return true;
}

static bool describe_absorbed(finding *found) {
    const record *seen = found->seen;
    check_leak *leak = &found->leak;
    char number[SR_VALUE_TEXT_SIZE];
    sr_value_format(&(sr_value){seen->name, (sr_type)seen->type, seen->bits}, number);
    leak->field = seen->name;
    leak->message =
        session_text(found->check,
                     "%s is stuck at %s, where floats are %s apart: its movement rounds "
                     "away",
                     seen->name, number, seen->text);
    trace tick = trace_of(found, leak->tick);
    leak->place = trace_find_store(&tick, &(sr_value){seen->name, (sr_type)seen->type, seen->bits});
    return true;
}

static bool describe_unverified(finding *found) {
    found->leak.message =
        session_text(found->check, "%s: %s", found->run->shown, found->seen->text);
    return !leaks_fail_the_check(found->check);
}

static bool describe_match(finding *found) {
    found->leak.message =
        session_text(found->check, "%s: %s", leak_kind_summary(LEAK_NETWORK), found->seen->text);
    return !leaks_fail_the_check(found->check);
}

/* `describe` returns false if there is nothing to report after all. */
static const struct meaning {
    sr_probe_tag tag;
    leak_kind kind;
    bool (*describe)(finding *found);
    bool is_once; /* else once for each line */
} meanings[] = {
    {SR_PROBE_UNDEFINED, LEAK_UNDEFINED, describe_undefined, false},
    {SR_PROBE_BAD_MEMORY, LEAK_UNDEFINED, describe_undefined, false},
    {SR_PROBE_CALL, LEAK_ENVIRONMENT, describe_call, false},
    {SR_PROBE_FPU_LEFT, LEAK_FPU_MODE, describe_fpu, false},
    {SR_PROBE_FPU_USED, LEAK_FPU_MODE, describe_fpu, false},
    {SR_PROBE_OVERFLOW, LEAK_FX_OVERFLOW, describe_arithmetic, false},
    {SR_PROBE_DOMAIN, LEAK_FX_DOMAIN, describe_arithmetic, false},
    {SR_PROBE_BUDGET, LEAK_DRAW_BUDGET, describe_budget, true},
    {SR_PROBE_SAME_STREAM, LEAK_SAME_STREAM, describe_same_stream, true},
    {SR_PROBE_DRAW_WROTE, LEAK_DRAW_WRITES_STATE, describe_draw_wrote, true},
    {SR_PROBE_HOLE_CHANGED, LEAK_OUTSIDE_SCHEMA, describe_hole, true},
    {SR_PROBE_ABSORBED, LEAK_ABSORBED, describe_absorbed, true},
    {SR_PROBE_MATCH_FAILED, LEAK_NETWORK, describe_match, true},
    {SR_PROBE_UNVERIFIED, LEAK_REPLAY, describe_unverified, false},
};

static const struct meaning *meaning_of(const record *seen) {
    for (size_t i = 0; i < sizeof meanings / sizeof meanings[0]; i++) {
        if (meanings[i].tag == seen->tag) {
            return &meanings[i];
        }
    }
    return NULL;
}

/* Returns the leak in the report that the record stands for, or NULL. */
static const check_leak *report_record(finding *found, const struct meaning *means) {
    const record *seen = found->seen;
    bool overflows =
        seen->tag == SR_PROBE_UNDEFINED && strcmp(seen->name, "signed-integer-overflow") == 0;
    leak_kind kind = overflows                    ? LEAK_SIGNED_OVERFLOW
                     : seen->tag == SR_PROBE_CALL ? (leak_kind)seen->type
                                                  : means->kind;
    leak_kinds kinds = (leak_kinds)1 << kind;
    found->leak = leak_start(found->by, found->run, kind, seen->tick);
    frames stack = symbols_frames(&found->check->shop, found->played->built, seen->stack);
    found->leak.place = stack.innermost;
    const check_leak *known = means->is_once ? leaks_find(found->check, kinds, true)
                                             : leaks_at(found->check, kinds, found->leak.place);
    if (known || !means->describe(found)) {
        return known;
    }
    check_leak *leak = &found->leak;
    bool has_schema = found->check->abilities & SR_PROBE_HAS_SCHEMA;
    if (!leak->field && !leak->is_warning && leak->place.file && has_schema &&
        seen->phase != SR_PROBE_DRAW) {
        name_field(found);
    }
    if (stack.count > 0 && !place_is_same_line(stack.innermost, stack.places[0])) {
        leak_note(found->check, leak, stack.places[0], "the library is called from here");
    }
    return leaks_add(found->check, leak);
}

bool findings_report(session *check, const probe *by, const played_run *run, const trial *played) {
    bool saw_leak =
        trial_record(played, SR_PROBE_MATCH_FAILED) || trial_record(played, SR_PROBE_UNVERIFIED);
    bool is_prepared = false;
    for (const record *seen = played->records; seen < played->records + played->record_count;
         seen++) {
        bool is_games_own = seen->tag == SR_PROBE_CALL &&
                            (seen->bits & SR_PROBE_CALL_IS_EXTERNAL) &&
                            code_map_defines(&check->code, seen->name);
        const struct meaning *means = is_games_own ? NULL : meaning_of(seen);
        if (means && !is_prepared) {
            symbols_prepare(&check->shop, played);
            is_prepared = true;
        }
        finding found = {check, by, run, played, .seen = seen};
        const check_leak *leak = means ? report_record(&found, means) : NULL;
        saw_leak |= leak && !leak->is_warning;
    }
    return saw_leak;
}

void findings_report_crash(session *check, const probe *by, const played_run *run,
                           const trial *played) {
    const record *crash = trial_record(played, SR_PROBE_CRASH);
    check_leak leak = leak_start(by, run, LEAK_CRASH, trial_end_tick(played));
    leak.place =
        crash ? symbols_place(&check->shop, played->built, crash->stack) : (check_place){0};
    leak.message = session_text(check, "%s stops: %s", crash ? phase_name(crash) : "the run",
                                played->failure.message);
    if (played->built->loaded) {
        locate_trap(check, run, played, &leak);
    }
    const check_leak *cause =
        leak.place.file ? leaks_at(check, ~check->desc->allowed, leak.place) : NULL;
    if ((!cause || cause->is_warning) &&
        !leaks_at(check, KIND(CRASH) | KIND(RECURSION), leak.place) &&
        !leaks_find(check, KIND(UNDEFINED) & ~check->desc->allowed, false)) {
        leaks_add(check, &leak);
    }
}

void findings_report_trap(session *check, const played_run *run, const trial *played) {
    size_t count = check->report->leak_count;
    findings_report_crash(check, probe_find("watch"), run, played);
    if (check->report->leak_count > count) {
        check->report->leaks[count].replay = NULL;
    }
}
