/* What the blocking and the non-blocking requests share. */
#ifndef APP_CLIENT_CURL_REQUEST_H
#define APP_CLIENT_CURL_REQUEST_H

#include "client/transport.h"

#include <curl/curl.h>

/* Sets a handle up for one request, whose answer goes to `body`. Returns its headers, to be freed
 * once it is over. The request's body must last as long. */
struct curl_slist *curl_request_prepare(CURL *curl, const char *url, const http_request *asked,
                                        sr_writer *body);

#endif
