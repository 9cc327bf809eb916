#include "client/client.h"

#include "client/http.h"
#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"
#include "common/process.h"
#include "common/words.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_PATIENCE_SECONDS 60
#define FIRST_POLL_MS 20
#define MAX_MEMORY_BYTES ((size_t)16 << 20)

struct client {
    http_link link;
    char *memory_path;
    json_t *memory; /* {"last": name, "players": {name: {"token", "tickets": {board: ticket}}}} */
    json_t *player; /* its part of the memory */
};

/* The object under `key`, made if there is none. */
static json_t *member(json_t *holder, const char *key) {
    if (!json_is_object(json_object_get(holder, key))) {
        json_object_set_new(holder, key, json_object());
    }
    return json_object_get(holder, key);
}

static char *escaped(const client *self, const char *text) {
    char *from_curl = curl_easy_escape(self->link.curl, text, 0);
    char *copy = word_format("%s", from_curl ? from_curl : "");
    curl_free(from_curl);
    return copy;
}

/* One file for each service, in a folder that only this user can read. */
static char *default_memory_path(const client *self, sr_error *error) {
    const char *state = process_setting("XDG_STATE_HOME");
    const char *home = process_setting("HOME");
    char *folder = state ? word_format("%s/samerun", state)
                         : word_format("%s/.local/state/samerun", home ? home : ".");
    char *name = escaped(self, self->link.url);
    char *path = NULL;
    if (file_make_folders(folder, error)) {
        chmod(folder, S_IRWXU);
        path = word_format("%s/%s.json", folder, name);
    }
    free(name);
    free(folder);
    return path;
}

static bool save_memory(const client *self, sr_error *error) {
    char *text = json_dumps(self->memory, JSON_INDENT(2));
    bool saved =
        text ? file_write(self->memory_path, bytes_of_text(text), error) : sr_fail_memory(error);
    chmod(self->memory_path, S_IRUSR | S_IWUSR);
    free(text);
    return saved;
}

static bool load_memory(client *self, const client_desc *desc, sr_error *error) {
    self->memory_path =
        desc->memory_path ? word_format("%s", desc->memory_path) : default_memory_path(self, error);
    if (!self->memory_path) {
        return false;
    }
    self->memory = access(self->memory_path, F_OK) == 0
                       ? json_read_file(self->memory_path, MAX_MEMORY_BYTES, error)
                       : json_pack("{s:s}", "url", self->link.url);
    if (!self->memory) {
        return false;
    }
    /* A token must never go to another service than the one that gave it. */
    if (strcmp(json_text_at(self->memory, "url"), self->link.url) != 0) {
        return sr_fail(error, SR_ERROR_INVALID, "%s does not hold players of %s: name another file",
                       self->memory_path, self->link.url);
    }
    const char *name = desc->name ? desc->name : json_text_at(self->memory, "last");
    const char *login = process_setting("USER");
    if (!desc->name && !*name) {
        name = login ? login : "Player";
    }
    if (json_object_set_new(self->memory, "last", json_string(name)) != 0) {
        return sr_fail(error, SR_ERROR_INVALID, "a player's name must be UTF-8");
    }
    self->player = member(member(self->memory, "players"), json_text_at(self->memory, "last"));
    return true;
}

client *client_open(const client_desc *desc, sr_error *error) {
    if (strncmp(desc->url, "http://", strlen("http://")) != 0 &&
        strncmp(desc->url, "https://", strlen("https://")) != 0) {
        sr_error_set(error, SR_ERROR_INVALID,
                     "\"%s\" is not a service's address, such as http://127.0.0.1:8080", desc->url);
        return NULL;
    }
    client *self = calloc(1, sizeof *self);
    if (!self || !(self->link.curl = curl_easy_init())) {
        free(self);
        (void)sr_fail_memory(error);
        return NULL;
    }
    int length = (int)strlen(desc->url) - word_ends_with(desc->url, "/");
    self->link.url = word_format("%.*s", length, desc->url);
    self->link.patience_seconds =
        desc->patience_seconds ? desc->patience_seconds : DEFAULT_PATIENCE_SECONDS;
    if (!load_memory(self, desc, error)) {
        client_close(self);
        return NULL;
    }
    return self;
}

void client_close(client *self) {
    if (self) {
        curl_easy_cleanup(self->link.curl);
        json_decref(self->memory);
        free(self->memory_path);
        free(self->link.url);
        free(self);
    }
}

const char *client_refusal(const client *self) {
    return self->link.refusal;
}

/* These two take over `path`, and the second `json` too. */
static json_t *ask(client *self, char *path, const char *content_type, sr_bytes body,
                   sr_error *error) {
    const char *token = json_string_value(json_object_get(self->player, "token"));
    json_t *answer = http_ask(&self->link, &(http_request){path, token, content_type, body}, error);
    free(path);
    return answer;
}

static json_t *post_json(client *self, char *path, json_t *json, sr_error *error) {
    char *text = json_dumps(json, JSON_LINE);
    json_decref(json);
    sr_bytes body = bytes_of_text(text ? text : "");
    json_t *answer = ask(self, path, "application/json", body, error);
    free(text);
    return answer;
}

