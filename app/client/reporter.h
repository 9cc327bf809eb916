/* Carries progress reports to the service and receipts back, several at a time and without
 * blocking, so that it can be called from a game's frame. */
#ifndef APP_CLIENT_REPORTER_H
#define APP_CLIENT_REPORTER_H

#include "internal.h"

typedef struct reporter reporter;

/* `url` is a client's, and must outlast the reporter. NULL when out of memory. */
reporter *reporter_open(const char *url);
void reporter_close(reporter *self);

/* A report that cannot be sent is dropped, since the next one takes its place. */
void reporter_send(reporter *self, const char *report);

/* Does what can be done now, and returns the next answer that has arrived, or NULL. It lasts until
 * the next call. */
const char *reporter_take(reporter *self);

/* Whether any report is still on its way. */
bool reporter_is_busy(const reporter *self);

/* Sleeps until there may be something to take, or `fd` can be read, which it returns. -1 is no fd.
 */
bool reporter_wait(reporter *self, int fd);

#endif
