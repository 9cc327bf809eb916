/* From a tick in which two plays differ to the line that is the cause. Both are traced. The first
 * store that differs is where the leak shows; the last load before it that differs is where it came
 * in; and whoever wrote what was loaded, in `draw`, in `load` or in an earlier tick, is asked next.
 */
#include "check/tracing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EARLIER_TICKS 4 /* through which a value is followed back */
#define SHOWS_HERE "the difference first shows here"

typedef struct search {
    session *check;
    const mismatch *parted;
    check_leak *leak;
    trace sides[2];
} search;

/* An event, and the side that has it. */
typedef struct clue {
    int side;
    const event *seen; /* NULL for none */
} clue;

static bool has_other_value(const search *hunt, int side, const event *seen) {
    const event *twin = trace_find_twin(&hunt->sides[!side], seen);
    return twin && !events_agree(seen, twin);
}

static bool is_odd(const search *hunt, int side, const event *seen) {
    return has_other_value(hunt, side, seen) || !trace_find_twin(&hunt->sides[!side], seen);
}

static bool differs_at_end(const mismatch *parted, const char *path) {
    for (size_t i = 0; i < parted->pair_count; i++) {
        if (strcmp(value_pair_path(&parted->pairs[i]), path) == 0) {
            return true;
        }
    }
    return false;
}

typedef bool (*event_test)(const search *hunt, int side, const event *seen);

static bool is_effect(const search *hunt, int side, const event *seen) {
    return seen->action == SR_PROBE_STORED && seen->memory == SR_PROBE_IN_STATE &&
           (!seen->path[0] || differs_at_end(hunt->parted, seen->path)) && is_odd(hunt, side, seen);
}

static bool is_source(const search *hunt, int side, const event *seen) {
    return seen->action == SR_PROBE_LOADED && has_other_value(hunt, side, seen);
}

static bool is_any_source(const search *hunt, int side, const event *seen) {
    return is_source(hunt, side, seen) ||
           (seen->action == SR_PROBE_LOADED_INLINE && has_other_value(hunt, side, seen));
}

static bool is_own_difference(const search *hunt, int side, const event *seen) {
    return seen->action != SR_PROBE_LOADED_INLINE && has_other_value(hunt, side, seen);
}

static clue find_first(const search *hunt, event_test passes) {
    for (size_t i = 0; i < hunt->sides[0].count || i < hunt->sides[1].count; i++) {
        for (int side = 1; side >= 0; side--) {
            if (i < hunt->sides[side].count && passes(hunt, side, &hunt->sides[side].events[i])) {
                return (clue){side, &hunt->sides[side].events[i]};
            }
        }
    }
    return (clue){0};
}

/* The last differing load before the effect, as a table that was built lazily may differ earlier
 * and to no effect; and of that memory, the first. */
static clue find_source(const search *hunt, clue effect) {
    clue source = {effect.side, NULL};
    for (const event *each = effect.seen; each && each-- > hunt->sides[effect.side].events;) {
        if ((!source.seen || each->address == source.seen->address) &&
            is_source(hunt, effect.side, each)) {
            source.seen = each;
        }
    }
    return source.seen ? source : find_first(hunt, is_any_source);
}

static bool trace_both(search *hunt, int32_t tick) {
    bool ok = true;
    for (int i = 0; i < 2; i++) {
        trace_clear(&hunt->sides[i]);
        hunt->sides[i].tick = tick;
        ok = ok && trace_list_events(&hunt->sides[i]);
    }
    return ok;
}

static last_write find_writer(const search *hunt, clue source, int side) {
    const trace *tick = &hunt->sides[side];
    const event *twin = trace_find_twin(&hunt->sides[!source.side], source.seen);
    const event *own = side == source.side ? source.seen : twin;
    const event *other = side == source.side ? twin : source.seen;
    return trace_find_writer(tick, session_text(hunt->check, "%td", own - tick->events),
                             session_text(hunt->check,
                                          "watch-bytes=%" PRIx64 ":%" PRIu64 "\nsought=%" PRIx64,
                                          own->address, own->size, other->value));
}

