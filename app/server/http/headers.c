#include "server/http/headers.h"

#include <event2/http.h>
#include <strings.h>

/* Tokens travel in a header and never in a cookie, so an origin is granted nothing of a player's.
 */
static void add_cors(struct evkeyvalq *headers, const char *const *allowed, const char *origin) {
    if (!allowed || !*allowed) {
        return;
    }
    evhttp_add_header(headers, "Vary", "Origin");
    for (; *allowed; allowed++) {
        bool any = strcmp(*allowed, "*") == 0;
        if (any || (origin && strcasecmp(*allowed, origin) == 0)) {
            evhttp_add_header(headers, "Access-Control-Allow-Origin", any ? "*" : origin);
            evhttp_add_header(headers, "Access-Control-Expose-Headers", "Retry-After");
            return;
        }
    }
}

static void add_number(struct evkeyvalq *headers, const char *name, long long number) {
    char text[24];
    snprintf(text, sizeof text, "%lld", number);
    evhttp_add_header(headers, name, text);
}

static void add_if_any(struct evkeyvalq *headers, const char *name, const char *value) {
    if (value && *value) {
        evhttp_add_header(headers, name, value);
    }
}

void headers_add(struct evkeyvalq *headers, const service_config *config, const char *origin,
                 const response *answer) {
    if (answer->content_type) {
        evhttp_add_header(headers, "Content-Type", answer->content_type);
        add_number(headers, "Content-Length", (long long)answer->body.size);
    }
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    add_if_any(headers, "Cache-Control", answer->cache_control);
    add_if_any(headers, "ETag", answer->etag);
    add_if_any(headers, "Allow", answer->allow);
    if (answer->refusal == REASON_UNAUTHORIZED) {
        evhttp_add_header(headers, "WWW-Authenticate", "Bearer");
    }
    if (answer->retry_after_seconds) {
        add_number(headers, "Retry-After", answer->retry_after_seconds);
    }
    add_cors(headers, config->origins, origin);
}

void headers_add_preflight(struct evkeyvalq *headers) {
    evhttp_add_header(headers, "Access-Control-Allow-Methods", "GET, POST, PATCH");
    evhttp_add_header(headers, "Access-Control-Allow-Headers", "Authorization, Content-Type");
    evhttp_add_header(headers, "Access-Control-Max-Age", "7200");
}
