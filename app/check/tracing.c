#include "check/tracing.h"

#include "common/list.h"

#include <inttypes.h>
#include <string.h>

static trial *play_traced(const trace *tick, const char *more) {
    session *check = tick->check;
    trial *played =
        session_trial(check, &tick->how, tick->run, (uint32_t)(tick->tick + 1), true,
                      session_text(check, "trace=%d%s%s", tick->tick, *more ? "\n" : "", more));
    session_play(check, "tracing");
    return played;
}

static uint64_t key_of(const event *seen) {
    return (uint64_t)seen->site << 2 | seen->action;
}

static int compare_keys(const void *a, const void *b) {
    const event *events[] = {*(const event *const *)a, *(const event *const *)b};
    uint64_t keys[] = {key_of(events[0]), key_of(events[1])};
    return keys[0] != keys[1] ? (keys[0] > keys[1]) - (keys[0] < keys[1])
                              : (events[0] > events[1]) - (events[0] < events[1]);
}

bool trace_list_events(trace *tick) {
    if (!tick->how.way->tools->is_clang || tick->check->is_wasm_only ||
        !(tick->how.way->watches || tick->how.way->style == VARIANT_PORTABLE)) {
        return false;
    }
    const trial *played = play_traced(tick, "");
    for (const record *each = played->records; each < played->records + played->record_count;
         each++) {
        if (each->tag == SR_PROBE_EVENT) {
            char *rest;
            event seen = {.site = each->type, .value = each->bits, .path = each->name};
            seen.action = (sr_probe_action)strtol(each->text, &rest, 10);
            seen.memory = (sr_probe_memory)strtol(rest, &rest, 10);
            seen.size = strtoull(rest, &rest, 10);
            seen.address = strtoull(rest, NULL, 16);
            LIST_ADD(tick->events, tick->count) = seen;
        }
    }
    tick->by_site = list_allocate(tick->count + 1, sizeof(event *));
    for (size_t i = 0; i < tick->count; i++) {
        tick->by_site[i] = &tick->events[i];
    }
    qsort(tick->by_site, tick->count, sizeof(event *), compare_keys);
    for (size_t i = 1; i < tick->count; i++) {
        const event *before = tick->by_site[i - 1];
        tick->by_site[i]->turn = key_of(before) == key_of(tick->by_site[i]) ? before->turn + 1 : 0;
    }
    return played->is_whole;
}

void trace_clear(trace *tick) {
    free(tick->by_site);
    free(tick->events);
    *tick = (trace){tick->check, tick->how, tick->run, .tick = tick->tick};
}

int event_line(const event *seen) {
    return (int)(seen->site & ((1u << SR_PROBE_LINE_BITS) - 1));
}

static int compare_with_twin(const void *sought, const void *item) {
    const event *events[] = {sought, *(const event *const *)item};
    uint64_t keys[] = {key_of(events[0]), key_of(events[1])};
    return keys[0] != keys[1]
               ? (keys[0] > keys[1]) - (keys[0] < keys[1])
               : (events[0]->turn > events[1]->turn) - (events[0]->turn < events[1]->turn);
}

const event *trace_find_twin(const trace *other, const event *seen) {
    event *const *found =
        bsearch(seen, other->by_site, other->count, sizeof(event *), compare_with_twin);
    return found ? *found : NULL;
}

bool events_agree(const event *a, const event *b) {
    const event *narrow = a->size < b->size ? a : b;
    const event *wide = narrow == a ? b : a;
    bool is_signed = narrow->size == 4 && wide->value == (uint64_t)(int32_t)narrow->value;
    return (a->value == b->value || is_signed) && strcmp(a->path, b->path) == 0;
}

static frames stack_of(const trace *tick, const trial *played, sr_probe_tag tag) {
    const record *found = trial_record(played, tag);
    return symbols_frames(&tick->check->shop, played->built, found ? found->stack : "");
}

frames trace_stack_of(const trace *tick, const event *seen) {
    const trial *played =
        play_traced(tick, session_text(tick->check, "event=%td", seen - tick->events));
    return stack_of(tick, played, SR_PROBE_EVENT_STACK);
}

last_write trace_find_writer(const trace *tick, const char *moment, const char *watched) {
    const trial *played =
        play_traced(tick, session_text(tick->check, "event=%s\n%s", moment, watched));
    symbols_prepare(&tick->check->shop, played);
    last_write made = {stack_of(tick, played, SR_PROBE_WRITER),
                       .reader = stack_of(tick, played, SR_PROBE_EVENT_STACK).places[0],
                       .in_save = stack_of(tick, played, SR_PROBE_SAVED).places[0],
                       .built = played->built};
    const record *writer = trial_record(played, SR_PROBE_WRITER);
    const record *saved = trial_record(played, SR_PROBE_SAVED);
    made.fate = saved ? saved->bits : 0;
    if (writer) {
        char *rest;
        made.phase = (sr_probe_phase)writer->type;
        made.order = writer->bits;
        made.tick = (int32_t)strtol(writer->text, &rest, 10);
        made.site = (uint32_t)strtoul(rest, &rest, 10);
        made.is_in_other_run = strtol(rest, NULL, 10) != 0;
    }
    return made;
}

/* Without a schema a store has no name, and is known by what it writes. */
static bool gives_value(const event *store, const sr_value *value) {
    if (store->action != SR_PROBE_STORED || store->memory == SR_PROBE_IN_STACK) {
        return false;
    }
    uint64_t mask = store->size < 8 ? (UINT64_C(1) << 8 * store->size) - 1 : UINT64_MAX;
    return store->path[0] ? strcmp(store->path, value->path) == 0
                          : store->value == (value->bits & mask) && value->bits != 0;
}

check_place trace_find_store(trace *tick, const sr_value *value) {
    check_place place = {0};
    trace_list_events(tick);
    for (size_t i = tick->count; i > 0 && !place.file; i--) {
        if (gives_value(&tick->events[i - 1], value)) {
            place = trace_stack_of(tick, &tick->events[i - 1]).places[0];
        }
    }
    trace_clear(tick);
    if (!place.file && (tick->check->abilities & SR_PROBE_HAS_SCHEMA)) {
        const char *watched = session_text(tick->check, "watch-field=%s", value->path);
        place = trace_find_writer(tick, "end", watched).stack.places[0];
    }
    return place;
}

/* A function that `step` uses too is not at fault; the call to it is. */
void trace_blame_draw(session *check, const last_write *made, check_leak *leak) {
    const frames *stack = &made->stack;
    size_t index = 0;
    while (index + 1 < stack->count && coverage_has_line(&check->code, stack->places[index])) {
        index++;
    }
    leak->place = stack->places[index];
    if (index > 0) {
        leak_note(check, leak, stack->places[0], "that call writes the value here");
    }
    leak_note_callers(check, leak, stack, index);
}
