/* From a tick in which two plays part to the statement that first wrote a differing value or made a
 * differing draw: both are played again in traced builds, and their stores are compared. */
#include "check/leaks/session.h"
#include "check/list.h"

#include <string.h>

#define MAX_TRIES 256 /* at finding a store without a twin, each of which scans the other side */
#define ORDER_LOOK_BACK 8
#define MAX_CALLERS 2

/* The stores and draws of one side's tick. */
typedef struct events {
    const workshop *shop;
    trial *traced;
    const record **items;
    size_t count;
} events;

trial *locate_trace(session *check, const side *how, const played_run *run, int32_t tick) {
    side traced = *how;
    if (how->way == &variant_reference || how->way == &variant_sanitized) {
        traced.way = &variant_clang; /* whose traces show the statics too */
    }
    trial *played = session_trial(check, &traced, run, (uint32_t)(tick + 1), true,
                                  session_text(check, "trace=%d", tick));
    session_play(check, "tracing");
    symbols_prepare(&check->shop, played);
    return played;
}

static check_place place_of(const events *list, const record *event) {
    return symbols_place(list->shop, list->traced->built, event->stack);
}

static uint64_t low_bits(const sr_value *value) {
    static const int widths[] = {[SR_TYPE_BOOL] = 8, [SR_TYPE_I8] = 8,   [SR_TYPE_U8] = 8,
                                 [SR_TYPE_I16] = 16, [SR_TYPE_U16] = 16, [SR_TYPE_I32] = 32,
                                 [SR_TYPE_U32] = 32, [SR_TYPE_F32] = 32, [SR_TYPE_F64] = 0};
    int width = widths[value->type];
    return width ? value->bits & ((UINT64_C(1) << width) - 1) : value->bits;
}

/* A store of 8 bytes may be a pair of floats. */
static bool writes(const record *store, const sr_value *value) {
    return value && (store->bits == low_bits(value) ||
                     (value->type == SR_TYPE_F32 && value->bits != 0 &&
                      (store->bits >> 32 == value->bits || (uint32_t)store->bits == value->bits)));
}

/* The differing value that a store writes, or NULL. Without a schema a store has no name, and is
 * known by what it writes. */
static const char *field_of(const mismatch *parted, const record *store) {
    for (size_t i = 0; store->tag != SR_PROBE_RANDOM && i < parted->pair_count; i++) {
        const value_pair *pair = &parted->pairs[i];
        if (store->name[0] ? strcmp(store->name, value_pair_path(pair)) == 0
                           : writes(store, pair->a) || writes(store, pair->b)) {
            return value_pair_path(pair);
        }
    }
    return NULL;
}

static bool differs_at_end(const mismatch *parted, const record *store) {
    const sr_value *a = value_list_find(&parted->sides[0]->values, store->name);
    const sr_value *b = value_list_find(&parted->sides[1]->values, store->name);
    return a && b ? a->bits != b->bits : a != b;
}

typedef enum selection {
    ALL_EVENTS,
    TELLING_EVENTS
} selection;

/* Stores to values that agree at the tick's end tell nothing. Unnamed stores can be compared one by
 * one only if one program made both sides. */
static bool is_telling(const mismatch *parted, const record *event) {
    if (event->tag == SR_PROBE_RANDOM) {
        return true;
    }
    if (event->name[0]) {
        return differs_at_end(parted, event);
    }
    return parted->by->base.way == parted->by->tried.way || field_of(parted, event);
}

static events select_events(const session *check, const mismatch *parted, trial *traced,
                            selection which) {
    events list = {&check->shop, traced, NULL, 0};
    for (size_t i = 0; traced && i < traced->record_count; i++) {
        const record *event = &traced->records[i];
        bool is_event = event->tag == SR_PROBE_STORE || event->tag == SR_PROBE_RANDOM;
        /* What `draw` stores counts only where it is known to be the state. */
        if (is_event && (event->phase != SR_PROBE_DRAW || event->name[0]) &&
            (which == ALL_EVENTS || is_telling(parted, event))) {
            LIST_ADD(list.items, list.count) = event;
        }
    }
    return list;
}

