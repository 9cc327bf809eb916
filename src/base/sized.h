/* Structs that start with their own size and only grow. */
#ifndef SR_BASE_SIZED_H
#define SR_BASE_SIZED_H

#include "base/fail.h"

#include <string.h>

/* Copies the caller's struct, whose missing tail becomes zeros. A struct that grows must go on
 * passing its size in release 1.0 as `first_size`. */
static inline bool sr_sized_copy(void *to, size_t size, size_t first_size, const void *from,
                                 sr_error *error) {
    uint32_t stated = 0;
    if (!from) {
        return sr_fail(error, SR_ERROR_INVALID, "a descriptor is NULL");
    }
    memcpy(&stated, from, sizeof stated);
    size_t given = stated ? stated : first_size;
    if (given < first_size || given > size) {
        return sr_fail(error, SR_ERROR_VERSION,
                       "a descriptor's size is %u, where this library's is %u: set it to sizeof "
                       "the struct, and link a library no older than the headers",
                       (unsigned)given, (unsigned)size);
    }
    memset(to, 0, size);
    memcpy(to, from, given);
    return true;
}

#endif
