/* Leaks that one play shows by itself, with no second to compare. */
#include "check/leaks/session.h"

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
    static const char *const names[] = {"a pilot or a callback", "init", "step", "draw"};
    return names[seen->phase <= SR_PROBE_DRAW ? seen->phase : 0];
}

static check_place place_of(const finding *found, const trial *played, const record *seen) {
    return symbols_place(&found->check->shop, played->built, seen->stack);
}

static trial *trace(const finding *found, int32_t tick) {
    return locate_trace(found->check, &found->by->tried, found->run, tick);
}

/* The value that the leak's line writes, or else the next that its function does. */
static void name_field(finding *found) {
    check_leak *leak = &found->leak;
    const trial *traced = trace(found, leak->tick);
    for (const record *each = traced->records; each < traced->records + traced->record_count;
         each++) {
        if ((each->tag != SR_PROBE_STORE && each->tag != SR_PROBE_SAME_STORE) || !each->name[0]) {
            continue;
        }
        check_place place = place_of(found, traced, each);
        if (place_is_same_line(place, leak->place) && !word_ends_with(each->name, ".draws")) {
            leak->field = each->name;
            return;
        }
        if (!leak->field && place.file && strcmp(place.function, leak->place.function) == 0 &&
            place.line > leak->place.line) {
            leak->field = each->name;
        }
    }
}

