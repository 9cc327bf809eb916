#include "server/routes/api.h"

#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "server/log.h"
#include "server/routes/routes.h"
#include "server/store/players.h"
#include "server/verify/verdict.h"

#include <event2/http.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define MAX_JSON_BODY_BYTES ((size_t)128 << 10)
#define RETRY_AFTER_SECONDS 1 /* any longer, and a run without receipts would seem slow */

enum {
    NEEDS_PLAYER = 1 << 0,
    NEEDS_STUDIO = 1 << 1,
    NEEDS_OPERATOR = 1 << 2,
    WRITES = 1 << 3,
    MONITORS = 1 << 4,  /* answered by a worker too */
    UNLIMITED = 1 << 5, /* not held to the limit on addresses */
    NO_STORE = 1 << 6   /* works while the database is down */
};

typedef struct route {
    const char *method;
    const char *pattern; /* "*" stands for one part of the path */
    bool (*handle)(call *c);
    int flags;
} route;

static const route routes[] = {
    {"POST", "/v1/players", route_join, WRITES},
    {"POST", "/v1/studio/players", route_studio_player, NEEDS_STUDIO | WRITES | UNLIMITED},
    {"GET", "/v1/me", route_me, NEEDS_PLAYER},
    {"PATCH", "/v1/me", route_rename, NEEDS_PLAYER | WRITES},
    {"PUT", "/v1/me/cookie", route_set_cookie, NEEDS_PLAYER},
    {"GET", "/v1/me/cookie", route_read_cookie, 0},
    {"POST", "/v1/me/codes", route_make_code, NEEDS_PLAYER | WRITES},
    {"POST", "/v1/recoveries", route_recover, WRITES},
    {"GET", "/v1/database", route_database, NO_STORE},
    {"GET", "/v1/me/runs", route_own_runs, 0},
    {"GET", "/v1/games", route_games, NO_STORE},
    {"GET", "/v1/builds", route_find_build, 0},
    {"GET", "/v1/builds/*", route_build, 0},
    {"GET", "/v1/boards", route_boards, 0},
    {"GET", "/v1/boards/*", route_board, 0},
    {"GET", "/v1/boards/*/periods", route_periods, 0},
    {"GET", "/v1/boards/*/preview.png", route_board_picture, 0},
    {"POST", "/v1/boards/*/tickets", route_ticket, NEEDS_PLAYER},
    {"POST", "/v1/receipts", route_receipt, NO_STORE | UNLIMITED},
    {"POST", "/v1/finishes", route_finish, NEEDS_PLAYER | WRITES},
    {"POST", "/v1/runs", route_submit, NEEDS_PLAYER | WRITES},
    {"GET", "/v1/runs/*", route_run, 0},
    {"GET", "/v1/runs/*/replay", route_replay, 0},
    {"GET", "/v1/runs/*/preview.png", route_run_picture, 0},
    {"POST", "/v1/boards/*/rooms", route_enter_room, NEEDS_PLAYER | WRITES},
    {"POST", "/v1/boards/*/spectators", route_watch_room, 0},
    {"GET", "/v1/room", route_room_socket, 0},
    {"GET", "/v1/boards/*/ratings", route_ratings, 0},
    {"GET", "/v1/boards/*/matches", route_matches, 0},
    {"GET", "/v1/matches/*", route_match, 0},
    {"GET", "/v1/matches/*/replay", route_match_replay, 0},
    {"GET", "/v1/operator/queue", route_operator_queue, NEEDS_OPERATOR},
    {"GET", "/v1/operator/flagged", route_operator_flagged, NEEDS_OPERATOR},
    {"GET", "/v1/operator/desyncs", route_operator_desyncs, NEEDS_OPERATOR},
    {"GET", "/v1/operator/runs/*", route_operator_run, NEEDS_OPERATOR},
    {"POST", "/v1/operator/runs/*/approve", route_approve, NEEDS_OPERATOR | WRITES},
    {"POST", "/v1/operator/runs/*/remove", route_remove, NEEDS_OPERATOR | WRITES},
    {"POST", "/v1/operator/players/*/ban", route_ban, NEEDS_OPERATOR | WRITES},
    {"POST", "/v1/operator/players/*/unban", route_unban, NEEDS_OPERATOR | WRITES},
    {"GET", "/board.html", route_shared_page, NO_STORE},
    {"GET", "/play.html", route_shared_page, NO_STORE},
    {"GET", "/watch.html", route_shared_page, NO_STORE},
    {"GET", PAGES_PREFIX "board.html", route_shared_page, NO_STORE},
    {"GET", PAGES_PREFIX "play.html", route_shared_page, NO_STORE},
    {"GET", PAGES_PREFIX "watch.html", route_shared_page, NO_STORE},
    {"GET", "/healthz", route_health, MONITORS | UNLIMITED},
    {"GET", "/metrics", route_metrics, MONITORS | NO_STORE},
};

