/* Carries out a layout's moves: state to canonical bytes, and back. */
#include "base/fail.h"
#include "state/layout.h"
#include "state/scalar.h"

#include <inttypes.h>

typedef struct walker {
    void (*span)(const struct walker *w, sr_type type, const uint8_t *memory, size_t size);
    void *target;
    const uint8_t *state;
    sr_error *error;
} walker;

static bool walk_array(const walker *w, const sr_move *array, const uint8_t *first, uint64_t live);

/* Visits the live spans of the moves from `move` up to `end`. */
static bool walk(const walker *w, const sr_move *move, const sr_move *end, const uint8_t *base) {
    uint64_t counts[SR_MAX_COUNTS];
    for (; move < end; move += 1 + move->body) {
        const uint8_t *memory = base + move->offset;
        if (move->kind == SR_MOVE_ARRAY) {
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): its count came before */
            uint64_t live = move->slot == SR_NO_COUNT ? move->capacity : counts[move->slot];
            if (!walk_array(w, move, memory, live)) {
                return false;
            }
            continue;
        }
        if (move->kind == SR_MOVE_COUNT) {
            counts[move->slot] = sr_scalar_read(move->type, memory);
        }
        w->span(w, move->type, memory, move->size);
    }
    return true;
}

static bool walk_array(const walker *w, const sr_move *array, const uint8_t *first, uint64_t live) {
    if (live > array->capacity) {
        return sr_fail(w->error, SR_ERROR_TRAP,
                       "the state's %s is %" PRId64 ", but %s holds 0 to %u elements",
                       array->field->count, (int64_t)live, array->field->name, array->capacity);
    }
    if (array->dense) {
        if (live > 0) {
            w->span(w, array->type, first, (size_t)live * array->size);
        }
        return true;
    }
    for (size_t i = 0; i < live; i++) {
        if (!walk(w, array + 1, array + 1 + array->body, first + i * array->size)) {
            return false;
        }
    }
    return true;
}

static bool walk_state(const sr_layout *layout, walker w) {
    return walk(&w, layout->moves, layout->moves + layout->count, w.state);
}

static void hash_span(const walker *w, sr_type type, const uint8_t *memory, size_t size) {
    if (sr_type_is_plain(type)) {
        sr_hasher_add(w->target, memory, size);
    } else {
        sr_hasher_add_scalars(w->target, type, memory, size);
    }
}

static void save_span(const walker *w, sr_type type, const uint8_t *memory, size_t size) {
    uint8_t *space = sr_put_space(w->target, size);
    if (space && sr_type_is_plain(type)) {
        memcpy(space, memory, size);
    } else if (space) {
        sr_scalars_encode(type, memory, size, space);
    }
}

static void copy_span(const walker *w, sr_type type, const uint8_t *memory, size_t size) {
    (void)type;
    memcpy((uint8_t *)w->target + (memory - w->state), memory, size);
}

bool sr_layout_hash(const sr_layout *layout, const void *state, sr_hasher *hasher,
                    sr_error *error) {
    return walk_state(layout, (walker){hash_span, hasher, state, error});
}

bool sr_layout_save(const sr_layout *layout, const void *state, sr_writer *out, sr_error *error) {
    return walk_state(layout, (walker){save_span, out, state, error});
}

bool sr_layout_copy(const sr_layout *layout, const void *state, void *copy, sr_error *error) {
    return walk_state(layout, (walker){copy_span, copy, state, error});
}

/* Loading goes over the bytes twice: first to check them, then to write. */
typedef struct loader {
    sr_reader in;
    bool writes;
} loader;

typedef struct count_change {
    uint64_t before, after;
} count_change;

static sr_bytes load_span(loader *l, sr_type type, uint8_t *memory, size_t size) {
    sr_bytes bytes = sr_get_raw(&l->in, size);
    if (!l->writes) {
        for (size_t i = 0; type == SR_TYPE_BOOL && i < bytes.size; i++) {
            l->in.failed |= bytes.data[i] > 1;
        }
    } else if (SR_LITTLE_ENDIAN) {
        memcpy(memory, bytes.data, bytes.size);
    } else {
        size_t width = sr_type_size(type);
        for (size_t at = 0; at < bytes.size; at += width) {
            sr_scalar_write(type, memory + at, sr_load_le(bytes.data + at, width));
        }
    }
    return bytes;
}

static count_change load_count(loader *l, const sr_move *move, uint8_t *memory) {
    count_change change = {.before = sr_scalar_read(move->type, memory)};
    sr_bytes bytes = load_span(l, move->type, memory, move->size);
    uint8_t loaded[sizeof(uint64_t)];
    sr_scalar_write(move->type, loaded, sr_load_le(bytes.data, bytes.size));
    change.after = sr_scalar_read(move->type, loaded);
    return change;
}

static void load(loader *l, const sr_move *move, const sr_move *end, uint8_t *base);

static void load_array(loader *l, const sr_move *array, uint8_t *first, count_change live) {
    if (live.after > array->capacity) {
        l->in.failed = true;
        return;
    }
    size_t after = (size_t)live.after;
    size_t before = live.before < array->capacity ? (size_t)live.before : array->capacity;
    if (l->writes && before > after) {
        memset(first + after * array->size, 0, (before - after) * array->size);
    }
    if (array->dense) {
        load_span(l, array->type, first, after * array->size);
        return;
    }
    for (size_t i = 0; i < after && !l->in.failed; i++) {
        load(l, array + 1, array + 1 + array->body, first + i * array->size);
    }
}

static void load(loader *l, const sr_move *move, const sr_move *end, uint8_t *base) {
    count_change counts[SR_MAX_COUNTS];
    for (; move < end && !l->in.failed; move += 1 + move->body) {
        uint8_t *memory = base + move->offset;
        if (move->kind == SR_MOVE_SPAN) {
            load_span(l, move->type, memory, move->size);
        } else if (move->kind == SR_MOVE_COUNT) {
            counts[move->slot] = load_count(l, move, memory);
        } else {
            count_change whole = {move->capacity, move->capacity};
            load_array(l, move, memory, move->slot == SR_NO_COUNT ? whole : counts[move->slot]);
        }
    }
}

bool sr_layout_load(const sr_layout *layout, void *state, sr_bytes canonical) {
    const sr_move *end = layout->moves + layout->count;
    loader checker = {sr_reader_over(canonical), false};
    load(&checker, layout->moves, end, state);
    if (!sr_reader_done(&checker.in)) {
        return false;
    }
    loader writer = {sr_reader_over(canonical), true};
    load(&writer, layout->moves, end, state);
    return true;
}