static bool has_same_effect(const record *a, const record *b) {
    return a->tag == b->tag && a->bits == b->bits && strcmp(a->name, b->name) == 0;
}

/* Draws always give a stream's next bits, so they differ by who makes them. */
static bool are_twins(const events *a, const record *in_a, const events *b, const record *in_b) {
    if (!has_same_effect(in_a, in_b)) {
        return false;
    }
    if (in_a->tag != SR_PROBE_RANDOM) {
        return true;
    }
    check_place places[2] = {place_of(a, in_a), place_of(b, in_b)};
    return place_is_same_line(places[0], places[1]) || !places[0].file || !places[1].file;
}

static bool has_twin(const events *own, const record *event, const events *other, size_t from) {
    for (size_t i = from; i < other->count; i++) {
        if (are_twins(own, event, other, other->items[i])) {
            return true;
        }
    }
    return false;
}

static bool runs_line(const events *list, size_t from, check_place place) {
    for (size_t i = from; i < list->count; i++) {
        if (place_is_same_line(place_of(list, list->items[i]), place)) {
            return true;
        }
    }
    return false;
}

/* Of two differing events, the one whose line the other side skips is the cause of both. */
static int choose_side(const events sides[2], size_t from, const record *const odd[2]) {
    if (!odd[0] || !odd[1]) {
        return odd[1] != NULL;
    }
    check_place places[2] = {place_of(&sides[0], odd[0]), place_of(&sides[1], odd[1])};
    bool shared[2] = {runs_line(&sides[1], from, places[0]), runs_line(&sides[0], from, places[1])};
    return shared[0] != shared[1] ? shared[0] : places[1].line < places[0].line;
}

static void name_event(session *check, const mismatch *parted, const events *list, size_t index,
                       check_leak *leak) {
    frames stack = symbols_frames(list->shop, list->traced->built, list->items[index]->stack);
    leak->place = stack.count > 0 ? stack.places[0] : (check_place){0};
    if (list->items[index]->phase == SR_PROBE_DRAW) {
        leak->kind = LEAK_DRAW_WRITES_STATE;
    }
    for (size_t i = 1; i < stack.count && i <= MAX_CALLERS; i++) {
        leak_note(check, leak, stack.places[i],
                  session_text(check, "%s is called from here", stack.places[i - 1].function));
    }
    /* After a draw, what it is used for says more than the stream's count. */
    for (size_t i = index; i < list->count && i < index + MAX_TRIES; i++) {
        const char *field = field_of(parted, list->items[i]);
        bool is_count = field && word_ends_with(field, ".draws");
        leak->field = field && (!leak->field || !is_count) ? field : leak->field;
        if (field && !is_count) {
            break;
        }
    }
}

/* Compilers may reorder stores, so an event differs only if it has no twin at all. */
static bool find_first_difference(session *check, const mismatch *parted, const events sides[2],
                                  check_leak *leak) {
    size_t from = 0;
    while (from < sides[0].count && from < sides[1].count &&
           are_twins(&sides[0], sides[0].items[from], &sides[1], sides[1].items[from])) {
        from++;
    }
    for (size_t at = from; at < from + MAX_TRIES; at++) {
        const record *odd[2] = {NULL, NULL};
        for (int i = 0; i < 2; i++) {
            bool is_odd =
                at < sides[i].count && !has_twin(&sides[i], sides[i].items[at], &sides[!i], from);
            odd[i] = is_odd ? sides[i].items[at] : NULL;
        }
        if (odd[0] || odd[1]) {
            name_event(check, parted, &sides[choose_side(sides, from, odd)], at, leak);
            return leak->place.file;
        }
    }
    return false;
}

/* Where two stacks fork in one function, whether `later` stands after `earlier` in the source (1),
 * before it (-1) or neither (0). `fork` becomes the one that stands first. */