static const route files = {"GET", "", route_file, NO_STORE};

static bool matches(const char *pattern, const char *path, call *c) {
    size_t before = strcspn(pattern, "*");
    if (!pattern[before] || strncmp(pattern, path, before) != 0) {
        return strcmp(pattern, path) == 0;
    }
    size_t length = strcspn(path + before, "/");
    snprintf(c->subject, sizeof c->subject, "%.*s", (int)length, path + before);
    return length > 0 && strcmp(pattern + before + 1, path + before + length) == 0;
}

static bool takes_method(const route *found, call *c) {
    const char *method = strcmp(c->asked->method, "HEAD") == 0 ? "GET" : c->asked->method;
    if (strcmp(found->method, method) == 0) {
        c->answer->allow[0] = '\0';
        return true;
    }
    size_t used = strlen(c->answer->allow);
    snprintf(c->answer->allow + used, sizeof c->answer->allow - used, "%s%s", used ? ", " : "",
             found->method);
    return false;
}

/* Without a route, `allow` lists the methods that the path does take. */
static const route *find_route(call *c) {
    for (size_t i = 0; i < sizeof routes / sizeof routes[0]; i++) {
        if (matches(routes[i].pattern, c->asked->path, c) && takes_method(&routes[i], c)) {
            return &routes[i];
        }
    }
    bool is_file = !*c->answer->allow && strncmp(c->asked->path, "/v1/", strlen("/v1/")) != 0;
    return is_file && takes_method(&files, c) ? &files : NULL;
}

bool api_writes(const request *asked) {
    response unused = {0};
    call c = {.asked = asked, .answer = &unused};
    const route *found = find_route(&c);
    return found && (found->flags & WRITES);
}

static void set_json(response *answer, int status, json_t *json) {
    char *text = json_dumps(json, JSON_LINE);
    json_decref(json);
    answer->status = status;
    answer->content_type = "application/json";
    answer->body = (sr_bytes){(const uint8_t *)text, text ? strlen(text) : 0};
}

void api_refuse(const problem *cause, response *answer) {
    int status = reason_http_status(cause->reason);
    answer->refusal = cause->reason;
    answer->cache_control = "no-store";
    answer->etag[0] = '\0';
    if (status == HTTP_SERVUNAVAIL) {
        answer->retry_after_seconds = RETRY_AFTER_SECONDS;
    }
    set_json(
        answer, status,
        json_pack("{s:s, s:s}", "reason", reason_name(cause->reason), "message", cause->message));
}

bool call_reply(call *c, int status, json_t *json) {
    set_json(c->answer, status, json);
    return c->answer->body.data || problem_set(&c->cause, REASON_UNAVAILABLE);
}

bool call_reply_bytes(call *c, const char *content_type, sr_bytes bytes) {
    c->answer->status = HTTP_OK;
    c->answer->content_type = content_type;
    c->answer->body = bytes;
    return true;
}

bool call_read_body(call *c) {
    sr_bytes body = c->asked->body;
    if (body.size > MAX_JSON_BODY_BYTES) {
        return problem_set_detail(&c->cause, REASON_TOO_LARGE, "at most %zu bytes",
                                  MAX_JSON_BODY_BYTES);
    }
    json_error_t fault = {.text = "it is some other value"};
    c->body = body.size
                  ? json_loadb((const char *)body.data, body.size, JSON_REJECT_DUPLICATES, &fault)
                  : json_object();
    return json_is_object(c->body) ||
           problem_set_detail(&c->cause, REASON_BAD_REQUEST, "the body must be a JSON object%s%s",
                              c->body ? "" : ": ", c->body ? "" : fault.text);
}

const char *call_query(const call *c, const char *key) {
    return evhttp_find_header(&c->query, key);
}

bool number_parse(const char *text, int64_t *number) {
    uint64_t value = 0;
    bool valid = seed_parse(text, &value) && value <= INT64_MAX;
    *number = valid ? (int64_t)value : *number;
    return valid;
}

bool call_read_number(call *c, const char *key, int64_t min, int64_t max, int64_t *number) {
    const char *text = call_query(c, key);
    return !text || (number_parse(text, number) && *number >= min && *number <= max) ||
           problem_set_detail(&c->cause, REASON_BAD_REQUEST,
                              "%s must be a whole number from %lld to %lld", key, (long long)min,
                              (long long)max);
}

bool call_limit(call *c, const char *kind, const char *name, int64_t per_minute) {
    char *key = word_format("%s %s", kind, name);
    c->answer->retry_after_seconds = limiter_take(c->shared->limits, key, per_minute, c->now_ms);
    free(key);
    return c->answer->retry_after_seconds == 0 || problem_set(&c->cause, REASON_RATE_LIMITED);
}

