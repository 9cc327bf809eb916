#include "server/http/listener.h"

#include "common/file.h"
#include "common/json.h"
#include "common/process.h"
#include "server/http/connections.h"
#include "server/http/headers.h"
#include "server/http/lane.h"
#include "server/log.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <stdlib.h>
#include <sys/resource.h>

#define MIN_READING_THREADS 2
#define MAX_READING_THREADS 8
#define WRITING_THREADS 4
#define SPARE_DESCRIPTORS 512 /* for the database, children and files */

struct listener {
    service *shared;
    struct event_base *base;
    struct evhttp *http;
    struct evhttp_bound_socket *bound; /* NULL once draining */
    connections *open;
    lane *reading, *writing;
};

/* libevent keeps `arrived`, which the task points into, until it is answered: also if its client
 * goes away. */
typedef struct exchange {
    lane_task task; /* first, so that a task is its exchange */
    listener *owner;
    struct evhttp_request *arrived;
    struct event *answered;
    int64_t start_us;
    char address[ADDRESS_SIZE];
} exchange;

static const char *method_name(enum evhttp_cmd_type method) {
    switch (method) {
    case EVHTTP_REQ_GET:
        return "GET";
    case EVHTTP_REQ_HEAD:
        return "HEAD";
    case EVHTTP_REQ_POST:
        return "POST";
    case EVHTTP_REQ_PATCH:
        return "PATCH";
    case EVHTTP_REQ_OPTIONS:
        return "OPTIONS";
    default:
        return "other";
    }
}

/* The query is left out of the log, since a ticket stands in it. */
static void account_for(const exchange *done) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): on_request always sets the owner */
    service *shared = done->owner->shared;
    const request *asked = &done->task.asked;
    const response *answer = &done->task.answer;
    int64_t elapsed_us = monotonic_us() - done->start_us;
    shared->counted.responses[answer->status]++;
    shared->counted.refusals[answer->refusal]++;
    histogram_add(&shared->counted.request_time, elapsed_us);
    if (shared->config.verbose) {
        log_info("request", json_pack("{s:s, s:o, s:i, s:s, s:s, s:I}", "method", asked->method,
                                      "path", json_of_text(asked->path), "status", answer->status,
                                      "reason", reason_name(answer->refusal), "address",
                                      asked->address, "us", (json_int_t)elapsed_us));
    }
}

static void send_answer(exchange *done) {
    struct evhttp_request *arrived = done->arrived;
    const response *answer = &done->task.answer;
    struct evkeyvalq *headers = evhttp_request_get_output_headers(arrived);
    const char *origin = evhttp_find_header(evhttp_request_get_input_headers(arrived), "Origin");
    account_for(done);
    headers_add(headers, &done->owner->shared->config, origin, answer);
    if (!done->owner->bound) {
        evhttp_add_header(headers, "Connection", "close");
    }
    if (answer->body.size > 0 && evhttp_request_get_command(arrived) != EVHTTP_REQ_HEAD) {
        evbuffer_add(evhttp_request_get_output_buffer(arrived), answer->body.data,
                     answer->body.size);
    }
    connections_release(done->owner->open, arrived);
    evhttp_send_reply(arrived, answer->status, NULL, NULL);
    file_free(answer->body);
    event_free(done->answered);
    free(done);
}

static void on_answered(evutil_socket_t fd, short what, void *argument) {
    (void)fd;
    (void)what;
    send_answer(argument);
}

static void return_to_loop(lane_task *task) {
    event_active(((exchange *)task)->answered, 0, 0);
}

static request read_request(struct evhttp_request *arrived, const char *address) {
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(arrived);
    const struct evkeyvalq *headers = evhttp_request_get_input_headers(arrived);
    struct evbuffer *body = evhttp_request_get_input_buffer(arrived);
    const char *path = uri ? evhttp_uri_get_path(uri) : NULL;
    const uint8_t *bytes = evbuffer_pullup(body, -1);
    return (request){
        .method = method_name(evhttp_request_get_command(arrived)),
        .path = path ? path : "",
        .query = uri ? evhttp_uri_get_query(uri) : NULL,
        .authorization = evhttp_find_header(headers, "Authorization"),
        .if_none_match = evhttp_find_header(headers, "If-None-Match"),
        .address = address,
        .body = {bytes, bytes ? evbuffer_get_length(body) : 0},
    };
}

/* libevent reads no body for HEAD or TRACE, and would take one for the next request, which a proxy
 * in front never saw as such. */
static void close_after_unread_body(struct evhttp_request *arrived, const request *asked) {
    const struct evkeyvalq *headers = evhttp_request_get_input_headers(arrived);
    const char *length = evhttp_find_header(headers, "Content-Length");
    bool announced =
        evhttp_find_header(headers, "Transfer-Encoding") || (length && strcmp(length, "0") != 0);
    if (announced && asked->body.size == 0) {
        evhttp_add_header(evhttp_request_get_output_headers(arrived), "Connection", "close");
    }
}