static void note_reader(const search *hunt, clue source, const last_write *made) {
    char *name = source.seen->memory == SR_PROBE_IN_STATIC
                     ? symbols_variable(made->built, source.seen->address)
                     : NULL;
    bool is_place = place_is_same_line(made->reader, hunt->leak->place);
    if (name || !is_place) {
        leak_note(hunt->check, hunt->leak, is_place ? (check_place){0} : made->reader,
                  name ? session_text(hunt->check,
                                      "the difference comes from `%s`, which is read here and is "
                                      "no part of the state",
                                      name)
                       : "the differing value is read here");
    }
    free(name);
}

/* The value is lost in `save`, unless that kept its bits or `load` works it out anew. */
static void blame_snapshot(const search *hunt, const last_write *made) {
    check_leak *leak = hunt->leak;
    bool is_loaded = made->stack.count > 0 && made->phase == SR_PROBE_LOAD;
    bool is_mangled = made->fate == SR_PROBE_WAS_READ;
    leak->kind = LEAK_SAVE_LOAD;
    if (made->in_save.file && (is_mangled || !is_loaded)) {
        leak->place = made->in_save;
        leak->message = is_mangled ? "save writes a value with less than all its bits"
                        : made->fate & SR_PROBE_WAS_KEPT
                            ? NULL
                            : "save leaves out a value that step reads";
    } else if (is_loaded) {
        leak->place = made->stack.places[0];
        leak->message = "load gives a value other than the one that the run had";
    }
    if (is_mangled && is_loaded) {
        leak_note(hunt->check, leak, made->stack.places[0], "load reads it back here");
    }
}

static clue find_write(const search *hunt, int side, uint32_t site) {
    const trace *tick = &hunt->sides[side];
    for (const event *each = tick->events; each < tick->events + tick->count; each++) {
        if (each->site == site &&
            (each->action == SR_PROBE_STORED || each->action == SR_PROBE_YIELDED) &&
            is_odd(hunt, side, each)) {
            return (clue){side, each};
        }
    }
    return (clue){0};
}

static bool follow_source(search *hunt, clue source, int ticks_left);

/* A value that is in no digest may have differed for a while. */
static bool follow_earlier(search *hunt, const last_write made[2], int ticks_left) {
    int side =
        made[1].stack.count > 0 && (made[0].stack.count == 0 || made[1].tick >= made[0].tick);
    const last_write *last = &made[side];
    if (ticks_left == 0 || last->stack.count == 0 || last->is_in_other_run ||
        (last->phase != SR_PROBE_INIT && last->phase != SR_PROBE_STEP) ||
        !trace_both(hunt, last->tick)) {
        return false;
    }
    clue effect = find_write(hunt, side, last->site);
    clue source = effect.seen ? find_source(hunt, effect) : effect;
    return source.seen && follow_source(hunt, source, ticks_left - 1);
}

static bool follow_source(search *hunt, clue source, int ticks_left) {
    check_leak *leak = hunt->leak;
    const probe *by = hunt->parted->by;
    const last_write made[2] = {find_writer(hunt, source, 0), find_writer(hunt, source, 1)};
    bool is_static = source.seen->memory == SR_PROBE_IN_STATIC;
    int drawer = made[1].stack.count > 0 && made[1].phase == SR_PROBE_DRAW;
    event kept = *source.seen; /* following it further traces another tick */
    leak->place = made[source.side].reader;
    if (made[drawer].stack.count > 0 && made[drawer].phase == SR_PROBE_DRAW) {
        leak->kind = is_static ? leak->kind : LEAK_DRAW_WRITES_STATE;
        trace_blame_draw(hunt->check, &made[drawer], leak);
    } else if (!is_static && (by->flags & NEEDS_SNAPSHOTS) &&
               !(hunt->check->abilities & SR_PROBE_HAS_SCHEMA)) {
        blame_snapshot(hunt, &made[1]);
    } else if (!(is_static && by->kind == LEAK_STATIC) && by->kind != LEAK_DEAD_ELEMENT &&
               follow_earlier(hunt, made, ticks_left)) {
        return true;
    } else {
        const last_write *last = &made[made[1].stack.count > 0];
        leak->place = made[source.side].reader;
        if (last->stack.count > 0 && !place_is_same_line(last->stack.places[0], leak->place)) {
            leak_note(hunt->check, leak, last->stack.places[0],
                      last->is_in_other_run
                          ? "another run, or an earlier pass over the tick, last wrote it here"
                          : "it was last written here");
        }
    }
    note_reader(hunt, (clue){source.side, &kept}, &made[source.side]);
    return leak->place.file;
}

