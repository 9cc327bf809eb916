#include "client/reporter.h"

#include "client/curl_request.h"
#include "common/file.h"

#include <poll.h>
#include <stdlib.h>

#define LONGEST_WAIT_MS 1000

typedef struct exchange {
    CURL *curl; /* NULL while the slot is free */
    struct curl_slist *headers;
    char report[SR_RECEIPT_TEXT_SIZE];
    sr_writer answer;
} exchange;

struct reporter {
    const char *url;
    CURLM *multi;
    size_t open;
    exchange slots[SR_OPEN_REPORTS];
    char answer[SR_RECEIPT_TEXT_SIZE];
};

reporter *reporter_open(const char *url) {
    reporter *self = calloc(1, sizeof *self);
    if (!self || !(self->multi = curl_multi_init())) {
        free(self);
        return NULL;
    }
    self->url = url;
    return self;
}

static void release(reporter *self, exchange *slot) {
    curl_multi_remove_handle(self->multi, slot->curl);
    curl_easy_cleanup(slot->curl);
    curl_slist_free_all(slot->headers);
    sr_writer_free(&slot->answer);
    *slot = (exchange){0};
    self->open--;
}

void reporter_close(reporter *self) {
    if (!self) {
        return;
    }
    for (exchange *slot = self->slots; slot < self->slots + SR_OPEN_REPORTS; slot++) {
        if (slot->curl) {
            release(self, slot);
        }
    }
    curl_multi_cleanup(self->multi);
    free(self);
}

void reporter_send(reporter *self, const char *report) {
    exchange *slot = self->slots;
    while (slot < self->slots + SR_OPEN_REPORTS && slot->curl) {
        slot++;
    }
    if (self->open == SR_OPEN_REPORTS || !(slot->curl = curl_easy_init())) {
        return;
    }
    self->open++;
    snprintf(slot->report, sizeof slot->report, "%s", report);
    http_request asked = {"/v1/receipts", NULL, "text/plain", bytes_of_text(slot->report)};
    slot->headers = curl_request_prepare(slot->curl, self->url, &asked, &slot->answer);
    curl_easy_setopt(slot->curl, CURLOPT_TIMEOUT_MS, (long)SR_REPORT_TIMEOUT_MS);
    curl_easy_setopt(slot->curl, CURLOPT_PRIVATE, slot);
    if (curl_multi_add_handle(self->multi, slot->curl) != CURLM_OK) {
        release(self, slot);
    }
}

const char *reporter_take(reporter *self) {
    int unused = 0;
    curl_multi_perform(self->multi, &unused);
    for (CURLMsg *done; (done = curl_multi_info_read(self->multi, &unused));) {
        exchange *slot = NULL;
        curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &slot);
        bool answered = done->data.result == CURLE_OK && slot->answer.size > 0;
        if (answered) {
            snprintf(self->answer, sizeof self->answer, "%.*s", (int)slot->answer.size,
                     slot->answer.data);
        }
        release(self, slot);
        if (answered) {
            return self->answer;
        }
    }
    return NULL;
}

bool reporter_is_busy(const reporter *self) {
    return self->open > 0;
}

bool reporter_wait(reporter *self, int fd) {
    struct curl_waitfd input = {.fd = fd, .events = CURL_WAIT_POLLIN};
    curl_multi_poll(self->multi, &input, fd >= 0, LONGEST_WAIT_MS, NULL);
    /* libcurl wakes at the end of a pipe, but does not say so. */
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0;
}