static bool check_player(call *c, bool found) {
    if (!found) {
        return problem_set(&c->cause, REASON_UNAUTHORIZED);
    }
    return !c->who.banned || problem_set(&c->cause, REASON_BANNED);
}

bool call_write_as_player(call *c) {
    store_begin_writing(c->db);
    return check_player(c, player_lock(c->db, c->who.id, &c->who));
}

bool call_is_operator(const call *c) {
    return c->token && key_is_valid(c->db, c->token, KEY_OPERATOR);
}

static bool limit_address(call *c) {
    return call_limit(c, "address", c->asked->address, c->shared->config.address_rate);
}

static bool authorize(call *c, const route *found) {
    static const char scheme[] = "Bearer ";
    const char *header = c->asked->authorization;
    const char *token = NULL;
    if (header && strncasecmp(header, scheme, strlen(scheme)) == 0) {
        token = header + strlen(scheme) + strspn(header + strlen(scheme), " ");
    }
    if (found->flags & NEEDS_STUDIO) {
        /* A backend speaks for all its players, so only a wrong key counts against its address. */
        return (token && key_is_valid(c->db, token, KEY_STUDIO)) ||
               (limit_address(c) && problem_set(&c->cause, REASON_UNAUTHORIZED));
    }
    c->token = token;
    if (found->flags & NEEDS_OPERATOR) {
        return call_is_operator(c) ||
               problem_set(&c->cause,
                           keys_exist(c->db, KEY_OPERATOR) ? REASON_WRONG_KEY : REASON_NO_OPERATOR);
    }
    bool known = token && player_find_token(c->db, token, &c->who);
    if (!(found->flags & NEEDS_PLAYER)) {
        return true;
    }
    char id[24];
    snprintf(id, sizeof id, "%lld", (long long)c->who.id);
    return check_player(c, known) && call_limit(c, "player", id, c->shared->config.player_rate);
}

static bool handle_in_transaction(call *c, const route *found) {
    if (c->asked->query && evhttp_parse_query_str(c->asked->query, &c->query) != 0) {
        return problem_set_detail(&c->cause, REASON_BAD_REQUEST, "its query is not KEY=VALUE&…");
    }
    store_begin(c->db, STORE_READ);
    bool accepted = authorize(c, found) && found->handle(c);
    sr_error error;
    bool sound = accepted ? store_commit(c->db, &error) : store_rollback(c->db, &error);
    if ((found->flags & WRITES) && (accepted || !sound)) {
        c->shared->health.write_failed_ms = sound ? 0 : c->shared->config.clock_ms();
    }
    if (!sound) {
        service_note_database_error(c->shared, &error);
        uptime_note_failure(c->shared->history, c->now_ms);
        return problem_set(&c->cause, REASON_UNAVAILABLE);
    }
    if (accepted && c->queued) {
        service_wake_worker(c->shared);
    }
    if (accepted && c->rejected.id) {
        verdict_log(c->shared, &c->rejected);
    }
    return accepted;
}

static void warn_of_unknown_proxy(service *shared) {
    if (!atomic_exchange(&shared->warned_of_proxy, true)) {
        log_error("unknown_proxy",
                  "Requests come with X-Forwarded-For, but --proxies is 0, so all players behind "
                  "the proxy share the limits of one address. Set --proxies to the number of "
                  "proxies in front.",
                  NULL);
    }
}

static bool handle(call *c) {
    if (c->asked->forwarded) {
        warn_of_unknown_proxy(c->shared);
    }
    const route *found = find_route(c);
    if (!(found && (found->flags & UNLIMITED)) && !limit_address(c)) {
        return false;
    }
    if (!found) {
        return problem_set(&c->cause, *c->answer->allow ? REASON_WRONG_METHOD : REASON_NOT_FOUND);
    }
    if (c->shared->config.monitor_only && !(found->flags & MONITORS)) {
        return problem_set(&c->cause, REASON_NOT_FOUND);
    }
    return found->flags & NO_STORE ? found->handle(c) : handle_in_transaction(c, found);
}

void api_answer(service *shared, store *db, const request *asked, response *answer) {
    *answer = (response){.cache_control = "no-store"};
    call c = {.shared = shared, .db = db, .asked = asked, .answer = answer};
    c.now_ms = shared->config.clock_ms();
    evhttp_parse_query_str("", &c.query);
    if (!handle(&c)) {
        file_free(answer->body);
        if (answer->body_file > 0) {
            close(answer->body_file);
        }
        answer->body_file = 0;
        api_refuse(&c.cause, answer);
    }
    evhttp_clear_headers(&c.query);
    json_decref(c.body);
    board_period_free(&c.played);
}
