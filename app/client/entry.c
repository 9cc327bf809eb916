#include "client/entry.h"

#include "client/http.h"
#include "common/base64.h"
#include "common/json.h"
#include "common/words.h"

#include <sodium.h>
#include <stdlib.h>

#define KEY_BYTES 16

json_t *entry_create(const char *board, json_t *params, sr_bytes setup) {
    uint8_t random[KEY_BYTES];
    char key[2 * KEY_BYTES + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(key, sizeof key, random, sizeof random);
    return json_pack("{s:o, s:s, s:O*, s:o*}", "board", json_of_text(board), "key", key, "params",
                     params, "setup", setup.size ? json_of_base64(setup) : NULL);
}

json_t *entry_create_started(const json_t *board, const sr_header *header, int64_t now_ms) {
    json_t *params = json_of_params(header->params, header->param_count);
    json_t *entry = entry_create(json_text_at(board, "name"), params, header->setup);
    json_decref(params);
    int64_t waited_ms = now_ms - json_integer_at(board, "asked_ms");
    int64_t delay_ms = json_integer_at(board, "answered_ms") - json_integer_at(board, "asked_ms");
    json_object_set(entry, "database", json_object_get(board, "database"));
    json_object_set(entry, "stamp", json_object_get(board, "stamp"));
    json_object_set_new(entry, "waited_ms", json_integer(waited_ms > 0 ? waited_ms : 0));
    json_object_set_new(entry, "stamp_delay_ms", json_integer(delay_ms > 0 ? delay_ms : 0));
    return entry;
}

sr_pace_limits entry_pace_limits(const json_t *board) {
    return (sr_pace_limits){
        .late_percent = (uint32_t)json_integer_at(board, "late_percent"),
        .late_seconds = (uint32_t)json_integer_at(board, "late_seconds"),
        .max_pause_seconds = (uint32_t)json_integer_at(board, "max_pause_seconds"),
        .pauses_per_minute = (uint32_t)json_integer_at(board, "pauses_per_minute"),
    };
}

/* Another database knows nothing of this run, so its refusal is no verdict. */
static bool pass_on(client *player, const json_t *entry, const sr_error *cause, sr_error *error) {
    const char *database = json_text_at(entry, "database");
    if (cause->status == SR_ERROR_INVALID && *database &&
        client_doubts_database(player, database)) {
        return sr_fail(error, SR_ERROR_SYSTEM,
                       "The server is not on the database that this run was played on.");
    }
    return sr_fail(error, cause->status, "%s", cause->message);
}

bool entry_take_ticket(client *player, json_t *entry, sr_error *error) {
    if (json_object_get(entry, "ticket")) {
        return true;
    }
    json_t *request =
        json_pack("{s:O, s:O*, s:O*, s:O*}", "key", json_object_get(entry, "key"), "stamp",
                  json_object_get(entry, "stamp"), "params", json_object_get(entry, "params"),
                  "setup", json_object_get(entry, "setup"));
    char *board = http_escape(json_text_at(entry, "board"));
    char *path = word_format("/v1/boards/%s/tickets", board);
    sr_error cause;
    json_t *granted = client_ask(player, path, request, &cause);
    free(path);
    free(board);
    json_decref(request);
    return granted ? json_object_update_new(entry, granted) == 0 || sr_fail_memory(error)
                   : pass_on(player, entry, &cause, error);
}

/* Without receipts, this keeps a slow upload from counting as play. The upload has the last word,
 * so a refusal here is none yet. */
static bool report_finish(client *player, const char *ticket, sr_bytes replay, sr_error *error) {
    sr_player *playback = sr_player_create(replay.data, replay.size, error);
    if (!playback) {
        return false;
    }
    json_t *request =
        json_pack("{s:o}", "digest", json_of_digest(sr_player_claim(playback)->digest));
    char *path = word_format("/v1/finishes?ticket=%s", ticket);
    json_t *noted = client_ask(player, path, request, error);
    bool answered = noted || error->status != SR_ERROR_SYSTEM;
    json_decref(noted);
    free(path);
    json_decref(request);
    sr_player_destroy(playback);
    return answered;
}

static json_t *upload(client *player, const json_t *entry, const char *ticket, sr_bytes replay,
                      sr_error *error) {
    const char *receipts = json_text_at(entry, "receipts");
    sr_writer body = {0};
    sr_put_raw(&body, receipts, strlen(receipts));
    sr_put_raw(&body, replay.data, replay.size);
    char *path =
        word_format("/v1/runs?ticket=%s&waited_ms=%lld&stamp_delay_ms=%lld&receipts_bytes=%zu",
                    ticket, json_integer_at(entry, "waited_ms"),
                    json_integer_at(entry, "stamp_delay_ms"), strlen(receipts));
    json_t *run = NULL;
    if (!body.failed || sr_fail_memory(error)) {
        run = client_upload(player, path, sr_writer_bytes(&body), error);
    }
    free(path);
    sr_writer_free(&body);
    return run;
}

json_t *entry_send(client *player, json_t *entry, sr_bytes replay, sr_error *error) {
    if (!entry_take_ticket(player, entry, error)) {
        return NULL;
    }
    char *ticket = http_escape(json_text_at(entry, "ticket"));
    sr_error cause;
    bool ready = *json_text_at(entry, "receipts") || report_finish(player, ticket, replay, &cause);
    json_t *run = ready ? upload(player, entry, ticket, replay, &cause) : NULL;
    free(ticket);
    if (!run) {
        pass_on(player, entry, &cause, error);
    }
    return run;
}
