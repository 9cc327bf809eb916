#include "server/http/headers.h"

#include <microhttpd.h>
#include <strings.h>

const char *headers_allowed_origin(const service_config *config, const char *origin) {
    for (const char *const *allowed = config->origins; allowed && *allowed; allowed++) {
        if (strcmp(*allowed, "*") == 0) {
            return "*";
        }
        if (origin && strcasecmp(*allowed, origin) == 0) {
            return origin;
        }
    }
    return NULL;
}

/* Only an origin that is listed by name may send cookies. */
static void add_cors(struct MHD_Response *headers, const service_config *config,
                     const char *origin) {
    const char *allowed = headers_allowed_origin(config, origin);
    if (config->origins && *config->origins) {
        MHD_add_response_header(headers, "Vary", "Origin");
    }
    if (allowed) {
        MHD_add_response_header(headers, "Access-Control-Allow-Origin", allowed);
        MHD_add_response_header(headers, "Access-Control-Expose-Headers", "Retry-After");
    }
    if (allowed && strcmp(allowed, "*") != 0) {
        MHD_add_response_header(headers, "Access-Control-Allow-Credentials", "true");
    }
}

static void add_number(struct MHD_Response *headers, const char *name, long long number) {
    char text[24];
    snprintf(text, sizeof text, "%lld", number);
    MHD_add_response_header(headers, name, text);
}

static void add_if_any(struct MHD_Response *headers, const char *name, const char *value) {
    if (value && *value) {
        MHD_add_response_header(headers, name, value);
    }
}

void headers_add(struct MHD_Response *headers, const service_config *config, const char *origin,
                 const response *answer) {
    add_if_any(headers, "Content-Type", answer->content_type);
    MHD_add_response_header(headers, "X-Content-Type-Options", "nosniff");
    add_if_any(headers, "Cache-Control", answer->cache_control);
    add_if_any(headers, "ETag", answer->etag);
    add_if_any(headers, "Set-Cookie", answer->set_cookie);
    add_if_any(headers, "Allow", answer->allow);
    if (answer->status == MHD_HTTP_UNAUTHORIZED) {
        MHD_add_response_header(headers, "WWW-Authenticate", "Bearer");
    }
    if (answer->retry_after_seconds) {
        add_number(headers, "Retry-After", answer->retry_after_seconds);
    }
    add_cors(headers, config, origin);
}

void headers_add_preflight(struct MHD_Response *headers) {
    MHD_add_response_header(headers, "Access-Control-Allow-Methods", "GET, POST, PUT, PATCH");
    MHD_add_response_header(headers, "Access-Control-Allow-Headers", "Authorization, Content-Type");
    MHD_add_response_header(headers, "Access-Control-Max-Age", "7200");
}
