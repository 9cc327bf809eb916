/* What kind of client sent a run, for grouping desyncs. */
#ifndef APP_SERVER_ROUTES_CLIENT_NAME_H
#define APP_SERVER_ROUTES_CLIENT_NAME_H

#include "server/store/runs.h"

/* A browser becomes its engine and system, such as "Safari on iOS", which identifies nobody. Any
 * other program keeps the start of its User-Agent, in plain ASCII. `user_agent` may be NULL. */
void client_name(const char *user_agent, char name[CLIENT_NAME_SIZE]);

#endif
