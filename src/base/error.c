#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *sr_status_name(sr_status status) {
    static const char *const names[] = {
        [SR_OK] = "ok",
        [SR_ERROR_INVALID] = "invalid",
        [SR_ERROR_NO_MEMORY] = "no_memory",
        [SR_ERROR_BAD_GAME] = "bad_game",
        [SR_ERROR_BAD_PARAM] = "bad_param",
        [SR_ERROR_NOT_REPLAY] = "not_replay",
        [SR_ERROR_TRUNCATED] = "truncated",
        [SR_ERROR_DAMAGED] = "damaged",
        [SR_ERROR_VERSION] = "version",
        [SR_ERROR_TOO_LARGE] = "too_large",
        [SR_ERROR_TOO_LONG] = "too_long",
        [SR_ERROR_WRONG_GAME] = "wrong_game",
        [SR_ERROR_WRONG_RULES] = "wrong_rules",
        [SR_ERROR_DESYNC] = "desync",
        [SR_ERROR_WRONG_RESULT] = "wrong_result",
        [SR_ERROR_CHEAT] = "cheat",
        [SR_ERROR_TRAP] = "trap",
        [SR_ERROR_UNSUPPORTED] = "unsupported",
        [SR_ERROR_SYSTEM] = "system",
    };
    return (size_t)status < sizeof names / sizeof names[0] ? names[status] : "unknown";
}

void sr_error_set(sr_error *error, sr_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    /* Through a copy, since an argument may be the message that is being replaced. */
    sr_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
}

void sr_error_append(sr_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}
