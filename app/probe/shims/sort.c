/* A qsort that keeps equal items in their order or, with ties=1, reverses them. C allows both, and
 * C libraries differ. */
#include "../probe.h"
#include "wrapped.h"

#include <stdlib.h>
#include <string.h>

typedef int (*comparison)(const void *a, const void *b);

typedef struct ordering {
    comparison compare;
    int later_sign; /* of the comparison of an item with an earlier, equal one */
} ordering;

static int compare_pointers(const void *a, const void *b, void *user) {
    const ordering *order = user;
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    int sign = order->compare(first, second);
    if (sign != 0) {
        return sign;
    }
    return first > second ? order->later_sign : -order->later_sign;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names */
SR_PROBE_WRAP(void, qsort, (void *items, size_t count, size_t size, comparison compare)) {
    if (count < 2 || size == 0 || !sr_probe_simulating()) {
        __real_qsort(items, count, size, compare);
        return;
    }
    ordering order = {compare, sr_probe_setting("ties") ? -1 : 1};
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
