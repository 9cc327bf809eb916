/* Reports what the author's code loads, stores and computes in one tick, and who wrote a value:
 *
 *   trace=TICK          list that tick's events; with trace=holes, the first store that misses the
 *                       schema in any tick
 *   event=N             in place of the list, that event's stack, and the watched bytes' last
 * writer event=end           the same writer where the play ends; with event=draw, their first in
 * `draw` watch-bytes=HEX:N   what is watched: an address, a path of the schema, or an offset in the
 * state watch-field=PATH watch-offset=N sought=HEX          also say what `save` did with that
 * value of the watched bytes
 *
 * The watched bytes are looked at after each store and call, so a library's writes are seen too. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EVENTS 400000
#define MAX_VALUE_BYTES 64
#define MAX_LEAF_BYTES 1024 /* of one store to the state */

/* What instrumented code calls. */
void sr_probe_accesses(uint32_t site, uint32_t how, uint64_t address, uint64_t size);
void sr_probe_yields(uint32_t site, uint64_t value, uint32_t size);

typedef struct event {
    uint32_t site;
    sr_probe_action action;
    sr_probe_memory memory;
    const uint8_t *address;
    size_t size;
    const char *path;
    uint64_t value;
} event;

static int32_t traced_tick;
static bool wants_holes, wants_first_in_draw, lists_events, has_simulated;
static int64_t event_count, wanted_event;

static struct {
    const uint8_t *address; /* NULL until the state is known, where that is watched */
    size_t size;
    int64_t offset;
    uint8_t seen[MAX_VALUE_BYTES];
    uint64_t looks;
    sr_probe_record writer;
    char text[48];
    sr_probe_stack stack;
} watched;

static struct {
    bool is_sought;
    uint64_t value, fate;
    sr_probe_stack stack;
} saving;

#ifdef __linux__
extern char __data_start[], _end[]; /* NOLINT(bugprone-reserved-identifier): the linker's */
#define IS_STATIC(address)                                                                         \
    ((uintptr_t)(address) - (uintptr_t)__data_start < (uintptr_t)_end - (uintptr_t)__data_start)
#else
#define IS_STATIC(address) false
#endif

static uint64_t value_at(const uint8_t *address, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; size > sizeof hash && i < size; i++) {
        hash = hash * 1000003 + address[i];
    }
    return size > sizeof hash ? hash : sr_probe_unsigned(address, size);
}

/* ---- The watched bytes ---- */

static bool overlaps_watched(const uint8_t *address, size_t size) {
    return watched.address && address < watched.address + watched.size &&
           watched.address < address + size;
}

static void remember_watched(void) {
    if (watched.address) {
        memcpy(watched.seen, watched.address, watched.size);
    }
}

static void look_at_watched(uint32_t site, bool was_stored) {
    watched.looks++;
    if (!watched.address ||
        (!was_stored && memcmp(watched.seen, watched.address, watched.size) == 0)) {
        return;
    }
    remember_watched();
    if (wants_first_in_draw &&
        (sr_probe.phase != SR_PROBE_DRAW || sr_probe.tick != traced_tick || watched.writer.tag)) {
        return;
    }
    sr_probe_stack_take(&watched.stack);
    snprintf(watched.text, sizeof watched.text, "%ld %lu %d", (long)sr_probe.tick,
             (unsigned long)site, sr_probe.aside);
    watched.writer = (sr_probe_record){SR_PROBE_WRITER, NULL,         sr_probe.phase,
                                       watched.looks,   watched.text, &watched.stack};
}

static void put_writer(void) {
    if (watched.writer.tag) {
        sr_probe_put(&watched.writer);
    }
    if (saving.stack.depth > 0) {
        sr_probe_put(
            &(sr_probe_record){.tag = SR_PROBE_SAVED, .bits = saving.fate, .stack = &saving.stack});
    }
}

static void allocated(const void *memory, size_t size) {
    if (overlaps_watched(memory, size)) {
        watched.writer.tag = 0;
        remember_watched();
    }
}

static bool is_seeking(void) {
    return saving.is_sought && sr_probe.phase == SR_PROBE_SAVE && sr_probe.tick == traced_tick;
}

/* ---- Events ---- */

static bool is_traced(void) {
    return sr_probe.tick == traced_tick && sr_probe.phase <= SR_PROBE_STEP && !sr_probe.aside &&
           event_count < MAX_EVENTS;
}

