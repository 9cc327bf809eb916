#include "server/http/connections.h"

#include "common/list.h"

#include <fcntl.h>
#include <unistd.h>

#define ADDRESSES_TO_FILL 4 /* one address gets a quarter of the connections */
#define LINGER_SECONDS 5
#define SLOW_BYTES_A_SECOND (64 << 10)
#define HUNG_UP_SECONDS 1
#define DISCARD_BYTES 65536

connection *connection_of(struct MHD_Connection *http) {
    return MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void unlist(connection *self) {
    LIST_REMOVE(self, link);
    self->all->shared->counted.connections--;
}

void connection_enter(connection *self, connection_phase next) {
    self->phase = next;
    if (next == CONNECTION_HELD || next == CONNECTION_UPGRADED) {
        evtimer_del(self->deadline);
    } else {
        bool brief = self->over_limit || next == CONNECTION_LINGERING;
        int64_t seconds = brief ? LINGER_SECONDS : self->all->shared->config.request_seconds;
        seconds = self->has_hung_up && next == CONNECTION_READING ? HUNG_UP_SECONDS : seconds;
        evtimer_add(self->deadline, &(struct timeval){.tv_sec = (time_t)seconds});
    }
    if (next == CONNECTION_UPGRADED) {
        event_del(self->hang_up);
        unlist(self);
    }
}

void connection_allow_download(connection *self, size_t bytes) {
    int64_t seconds =
        self->all->shared->config.request_seconds + (int64_t)(bytes / SLOW_BYTES_A_SECOND);
    if (!self->over_limit) {
        evtimer_add(self->deadline, &(struct timeval){.tv_sec = (time_t)seconds});
    }
}

static void forget(connection *self) {
    if (self->phase == CONNECTION_LINGERING) {
        event_free(self->discard);
        close(self->fd);
    }
    if (self->phase != CONNECTION_UPGRADED) {
        unlist(self);
    }
    event_free(self->deadline);
    free(self);
}

static void on_deadline(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    connection *self = argument;
    if (self->phase == CONNECTION_LINGERING) {
        forget(self);
    } else {
        shutdown(self->fd, SHUT_RDWR);
    }
}

/* libmicrohttpd misses an end of input that arrives together with the last bytes, and would keep
 * the connection until it is idle. */
static void on_hang_up(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    connection *self = argument;
    self->has_hung_up = true;
    connection_enter(self, self->phase);
}

static void on_discard(evutil_socket_t fd, short what, void *argument) {
    (void)what;
    static char dropped[DISCARD_BYTES];
    if (read(fd, dropped, sizeof dropped) <= 0) {
        forget(argument);
    }
}

/* Closing a socket with bytes unread resets it, and a client that is still sending would never see
 * the refusal. */
static void linger_or_forget(connection *self) {
    event_free(self->hang_up);
    self->fd = self->has_unread ? fcntl(self->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (self->fd < 0) {
        forget(self);
        return;
    }
    self->discard =
        list_insist(event_new(self->all->base, self->fd, EV_READ | EV_PERSIST, on_discard, self));
    event_add(self->discard, NULL);
    connection_enter(self, CONNECTION_LINGERING);
}

static bool has_room_for(const connections *all, const char *address) {
    const service_config *config = &all->shared->config;
    int64_t open = 0;
    int64_t from_address = 0;
    const connection *other;
    LIST_FOREACH(other, &all->list, link) {
        if (!other->over_limit && other->phase != CONNECTION_LINGERING) {
            open++;
            from_address += strcmp(other->address, address) == 0;
        }
    }
    return open < config->max_connections &&
           (config->proxies > 0 || from_address * ADDRESSES_TO_FILL < config->max_connections);
}

static connection *admit(connections *all, int fd) {
    connection *self = list_allocate(1, sizeof *self);
    *self = (connection){.all = all, .fd = fd};
    self->deadline = list_insist(evtimer_new(all->base, on_deadline, self));
    self->hang_up = list_insist(event_new(all->base, fd, EV_CLOSED, on_hang_up, self));
    event_add(self->hang_up, NULL);
    address_of_peer(fd, self->address);
    self->over_limit = !has_room_for(all, self->address);
    LIST_INSERT_HEAD(&all->list, self, link);
    connection_enter(self, CONNECTION_READING);
    /* As many again may be waiting for their refusal; any more get none. */
    int64_t open = ++all->shared->counted.connections;
    if (self->over_limit && open > 2 * all->shared->config.max_connections) {
        shutdown(fd, SHUT_RDWR);
    }
    return self;
}

void connections_notify(void *argument, struct MHD_Connection *http, void **context,
                        enum MHD_ConnectionNotificationCode what) {
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        int fd = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *context = admit(argument, fd);
    } else {
        linger_or_forget(*context);
    }
}

bool connections_are_busy(const connections *all) {
    const connection *self;
    LIST_FOREACH(self, &all->list, link) {
        if (self->phase == CONNECTION_HELD || self->phase == CONNECTION_WRITING) {
            return true;
        }
    }
    return false;
}

void connections_close(connections *all) {
    for (connection *next = LIST_FIRST(&all->list); next;) {
        connection *self = next;
        next = LIST_NEXT(self, link);
        forget(self);
    }
}
