#include "client/room_link.h"

#include "client/http.h"
#include "client/room_socket.h"
#include "common/clock.h"
#include "common/json.h"
#include "common/list.h"

#include <poll.h>
#include <pthread.h>
#include <sodium.h>
#include <stdatomic.h>

#define RETRY_NS (500 * SR_NS_PER_MS)
#define FIRST_PATIENCE_NS (15 * SR_NS_PER_SECOND) /* outlasts the lease of a server that died */
#define PATIENCE_NS (45 * SR_NS_PER_SECOND)
#define MAX_SILENCE_MS 5000
#define REQUEST_SECONDS 3

/* One try at connecting, on a thread of its own. */
typedef struct attempt {
    pthread_t thread;
    json_t *request;
    atomic_bool is_over;
    room_socket *socket;
    bool has_pass; /* so the service is there */
    sr_error error;
} attempt;

struct room_link {
    room_link_desc desc;
    sr_match *match;
    client *player;
    room_socket *socket;
    bool is_trying, was_connected;
    attempt trying;
    int64_t now_ns, lost_ns, retry_ns, connected_ns;
    sr_delay_line up, down;
};

static void hold(room_link *self, sr_delay_line *line, sr_bytes message) {
    int64_t jitter_us = randombytes_uniform(self->desc.jitter_ms * (uint32_t)US_PER_MS);
    sr_delay_line_put(
        line, self->now_ns + self->desc.lag_ms * SR_NS_PER_MS / 2 + jitter_us * SR_NS_PER_US,
        message);
}

static void on_message(void *user, sr_bytes message) {
    room_link *self = user;
    hold(self, &self->down, message);
}

static void *try_to_connect(void *argument) {
    room_link *self = argument;
    attempt *now = &self->trying;
    char *board = http_escape(self->desc.board);
    char *path =
        word_format("/v1/boards/%s/%s", board, self->desc.watches ? "spectators" : "rooms");
    json_t *granted = client_ask(self->player, path, now->request, &now->error);
    if (granted) {
        const char *socket = json_text_at(granted, "socket");
        const char *service = self->desc.client.url;
        int length = *socket == '/' ? (int)strlen(service) - word_ends_with(service, "/") : 0;
        char *url = word_format("%.*s%s", length, service, socket);
        now->has_pass = true;
        now->socket = room_socket_open(url, on_message, self, &now->error);
        free(url);
    }
    json_decref(granted);
    free(path);
    free(board);
    now->is_over = true;
    return NULL;
}

/* It goes back to the match that it has not seen to its end, or else to its room. */
static json_t *make_request(const room_link *self) {
    const sr_match_info *info = sr_match_get_info(self->match);
    const char *code = sr_match_get_room(self->match)->code;
    json_t *request = json_pack("{s:o, s:i}", "game", json_of_text(self->desc.game->name), "rules",
                                (int)self->desc.game->rules);
    if (info->id && info->standing == SR_MATCH_PENDING &&
        (self->desc.watches || info->player != SR_SPECTATOR)) {
        json_object_set_new(request, "match", json_integer((json_int_t)info->id));
    } else if (*code || self->desc.room) {
        json_object_set_new(request, "room", json_of_text(*code ? code : self->desc.room));
    }
    return request;
}

static void begin_attempt(room_link *self) {
    self->trying = (attempt){.request = make_request(self)};
    if (pthread_create(&self->trying.thread, NULL, try_to_connect, self) != 0) {
        out_of_memory();
    }
    self->is_trying = true;
}

static void end_attempt(room_link *self) {
    pthread_join(self->trying.thread, NULL);
    json_decref(self->trying.request);
    self->is_trying = false;
    self->socket = self->trying.socket;
    self->was_connected |= self->socket != NULL;
    self->connected_ns = self->now_ns;
    self->retry_ns = self->now_ns + RETRY_NS;
}

static bool keep_trying(room_link *self, sr_error *error) {
    const attempt *last = &self->trying;
    if (!self->is_trying && self->now_ns >= self->retry_ns) {
        begin_attempt(self);
    }
    if (!self->is_trying || !last->is_over) {
        return true;
    }
    end_attempt(self);
    int64_t patience_ns = self->was_connected ? PATIENCE_NS
                          : last->has_pass    ? FIRST_PATIENCE_NS
                                              : 0;
    return self->socket ||
           (last->error.status == SR_ERROR_SYSTEM && self->now_ns - self->lost_ns < patience_ns) ||
           sr_fail(error, last->error.status, "%s", last->error.message);
}

