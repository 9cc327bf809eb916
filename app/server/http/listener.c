#include "server/http/listener.h"

#include "common/list.h"
#include "common/process.h"
#include "server/http/connections.h"
#include "server/http/exchange.h"

#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <sys/resource.h>
#include <unistd.h>

#define MIN_READING_THREADS 2
#define MAX_READING_THREADS 8
#define WRITING_THREADS 4
#define SPARE_DESCRIPTORS 512 /* for the database, children and files */
/* Holds a request's headers, their index, and the part of its body that is being read. */
#define CONNECTION_BYTES ((size_t)3 * MAX_HEADER_BYTES)

struct listener {
    struct MHD_Daemon *daemon;
    struct event *ready;
    int port;
    connections open;
    sockets upgraded;
    exchanges served;
};

/* libmicrohttpd keeps its sockets in an epoll set of its own, which the loop watches as one. */
static void run_http(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    listener *self = argument;
    MHD_run(self->daemon);
    MHD_UNSIGNED_LONG_LONG ms;
    if (MHD_get_timeout(self->daemon, &ms) == MHD_YES) {
        event_add(self->served.run_http, &(struct timeval){(time_t)(ms / MS_PER_SECOND),
                                                           (long)(ms % MS_PER_SECOND * US_PER_MS)});
    }
}

/* As many connections again may be waiting for a refusal. WebSockets get what is left. */
static bool reserve_descriptors(listener *self, const service_config *config, sr_error *error) {
    rlim_t needed = 2 * (rlim_t)config->max_connections + SPARE_DESCRIPTORS;
    rlim_t wanted = needed + (rlim_t)config->max_sockets;
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    wanted = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    limit.rlim_cur = limit.rlim_cur > wanted ? limit.rlim_cur : wanted;
    self->upgraded.limit = (int64_t)(wanted - needed);
    return (wanted >= needed && setrlimit(RLIMIT_NOFILE, &limit) == 0) ||
           sr_fail(error, SR_ERROR_SYSTEM,
                   "%lld connections need %llu open files, and %llu are allowed: lower "
                   "--max-connections, or raise the limit",
                   (long long)config->max_connections, (unsigned long long)needed,
                   (unsigned long long)limit.rlim_max);
}

/* Returns the listening socket, or -1. */
static int bind_socket(const service_config *config, sr_error *error) {
    char port[24];
    snprintf(port, sizeof port, "%lld", (long long)config->port);
    struct addrinfo *found = NULL;
    struct addrinfo wanted = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM};
    int fd = -1;
    int cause = EADDRNOTAVAIL;
    if (getaddrinfo(config->host, port, &wanted, &found) == 0) {
        fd = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
        bool listens = bind(fd, found->ai_addr, found->ai_addrlen) == 0 && !listen(fd, SOMAXCONN);
        cause = errno;
        freeaddrinfo(found);
        if (listens) {
            return fd;
        }
        close(fd);
    }
    sr_error_set(error, SR_ERROR_SYSTEM,
                 "cannot listen on %s, port %s: %s; choose another --host or --port", config->host,
                 port, strerror(cause));
    return -1;
}

static int port_of(int fd) {
    /* The port is at the same place in an IPv4 address. */
    struct sockaddr_in6 address = {0};
    socklen_t size = sizeof address;
    getsockname(fd, (struct sockaddr *)&address, &size);
    return ntohs(address.sin6_port);
}

static bool start_daemon(listener *self, const service_config *config, sr_error *error) {
    int fd = bind_socket(config, error);
    if (fd < 0) {
        return false;
    }
    self->port = port_of(fd);
    /* connections.c keeps the limit on connections, so that it can say why it refuses one. */
    // clang-format off
    self->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE, 0, NULL, NULL,
        exchange_advance, &self->served,
        MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)config->idle_seconds,
        MHD_OPTION_NOTIFY_CONNECTION, connections_notify, &self->open,
        MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, &self->served,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, &self->served,
        MHD_OPTION_END);
    // clang-format on
    if (!self->daemon) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot start the HTTP server");
    }
    int epoll_fd = MHD_get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct event_base *base = self->open.base;
    self->ready = list_insist(event_new(base, epoll_fd, EV_READ | EV_PERSIST, run_http, self));
    self->served.run_http = self->upgraded.run_http =
        list_insist(evtimer_new(base, run_http, self));
    event_add(self->ready, NULL);
    event_active(self->served.run_http, 0, 0);
    return true;
}

static bool start_lanes(exchanges *served, sr_error *error) {
    service *shared = served->shared;
    if (shared->config.monitor_only) {
        served->reading = lane_start(shared, 1, error);
        return served->reading != NULL;
    }
    size_t threads = process_cpu_count();
    threads = threads > MIN_READING_THREADS ? threads : MIN_READING_THREADS;
    threads = threads < MAX_READING_THREADS ? threads : MAX_READING_THREADS;
    served->reading = lane_start(shared, threads, error);
    /* SQLite has one writer at a time: a second thread prepares the next write. */
    bool parallel = store_address_is_postgres(shared->config.database);
    served->writing =
        served->reading ? lane_start(shared, parallel ? WRITING_THREADS : 2, error) : NULL;
    return served->writing != NULL;
}

listener *listener_start(service *shared, struct event_base *base, socket_acceptor on_socket,
                         sr_error *error) {
    listener *self = list_allocate(1, sizeof *self);
    self->open = (connections){.shared = shared, .base = base};
    self->upgraded = (sockets){.shared = shared, .base = base, .acceptor = on_socket};
    self->served = (exchanges){.shared = shared, .upgraded = &self->upgraded};
    if (!reserve_descriptors(self, &shared->config, error) ||
        !start_daemon(self, &shared->config, error) || !start_lanes(&self->served, error)) {
        listener_free(self);
        return NULL;
    }
    return self;
}

int listener_port(const listener *self) {
    return self->port;
}

void listener_drain(listener *self) {
    if (self->daemon && !self->served.draining) {
        self->served.draining = true;
        close(MHD_quiesce_daemon(self->daemon));
    }
}

bool listener_is_busy(const listener *self) {
    return connections_are_busy(&self->open);
}

void listener_free(listener *self) {
    if (!self) {
        return;
    }
    listener_drain(self);
    lane_stop(self->served.reading);
    lane_stop(self->served.writing);
    if (self->daemon) {
        MHD_run(self->daemon); /* the lanes' last answers go out */
        sockets_close(&self->upgraded);
        event_free(self->ready);
        event_free(self->served.run_http);
        MHD_stop_daemon(self->daemon);
    }
    connections_close(&self->open);
    free(self);
}
