/* The log: one JSON object a line on standard error, so that nobody's text can forge a line. */
#ifndef APP_SERVER_LOG_H
#define APP_SERVER_LOG_H

#include <jansson.h>

/* Writes "time", "level" and "event", then `fields`, which it frees. They may be NULL. */
void log_info(const char *event, json_t *fields);
void log_error(const char *event, const char *message, json_t *fields);

#endif
