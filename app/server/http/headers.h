/* The headers of a response. */
#ifndef APP_SERVER_HTTP_HEADERS_H
#define APP_SERVER_HTTP_HEADERS_H

#include "server/api.h"

struct evkeyvalq;

/* `origin` is the request's, or NULL. */
void headers_add(struct evkeyvalq *headers, const service_config *config, const char *origin,
                 const response *answer);

/* What the answer to an OPTIONS request has besides. */
void headers_add_preflight(struct evkeyvalq *headers);

#endif
