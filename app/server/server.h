/* A whole `serve` or `worker` process. */
#ifndef APP_SERVER_SERVER_H
#define APP_SERVER_SERVER_H

#include "server/service.h"

/* Gets the port, or 0 if the service does not listen. */
typedef void (*server_ready)(const service_config *config, int port, const void *user);

/* Listens and verifies as the service's config says, until SIGTERM or SIGINT. It then finishes the
 * requests and runs that it has begun; a second signal ends the process at once. */
bool server_run(service *shared, server_ready ready, const void *user, sr_error *error);

#endif
