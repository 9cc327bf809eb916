/* Filling in errors. */
#ifndef SR_BASE_FAIL_H
#define SR_BASE_FAIL_H

#include <samerun/error.h>

void sr_error_set(sr_error *error, sr_status status, const char *format, ...) SR_PRINTF(3);

/* Adds to the message, as far as it fits. */
void sr_error_append(sr_error *error, const char *format, ...) SR_PRINTF(2);

/* Fills `error`, which may be NULL, and is false: `return sr_fail(error, status, format, …);` */
#define sr_fail(...) (sr_error_set(__VA_ARGS__), false)
#define sr_fail_memory(error) sr_fail(error, SR_ERROR_NO_MEMORY, "out of memory")

#endif
