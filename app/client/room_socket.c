#include "client/room_socket.h"

#include "common/clock.h"
#include "common/list.h"
#include "internal.h"

#include <curl/curl.h>
#include <poll.h>

#define CONNECT_SECONDS 10
#define MAX_HEAD_BYTES 8192
#define READ_BYTES 16384
#define MAX_READS 64 /* at a time, so that a flood cannot hold a frame up */

struct room_socket {
    CURL *curl;
    curl_socket_t descriptor;
    websocket *frames;
    bool is_lost;
};

static bool wait_for(const room_socket *self, short event, int64_t deadline_us) {
    int64_t left_ms = (deadline_us - monotonic_us()) / US_PER_MS;
    return left_ms > 0 && poll(&(struct pollfd){self->descriptor, event, 0}, 1, (int)left_ms) >= 0;
}

static bool send_all(room_socket *self, const char *text, int64_t deadline_us) {
    for (size_t left = strlen(text); left > 0;) {
        size_t sent = 0;
        CURLcode code = curl_easy_send(self->curl, text, left, &sent);
        if (code != CURLE_OK && !(code == CURLE_AGAIN && wait_for(self, POLLOUT, deadline_us))) {
            return false;
        }
        text += sent;
        left -= sent;
    }
    return true;
}

/* A byte at a time, so that the first frames stay in the connection. */
static bool read_head(room_socket *self, char head[MAX_HEAD_BYTES], int64_t deadline_us) {
    for (size_t size = 0; !word_ends_with(head, "\r\n\r\n");) {
        size_t got = 0;
        CURLcode code = curl_easy_recv(self->curl, head + size, 1, &got);
        size += got;
        if (size == MAX_HEAD_BYTES - 1 ||
            (got == 0 && !(code == CURLE_AGAIN && wait_for(self, POLLIN, deadline_us)))) {
            return false;
        }
    }
    return true;
}

static bool shake_hands(room_socket *self, const char *url, sr_error *error) {
    const char *host = strstr(url, "://") + strlen("://");
    const char *path = strchrnul(host, '/');
    char key[WEBSOCKET_KEY_SIZE];
    char accept[WEBSOCKET_ACCEPT_SIZE];
    websocket_make_key(key);
    websocket_accept_key(key, accept);
    char *request = word_format("GET %s HTTP/1.1\r\nHost: %.*s\r\nUser-Agent: samerun/" SR_VERSION
                                "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                                path, (int)(path - host), host, key);
    char head[MAX_HEAD_BYTES] = "";
    int64_t deadline_us = monotonic_us() + CONNECT_SECONDS * US_PER_SECOND;
    bool answered = send_all(self, request, deadline_us) && read_head(self, head, deadline_us);
    free(request);
    if (answered && strncmp(head, "HTTP/1.1 101", strlen("HTTP/1.1 101")) == 0 &&
        strstr(head, accept)) {
        return true;
    }
    return sr_fail(error, SR_ERROR_SYSTEM,
                   "%.*s answered the request for a WebSocket with \"%.*s\"; a proxy in front of "
                   "the server must pass Upgrade on",
                   (int)(path - host), host, (int)strcspn(head, "\r\n"), head);
}

static bool connect_to(room_socket *self, const char *url, sr_error *error) {
    CURL *curl = self->curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(curl, CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    CURLcode code = strstr(url, "://") ? curl_easy_perform(curl) : CURLE_URL_MALFORMAT;
    code = code ? code : curl_easy_getinfo(curl, CURLINFO_ACTIVESOCKET, &self->descriptor);
    return code == CURLE_OK || sr_fail(error, SR_ERROR_SYSTEM, "cannot reach %.*s: %s",
                                       (int)strcspn(url, "?"), url, curl_easy_strerror(code));
}

room_socket *room_socket_open(const char *url, void (*on_message)(void *user, sr_bytes message),
                              void *user, sr_error *error) {
    room_socket *self = list_allocate(1, sizeof *self);
    self->curl = list_insist(curl_easy_init());
    self->frames =
        websocket_create(&(websocket_desc){true, SR_MAX_MATCH_MESSAGE_BYTES, on_message, user});
    if (!connect_to(self, url, error) || !shake_hands(self, url, error)) {
        self->is_lost = true;
        room_socket_close(self);
        return NULL;
    }
    return self;
}

void room_socket_close(room_socket *self) {
    if (self) {
        websocket_close(self->frames, WEBSOCKET_NORMAL, "");
        room_socket_flush(self);
        websocket_destroy(self->frames);
        curl_easy_cleanup(self->curl);
        free(self);
    }
}

bool room_socket_receive(room_socket *self) {
    for (int reads = 0; reads < MAX_READS && !self->is_lost; reads++) {
        uint8_t bytes[READ_BYTES];
        size_t size = 0;
        if (curl_easy_recv(self->curl, bytes, sizeof bytes, &size) == CURLE_AGAIN) {
            break;
        }
        self->is_lost = size == 0;
        websocket_feed(self->frames, (sr_bytes){bytes, size});
    }
    return !self->is_lost && !websocket_is_closed(self->frames);
}

void room_socket_send(room_socket *self, sr_bytes message) {
    websocket_send(self->frames, message);
}

/* A failure to send shows when receiving, after what the server said last. */
void room_socket_flush(room_socket *self) {
    sr_bytes output = websocket_output(self->frames);
    size_t sent = 0;
    if (output.size > 0 && !self->is_lost &&
        curl_easy_send(self->curl, output.data, output.size, &sent) == CURLE_OK) {
        websocket_consume(self->frames, sent);
    }
}

int room_socket_descriptor(const room_socket *self) {
    return self->descriptor;
}