static int source_order(const events *list, const record *earlier, const record *later,
                        check_place *fork) {
    frames a = symbols_frames(list->shop, list->traced->built, earlier->stack);
    frames b = symbols_frames(list->shop, list->traced->built, later->stack);
    while (a.count > 0 && b.count > 0) {
        check_place first = a.places[--a.count];
        check_place second = b.places[--b.count];
        int order =
            second.line != first.line ? second.line - first.line : second.column - first.column;
        if (order != 0) {
            *fork = order > 0 ? first : second;
            return strcmp(first.function, second.function) != 0 ? 0 : order > 0 ? 1 : -1;
        }
    }
    return 0;
}

/* gcc gives every call in an argument list the place of the outer call. So two calls that only one
 * compiler can tell apart are arguments too. */
static bool is_swapped(const events sides[2], size_t later, check_place *fork) {
    const record *last = sides[0].items[later];
    for (size_t back = 1; back <= later && back <= ORDER_LOOK_BACK; back++) {
        const record *earlier = sides[0].items[later - back];
        if (earlier->tag != last->tag || strcmp(earlier->name, last->name) != 0) {
            continue;
        }
        int orders[2];
        for (int i = 0; i < 2; i++) {
            orders[i] =
                source_order(&sides[i], sides[i].items[later - back], sides[i].items[later], fork);
        }
        return orders[0] != orders[1];
    }
    return false;
}

/* Two calls with the same effects on both sides, made in opposite orders. */
static bool find_swapped_calls(const events sides[2], check_place *fork) {
    for (size_t i = 0; i < sides[0].count && i < sides[1].count &&
                       has_same_effect(sides[0].items[i], sides[1].items[i]);
         i++) {
        if (is_swapped(sides, i, fork)) {
            return true;
        }
    }
    return false;
}

static bool find_writer(session *check, const mismatch *parted, trial *traced, check_leak *leak) {
    const sr_probe_tag tags[] = {SR_PROBE_STORE, SR_PROBE_SAME_STORE};
    for (size_t pass = 0; traced && pass < sizeof tags / sizeof tags[0]; pass++) {
        for (size_t i = 0; i < traced->record_count; i++) {
            const record *store = &traced->records[i];
            if (store->tag == tags[pass] && (!store->name[0] || differs_at_end(parted, store)) &&
                field_of(parted, store)) {
                name_event(check, parted, &(events){&check->shop, traced, &store, 1}, 0, leak);
                return leak->place.file;
            }
        }
    }
    return false;
}

/* Without a schema, a value's writer is the last store of what it came to on that side. */
static bool find_unnamed_writer(session *check, const mismatch *parted, trial *const traced[2],
                                check_leak *leak) {
    for (int side_index = 0; side_index < 2 && parted->pair_count > 0; side_index++) {
        trial *played = traced[side_index];
        const sr_value *value = side_index ? parted->pairs[0].b : parted->pairs[0].a;
        for (size_t i = played ? played->record_count : 0; i > 0; i--) {
            const record *store = &played->records[i - 1];
            if (store->tag == SR_PROBE_STORE && store->phase != SR_PROBE_DRAW && !store->name[0] &&
                writes(store, value)) {
                name_event(check, parted, &(events){&check->shop, played, &store, 1}, 0, leak);
                leak->field = value->path;
                return leak->place.file;
            }
        }
    }
    return false;
}

static const record *next_static(const trial *traced, size_t *index) {
    while (*index < traced->record_count && traced->records[*index].tag != SR_PROBE_STATIC) {
        (*index)++;
    }
    return *index < traced->record_count ? &traced->records[(*index)++] : NULL;
}

static void note_static(session *check, program *built, const record *const reads[2],
                        check_leak *leak) {
    static const char *const phases[] = {"", " in init", " in step", " in draw"};
    char *name = symbols_variable(built, reads[0]->name);
    leak_note(check, leak, symbols_place(&check->shop, built, reads[0]->stack),
              session_text(
                  check,
                  "the difference comes from `%s`, which is read here and is no part of the state",
                  name ? name : "a static"));
    free(name);
    for (int i = 1; i >= 0; i--) {
        char *address;
        unsigned long phase = strtoul(reads[i]->text, &address, 10);
        check_place writer =
            phase ? symbols_place(&check->shop, built, address + 1) : (check_place){0};
        if (writer.file && phase <= SR_PROBE_DRAW) {
            leak_note(check, leak, writer,
                      session_text(check, "it was last written here,%s", phases[phase]));
            return;
        }
    }
}

