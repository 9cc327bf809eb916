#include "server/http/exchange.h"

#include "common/file.h"
#include "common/json.h"
#include "common/list.h"
#include "server/http/connections.h"
#include "server/http/headers.h"
#include "server/log.h"

#include <strings.h>
#include <unistd.h>

typedef enum exchange_phase {
    EXCHANGE_NEW,
    EXCHANGE_READING_BODY,
    EXCHANGE_ON_LANE /* the connection is suspended until the answer is there */
} exchange_phase;

/* It lasts until its response has been sent, or its client has gone. */
typedef struct exchange {
    lane_task task; /* first, so that a task is its exchange */
    exchanges *all;
    struct MHD_Connection *http;
    exchange_phase phase;
    char *target;
    sr_writer body;
    bool too_large, closes;
    int64_t start_us;
    char address[ADDRESS_SIZE];
    request asked;
    response answer;
} exchange;

static const char *header(const exchange *self, const char *name) {
    return MHD_lookup_connection_value(self->http, MHD_HEADER_KIND, name);
}

static uint64_t max_body_bytes(const exchange *self) {
    return (uint64_t)self->all->shared->config.max_body_kib * 1024;
}

void *exchange_begin(void *argument, const char *target, struct MHD_Connection *http) {
    exchange *self = list_allocate(1, sizeof *self);
    *self = (exchange){.all = argument, .http = http};
    self->target = word_format("%s", target ? target : "");
    return self;
}

void exchange_end(void *argument, struct MHD_Connection *http, void **context,
                  enum MHD_RequestTerminationCode why) {
    (void)argument;
    exchange *self = *context;
    connection *line = connection_of(http);
    if (why == MHD_REQUEST_TERMINATED_COMPLETED_OK && line->phase == CONNECTION_WRITING) {
        connection_enter(line, CONNECTION_READING);
    }
    if (self) {
        file_free(self->answer.body);
        if (self->answer.body_file > 0) {
            close(self->answer.body_file);
        }
        free(self->answer.upgrade);
        sr_writer_free(&self->body);
        free(self->target);
        free(self);
    }
    *context = NULL;
}

/* The query is left out of the log, since a ticket or a pass stands in it. */
static void account_for(const exchange *self) {
    service *shared = self->all->shared;
    const request *asked = &self->asked;
    const response *answer = &self->answer;
    int64_t elapsed_us = monotonic_us() - self->start_us;
    shared->counted.responses[answer->status]++;
    shared->counted.refusals[answer->refusal]++;
    histogram_add(&shared->counted.request_time, elapsed_us);
    if (shared->config.verbose) {
        log_info("request",
                 json_pack("{s:o, s:o, s:i, s:s, s:s, s:I}", "method", json_of_text(asked->method),
                           "path", json_of_text(asked->path), "status", answer->status, "reason",
                           reason_name(answer->refusal), "address", asked->address, "us",
                           (json_int_t)elapsed_us));
    }
}

static void on_upgraded(void *argument, struct MHD_Connection *http, void *context,
                        const char *early, size_t early_size, MHD_socket fd,
                        struct MHD_UpgradeResponseHandle *upgraded) {
    (void)argument;
    exchange *self = context;
    connection_enter(connection_of(http), CONNECTION_UPGRADED);
    sockets_open(self->all->upgraded, upgraded, fd, self->address,
                 (sr_bytes){(const uint8_t *)early, early_size}, self->answer.upgrade);
}

static struct MHD_Response *make_upgrade(const exchange *self) {
    struct MHD_Response *reply = list_insist(MHD_create_response_for_upgrade(on_upgraded, NULL));
    char accept[WEBSOCKET_ACCEPT_SIZE];
    websocket_accept_key(header(self, "Sec-WebSocket-Key"), accept);
    MHD_add_response_header(reply, "Upgrade", "websocket");
    MHD_add_response_header(reply, "Sec-WebSocket-Accept", accept);
    return reply;
}

