/* A qsort that keeps equal items in their order or, with vary=ties, reverses them. C allows both,
 * and C libraries differ. Also the probe's side of ../overlay, which does the like for C++. */
#include "choices.h"
#include "wrapped.h"

#include <stdlib.h>
#include <string.h>

typedef int (*comparison)(const void *a, const void *b);

typedef struct ordering {
    comparison compare;
    int later_sign; /* of the comparison of an item with an earlier, equal one */
} ordering;

/* What the overlay calls. */
int sr_probe_reverses_ties(void);
void sr_probe_tied(void);

int sr_probe_reverses_ties(void) {
    return !sr_probe_varies(SR_PROBE_TIES) ? 0 : sr_probe_is_at_limit() ? 2 : 1;
}

void sr_probe_tied(void) {
    sr_probe_put_use(sr_probe_last_block);
}

static int compare_pointers(const void *a, const void *b, void *user) {
    const ordering *order = user;
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    int sign = order->compare(first, second);
    if (sign != 0) {
        return sign;
    }
    if (order->later_sign < 0 && sr_probe_is_at_limit()) {
        sr_probe_tied();
    }
    return first > second ? order->later_sign : -order->later_sign;
}

static int compare_items(const void *a, const void *b, void *user) {
    return ((const ordering *)user)->compare(a, b);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
SR_PROBE_STAND_IN void qsort(void *items, size_t count, size_t size, comparison compare) {
    ordering order = {compare, 1};
    if (count < 2 || size == 0 || !sr_probe_simulating()) {
        qsort_r(items, count, size, compare_items, &order);
        return;
    }
    order.later_sign = sr_probe_varies(SR_PROBE_TIES) ? -1 : 1;
    char **sorted = malloc(count * sizeof *sorted);
    char *copy = malloc(count * size);
    if (!sorted || !copy) {
        abort();
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (char *)items + i * size;
    }
    qsort_r(sorted, count, sizeof *sorted, compare_pointers, &order);
    for (size_t i = 0; i < count; i++) {
        memcpy(copy + i * size, sorted[i], size);
    }
    memcpy(items, copy, count * size);
    free(copy);
    free(sorted);
}

typedef struct rehashing {
    bool is_due;
    size_t buckets;
} rehashing;

#define MOST_SHUFFLED 256

/* libstdc++ asks this before it inserts into an unordered container. Rehashing into a few buckets
 * changes the order in which the container lists its items. */
rehashing sr_probe_usual_rehash(const void *policy, size_t buckets, size_t count,
                                size_t added) __asm__("__real_" SR_PROBE_WRAPPED_CXX)
    __attribute__((weak));
rehashing sr_probe_rehash(const void *policy, size_t buckets, size_t count,
                          size_t added) __asm__("__wrap_" SR_PROBE_WRAPPED_CXX);

rehashing sr_probe_rehash(const void *policy, size_t buckets, size_t count, size_t added) {
    rehashing usual = sr_probe_usual_rehash(policy, buckets, count, added);
    bool varies = count > 0 && count < MOST_SHUFFLED && sr_probe_varies(SR_PROBE_HASH_ORDER);
    return varies ? (rehashing){true, 2 + count % 2 + count / 4} : usual;
}
