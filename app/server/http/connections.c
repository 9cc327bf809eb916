#include "server/http/connections.h"

#include "common/file.h"
#include "server/http/headers.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/keyvalq_struct.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

#define MAX_HEADER_BYTES 16384
#define ADDRESSES_TO_FILL 4 /* one address gets a quarter of the connections */
#define LINGER_SECONDS 5
#define DISCARD_BYTES 65536

typedef enum phase {
    PHASE_NEW, /* accepted, and not yet set up by libevent */
    PHASE_READING,
    PHASE_HELD,
    PHASE_WRITING,
    PHASE_LINGERING /* refused; what it still sends is dropped, so that it gets to read why */
} phase;

typedef struct connection {
    LIST_ENTRY(connection) link;
    connections *all;
    phase phase;
    int fd;
    char address[ADDRESS_SIZE];
    struct bufferevent *socket; /* these two are libevent's, and NULL while lingering */
    struct evhttp_connection *http;
    struct event *soon, *deadline, *discard;
} connection;

struct connections {
    service *shared;
    struct event_base *base;
    LIST_HEAD(, connection) list;
};

static int64_t max_body_bytes(const connections *all) {
    return all->shared->config.max_body_kib * 1024;
}

static void set_deadline(connection *self, int64_t seconds) {
    evtimer_add(self->deadline, &(struct timeval){.tv_sec = (time_t)seconds});
}

static void enter(connection *self, phase next) {
    self->phase = next;
    if (next == PHASE_HELD) {
        evtimer_del(self->deadline);
    } else {
        set_deadline(self, self->all->shared->config.request_seconds);
    }
}

static void free_event(struct event *event) {
    if (event) {
        event_free(event);
    }
}

static void forget(connection *self) {
    free_event(self->soon);
    free_event(self->deadline);
    free_event(self->discard);
    if (self->phase == PHASE_LINGERING && self->fd >= 0) {
        close(self->fd);
    }
    LIST_REMOVE(self, link);
    self->all->shared->counted.connections--;
    free(self);
}

/* libevent goes on reading requests that are sent ahead, without limit. */
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change,
                     void *argument) {
    connection *self = argument;
    size_t most = (size_t)max_body_bytes(self->all) + MAX_HEADER_BYTES + DISCARD_BYTES;
    if (change->n_added > 0 && evbuffer_get_length(input) > most) {
        bufferevent_disable(self->socket, EV_READ);
        shutdown(self->fd, SHUT_RDWR);
    }
}

/* Output while a request is being read is libevent's own. */
static void on_output(struct evbuffer *output, const struct evbuffer_cb_info *change,
                      void *argument) {
    (void)output;
    connection *self = argument;
    if (change->n_added > 0 && self->phase == PHASE_READING) {
        event_active(self->soon, 0, 0);
    }
}

static void on_close(struct evhttp_connection *http, void *argument) {
    (void)http;
    connection *self = argument;
    evbuffer_remove_cb(bufferevent_get_input(self->socket), on_input, self);
    evbuffer_remove_cb(bufferevent_get_output(self->socket), on_output, self);
    self->socket = NULL;
    self->http = NULL;
    if (self->phase != PHASE_LINGERING) {
        forget(self);
    }
}

static void on_discard(evutil_socket_t fd, short what, void *argument) {
    (void)what;
    static char dropped[DISCARD_BYTES];
    if (read(fd, dropped, sizeof dropped) <= 0) {
        forget(argument);
    }
}

static void send_refusal(const connection *self, const objection *against) {
    response answer = {0};
    api_refuse(against, &answer);
    self->all->shared->counted.responses[answer.status]++;
    self->all->shared->counted.refusals[against->reason]++;

    /* The request's origin is out of reach here, and these refusals are no secret. */
    service_config config = self->all->shared->config;
    config.origins = config.origins && *config.origins ? (const char *const[]){"*", NULL} : NULL;
    struct evkeyvalq headers = TAILQ_HEAD_INITIALIZER(headers);
    headers_add(&headers, &config, NULL, &answer);
    struct evbuffer *text = evbuffer_new();
    if (text) {
        evbuffer_add_printf(text, "HTTP/1.1 %d Refused\r\nConnection: close\r\n", answer.status);
        for (const struct evkeyval *line = headers.tqh_first; line; line = line->next.tqe_next) {
            evbuffer_add_printf(text, "%s: %s\r\n", line->key, line->value);
        }
        evbuffer_add_printf(text, "\r\n%.*s", (int)answer.body.size, answer.body.data);
        evbuffer_write(text, self->fd);
        evbuffer_free(text);
    }
    evhttp_clear_headers(&headers);
    file_free(answer.body);
}

/* Takes the socket from libevent. Closing it with bytes unread would reset it, and a client that
 * is still sending would never see the refusal. */
static void refuse(connection *self, const objection *against) {
    connections *all = self->all;
    send_refusal(self, against);
    bool has_room = all->shared->counted.connections <= 2 * all->shared->config.max_connections;
    self->fd = has_room ? fcntl(self->fd, F_DUPFD_CLOEXEC, 0) : -1;
    self->phase = PHASE_LINGERING;
    evhttp_connection_free(self->http);
    if (self->fd >= 0) {
        self->discard = event_new(all->base, self->fd, EV_READ | EV_PERSIST, on_discard, self);
    }
    if (!self->discard || event_add(self->discard, NULL) != 0) {
        forget(self);
        return;
    }
    set_deadline(self, LINGER_SECONDS);
}

