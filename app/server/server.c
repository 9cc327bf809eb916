#include "server/server.h"

#include "server/http/listener.h"
#include "server/log.h"
#include "server/workers.h"

#include <event2/event.h>
#include <event2/thread.h>
#include <signal.h>

#define DRAIN_POLL_US 10000
#define MAX_DRAIN_US 15000000

typedef struct server {
    struct event_base *base;
    struct event *signals[2];
    listener *http;
    workers *pool;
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

static bool start(server *self, service *shared, sr_error *error) {
    /* A client that hangs up, and a file that passes its limit, are errors to be handled. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    event_set_log_callback(on_library_message);
    self->base = evthread_use_pthreads() == 0 ? event_base_new() : NULL;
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
    if (shared->config.listens) {
        self->http = listener_start(shared, self->base, error);
        if (!self->http) {
            return false;
        }
    }
    self->pool = workers_start(shared, error);
    return self->pool != NULL;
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
    for (size_t i = 0; i < 2; i++) {
        if (self->signals[i]) {
            event_free(self->signals[i]);
        }
    }
    if (self->http) {
        drain(self);
    }
    listener_free(self->http);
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
    }
    stop(&self);
    if (started) {
        log_info("stopped", NULL);
    }
    return started;
}