static struct MHD_Response *make_reply(exchange *self) {
    sr_bytes body = self->answer.body;
    struct MHD_Response *reply = list_insist(
        self->answer.body_file > 0 ? MHD_create_response_from_fd(body.size, self->answer.body_file)
                                   : MHD_create_response_from_buffer(body.size, (void *)body.data,
                                                                     MHD_RESPMEM_PERSISTENT));
    self->answer.body_file = 0; /* the reply closes it */
    headers_add(reply, &self->all->shared->config, header(self, "Origin"), &self->answer);
    if (strcmp(self->asked.method, "OPTIONS") == 0) {
        headers_add_preflight(reply);
    }
    if (self->closes || self->all->draining) {
        MHD_add_response_header(reply, "Connection", "close");
    }
    return reply;
}

static enum MHD_Result send_answer(exchange *self) {
    account_for(self);
    connection_enter(connection_of(self->http), CONNECTION_WRITING);
    if (self->answer.body_file > 0) {
        connection_allow_download(connection_of(self->http), self->answer.body.size);
    }
    bool upgrades = self->answer.status == MHD_HTTP_SWITCHING_PROTOCOLS;
    struct MHD_Response *reply = upgrades ? make_upgrade(self) : make_reply(self);
    enum MHD_Result queued = MHD_queue_response(self->http, (unsigned)self->answer.status, reply);
    MHD_destroy_response(reply);
    return queued;
}

static enum MHD_Result refuse(exchange *self, const problem *cause) {
    self->closes = connection_of(self->http)->has_unread = true;
    api_refuse(cause, &self->answer);
    return send_answer(self);
}

static bool check_size(const exchange *self, problem *cause) {
    return !self->too_large || problem_set_detail(cause, REASON_TOO_LARGE, "at most %llu bytes",
                                                  (unsigned long long)max_body_bytes(self));
}

static enum MHD_Result count_framing(void *count, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    (void)value;
    *(int *)count += !strcasecmp(name, "Content-Length") || !strcasecmp(name, "Transfer-Encoding");
    return MHD_YES;
}

/* A proxy in front may take a body of doubtful length, or one that a GET or a HEAD has, for the
 * next request. So the first is refused, and the second ends its connection. */
static bool check_framing(exchange *self, problem *cause) {
    const char *length = header(self, "Content-Length");
    const char *coding = header(self, "Transfer-Encoding");
    uint64_t announced = length ? strtoull(length, NULL, 10) : 0;
    int framings = 0;
    MHD_get_connection_values(self->http, MHD_HEADER_KIND, count_framing, &framings);
    if (framings > 1 || (coding && strcasecmp(coding, "chunked") != 0)) {
        return problem_set_detail(cause, REASON_BAD_REQUEST, "the length of its body is not clear");
    }
    bool reads = !strcmp(self->asked.method, "GET") || !strcmp(self->asked.method, "HEAD");
    self->closes = reads && (coding || announced > 0);
    self->too_large = announced > max_body_bytes(self);
    return check_size(self, cause);
}

/* Browsers let any page open a WebSocket to any host, so CORS does not guard it. */
static bool is_trusted_origin(const exchange *self) {
    const char *origin = header(self, "Origin");
    const char *host = header(self, "Host");
    const char *origin_host = origin ? strstr(origin, "://") : NULL;
    return !origin || headers_allowed_origin(&self->all->shared->config, origin) ||
           (host && origin_host && strcasecmp(origin_host + strlen("://"), host) == 0);
}

static bool check_upgrade(exchange *self, problem *cause) {
    const char *upgrade = header(self, "Upgrade");
    if (!upgrade || strcasecmp(upgrade, "websocket") != 0) {
        return true;
    }
    const char *version = header(self, "Sec-WebSocket-Version");
    if (!version || strcmp(version, "13") != 0 || !header(self, "Sec-WebSocket-Key") ||
        strcmp(self->asked.method, "GET") != 0) {
        return problem_set_detail(cause, REASON_BAD_REQUEST, "it is no WebSocket of version 13");
    }
    if (!is_trusted_origin(self)) {
        return problem_set(cause, REASON_WRONG_ORIGIN);
    }
    self->asked.is_websocket = true;
    return sockets_have_room(self->all->upgraded, self->address) || problem_set(cause, REASON_BUSY);
}

