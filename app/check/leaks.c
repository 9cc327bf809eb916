/* The report's list of leaks. */
#include "check/session.h"
#include "common/list.h"

#include <string.h>

#define MAX_CALLERS 2

check_leak leak_start(const probe *by, const played_run *run, leak_kind kind, int32_t tick) {
    return (check_leak){
        .kind = kind, .tick = tick, .probe = by->name, .replay = run->shown, .run = run->label};
}

check_place place_keep(session *check, check_place place) {
    if (place.file) {
        place.file = session_text(check, "%s", place.file);
        place.function = session_text(check, "%s", place.function);
    }
    return place;
}

bool place_is_same_line(check_place a, check_place b) {
    return a.file && b.file && a.line == b.line && strcmp(a.file, b.file) == 0;
}

void leak_note(session *check, check_leak *leak, check_place place, const char *text) {
    if (leak->note_count < CHECK_MAX_NOTES) {
        leak->notes[leak->note_count++] = (check_note){place_keep(check, place), text};
    }
}

static bool is_of(const check_leak *leak, leak_kinds kinds) {
    return kinds >> leak->kind & 1;
}

check_leak *leaks_find(const session *check, leak_kinds kinds, bool with_warnings) {
    for (size_t i = 0; i < check->report->leak_count; i++) {
        check_leak *leak = &check->report->leaks[i];
        if (is_of(leak, kinds) && (with_warnings || !leak->is_warning)) {
            return leak;
        }
    }
    return NULL;
}

bool leaks_fail_the_check(const session *check) {
    return leaks_find(check, ~check->desc->allowed, false);
}

check_leak *leaks_at(const session *check, leak_kinds kinds, check_place place) {
    for (size_t i = 0; i < check->report->leak_count; i++) {
        check_leak *leak = &check->report->leaks[i];
        if (is_of(leak, kinds) &&
            (place.file ? place_is_same_line(leak->place, place) : !leak->place.file)) {
            return leak;
        }
    }
    return NULL;
}

void leak_note_callers(session *check, check_leak *leak, const frames *stack, size_t from) {
    for (size_t i = from + 1; i < stack->count && i <= from + MAX_CALLERS; i++) {
        const char *callee = stack->places[i - 1].function;
        leak_note(check, leak, stack->places[i],
                  session_text(check, "%s is called from here", callee));
    }
}

check_leak *leaks_add(session *check, const check_leak *leak) {
    check_leak *added = &LIST_ADD(check->report->leaks, check->report->leak_count);
    *added = *leak;
    added->place = place_keep(check, leak->place);
    added->field = leak->field ? session_text(check, "%s", leak->field) : NULL;
    added->message = leak->message ? leak->message : leak_kind_summary(leak->kind);
    return added;
}
