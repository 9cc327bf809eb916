#include "server/boards/reason.h"

#include "common/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_PARTICULARS_BYTES 400

static const struct {
    const char *name;
    int http_status;
    const char *sentence;
} reasons[] = {
#define REASON_ROW(constant, name, status, sentence) {name, status, sentence},
    SERVER_REASONS(REASON_ROW)};

const char *reason_name(reason why) {
    return reasons[why].name;
}

int reason_http_status(reason why) {
    return reasons[why].http_status;
}

reason reason_of_name(const char *name) {
    for (reason why = REASON_NONE; why < REASON_COUNT; why++) {
        if (strcmp(reasons[why].name, name) == 0) {
            return why;
        }
    }
    return REASON_NONE;
}

bool problem_set(problem *cause, reason why) {
    cause->reason = why;
    snprintf(cause->message, sizeof cause->message, "%s", reasons[why].sentence);
    return false;
}

bool problem_set_detail(problem *cause, reason why, const char *format, ...) {
    char particulars[MAX_PARTICULARS_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(particulars, sizeof particulars, format, arguments);
    va_end(arguments);

    /* They may quote a module or a request, and may have been cut inside a character. */
    json_t *clean = json_of_text(particulars);
    cause->reason = why;
    snprintf(cause->message, sizeof cause->message, "%s (%s)", reasons[why].sentence,
             clean ? json_string_value(clean) : "");
    json_decref(clean);
    return false;
}
