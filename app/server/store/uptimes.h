/* The spans of time in which each server was up. */
#ifndef APP_SERVER_STORE_UPTIMES_H
#define APP_SERVER_STORE_UPTIMES_H

#include "server/store/store.h"

/* Both ends are part of it. */
typedef struct time_span {
    int64_t from_ms, until_ms;
} time_span;

/* Stores a span, or its new end. It has ended for good unless it is stored again by `due_ms`. */
void uptime_put(store *db, int64_t server, time_span span, int64_t due_ms);

bool uptime_has_other_server(store *db, int64_t server, int64_t now_ms);

/* Whether a span that has ended for good did so before `during` was over, at most `lasting_ms`
 * before it began, and no other had begun in its place by then. */
bool uptime_has_vacancy(store *db, time_span during, int64_t lasting_ms, int64_t now_ms);

/* The latest end of the spans that hold this time; 0 if none does. */
int64_t uptime_find_until(store *db, int64_t time_ms);

void uptimes_delete_before(store *db, int64_t time_ms);

#endif