static void replace_error_page(connection *self) {
    static const char sample[] = "HTTP/1.1 413";
    const char *line = (const char *)evbuffer_pullup(bufferevent_get_output(self->socket),
                                                     (ev_ssize_t)strlen(sample));
    const char *status = line ? line + strlen("HTTP/1.1 ") : "100";
    objection against;
    if (memcmp(status, "100", 3) == 0) {
        return;
    }
    if (memcmp(status, "413", 3) == 0) {
        object_with(&against, REASON_TOO_LARGE, "at most %lld bytes",
                    (long long)max_body_bytes(self->all));
    } else {
        object_with(&against, REASON_BAD_REQUEST, "it is not HTTP, or its headers pass %d bytes",
                    MAX_HEADER_BYTES);
    }
    refuse(self, &against);
}

static bool has_room_for(const connection *self) {
    const service_config *config = &self->all->shared->config;
    int64_t open = 0;
    int64_t from_address = 0;
    const connection *other;
    LIST_FOREACH(other, &self->all->list, link) {
        if (other->phase != PHASE_NEW && other->phase != PHASE_LINGERING) {
            open++;
            from_address += strcmp(other->address, self->address) == 0;
        }
    }
    return open <= config->max_connections &&
           (config->proxies > 0 ||
            (from_address - 1) * ADDRESSES_TO_FILL < config->max_connections);
}

/* libevent hands out its connection only with a whole request; before that it can be had as the
 * argument of the socket's callbacks. */
static void adopt(connection *self) {
    void *http = NULL;
    bufferevent_getcb(self->socket, NULL, NULL, NULL, &http);
    bufferevent_decref(self->socket);
    if (!http) {
        forget(self);
        return;
    }
    self->http = http;
    self->fd = bufferevent_getfd(self->socket);
    setsockopt(self->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    address_of_peer(self->fd, self->address);
    evhttp_connection_set_closecb(self->http, on_close, self);
    evbuffer_add_cb(bufferevent_get_input(self->socket), on_input, self);
    evbuffer_add_cb(bufferevent_get_output(self->socket), on_output, self);
    enter(self, PHASE_READING);
    if (!has_room_for(self)) {
        objection against;
        object(&against, REASON_BUSY);
        refuse(self, &against);
    }
}

/* Runs once libevent has returned to its loop, and before it next reads or writes. */
static void on_soon(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    connection *self = argument;
    if (self->phase == PHASE_NEW) {
        adopt(self);
    } else if (self->phase == PHASE_READING) {
        replace_error_page(self);
    }
}

static void on_deadline(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    connection *self = argument;
    if (self->phase == PHASE_LINGERING) {
        forget(self);
    } else {
        evhttp_connection_free(self->http);
    }
}

static struct bufferevent *on_accept(struct event_base *base, void *argument) {
    connections *all = argument;
    connection *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->all = all;
    LIST_INSERT_HEAD(&all->list, self, link);
    all->shared->counted.connections++;
    self->soon = event_new(base, -1, 0, on_soon, self);
    self->deadline = evtimer_new(base, on_deadline, self);
    if (self->soon && self->deadline) {
        self->socket = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    }
    if (!self->socket) {
        forget(self);
        return NULL;
    }
    bufferevent_incref(self->socket);
    event_active(self->soon, 0, 0);
    return self->socket;
}

connections *connections_watch(service *shared, struct event_base *base, struct evhttp *http) {
    connections *all = calloc(1, sizeof *all);
    if (all) {
        all->shared = shared;
        all->base = base;
        evhttp_set_max_headers_size(http, MAX_HEADER_BYTES);
        evhttp_set_max_body_size(http, (ev_ssize_t)max_body_bytes(all));
        evhttp_set_timeout(http, (int)shared->config.idle_seconds);
        evhttp_set_bevcb(http, on_accept, all);
    }
    return all;
}

void connections_free(connections *all) {
    for (connection *next = all ? LIST_FIRST(&all->list) : NULL; next;) {
        connection *self = next;
        next = LIST_NEXT(self, link);
        forget(self);
    }
    free(all);
}

/* NULL if the client has gone. */
static connection *find(connections *all, struct evhttp_request *arrived) {
    const struct evhttp_connection *http = evhttp_request_get_connection(arrived);
    connection *self;
    LIST_FOREACH(self, &all->list, link) {
        if (http && self->http == http) {
            return self;
        }
    }
    return NULL;
}

void connections_hold(connections *all, struct evhttp_request *arrived,
                      char address[ADDRESS_SIZE]) {
    connection *self = find(all, arrived);
    snprintf(address, ADDRESS_SIZE, "%s", self ? self->address : "");
    if (self) {
        enter(self, PHASE_HELD);
    }
}

static void on_written(struct evhttp_request *answered, void *argument) {
    (void)answered;
    enter(argument, PHASE_READING);
}

void connections_release(connections *all, struct evhttp_request *answered) {
    connection *self = find(all, answered);
    if (self) {
        enter(self, PHASE_WRITING);
        evhttp_request_set_on_complete_cb(answered, on_written, self);
    }
}

bool connections_are_busy(const connections *all) {
    const connection *self;
    LIST_FOREACH(self, &all->list, link) {
        if (self->phase == PHASE_HELD || self->phase == PHASE_WRITING) {
            return true;
        }
    }
    return false;
}
