#include "server/log.h"

#include "common/json.h"
#include "server/boards/period.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static json_t *json_of_now(void) {
    int64_t now_ms = wall_clock_ms();
    time_t now = (time_t)(now_ms / MS_PER_SECOND);
    struct tm date;
    char text[sizeof "2026-07-22T23:59:59"];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now, &date));
    return json_sprintf("%s.%03dZ", text, (int)(now_ms % MS_PER_SECOND));
}

static void write_line(const char *level, const char *event, const char *message, json_t *fields) {
    json_t *line = json_pack("{s:o, s:s, s:s, s:o*}", "time", json_of_now(), "level", level,
                             "event", event, "message", message ? json_of_text(message) : NULL);
    json_object_update_new(line, fields);
    char *text = json_dumps(line, JSON_LINE);
    if (text) {
        fprintf(stderr, "%s\n", text);
    }
    free(text);
    json_decref(line);
}

void log_info(const char *event, json_t *fields) {
    write_line("info", event, NULL, fields);
}

void log_error(const char *event, const char *message, json_t *fields) {
    write_line("error", event, message, fields);
}