static void deliver(room_link *self, int64_t until_ns) {
    while (sr_delay_line_due_ns(&self->down) <= until_ns) {
        sr_bytes message = sr_delay_line_take(&self->down);
        sr_match_receive(self->match, self->now_ns, message.data, message.size);
    }
}

static void send_due(room_link *self, int64_t until_ns) {
    for (sr_bytes said; (said = sr_match_take_message(self->match)).size > 0;) {
        hold(self, &self->up, said);
    }
    while (self->socket && sr_delay_line_due_ns(&self->up) <= until_ns) {
        room_socket_send(self->socket, sr_delay_line_take(&self->up));
    }
    if (self->socket) {
        room_socket_flush(self->socket);
    } else {
        sr_delay_line_cut(&self->up);
    }
}

static bool is_silent(const room_link *self) {
    int64_t limit_ms = MAX_SILENCE_MS + self->desc.lag_ms + 2 * self->desc.jitter_ms;
    return sr_match_get_info(self->match)->silent_ms > limit_ms &&
           self->now_ns - self->connected_ns > limit_ms * SR_NS_PER_MS;
}

bool room_link_exchange(room_link *self, int64_t now_ns, sr_error *error) {
    self->now_ns = now_ns;
    self->lost_ns = self->lost_ns ? self->lost_ns : now_ns;
    if (self->socket && (!room_socket_receive(self->socket) || is_silent(self))) {
        deliver(self, INT64_MAX - 1);
        room_socket_close(self->socket);
        self->socket = NULL;
        self->lost_ns = now_ns;
    }
    deliver(self, now_ns);
    send_due(self, now_ns);
    const sr_error *failure = sr_match_error(self->match);
    if (failure) {
        return sr_fail(error, failure->status, "%s", failure->message);
    }
    /* One who is watching the end of a match that is decided needs no server for that. */
    const sr_match_info *info = sr_match_get_info(self->match);
    bool plays_out = info->standing != SR_MATCH_PENDING && info->phase != SR_MATCH_OVER;
    return self->socket || plays_out || keep_trying(self, error);
}

void room_link_wait(const room_link *self, int64_t until_ns) {
    int64_t up_ns = sr_delay_line_due_ns(&self->up);
    int64_t down_ns = sr_delay_line_due_ns(&self->down);
    until_ns = up_ns < until_ns ? up_ns : until_ns;
    until_ns = down_ns < until_ns ? down_ns : until_ns;
    int64_t left_ns = until_ns - monotonic_us() * SR_NS_PER_US;
    struct pollfd socket = {self->socket ? room_socket_descriptor(self->socket) : -1, POLLIN, 0};
    if (left_ns > 0) {
        ppoll(&socket, 1,
              &(struct timespec){left_ns / SR_NS_PER_SECOND, left_ns % SR_NS_PER_SECOND}, NULL);
    }
}

room_link *room_link_open(const room_link_desc *desc, sr_match *match, sr_error *error) {
    client_desc asking = desc->client;
    asking.patience_seconds = REQUEST_SECONDS;
    client *player = sodium_init() >= 0 || sr_fail(error, SR_ERROR_SYSTEM, "libsodium cannot start")
                         ? client_open(&asking, error)
                         : NULL;
    if (!player) {
        return NULL;
    }
    room_link *self = list_allocate(1, sizeof *self);
    self->desc = *desc;
    self->match = match;
    self->player = player;
    return self;
}

void room_link_close(room_link *self) {
    if (!self) {
        return;
    }
    if (self->is_trying) {
        end_attempt(self);
    }
    send_due(self, INT64_MAX - 1);
    room_socket_close(self->socket);
    client_close(self->player);
    sr_writer_free(&self->up.waiting);
    sr_writer_free(&self->down.waiting);
    free(self);
}

bool room_link_is_connected(const room_link *self) {
    return self->socket != NULL;
}

const char *room_link_refusal(const room_link *self) {
    return self->is_trying ? "" : client_refusal(self->player);
}
