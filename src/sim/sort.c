#include <samerun/sort.h>
#include <string.h>

typedef struct sorter {
    size_t size;
    sr_sort_before before;
    void *user;
    uint8_t *spare;
} sorter;

static void merge_sort(const sorter *s, uint8_t *items, size_t count) {
    if (count < 2) {
        return;
    }
    const size_t half = count / 2;
    uint8_t *right = items + half * s->size;
    merge_sort(s, items, half);
    merge_sort(s, right, count - half);
    if (!s->before(right, right - s->size, s->user)) {
        return;
    }
    memcpy(s->spare, items, half * s->size);
    const uint8_t *left = s->spare;
    const uint8_t *end = items + count * s->size;
    /* Once the output reaches the right half's next item, the left half is used up. */
    for (uint8_t *out = items; out < right; out += s->size) {
        if (right < end && s->before(right, left, s->user)) {
            memcpy(out, right, s->size);
            right += s->size;
        } else {
            memcpy(out, left, s->size);
            left += s->size;
        }
    }
}

bool sr_sort(void *items, size_t count, size_t size, sr_sort_before before, void *user,
             sr_arena *scratch) {
    if (count < 2 || size == 0) {
        return true;
    }
    const size_t used = scratch->used;
    const sorter s = {size, before, user, sr_arena_alloc(scratch, count / 2, size)};
    if (s.spare != NULL) {
        merge_sort(&s, items, count);
    }
    scratch->used = used;
    return s.spare != NULL;
}