/* Whether the two sides read different values from one static. */
static bool explain_by_static(session *check, trial *const traced[2], check_leak *leak) {
    size_t indices[2] = {0, 0};
    for (;;) {
        const record *reads[2] = {next_static(traced[0], &indices[0]),
                                  next_static(traced[1], &indices[1])};
        if (!reads[0] || !reads[1] || strcmp(reads[0]->name, reads[1]->name) != 0) {
            return false;
        }
        if (reads[0]->bits != reads[1]->bits) {
            note_static(check, traced[0]->built, reads, leak);
            return true;
        }
    }
}

static void trace_sides(session *check, const mismatch *parted, bool is_thorough,
                        trial *traced[2]) {
    side sides[2] = {parted->by->base, parted->by->tried};
    if (sides[1].way->traced_as) {
        sides[1].way = sides[1].way->traced_as;
    } else if (sides[0].way == &variant_reference && sides[1].way != &variant_reference &&
               is_thorough) {
        sides[0].way =
            &variant_unoptimised; /* stays with gcc, where the compiler is the question */
    }
    traced[0] = locate_trace(check, &sides[0], parted->run, parted->tick);
    traced[1] = is_thorough ? locate_trace(check, &sides[1], parted->run, parted->tick) : NULL;
    traced[1] = traced[1] && traced[1]->is_whole ? traced[1] : NULL;
}

static bool locate_crash(session *check, const mismatch *parted, check_leak *leak) {
    for (int i = 0; i < 2; i++) {
        const record *crash = trial_record(parted->sides[i], SR_PROBE_CRASH);
        if (crash) {
            leak->place = symbols_place(&check->shop, parted->sides[i]->built, crash->stack);
        }
    }
    return !parted->sides[0]->is_whole || !parted->sides[1]->is_whole;
}

static bool compare_traces(session *check, const mismatch *parted, trial *const traced[2],
                           check_leak *leak) {
    events all[2];
    events telling[2];
    for (int i = 0; i < 2; i++) {
        all[i] = select_events(check, parted, traced[i], ALL_EVENTS);
        telling[i] = select_events(check, parted, traced[i], TELLING_EVENTS);
    }
    bool found = find_first_difference(check, parted, telling, leak);
    check_place fork;
    if (parted->by->base.way != parted->by->tried.way && find_swapped_calls(all, &fork)) {
        leak->kind = LEAK_EVALUATION_ORDER;
        leak->place = fork;
        leak->note_count = 0;
        found = true;
    }
    for (int i = 0; i < 2; i++) {
        free(all[i].items);
        free(telling[i].items);
    }
    return found;
}

void locate_mismatch(session *check, const mismatch *parted, bool is_thorough, check_leak *leak) {
    if (locate_crash(check, parted, leak)) {
        return;
    }
    trial *traced[2];
    trace_sides(check, parted, is_thorough, traced);
    if (!traced[1] || !compare_traces(check, parted, traced, leak)) {
        bool found = find_unnamed_writer(check, parted, traced, leak) ||
                     find_writer(check, parted, traced[0], leak) ||
                     find_writer(check, parted, traced[1], leak);
        if (found) {
            leak_note(check, leak, (check_place){0},
                      "this line writes the field; the cause may lie in what it reads");
        }
    }
    if (traced[1] && traced[0]->built == traced[1]->built && leak->kind != LEAK_ADDRESS) {
        bool is_static = explain_by_static(check, traced, leak);
        bool has_heap = !(check->abilities & SR_PROBE_HAS_SCHEMA);
        if (leak->kind == LEAK_STATIC && !is_static && has_heap &&
            (parted->by->flags & NEEDS_SNAPSHOTS)) {
            leak->kind = LEAK_SAVE_LOAD;
        }
    }
}