static char *board_path(const client *self, const char *board, const char *rest) {
    char *name = escaped(self, board);
    char *path = word_format("/v1/boards/%s%s", name, rest);
    free(name);
    return path;
}

static bool join(client *self, sr_error *error) {
    json_object_clear(self->player);
    json_t *joined =
        post_json(self, word_format("/v1/players"),
                  json_pack("{s:O}", "name", json_object_get(self->memory, "last")), error);
    return joined && json_object_update_new(self->player, joined) == 0 && save_memory(self, error);
}

json_t *client_board(client *self, const char *board, int entries, sr_error *error) {
    char query[32];
    snprintf(query, sizeof query, "?limit=%d", entries);
    return ask(self, board_path(self, board, query), NULL, (sr_bytes){0}, error);
}

static bool was_refused_as_unknown(const client *self) {
    return strcmp(self->link.refusal, "unauthorized") == 0;
}

json_t *client_ticket(client *self, const char *board, json_t *params, sr_bytes setup,
                      sr_error *error) {
    json_t *proposal = json_pack("{s:O*, s:o*}", "params", params, "setup",
                                 setup.size ? json_of_base64(setup) : NULL);
    json_t *granted = NULL;
    bool has_token = json_object_get(self->player, "token") != NULL;
    if (has_token) {
        granted =
            post_json(self, board_path(self, board, "/tickets"), json_incref(proposal), error);
    }
    if ((!has_token || was_refused_as_unknown(self)) && join(self, error)) {
        granted =
            post_json(self, board_path(self, board, "/tickets"), json_incref(proposal), error);
    }
    json_decref(proposal);
    if (granted) {
        json_object_set(member(self->player, "tickets"), board, granted);
    }
    if (granted && !save_memory(self, error)) {
        json_decref(granted);
        return NULL;
    }
    return granted;
}

static bool was_played_on(const json_t *granted, const sr_header *header) {
    uint64_t seed = 0;
    json_t *setup = json_of_base64(header->setup);
    bool same = seed_parse(json_text_at(granted, "seed"), &seed) && seed == header->seed &&
                json_equal(setup, json_object_get(granted, "setup"));
    json_decref(setup);
    for (uint32_t i = 0; same && i < header->param_count; i++) {
        const sr_param *param = &header->params[i];
        const json_t *json = json_object_get(json_object_get(granted, "params"), param->name);
        int64_t value = 0;
        same = param_of_json(json, param->kind, &value) && value == param->value;
    }
    return same;
}

static json_t *send_run(client *self, const json_t *granted, uint64_t digest, sr_bytes replay,
                        sr_error *error) {
    char *ticket = escaped(self, json_text_at(granted, "ticket"));
    json_t *noted = post_json(self, word_format("/v1/finishes?ticket=%s", ticket),
                              json_pack("{s:o}", "digest", json_of_digest(digest)), error);
    json_t *run = noted ? ask(self, word_format("/v1/runs?ticket=%s", ticket),
                              "application/octet-stream", replay, error)
                        : NULL;
    json_decref(noted);
    free(ticket);
    return run;
}

static json_t *submit(client *self, const char *board, const sr_player *playback, sr_bytes replay,
                      sr_error *error) {
    const sr_header *header = sr_player_header(playback);
    json_t *granted = json_incref(json_object_get(member(self->player, "tickets"), board));
    if (!was_played_on(granted, header)) {
        json_t *params = json_of_params(header->params, header->param_count);
        json_decref(granted);
        granted = client_ticket(self, board, params, header->setup, error);
        json_decref(params);
    }
    sr_error cause = {0};
    json_t *run =
        granted ? send_run(self, granted, sr_player_claim(playback)->digest, replay, &cause) : NULL;
    /* Without a final answer the ticket is kept, and the next try finds its clock stopped. */
    if (granted && (run || cause.status != SR_ERROR_SYSTEM)) {
        json_object_del(member(self->player, "tickets"), board);
        save_memory(self, NULL);
    }
    if (granted && !run && error) {
        *error = cause;
    }
    json_decref(granted);
    return run;
}

json_t *client_submit(client *self, const char *board, sr_bytes replay, sr_error *error) {
    self->link.refusal[0] = '\0';
    sr_player *playback = sr_player_create(replay.data, replay.size, error);
    json_t *run = NULL;
    if (playback && sr_player_claim(playback)->truncated) {
        sr_error_set(error, SR_ERROR_TRUNCATED, "the replay is cut short, so it cannot rank");
    } else if (playback) {
        run = submit(self, board, playback, replay, error);
    }
    sr_player_destroy(playback);
    return run;
}

json_t *client_wait(client *self, int64_t run_id, sr_error *error) {
    int64_t deadline_ms = http_deadline_ms(&self->link);
    for (int64_t pause_ms = FIRST_POLL_MS;;) {
        json_t *run =
            ask(self, word_format("/v1/runs/%lld", (long long)run_id), NULL, (sr_bytes){0}, error);
        if (strcmp(json_text_at(run, "status"), "pending") != 0 ||
            !http_pause(&pause_ms, deadline_ms)) {
            return run;
        }
        json_decref(run);
    }
}