static bool is_assertion(session *check, check_place place) {
    const char *line = owned_file_line(owners_find(&check->shop.files, place.file), place.line);
    return memmem(line, strcspn(line, "\n"), "assert", strlen("assert")) ||
           memmem(line, strcspn(line, "\n"), "ASSERT", strlen("ASSERT"));
}

static bool blame_event(const search *hunt, clue odd) {
    frames stack = trace_stack_of(&hunt->sides[odd.side], odd.seen);
    size_t index = 0;
    for (size_t i = 0; hunt->leak->kind == LEAK_DEV_BUILD && i < stack.count; i++) {
        index = is_assertion(hunt->check, stack.places[i]) ? i : index;
    }
    hunt->leak->place = stack.places[index];
    leak_note_callers(hunt->check, hunt->leak, &stack, index);
    return stack.count > 0;
}

/* Two builds get the same values, and work out different ones. One build must have read one. */
static bool follow_traces(search *hunt, clue effect) {
    const probe *by = hunt->parted->by;
    bool is_one_build = by->tried.way == by->base.way;
    if (by->kind == LEAK_DEV_BUILD && effect.seen) {
        return blame_event(hunt, effect);
    }
    clue source = is_one_build ? find_source(hunt, effect) : (clue){0};
    if (source.seen) {
        return follow_source(hunt, source, MAX_EARLIER_TICKS);
    }
    clue odd = find_first(hunt, is_own_difference);
    odd = odd.seen ? odd : effect;
    return odd.seen && blame_event(hunt, odd);
}

static void name_writer_of_field(search *hunt) {
    const mismatch *parted = hunt->parted;
    check_leak *leak = hunt->leak;
    trace tick = {hunt->check, parted->by->base, parted->run, .tick = parted->tick};
    for (size_t i = 0; i < parted->pair_count && i < 2 && !leak->place.file; i++) {
        if (parted->pairs[i].a) {
            leak->place = trace_find_store(&tick, parted->pairs[i].a);
            leak->field = parted->pairs[i].a->path;
        }
    }
    if (leak->place.file) {
        leak_note(hunt->check, leak, (check_place){0},
                  "this line writes the field; the cause may lie in what it reads");
    }
}

static check_place first_repeated(const frames *stack) {
    for (size_t i = 0; i < stack->count; i++) {
        for (size_t outer = i + 1; outer < stack->count; outer++) {
            if (place_is_same_line(stack->places[i], stack->places[outer])) {
                return stack->places[i];
            }
        }
    }
    return (check_place){0};
}

/* For a recursion, the tick runs on a small stack. One that a few large frames use up shows no
 * recursion, and then a larger one is tried. */
