/* When the service could answer, so that its own outages are not held against players.
 *
 * A server that has crashed cannot note its outage, so each one notes the opposite: the spans of
 * time in which it was up. It extends its span in memory every second, and stores it now and then.
 * A time that no server's span covers was an outage. So was the time from the end of one server's
 * span to the start of another, since requests may still have been sent to it. */
#ifndef APP_SERVER_UPTIME_H
#define APP_SERVER_UPTIME_H

#include "server/store/store.h"

#define UPTIME_BEAT_MS 1000

/* One server's, for any number of threads. */
typedef struct uptime uptime;

/* NULL when out of memory. */
uptime *uptime_create(int64_t (*clock_ms)(void));

/* Calls uptime_beat from a thread of its own, until the uptime is destroyed. */
bool uptime_start(uptime *self, const char *database, sr_error *error);
void uptime_destroy(uptime *self);

/* Call every UPTIME_BEAT_MS, outside a transaction. A server that misses its beats was frozen. */
void uptime_beat(uptime *self, store *db);

/* The two below do nothing, and know of no outage, when `self` is NULL. */

/* Notes that a request which arrived at `since_ms` has just failed, by the service's fault. */
void uptime_note_failure(uptime *self, int64_t since_ms);

/* Whether there was an outage at some time from `from_ms` to `until_ms`. Call it in a transaction.
 */
bool uptime_had_outage(uptime *self, store *db, int64_t from_ms, int64_t until_ms);

#endif
