#include "client/http.h"

#include "common/clock.h"
#include "common/json.h"
#include "common/words.h"
#include "run/wire.h"

#include <stdlib.h>
#include <unistd.h>

#define MAX_ANSWER_BYTES ((size_t)8 << 20)
#define FIRST_PAUSE_MS 250
#define MAX_PAUSE_MS 2000
#define HTTP_FIRST_REFUSAL 300
#define HTTP_TOO_MANY 429
#define HTTP_FIRST_SERVER_ERROR 500

int64_t http_deadline_ms(const http_link *link) {
    return monotonic_us() / 1000 + (int64_t)link->patience_seconds * 1000;
}

bool http_pause(int64_t *pause_ms, int64_t deadline_ms) {
    if (monotonic_us() / 1000 + *pause_ms > deadline_ms) {
        return false;
    }
    sleep((unsigned)(*pause_ms / 1000));
    usleep((useconds_t)(*pause_ms % 1000 * 1000));
    *pause_ms = 2 * *pause_ms < MAX_PAUSE_MS ? 2 * *pause_ms : MAX_PAUSE_MS;
    return true;
}

static size_t collect(char *bytes, size_t size, size_t count, void *user) {
    sr_writer *answer = user;
    sr_put_raw(answer, bytes, size * count);
    return answer->failed || answer->size > MAX_ANSWER_BYTES ? 0 : size * count;
}

static CURLcode perform(http_link *link, const http_request *asked, sr_writer *answer) {
    CURL *curl = link->curl;
    char *url = word_format("%s%s", link->url, asked->path);
    char *type = word_format("Content-Type: %s", asked->content_type ? asked->content_type : "");
    struct curl_slist *headers = curl_slist_append(NULL, type);
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "samerun/" SR_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)link->patience_seconds);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    if (asked->token) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, asked->token);
    }
    if (asked->content_type) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)asked->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, asked->body.data);
    }
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    free(type);
    free(url);
    return code;
}

/* Sets `*again` if the failure may pass. Nobody listening counts only once somebody has been. */
static json_t *ask_once(http_link *link, const http_request *asked, bool *again, sr_error *error) {
    sr_writer answer = {0};
    CURLcode code = perform(link, asked, &answer);
    json_t *json = answer.size ? json_loadb((const char *)answer.data, answer.size, 0, NULL) : NULL;
    sr_writer_free(&answer);
    long status = 0;
    curl_easy_getinfo(link->curl, CURLINFO_RESPONSE_CODE, &status);
    snprintf(link->refusal, sizeof link->refusal, "%s", json_text_at(json, "reason"));
    link->has_answered = link->has_answered || status != 0;

    *again = status == HTTP_TOO_MANY || status >= HTTP_FIRST_SERVER_ERROR ||
             (code != CURLE_OK && link->has_answered);
    if (code != CURLE_OK) {
        sr_error_set(error, SR_ERROR_SYSTEM, "cannot reach %s: %s", link->url,
                     curl_easy_strerror(code));
    } else if (status < HTTP_FIRST_REFUSAL && json_is_object(json)) {
        link->refusal[0] = '\0';
        return json;
    } else if (*link->refusal) {
        sr_error_set(error, *again ? SR_ERROR_SYSTEM : SR_ERROR_INVALID, "%s",
                     json_text_at(json, "message"));
    } else {
        sr_error_set(error, SR_ERROR_SYSTEM,
                     "%s answered with status %ld, and not as a Samerun service does", link->url,
                     status);
    }
    json_decref(json);
    return NULL;
}

json_t *http_ask(http_link *link, const http_request *asked, sr_error *error) {
    int64_t deadline_ms = http_deadline_ms(link);
    for (int64_t pause_ms = FIRST_PAUSE_MS;;) {
        bool again = false;
        json_t *json = ask_once(link, asked, &again, error);
        curl_off_t wanted_seconds = 0;
        curl_easy_getinfo(link->curl, CURLINFO_RETRY_AFTER, &wanted_seconds);
        if (wanted_seconds > 0 && wanted_seconds < INT32_MAX) {
            pause_ms = wanted_seconds * 1000;
        }
        if (json || !again || !http_pause(&pause_ms, deadline_ms)) {
            return json;
        }
    }
}