void locate_trap(session *check, const played_run *run, const trial *trapped, check_leak *leak) {
    bool is_too_deep = strstr(trapped->failure.message, SR_TOO_DEEP_TEXT);
    int32_t tick = trial_end_tick(trapped);
    leak->kind = is_too_deep ? LEAK_RECURSION : leak->kind;
    leak->message = is_too_deep ? NULL : leak->message;
    for (int kib = 32; check->runs_natively && !leak->place.file && kib <= 2048; kib *= 4) {
        probe_side native = {is_too_deep ? &variant_unoptimised : &variant_sanitized,
                             is_too_deep ? session_text(check, "stack-kib=%d", kib) : "", ""};
        trial *played = session_trial(check, &native, run, (uint32_t)(tick + 1), false,
                                      session_text(check, "stack-tick=%d", tick));
        session_play(check, "finding the line of the trap");
        const record *crash = trial_record(played, SR_PROBE_BAD_MEMORY);
        crash = crash ? crash : trial_record(played, SR_PROBE_CRASH);
        if (!crash) {
            break;
        }
        frames stack = symbols_frames(&check->shop, played->built, crash->stack);
        leak->place = is_too_deep ? first_repeated(&stack) : stack.innermost;
    }
}

static bool locate_crash(session *check, const mismatch *parted, check_leak *leak) {
    for (int i = 0; i < 2; i++) {
        const trial *played = parted->sides[i];
        const record *crash = trial_record(played, SR_PROBE_CRASH);
        if (crash) {
            leak->place = symbols_place(&check->shop, played->built, crash->stack);
        } else if (!played->is_whole && played->built->loaded) {
            locate_trap(check, parted->run, played, leak);
        }
    }
    return leak->place.file || leak->kind == LEAK_RECURSION;
}

/* A module has no lines, but its source shows where it asks. With several places, each is a note.
 */
static void find_questions(session *check, const probe *by, check_leak *leak) {
    const char *question =
        strcmp(by->name, "hidden") == 0 ? "sr_program_is_shown" : "sr_program_is_heard";
    const words *sources = &check->shop.game.sources;
    for (size_t i = 0; i < sources->count; i++) {
        const owned_file *file =
            owners_find(&check->shop.files,
                        session_text(check, "%s/%s", check->shop.real_folder, sources->items[i]));
        const char *text = file->shown ? (const char *)file->text.data : "";
        for (const char *at = text; (at = strstr(at, question)); at++) {
            leak_note(check, leak, (check_place){file->shown, "", owned_file_line_of(file, at), 0},
                      "the game asks here; what it then leaves out must change nothing");
        }
    }
    if (leak->note_count == 1) {
        leak->place = leak->notes[--leak->note_count].place;
    }
}

bool locate_mismatch(session *check, const mismatch *parted, check_leak *leak) {
    const probe *by = parted->by;
    bool is_proved = by->choice && bisect_choices(check, parted, leak);
    if (by->flags & ASKS_ABOUT_HOST) {
        find_questions(check, by, leak);
        return true;
    }
    if ((!is_proved && locate_crash(check, parted, leak)) || check->is_wasm_only) {
        return true;
    }
    search hunt = {check,
                   parted,
                   leak,
                   {{check, by->base, .run = parted->run}, {check, by->tried, .run = parted->run}}};
    bool is_traced = !(by->flags & ONLY_WARNS) && trace_both(&hunt, parted->tick);
    clue effect =
        is_traced ? find_first(&hunt, parted->is_in_decisions ? is_source : is_effect) : (clue){0};
    check_place shown = {0};
    if (effect.seen) {
        shown = trace_stack_of(&hunt.sides[effect.side], effect.seen).places[0];
        leak->field = effect.seen->path[0] ? effect.seen->path : NULL;
    }
    if (!is_proved && !(is_traced && follow_traces(&hunt, effect))) {
        name_writer_of_field(&hunt);
    }
    bool is_noted = !shown.file || place_is_same_line(shown, leak->place);
    for (size_t i = 0; i < leak->note_count; i++) {
        is_noted |= place_is_same_line(shown, leak->notes[i].place);
    }
    if (!is_noted) {
        leak_note(check, leak, shown, SHOWS_HERE);
    }
    trace_clear(&hunt.sides[0]);
    trace_clear(&hunt.sides[1]);
    return is_proved || !by->choice;
}
