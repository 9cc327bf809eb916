#include "client/client.h"

#include "client/http.h"
#include "common/clock.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"

#include <stdlib.h>

#define DEFAULT_PATIENCE_SECONDS 60
#define FIRST_POLL_MS 20
#define MAX_FORMER_TOKENS 8

struct client {
    http_link link;
    client_memory memory;
};

static const char *token_of(const client *self) {
    return json_string_value(json_object_get(self->memory.player, "token"));
}

client *client_open(const client_desc *desc, sr_error *error) {
    if (strncmp(desc->url, "http://", strlen("http://")) != 0 &&
        strncmp(desc->url, "https://", strlen("https://")) != 0) {
        sr_error_set(error, SR_ERROR_INVALID,
                     "\"%s\" is not a service's address, such as http://127.0.0.1:8080", desc->url);
        return NULL;
    }
    client *self = calloc(1, sizeof *self);
    if (!self) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    http_link *link = &self->link;
    int length = (int)strlen(desc->url) - word_ends_with(desc->url, "/");
    link->url = word_format("%.*s", length, desc->url);
    link->patience_seconds =
        desc->patience_seconds ? desc->patience_seconds : DEFAULT_PATIENCE_SECONDS;
    link->transport = transport_open(link->url);
    if (!(link->transport || sr_fail_memory(error)) ||
        !memory_open(&self->memory, link->url, desc->memory_path, desc->name, error)) {
        client_close(self);
        return NULL;
    }
    link->is_known = token_of(self) != NULL;
    return self;
}

void client_close(client *self) {
    if (self) {
        transport_close(self->link.transport);
        memory_close(&self->memory);
        free(self->link.url);
        free(self);
    }
}

client_memory *client_get_memory(client *self) {
    return &self->memory;
}

const char *client_refusal(const client *self) {
    return self->link.refusal;
}

static json_t *get(client *self, const char *path, const char *token, sr_error *error) {
    return http_ask(&self->link, &(http_request){.path = path, .token = token}, error);
}

static bool was_refused_as_unknown(const client *self) {
    return strcmp(self->link.refusal, "unauthorized") == 0;
}

/* Finds a token that works: one that was set aside, or a new player's. A token that the service
 * does not know is never thrown away, since it may only be on the wrong database for a while. */
static json_t *find_token(client *self, sr_error *error) {
    size_t i;
    json_t *former;
    json_array_foreach(json_object_get(self->memory.player, "former"), i, former) {
        json_t *known = get(self, "/v1/me", json_string_value(former), error);
        if (known || !was_refused_as_unknown(self)) {
            json_object_set(known, "token", former);
            return known;
        }
    }
    json_t *request = json_pack("{s:O}", "name", self->memory.name);
    char *text = json_dumps(request, JSON_LINE);
    http_request asked = {"/v1/players", NULL, "application/json", bytes_of_text(text ? text : "")};
    json_t *joined = http_ask(&self->link, &asked, error);
    free(text);
    json_decref(request);
    return joined;
}

static void switch_token(json_t *player, json_t *found) {
    json_t *former = json_array();
    json_array_append(former, json_object_get(player, "token"));
    size_t i;
    json_t *token;
    json_array_foreach(json_object_get(player, "former"), i, token) {
        if (json_array_size(former) < MAX_FORMER_TOKENS &&
            !json_equal(token, json_object_get(found, "token"))) {
            json_array_append(former, token);
        }
    }
    json_object_set_new(player, "former", former);
    json_object_update(player, found);
}

static bool sign_in(client *self, sr_error *error) {
    json_t *found = find_token(self, error);
    json_t *stale = json_incref(json_object_get(self->memory.player, "token"));
    bool locked = found && memory_lock(&self->memory, error);
    /* If another program or thread has signed in meanwhile, all go on as its player. */
    if (locked &&
        (!token_of(self) || json_equal(stale, json_object_get(self->memory.player, "token")))) {
        switch_token(self->memory.player, found);
    }
    json_decref(stale);
    json_decref(found);
    return locked && memory_unlock(&self->memory, error);
}

static json_t *ask_as_player(client *self, http_request asked, sr_error *error) {
    if ((asked.token = token_of(self))) {
        json_t *answer = http_ask(&self->link, &asked, error);
        if (!was_refused_as_unknown(self)) {
            return answer;
        }
    }
    if (!sign_in(self, error)) {
        return NULL;
    }
    asked.token = token_of(self);
    return http_ask(&self->link, &asked, error);
}

json_t *client_ask(client *self, const char *path, const json_t *body, sr_error *error) {
    char *text = body ? json_dumps(body, JSON_LINE) : NULL;
    http_request asked = {path, NULL, body ? "application/json" : NULL,
                          bytes_of_text(text ? text : "")};
    json_t *answer = ask_as_player(self, asked, error);
    free(text);
    return answer;
}

json_t *client_upload(client *self, const char *path, sr_bytes bytes, sr_error *error) {
    return ask_as_player(self, (http_request){path, NULL, "application/octet-stream", bytes},
                         error);
}

json_t *client_board(client *self, const char *board, int entries, sr_error *error) {
    char *name = http_escape(board);
    char *path = word_format("/v1/boards/%s?limit=%d", name, entries);
    json_t *found = get(self, path, token_of(self), error);
    json_object_set_new(found, "asked_ms", json_integer(self->link.asked_ms));
    json_object_set_new(found, "answered_ms", json_integer(transport_wall_clock_ms()));
    free(path);
    free(name);
    return found;
}

bool client_doubts_database(client *self, const char *id) {
    http_link aside = self->link; /* so that the last refusal stands */
    json_t *database = http_ask(&aside, &(http_request){.path = "/v1/database"}, NULL);
    bool same = strcmp(json_text_at(database, "id"), id) == 0;
    json_decref(database);
    return !same;
}

json_t *client_wait(client *self, int64_t run_id, sr_error *error) {
    char path[48];
    snprintf(path, sizeof path, "/v1/runs/%lld", (long long)run_id);
    int64_t deadline_ms = http_deadline_ms(&self->link);
    for (int64_t pause_ms = FIRST_POLL_MS;;) {
        json_t *run = get(self, path, token_of(self), error);
        if (strcmp(json_text_at(run, "status"), "pending") != 0 ||
            !http_pause(&pause_ms, deadline_ms)) {
            return run;
        }
        json_decref(run);
    }
}
