#include "server/server.h"

#include "common/words.h"
#include "server/http/listener.h"
#include "server/log.h"
#include "server/maintenance.h"
#include "server/matches/hall.h"
#include "server/verify/workers.h"

#include <event2/event.h>
#include <event2/thread.h>
#include <limits.h>
#include <signal.h>
#include <unistd.h>

#define DRAIN_POLL_US 10000
#define MAX_DRAIN_US 15000000

typedef struct server {
    struct event_base *base;
    struct event *signals[2];
    listener *http;
    hall *rooms;
    workers *pool;
    maintenance *upkeep;
} server;

static void on_library_message(int severity, const char *message) {
    if (severity >= EVENT_LOG_WARN) {
        log_error("libevent", message, NULL);
    }
}

static void on_signal(evutil_socket_t number, short what, void *argument) {
    (void)what;
    log_info("stopping", json_pack("{s:s}", "signal", sigabbrev_np(number)));
    event_base_loopbreak(argument);
}

/* Ticks are confirmed on its timers, which by default are only good to some milliseconds. */
static struct event_base *make_loop(void) {
    struct event_config *config = evthread_use_pthreads() == 0 ? event_config_new() : NULL;
    if (!config) {
        return NULL;
    }
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    struct event_base *base = event_base_new_with_config(config);
    event_config_free(config);
    return base;
}

static void find_own_url(service *shared, int port) {
    const char *given = shared->config.match_url;
    const char *host = shared->config.host;
    char name[HOST_NAME_MAX + 1] = "";
    if (host[strspn(host, "0.:")] == '\0' && gethostname(name, HOST_NAME_MAX) == 0) {
        host = name;
    }
    if (given) {
        snprintf(shared->host_url, sizeof shared->host_url, "%.*s",
                 (int)strlen(given) - word_ends_with(given, "/"), given);
    } else {
        snprintf(shared->host_url, sizeof shared->host_url,
                 strchr(host, ':') ? "http://[%s]:%d" : "http://%s:%d", host, port);
    }
}

static bool start_listening(server *self, service *shared, sr_error *error) {
    if (!shared->config.monitor_only && !(self->rooms = hall_start(shared, self->base, error))) {
        return false;
    }
    self->http = listener_start(shared, self->base, hall_acceptor(self->rooms), error);
    if (self->http) {
        find_own_url(shared, listener_port(self->http));
    }
    return self->http != NULL;
}

static bool start(server *self, service *shared, sr_error *error) {
    /* A client that hangs up, and a file that passes its limit, are errors to be handled. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    event_set_log_callback(on_library_message);
    self->base = make_loop();
    if (!self->base) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot make an event loop");
    }
    static const int stop_signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < 2; i++) {
        self->signals[i] = evsignal_new(self->base, stop_signals[i], on_signal, self->base);
        if (!self->signals[i] || evsignal_add(self->signals[i], NULL) != 0) {
            return sr_fail_memory(error);
        }
    }
    if (shared->config.listens && !start_listening(self, shared, error)) {
        return false;
    }
    if (shared->config.listens && !shared->config.monitor_only &&
        !service_record_uptime(shared, error)) {
        return false;
    }
    self->pool = workers_start(shared, error);
    self->upkeep = self->pool ? maintenance_start(shared, error) : NULL;
    return self->upkeep != NULL;
}

/* Requests are still answered meanwhile, so that a player can come back. A second signal ends the
 * wait, and voids what is left. */
static void let_matches_end(server *self, service *shared) {
    shared->is_stopping = true;
    for (bool waits = self->rooms != NULL; waits && !hall_is_empty(self->rooms);) {
        event_base_loopexit(self->base, &(struct timeval){.tv_usec = DRAIN_POLL_US});
        event_base_dispatch(self->base);
        waits = !event_base_got_break(self->base);
    }
}

static void drain(server *self) {
    listener_drain(self->http);
    int64_t until_us = monotonic_us() + MAX_DRAIN_US;
    while (listener_is_busy(self->http) && monotonic_us() < until_us) {
        event_base_loopexit(self->base, &(struct timeval){.tv_usec = DRAIN_POLL_US});
        event_base_dispatch(self->base);
    }
}

static void stop(server *self) {
    workers_take_no_more(self->pool);
    for (size_t i = 0; i < 2; i++) {
        if (self->signals[i]) {
            event_free(self->signals[i]);
        }
    }
    if (self->http) {
        drain(self);
    }
    hall_free(self->rooms);
    listener_free(self->http);
    maintenance_stop(self->upkeep);
    workers_stop(self->pool);
    if (self->base) {
        event_base_free(self->base);
    }
}

bool server_run(service *shared, server_ready ready, const void *user, sr_error *error) {
    server self = {0};
    bool started = start(&self, shared, error);
    if (started) {
        int port = self.http ? listener_port(self.http) : 0;
        log_info("started", json_pack("{s:s, s:i, s:I}", "version", SR_VERSION, "port", port,
                                      "workers", (json_int_t)shared->config.workers));
        ready(&shared->config, port, user);
        event_base_dispatch(self.base);
        let_matches_end(&self, shared);
    }
    stop(&self);
    if (started) {
        log_info("stopped", NULL);
    }
    return started;
}
