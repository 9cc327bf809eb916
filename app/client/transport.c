#include "client/transport.h"

#include "client/curl_request.h"
#include "common/clock.h"
#include "common/words.h"

#include <stdlib.h>

struct transport {
    CURL *curl;
    const char *url;
};

transport *transport_open(const char *url) {
    transport *self = calloc(1, sizeof *self);
    if (!self || !(self->curl = curl_easy_init())) {
        free(self);
        return NULL;
    }
    self->url = url;
    return self;
}

void transport_close(transport *self) {
    if (self) {
        curl_easy_cleanup(self->curl);
        free(self);
    }
}

http_answer transport_exchange(transport *self, const http_request *asked, uint32_t idle_seconds) {
    CURL *curl = self->curl;
    http_answer answer = {0};
    struct curl_slist *headers = curl_request_prepare(curl, self->url, asked, &answer.body);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)idle_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)idle_seconds);
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    if (code != CURLE_OK) {
        answer.failure = curl_easy_strerror(code);
        return answer;
    }
    curl_off_t retry_seconds = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_seconds);
    answer.retry_after_ms = retry_seconds < INT32_MAX ? retry_seconds * MS_PER_SECOND : 0;
    return answer;
}

int64_t transport_now_ms(void) {
    return monotonic_us() / US_PER_MS;
}

int64_t transport_wall_clock_ms(void) {
    return wall_clock_ms();
}

void transport_sleep_ms(int64_t ms) {
    nanosleep(&(struct timespec){ms / MS_PER_SECOND, ms % MS_PER_SECOND * 1000000}, NULL);
}
