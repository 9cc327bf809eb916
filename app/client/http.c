#include "client/http.h"

#include "common/clock.h"
#include "common/json.h"
#include "common/words.h"

#include <curl/curl.h>

#define FIRST_PAUSE_MS 125
/* Short, since a run without receipts is timed until its finish arrives. */
#define MAX_PAUSE_MS 1000
/* Long enough for a restart, and short enough for someone who has mistyped the address. */
#define UNKNOWN_ADDRESS_PATIENCE_MS 2000
#define MAX_IDLE_SECONDS 20u

enum {
    HTTP_FIRST_REFUSAL = 300,
    HTTP_BAD_REQUEST = 400,
    HTTP_TOO_LARGE = 413,
    HTTP_ADDRESS_TOO_LONG = 414,
    HTTP_TOO_MANY = 429,
    HTTP_HEADERS_TOO_LARGE = 431,
    HTTP_FIRST_SERVER_ERROR = 500
};

int64_t http_deadline_ms(const http_link *link) {
    return transport_now_ms() + link->patience_seconds * MS_PER_SECOND;
}

bool http_pause(int64_t *pause_ms, int64_t deadline_ms) {
    if (transport_now_ms() + *pause_ms > deadline_ms) {
        return false;
    }
    transport_sleep_ms(*pause_ms);
    *pause_ms = 2 * *pause_ms < MAX_PAUSE_MS ? 2 * *pause_ms : MAX_PAUSE_MS;
    return true;
}

char *http_escape(const char *text) {
    char *from_curl = curl_easy_escape(NULL, text, 0);
    char *copy = word_format("%s", from_curl ? from_curl : "");
    curl_free(from_curl);
    return copy;
}

/* A proxy speaks no JSON. If it finds fault with the request itself, it always will. */
static void explain_proxy(http_link *link, long status, sr_error *error) {
    bool too_large = status == HTTP_TOO_LARGE || status == HTTP_ADDRESS_TOO_LONG ||
                     status == HTTP_HEADERS_TOO_LARGE;
    if (too_large || status == HTTP_BAD_REQUEST) {
        snprintf(link->refusal, sizeof link->refusal, too_large ? "too_large" : "bad_request");
        sr_error_set(error, SR_ERROR_INVALID, "A proxy in front of the server refused this as %s.",
                     too_large ? "too large" : "malformed");
    } else {
        sr_error_set(error, SR_ERROR_SYSTEM,
                     "%s answered with status %ld, and not as a Samerun service does", link->url,
                     status);
    }
}

static bool may_pass(long status) {
    return status == 0 || status == HTTP_TOO_MANY || status >= HTTP_FIRST_SERVER_ERROR;
}

static json_t *read_answer(http_link *link, const http_answer *answer, sr_error *error) {
    const sr_writer *body = &answer->body;
    json_t *json = answer->status && body->size
                       ? json_loadb((const char *)body->data, body->size, 0, NULL)
                       : NULL;
    link->refusal[0] = '\0';
    if (answer->status < HTTP_FIRST_REFUSAL && json_is_object(json)) {
        return json;
    }
    snprintf(link->refusal, sizeof link->refusal, "%s", json_text_at(json, "reason"));
    if (answer->status == 0) {
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot reach %s: %s", link->url, answer->failure);
    } else if (*link->refusal) {
        sr_error_set(error, may_pass(answer->status) ? SR_ERROR_SYSTEM : SR_ERROR_INVALID, "%s",
                     json_text_at(json, "message"));
    } else {
        explain_proxy(link, answer->status, error);
    }
    json_decref(json);
    return NULL;
}

json_t *http_ask(http_link *link, const http_request *asked, sr_error *error) {
    int64_t deadline_ms = http_deadline_ms(link);
    int64_t unknown_deadline_ms = transport_now_ms() + UNKNOWN_ADDRESS_PATIENCE_MS;
    uint32_t idle_seconds =
        link->patience_seconds < MAX_IDLE_SECONDS ? link->patience_seconds : MAX_IDLE_SECONDS;
    for (int64_t pause_ms = FIRST_PAUSE_MS;;) {
        link->asked_ms = transport_wall_clock_ms();
        http_answer answer = transport_exchange(link->transport, asked, idle_seconds);
        json_t *json = read_answer(link, &answer, error);
        sr_writer_free(&answer.body);
        link->is_known = link->is_known || answer.status != 0;
        pause_ms = answer.retry_after_ms > 0 ? answer.retry_after_ms : pause_ms;
        bool gives_up_soon = !link->is_known && unknown_deadline_ms < deadline_ms;
        if (json || !may_pass(answer.status) ||
            !http_pause(&pause_ms, gives_up_soon ? unknown_deadline_ms : deadline_ms)) {
            return json;
        }
    }
}
