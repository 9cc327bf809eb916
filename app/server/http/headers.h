/* The headers of a response. */
#ifndef APP_SERVER_HTTP_HEADERS_H
#define APP_SERVER_HTTP_HEADERS_H

#include "server/routes/api.h"

struct MHD_Response;

/* What --cors answers to this origin, which may be NULL: itself, "*", or NULL to refuse it. */
const char *headers_allowed_origin(const service_config *config, const char *origin);

/* `origin` is the request's, or NULL. */
void headers_add(struct MHD_Response *headers, const service_config *config, const char *origin,
                 const response *answer);

/* What the answer to an OPTIONS request has besides. */
void headers_add_preflight(struct MHD_Response *headers);

#endif