static void on_request(struct evhttp_request *arrived, void *argument) {
    listener *self = argument;
    exchange *next = calloc(1, sizeof *next);
    struct event *answered = next ? event_new(self->base, -1, 0, on_answered, next) : NULL;
    if (!answered) {
        free(next);
        connections_release(self->open, arrived);
        evhttp_send_error(arrived, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    *next = (exchange){.owner = self, .arrived = arrived, .answered = answered};
    next->start_us = monotonic_us();
    connections_hold(self->open, arrived, next->address);
    address_behind_proxies(evhttp_request_get_input_headers(arrived), self->shared->config.proxies,
                           next->address);
    next->task = (lane_task){.asked = read_request(arrived, next->address), .done = return_to_loop};
    close_after_unread_body(arrived, &next->task.asked);

    if (!self->bound) {
        objection against;
        object(&against, REASON_BUSY);
        api_refuse(&against, &next->task.answer);
        send_answer(next);
    } else if (evhttp_request_get_command(arrived) == EVHTTP_REQ_OPTIONS) {
        headers_add_preflight(evhttp_request_get_output_headers(arrived));
        next->task.answer.status = HTTP_NOCONTENT;
        send_answer(next);
    } else {
        bool writes = self->writing && api_writes(&next->task.asked);
        lane_add(writes ? self->writing : self->reading, &next->task);
    }
}

/* As many connections again may be lingering after a refusal. */
static bool reserve_descriptors(int64_t max_connections, sr_error *error) {
    rlim_t needed = 2 * (rlim_t)max_connections + SPARE_DESCRIPTORS;
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_cur > needed ? limit.rlim_cur : needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           sr_fail(error, SR_ERROR_SYSTEM,
                   "%lld connections need %llu open files, and %llu are allowed: lower "
                   "--max-connections, or raise the limit",
                   (long long)max_connections, (unsigned long long)needed,
                   (unsigned long long)limit.rlim_max);
}

static bool bind_socket(listener *self, sr_error *error) {
    const service_config *config = &self->shared->config;
    self->http = evhttp_new(self->base);
    self->open = self->http ? connections_watch(self->shared, self->base, self->http) : NULL;
    if (!self->open) {
        return sr_fail_memory(error);
    }
    evhttp_set_allowed_methods(self->http, UINT16_MAX);
    evhttp_set_default_content_type(self->http, NULL);
    evhttp_set_gencb(self->http, on_request, self);
    errno = EADDRNOTAVAIL; /* stays if the name is not known */
    self->bound = evhttp_bind_socket_with_handle(self->http, config->host, (uint16_t)config->port);
    if (!self->bound) {
        return sr_fail(error, SR_ERROR_SYSTEM,
                       "cannot listen on %s, port %lld: %s; choose another --host or --port",
                       config->host, (long long)config->port, strerror(errno));
    }
    listen(evhttp_bound_socket_get_fd(self->bound), SOMAXCONN); /* libevent asks for only 128 */
    return true;
}

static bool start_lanes(listener *self, sr_error *error) {
    if (self->shared->config.monitor_only) {
        self->reading = lane_start(self->shared, 1, error);
        return self->reading != NULL;
    }
    size_t threads = process_cpu_count();
    threads = threads > MIN_READING_THREADS ? threads : MIN_READING_THREADS;
    threads = threads < MAX_READING_THREADS ? threads : MAX_READING_THREADS;
    self->reading = lane_start(self->shared, threads, error);
    /* SQLite has one writer at a time: a second thread prepares the next write. */
    bool parallel = store_address_is_postgres(self->shared->config.database);
    self->writing =
        self->reading ? lane_start(self->shared, parallel ? WRITING_THREADS : 2, error) : NULL;
    return self->writing != NULL;
}

listener *listener_start(service *shared, struct event_base *base, sr_error *error) {
    listener *self = calloc(1, sizeof *self);
    if (!self) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    self->shared = shared;
    self->base = base;
    if (!reserve_descriptors(shared->config.max_connections, error) || !bind_socket(self, error) ||
        !start_lanes(self, error)) {
        listener_free(self);
        return NULL;
    }
    return self;
}

int listener_port(const listener *self) {
    /* The port is at the same place in an IPv4 address. */
    struct sockaddr_in6 address = {0};
    socklen_t size = sizeof address;
    getsockname(evhttp_bound_socket_get_fd(self->bound), (struct sockaddr *)&address, &size);
    return ntohs(address.sin6_port);
}

void listener_drain(listener *self) {
    if (self->bound) {
        evhttp_del_accept_socket(self->http, self->bound);
        self->bound = NULL;
    }
}

bool listener_is_busy(const listener *self) {
    return connections_are_busy(self->open);
}

void listener_free(listener *self) {
    if (!self) {
        return;
    }
    listener_drain(self);
    lane_stop(self->reading);
    lane_stop(self->writing);
    /* The lanes' last answers go out, and free their exchanges. */
    event_base_loop(self->base, EVLOOP_NONBLOCK);
    if (self->http) {
        evhttp_free(self->http);
    }
    connections_free(self->open);
    free(self);
}
