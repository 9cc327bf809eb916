#include "diff/values.h"

#include "check/probe/protocol.h"
#include "common/list.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void value_list_add(value_list *list, const sr_value *value) {
    const char *path = words_add(&list->paths, "%s", value->path);
    LIST_ADD(list->items, list->count) = (sr_value){path, value->type, value->bits};
}

static bool add_visited(void *user, const sr_value *value) {
    value_list_add(user, value);
    return true;
}

void value_list_add_run(value_list *list, sr_run *run) {
    sr_result result;
    sr_run_result(run, &result);
    sr_run_values(run, add_visited, list);
    value_list_add(list, &(sr_value){SR_PROBE_SCORE, SR_TYPE_I64, (uint64_t)result.score});
    value_list_add(list, &(sr_value){SR_PROBE_ENDED, SR_TYPE_BOOL, result.ended});
}

static size_t slot_count(const value_list *list) {
    return 2 * list->count + 1;
}

/* The slot that holds the path, or the empty one where it belongs. */
static size_t *slot_of(const value_list *list, const char *path) {
    size_t slot = (size_t)(XXH3_64bits(path, strlen(path)) % slot_count(list));
    while (list->slots[slot] && strcmp(list->items[list->slots[slot] - 1].path, path) != 0) {
        slot = (slot + 1) % slot_count(list);
    }
    return &list->slots[slot];
}

const sr_value *value_list_find(value_list *list, const char *path) {
    if (!list->slots) {
        list->slots = list_allocate(slot_count(list), sizeof *list->slots);
        for (size_t i = list->count; i > 0; i--) {
            *slot_of(list, list->items[i - 1].path) = i;
        }
    }
    size_t number = *slot_of(list, path);
    return number ? &list->items[number - 1] : NULL;
}

void value_list_free(value_list *list) {
    free(list->items);
    free(list->slots);
    words_free(&list->paths);
    *list = (value_list){0};
}

bool value_is_float(const sr_value *value) {
    return value->type == SR_TYPE_F32 || value->type == SR_TYPE_F64;
}

static bool is_integer(const sr_value *value) {
    return !value_is_float(value) && value->type != SR_TYPE_FX;
}

static bool are_equal(const sr_value *a, const sr_value *b) {
    if (a->type == b->type || (is_integer(a) && is_integer(b))) {
        return a->bits == b->bits;
    }
    return sr_value_to_double(a) == sr_value_to_double(b);
}

/* Trying the same position first is quick, and pairs the values of a `digest` that repeats names.
 */
static const sr_value *counterpart(value_list *list, size_t position, const char *path) {
    if (position < list->count && strcmp(list->items[position].path, path) == 0) {
        return &list->items[position];
    }
    return value_list_find(list, path);
}

value_pair *value_list_compare(value_list *a, value_list *b, size_t *count) {
    value_pair *pairs = NULL;
    *count = 0;
    for (size_t i = 0; i < a->count; i++) {
        const sr_value *other = counterpart(b, i, a->items[i].path);
        if (!other || !are_equal(&a->items[i], other)) {
            LIST_ADD(pairs, *count) = (value_pair){&a->items[i], other};
        }
    }
    for (size_t i = 0; i < b->count; i++) {
        if (!counterpart(a, i, b->items[i].path)) {
            LIST_ADD(pairs, *count) = (value_pair){NULL, &b->items[i]};
        }
    }
    return pairs;
}

const char *value_pair_path(const value_pair *pair) {
    return pair->a ? pair->a->path : pair->b->path;
}

const char *value_text(const sr_value *value, char text[SR_VALUE_TEXT_SIZE]) {
    return value ? sr_value_format(value, text) : "absent";
}