static bool check_head(exchange *self, problem *cause) {
    if (connection_of(self->http)->over_limit) {
        return problem_set(cause, REASON_BUSY);
    }
    if (MHD_get_connection_info(self->http, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
        MAX_HEADER_BYTES) {
        return problem_set_detail(cause, REASON_BAD_REQUEST, "its headers pass %d bytes",
                                  MAX_HEADER_BYTES);
    }
    return check_framing(self, cause) && check_upgrade(self, cause);
}

/* A target is a path, or a whole URL (RFC 9112, 3.2.2). */
static const char *path_of(const char *target) {
    const char *host = *target == '/' ? NULL : strstr(target, "://");
    return host ? strchrnul(host + strlen("://"), '/') : target;
}

static void read_head(exchange *self, const char *method) {
    self->start_us = monotonic_us();
    const connection *line = connection_of(self->http);
    bool forwarded = header(self, "X-Forwarded-For") != NULL;
    memcpy(self->address, line->address, ADDRESS_SIZE);
    address_behind_proxies(self->http, self->all->shared->config.proxies, self->address);
    const char *scheme = header(self, "X-Forwarded-Proto");
    char *query = self->target;
    strsep(&query, "?");
    self->asked = (request){
        .method = method,
        .path = path_of(self->target),
        .query = query,
        .authorization = header(self, "Authorization"),
        .if_none_match = header(self, "If-None-Match"),
        .cookie = header(self, "Cookie"),
        .host = header(self, "Host"),
        .user_agent = header(self, "User-Agent"),
        .over_https = scheme && strncmp(scheme, "https", strlen("https")) == 0,
        .address = self->address,
        .forwarded = forwarded && self->all->shared->config.proxies == 0,
        .from_this_machine =
            !forwarded && !header(self, "Forwarded") && address_is_loopback(line->fd),
    };
}

/* libmicrohttpd can answer only before or after a body, so the rest of a large one is dropped. */
static void read_body(exchange *self, const char *bytes, size_t size) {
    self->too_large |= self->body.size + size > max_body_bytes(self);
    if (!self->too_large) {
        sr_put_raw(&self->body, bytes, size);
    }
}

static void answer_on_lane(lane_task *task, store *db) {
    exchange *self = (exchange *)task;
    struct event *run_http = self->all->run_http;
    api_answer(self->all->shared, db, &self->asked, &self->answer);
    MHD_resume_connection(self->http); /* from here on the loop may free the exchange */
    event_active(run_http, 0, 0);
}

static enum MHD_Result dispatch(exchange *self) {
    exchanges *all = self->all;
    problem cause;
    self->start_us = monotonic_us();
    if (!check_size(self, &cause) ||
        ((all->draining || self->body.failed) && !problem_set(&cause, REASON_BUSY))) {
        return refuse(self, &cause);
    }
    if (strcmp(self->asked.method, "OPTIONS") == 0) {
        self->answer.status = MHD_HTTP_NO_CONTENT;
        return send_answer(self);
    }
    self->asked.body = sr_writer_bytes(&self->body);
    self->phase = EXCHANGE_ON_LANE;
    self->task.run = answer_on_lane;
    connection_enter(connection_of(self->http), CONNECTION_HELD);
    MHD_suspend_connection(self->http);
    lane_add(all->writing && api_writes(&self->asked) ? all->writing : all->reading, &self->task);
    return MHD_YES;
}

enum MHD_Result exchange_advance(void *argument, struct MHD_Connection *http, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **context) {
    (void)argument;
    (void)http;
    (void)path;
    (void)version;
    exchange *self = *context;
    if (self->phase == EXCHANGE_NEW) {
        problem cause;
        self->phase = EXCHANGE_READING_BODY;
        read_head(self, method);
        return check_head(self, &cause) ? MHD_YES : refuse(self, &cause);
    }
    if (*upload_size > 0) {
        read_body(self, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    return self->phase == EXCHANGE_ON_LANE ? send_answer(self) : dispatch(self);
}
