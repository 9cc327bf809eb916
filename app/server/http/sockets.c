#include "server/http/sockets.h"

#include "common/list.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/tcp.h>

#define ADDRESSES_TO_FILL 4
#define READ_BYTES 4096
#define SEND_BUFFER_BYTES 65536 /* the kernel would let it grow to megabytes */
#define CLOSING_SECONDS 2

struct server_socket {
    LIST_ENTRY(server_socket) link;
    sockets *all;
    struct MHD_UpgradeResponseHandle *upgraded;
    int fd;
    char address[ADDRESS_SIZE];
    websocket *frames;
    struct event *readable, *writable, *finish;
    socket_user user; /* all zeros once it is closing */
    bool is_blocked;  /* waiting to be writable */
    /* Until when the allowances are used up; each may be SOCKET_BURST_SECONDS ahead of now. */
    int64_t frames_until_us, bytes_until_us;
};

bool sockets_have_room(const sockets *all, const char *address) {
    int64_t from_address = 0;
    const server_socket *other;
    LIST_FOREACH(other, &all->list, link) {
        from_address += strcmp(other->address, address) == 0;
    }
    return all->shared->counted.sockets < all->limit &&
           from_address * ADDRESSES_TO_FILL < all->limit;
}

static void lose_user(server_socket *self) {
    socket_user user = self->user;
    self->user = (socket_user){0};
    if (user.on_lost) {
        user.on_lost(user.user);
    }
}

static void destroy(server_socket *self) {
    lose_user(self);
    event_free(self->readable);
    event_free(self->writable);
    event_free(self->finish);
    websocket_destroy(self->frames);
    MHD_upgrade_action(self->upgraded, MHD_UPGRADE_ACTION_CLOSE);
    event_active(self->all->run_http, 0, 0);
    LIST_REMOVE(self, link);
    self->all->shared->counted.sockets--;
    free(self);
}

static void on_finish(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    destroy(argument);
}

static void flush(server_socket *self) {
    sr_bytes output = websocket_output(self->frames);
    ssize_t sent = 0;
    if (output.size > 0 && !self->is_blocked) {
        sent = send(self->fd, output.data, output.size, MSG_NOSIGNAL);
    }
    if ((sent < 0 && errno != EAGAIN) || output.size > SOCKET_MAX_BACKLOG_BYTES) {
        event_active(self->finish, 0, 0);
        return;
    }
    websocket_consume(self->frames, sent > 0 ? (size_t)sent : 0);
    if (websocket_output(self->frames).size > 0) {
        self->is_blocked = true;
        event_add(self->writable, NULL);
    } else if (websocket_is_closed(self->frames)) {
        shutdown(self->fd, SHUT_WR);
    }
    if (websocket_is_closed(self->frames) && !evtimer_pending(self->finish, NULL)) {
        evtimer_add(self->finish, &(struct timeval){.tv_sec = CLOSING_SECONDS});
    }
}

static void on_writable(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    server_socket *self = argument;
    self->is_blocked = false;
    flush(self);
}

static bool spend(int64_t *until_us, int64_t now_us, size_t amount, int64_t per_second) {
    *until_us =
        (*until_us > now_us ? *until_us : now_us) + (int64_t)amount * US_PER_SECOND / per_second;
    return *until_us - now_us <= SOCKET_BURST_SECONDS * US_PER_SECOND;
}

static void take(server_socket *self, sr_bytes arrived) {
    size_t frames = websocket_feed(self->frames, arrived);
    int64_t now_us = monotonic_us();
    if (!spend(&self->frames_until_us, now_us, frames, SOCKET_FRAMES_PER_SECOND) ||
        !spend(&self->bytes_until_us, now_us, arrived.size, SOCKET_BYTES_PER_SECOND)) {
        websocket_close(self->frames, WEBSOCKET_POLICY, "too many messages");
        event_del(self->readable);
    }
    if (websocket_is_closed(self->frames)) {
        lose_user(self);
    }
    flush(self);
}

static void on_readable(evutil_socket_t fd, short what, void *argument) {
    (void)what;
    uint8_t bytes[READ_BYTES];
    ssize_t size = recv(fd, bytes, sizeof bytes, 0);
    if (size > 0) {
        take(argument, (sr_bytes){bytes, (size_t)size});
    } else if (size == 0 || errno != EAGAIN) {
        destroy(argument);
    }
}

static void on_message(void *argument, sr_bytes message) {
    server_socket *self = argument;
    if (self->user.on_message) {
        self->user.on_message(self->user.user, message);
    }
}

void sockets_open(sockets *all, struct MHD_UpgradeResponseHandle *upgraded, int fd,
                  const char *address, sr_bytes early, const void *admitted) {
    server_socket *self = list_allocate(1, sizeof *self);
    *self = (server_socket){.all = all, .upgraded = upgraded, .fd = fd};
    snprintf(self->address, sizeof self->address, "%s", address);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    self->frames = websocket_create(&(websocket_desc){
        .max_message_bytes = SOCKET_MAX_MESSAGE_BYTES, .on_message = on_message, .user = self});
    self->readable = list_insist(event_new(all->base, fd, EV_READ | EV_PERSIST, on_readable, self));
    self->writable = list_insist(event_new(all->base, fd, EV_WRITE, on_writable, self));
    self->finish = list_insist(evtimer_new(all->base, on_finish, self));
    event_add(self->readable, NULL);
    LIST_INSERT_HEAD(&all->list, self, link);
    all->shared->counted.sockets++;
    all->acceptor.accept(all->acceptor.user, self, admitted);
    take(self, early);
}

void sockets_close(sockets *all) {
    for (server_socket *next = LIST_FIRST(&all->list); next;) {
        server_socket *self = next;
        next = LIST_NEXT(self, link);
        destroy(self);
    }
}

void socket_attach(server_socket *self, socket_user user) {
    self->user = user;
}

void socket_send(server_socket *self, sr_bytes message) {
    websocket_send(self->frames, message);
    flush(self);
}

void socket_close(server_socket *self, websocket_code code, const char *why) {
    self->user = (socket_user){0};
    websocket_close(self->frames, code, why);
    flush(self);
}