static void put_event(const event *seen) {
    if (lists_events) {
        char text[48];
        snprintf(text, sizeof text, "%d %d %lu %llx", (int)seen->action, (int)seen->memory,
                 (unsigned long)seen->size, (unsigned long long)(uintptr_t)seen->address);
        sr_probe_put(
            &(sr_probe_record){SR_PROBE_EVENT, seen->path, seen->site, seen->value, text, NULL});
    } else if (event_count == wanted_event) {
        sr_probe_put_here((sr_probe_record){.tag = SR_PROBE_EVENT_STACK});
        put_writer();
    }
    event_count++;
}

static void put_leaf(void *user, const sr_probe_leaf *leaf) {
    event part = *(const event *)user;
    const uint8_t *start = sr_probe.state + leaf->offset;
    bool is_hole = leaf->schema->type == SR_TYPE_STRUCT;
    if (!is_hole) {
        put_event(&(event){part.site, part.action, part.memory, start, leaf->size, leaf->path,
                           value_at(start, leaf->size)});
    } else if (part.address >= start && part.address + part.size <= start + leaf->size) {
        put_event(&part);
    }
}

/* A store that also covers values is a struct being copied, with its padding. */
static void put_hole_store(void *user, const sr_probe_leaf *leaf) {
    const event *store = user;
    size_t offset = (size_t)(store->address - sr_probe.state);
    if (wants_holes && leaf->schema->type == SR_TYPE_STRUCT && store->value != 0 &&
        offset >= leaf->offset && offset + store->size <= leaf->offset + leaf->size) {
        sr_probe_put_here((sr_probe_record){SR_PROBE_HOLE_STORE, leaf->schema->name,
                                            leaf->schema->size, offset - leaf->struct_offset,
                                            leaf->path, NULL});
        wants_holes = false;
    }
}

/* Addresses differ without meaning anything, so of a pointer only being null counts, and a block
 * that may hold pointers or padding counts only where it is a static. */
static void trace_access(event *seen, bool is_pointer) {
    size_t offset;
    bool is_read = seen->action != SR_PROBE_STORED;
    seen->memory = sr_probe_on_stack(seen->address) ? SR_PROBE_IN_STACK
                   : IS_STATIC(seen->address)       ? SR_PROBE_IN_STATIC
                                                    : SR_PROBE_IN_STATE;
    if (seen->size <= MAX_VALUE_BYTES) {
        seen->value = value_at(seen->address, seen->size);
        seen->value = is_pointer ? seen->value != 0 : seen->value;
    }
    /* Before the tick, it is `digest` or a pilot that reads. */
    if (is_read &&
        (seen->memory == SR_PROBE_IN_STACK || !(has_simulated || sr_probe_simulating()))) {
        return;
    }
    if (sr_probe_in_state(seen->address, &offset)) {
        sr_probe_each_leaf(offset, seen->size < MAX_LEAF_BYTES ? seen->size : MAX_LEAF_BYTES,
                           wants_holes ? put_hole_store : put_leaf, seen);
    } else if (seen->size <= sizeof(uint64_t) ||
               (seen->size <= MAX_VALUE_BYTES && seen->memory == SR_PROBE_IN_STATIC)) {
        put_event(seen);
    }
}

void sr_probe_accesses(uint32_t site, uint32_t how, uint64_t address, uint64_t size) {
    bool is_read = how & SR_PROBE_READS;
    size_t offset;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): instrumented code passes numbers */
    const uint8_t *bytes = (const uint8_t *)(uintptr_t)address;
    event seen = {site, is_read ? SR_PROBE_LOADED : SR_PROBE_STORED, .address = bytes,
                  .size = (size_t)size};
    if (!sr_probe.game || size == 0) {
        return;
    }
    if (!is_read) {
        look_at_watched(site, overlaps_watched(seen.address, seen.size));
    } else if (is_seeking() && size == watched.size && !(saving.fate & SR_PROBE_WAS_READ) &&
               value_at(seen.address, seen.size) == saving.value) {
        saving.fate |= SR_PROBE_WAS_READ;
        sr_probe_stack_take(&saving.stack);
    }
    if (how & SR_PROBE_INLINE) {
        seen.action = SR_PROBE_LOADED_INLINE;
        if (is_read && is_traced()) {
            trace_access(&seen, how & SR_PROBE_OF_POINTER);
        }
    } else if (wants_holes
                   ? !is_read && sr_probe_simulating() && sr_probe_in_state(seen.address, &offset)
                   : is_traced()) {
        trace_access(&seen, how & SR_PROBE_OF_POINTER);
    }
}

