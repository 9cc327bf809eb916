/* A stable sort. qsort leaves equal items in an order that differs between C libraries. */
#ifndef SAMERUN_SORT_H
#define SAMERUN_SORT_H

#include <samerun/arena.h>

SR_BEGIN_DECLS

/* Whether `first` must come before `second`. */
typedef bool (*sr_sort_before)(const void *first, const void *second, void *user);

/* Sorts `count` items of `size` bytes in O(n log n); equal ones keep their order. To sort columns,
 * sort their indices. Borrows count / 2 items of scratch, and returns false, having changed
 * nothing, if those do not fit. */
SR_API bool sr_sort(void *items, size_t count, size_t size, sr_sort_before before, void *user,
                    sr_arena *scratch);

SR_END_DECLS

#endif
