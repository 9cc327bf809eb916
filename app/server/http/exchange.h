/* One request and its response: libmicrohttpd's callbacks, each of which takes an `exchanges`. */
#ifndef APP_SERVER_HTTP_EXCHANGE_H
#define APP_SERVER_HTTP_EXCHANGE_H

#include "server/http/lane.h"
#include "server/http/sockets.h"

#include <microhttpd.h>

#define MAX_HEADER_BYTES 16384

typedef struct exchanges {
    service *shared;
    struct event *run_http;  /* any thread may activate it */
    lane *reading, *writing; /* a worker has no `writing` */
    sockets *upgraded;
    bool draining; /* requests are refused as busy */
} exchanges;

/* For MHD_OPTION_URI_LOG_CALLBACK, the only one that is shown the target as it was sent. */
void *exchange_begin(void *argument, const char *target, struct MHD_Connection *http);

enum MHD_Result exchange_advance(void *argument, struct MHD_Connection *http, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **context);

void exchange_end(void *argument, struct MHD_Connection *http, void **context,
                  enum MHD_RequestTerminationCode why);

#endif