void sr_probe_yields(uint32_t site, uint64_t value, uint32_t size) {
    look_at_watched(site, false);
    if (sr_probe.game && is_traced() && sr_probe_simulating()) {
        put_event(&(event){site, SR_PROBE_YIELDED, .size = size,
                           .value = size == 4 ? (uint32_t)value : value});
    }
}

static void find_field(void *user, const sr_probe_leaf *leaf) {
    if (leaf->schema->type != SR_TYPE_STRUCT && strcmp(leaf->path, user) == 0) {
        watched.offset = (int64_t)leaf->offset;
        watched.size = leaf->size;
    }
}

static void start(void) {
    wants_holes = sr_probe_setting_is("trace", "holes");
    wants_first_in_draw = sr_probe_setting_is("event", "draw");
    traced_tick = wants_holes ? INT32_MIN : (int32_t)sr_probe_number("trace", INT32_MIN);
    lists_events = !sr_probe_setting("event");
    wanted_event = wants_first_in_draw || sr_probe_setting_is("event", "end")
                       ? -1
                       : sr_probe_number("event", -1);
    watched.offset = sr_probe_number("watch-offset", -1);
    watched.size = 1;
    if (sr_probe_setting("watch-field") && sr_probe.game->schema) {
        sr_probe_each_leaf(0, sr_probe.game->schema->size, find_field,
                           (void *)sr_probe_setting("watch-field"));
    }
    if (sr_probe_setting("watch-bytes")) {
        char *size;
        uintptr_t address = (uintptr_t)strtoull(sr_probe_setting("watch-bytes"), &size, 16);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the same in every play of this program */
        watched.address = (const uint8_t *)address;
        watched.size = strtoul(size + 1, NULL, 10);
    }
    saving.is_sought = sr_probe_setting("sought");
    saving.value = saving.is_sought ? strtoull(sr_probe_setting("sought"), NULL, 16) : 0;
}

static void enter(void) {
    watched.address = watched.offset >= 0 ? sr_probe.state + watched.offset : watched.address;
    remember_watched();
    saving.fate = is_seeking() ? 0 : saving.fate;
}

static void leave(void) {
    has_simulated |= sr_probe_simulating() && is_traced();
}

static void finish(void) {
    if (!lists_events && wanted_event < 0) {
        put_writer();
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .leave = leave, .finish = finish,
                  .allocated = allocated)

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */

static void put_result(const char *name, uint64_t value) {
    if (is_traced()) {
        put_event(&(event){0, SR_PROBE_STORED, SR_PROBE_IN_STATE, NULL, sizeof value, name, value});
    }
}

#define WRAP_SCORE(function)                                                                       \
    void __real_##function(sr_ctx *ctx, int64_t points);                                           \
    void __wrap_##function(sr_ctx *ctx, int64_t points) {                                          \
        __real_##function(ctx, points);                                                            \
        put_result(SR_PROBE_SCORE, (uint64_t)sr_ctx_score(ctx));                                   \
    }

WRAP_SCORE(sr_ctx_set_score)
WRAP_SCORE(sr_ctx_add_score)

void __real_sr_ctx_end(sr_ctx *ctx);
void __wrap_sr_ctx_end(sr_ctx *ctx) {
    __real_sr_ctx_end(ctx);
    put_result(SR_PROBE_ENDED, 1);
}

void __real_sr_saver_write(sr_saver *saver, const void *bytes, size_t size);
void __wrap_sr_saver_write(sr_saver *saver, const void *bytes, size_t size) {
    __real_sr_saver_write(saver, bytes, size);
    for (size_t at = 0; is_seeking() && at + watched.size <= size; at++) {
        if (value_at((const uint8_t *)bytes + at, watched.size) == saving.value) {
            saving.fate |= SR_PROBE_WAS_KEPT;
        }
    }
    if (is_seeking() && !(saving.fate & SR_PROBE_WAS_READ)) {
        sr_probe_stack_take(&saving.stack);
    }
}

/* NOLINTEND(bugprone-reserved-identifier) */