static bool describe_call(finding *found) {
    check_leak *leak = &found->leak;
    leak->message = session_text(found->check, "%s calls %s: %s", phase_name(found->seen),
                                 found->seen->name, leak_kind_summary(leak->kind));
    /* Libraries that a game brings along time and log themselves. Whether that reaches the run is
     * left to the probe that changes the answers. */
    leak->is_warning = leak->kind != LEAK_LIBM && !(found->check->abilities & SR_PROBE_HAS_SCHEMA);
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

static bool is_key_of(const record *store, const char *stream) {
    size_t length = strlen(stream);
    return length > 0 && strncmp(store->name, stream, length) == 0 &&
           strcmp(store->name + length, ".key") == 0;
}

/* The fault is where the second of the two was made, if that was in this tick or in `init`. */
static bool describe_same_stream(finding *found) {
    const record *seen = found->seen;
    check_leak *leak = &found->leak;
    leak->field = seen->name[0] ? seen->name : NULL;
    if (seen->name[0]) {
        leak->message = session_text(found->check, "the streams %s and %s give the same numbers",
                                     seen->text, seen->name);
    }
    check_place draw = leak->place;
    const int32_t ticks[] = {-1, leak->tick - 1, leak->tick};
    for (size_t i = 0; i < sizeof ticks / sizeof ticks[0] && leak->field; i++) {
        const trial *traced = trace(found, ticks[i] < -1 ? -1 : ticks[i]);
        for (const record *each = traced->records; each < traced->records + traced->record_count;
             each++) {
            if (each->tag == SR_PROBE_STORE && each->bits == seen->bits &&
                (is_key_of(each, seen->name) || is_key_of(each, seen->text))) {
                leak->place = place_of(found, traced, each);
                leak->field = is_key_of(each, seen->name) ? seen->name : seen->text;
            }
        }
    }
    if (!place_is_same_line(draw, leak->place)) {
        leak_note(found->check, leak, draw, "this is the first draw that repeats the other's");
    }
    return true;
}

/* Such as "enemies[3].rage". */
static const char *hole_name(const finding *found, const trial *traced, const record *store) {
    char *member = symbols_member(traced->built, store->name, store->type, store->bits);
    const char *dot = store->text[0] ? "." : "";
    const char *name = member ? session_text(found->check, "%s%s%s", store->text, dot, member)
                              : session_text(found->check, "%s%s(byte %" PRIu64 ")", store->text,
                                             dot, store->bits);
    free(member);
    return name;
}

static bool describe_draw_wrote(finding *found) {
    check_leak *leak = &found->leak;
    const trial *traced = trace(found, leak->tick);
    for (const record *each = traced->records; each < traced->records + traced->record_count;
         each++) {
        bool is_hole = each->tag == SR_PROBE_HOLE_STORE;
        if (each->phase == SR_PROBE_DRAW && (is_hole || each->tag == SR_PROBE_STORE)) {
            leak->place = place_of(found, traced, each);
            leak->field = is_hole         ? hole_name(found, traced, each)
                          : each->name[0] ? each->name
                                          : NULL;
            break;
        }
    }
    if (leak->field) {
        leak->message =
            session_text(found->check, "draw changes the state: it writes %s", leak->field);
    }
    return true;
}

/* Copying a struct brings its padding along, so only a store into the hole alone is a leak. */
static bool describe_hole(finding *found) {
    session *check = found->check;
    side how = {&variant_clang, "", ""};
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
    leak->field = hole_name(found, traced, store);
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
    const trial *traced = trace(found, leak->tick);
    for (const record *each = traced->records; each < traced->records + traced->record_count;
         each++) {
        bool is_store = each->tag == SR_PROBE_STORE || each->tag == SR_PROBE_SAME_STORE;
        if (is_store &&
            (each->name[0] ? strcmp(each->name, seen->name) == 0 : each->bits == seen->bits)) {
            leak->place = place_of(found, traced, each);
            break;
        }
    }
    return true;
}

static bool describe_unverified(finding *found) {
    found->leak.message =
        session_text(found->check, "%s: %s", found->run->shown, found->seen->text);
    return !leaks_find(found->check, ~(leak_kinds)0, false);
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
    {SR_PROBE_CLOCK, LEAK_CLOCK, describe_call, false},
    {SR_PROBE_RAND, LEAK_RAND, describe_call, false},
    {SR_PROBE_ENVIRONMENT, LEAK_ENVIRONMENT, describe_call, false},
    {SR_PROBE_LIBM, LEAK_LIBM, describe_call, false},
    {SR_PROBE_FPU_LEFT, LEAK_FPU_MODE, describe_fpu, false},
    {SR_PROBE_FPU_USED, LEAK_FPU_MODE, describe_fpu, false},
    {SR_PROBE_OVERFLOW, LEAK_FX_OVERFLOW, describe_arithmetic, false},
    {SR_PROBE_DOMAIN, LEAK_FX_DOMAIN, describe_arithmetic, false},
    {SR_PROBE_BUDGET, LEAK_DRAW_BUDGET, describe_budget, true},
    {SR_PROBE_SAME_STREAM, LEAK_SAME_STREAM, describe_same_stream, true},
    {SR_PROBE_DRAW_WROTE, LEAK_DRAW_WRITES_STATE, describe_draw_wrote, true},
    {SR_PROBE_HOLE_CHANGED, LEAK_OUTSIDE_SCHEMA, describe_hole, true},
    {SR_PROBE_ABSORBED, LEAK_ABSORBED, describe_absorbed, true},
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
    leak_kind kind = overflows ? LEAK_SIGNED_OVERFLOW : means->kind;
    leak_kinds kinds = (leak_kinds)1 << kind;
    found->leak = leak_start(found->by, found->run, kind, seen->tick);
    found->leak.place = place_of(found, found->played, seen);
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
    return leaks_add(found->check, leak);
}

bool findings_report(session *check, const probe *by, const played_run *run, const trial *played) {
    bool saw_leak = false;
    symbols_prepare(&check->shop, played);
    for (const record *seen = played->records; seen < played->records + played->record_count;
         seen++) {
        const struct meaning *means = meaning_of(seen);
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
    if (!leaks_at(check, leak.place.file ? ~(leak_kinds)0 : KIND(CRASH), leak.place) &&
        !leaks_find(check, KIND(UNDEFINED), false)) {
        leaks_add(check, &leak);
    }
}
