/* Arrays that grow. As with words, running out of memory for one ends the program. */
#ifndef APP_COMMON_LIST_H
#define APP_COMMON_LIST_H

#include "common/words.h"

#include <stdlib.h>

static inline void *list_insist(void *memory) {
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

/* Zeroed items, to be freed. */
static inline void *list_allocate(size_t count, size_t size) {
    return list_insist(calloc(count, size));
}

/* Makes room for one more item. The capacity is not stored: it is `count`, rounded up to a power of
 * two. */
static inline void *list_grow(void *items, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? list_insist(reallocarray(items, count ? 2 * count : 1, size)) : items;
}

/* The new last item, to assign to: LIST_ADD(runs, run_count) = run; */
#define LIST_ADD(items, count)                                                                     \
    (*((items) = list_grow(items, count, sizeof(__typeof__(*(items)))), &(items)[(count)++]))

#endif
