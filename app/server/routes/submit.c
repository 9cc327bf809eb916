/* Spending a ticket: the report of a run's end, and its replay. */
#include "common/json.h"
#include "server/admission.h"
#include "server/copies.h"
#include "server/queue.h"
#include "server/routes/routes.h"

#include <sodium.h>

#define REPLAY_AFTER_FINISH_MS MS_PER_DAY
#define CONTENT_HASH_BYTES 16

/* What is worked out before the transaction that writes, so that other writers need not wait. */
typedef struct submission {
    ticket granted;
    sr_player *replay;
    uint8_t content[CONTENT_HASH_BYTES];
    bool admitted;
    fingerprint inputs;
    run stored;
} submission;

static sql_value sql_ticket(const ticket *granted) {
    return sql_blob(granted->id, sizeof granted->id);
}

static bool open_ticket(call *c, ticket *granted) {
    const char *text = call_query(c, "ticket");
    if (!text || !ticket_open(&c->shared->keys, text, granted) ||
        !board_find_id(c->db, granted->board, &c->played.board) ||
        !season_find_rules(c->db, granted->rules, granted->issued_ms, &c->played)) {
        return object(&c->against, REASON_BAD_TICKET);
    }
    return granted->player == c->who.id || object(&c->against, REASON_NOT_YOUR_TICKET);
}

/* When the run with this digest ended: when that was reported, or else now. */
static bool find_finish(call *c, const ticket *granted, uint64_t digest, int64_t *at_ms) {
    *at_ms = c->now_ms;
    if (SQL(c->db, "SELECT digest, at_ms FROM finishes WHERE ticket = $1", sql_ticket(granted)) &&
        store_int(c->db, 1) >= c->now_ms - REPLAY_AFTER_FINISH_MS) {
        uint64_t reported = (uint64_t)store_int(c->db, 0);
        if (reported != digest) {
            return object_with(
                &c->against, REASON_TICKET_USED,
                "its finish was reported with digest %016llx, and this run has %016llx",
                (unsigned long long)reported, (unsigned long long)digest);
        }
        *at_ms = store_int(c->db, 1);
    }
    return *at_ms <= season_closes_ms(&c->played) || object(&c->against, REASON_TICKET_EXPIRED);
}

bool route_finish(call *c) {
    ticket granted;
    uint64_t digest = 0;
    int64_t at_ms = 0;
    if (!open_ticket(c, &granted) || !call_read_body(c)) {
        return false;
    }
    if (!digest_parse(json_text_at(c->body, "digest"), &digest)) {
        return object_with(&c->against, REASON_BAD_REQUEST, "\"digest\" must be 16 hex digits");
    }
    if (!call_write_as_player(c) || !find_finish(c, &granted, digest, &at_ms)) {
        return false;
    }
    /* Reports whose replay never came go as the player's next one is made. */
    SQL(c->db, "DELETE FROM finishes WHERE player = $1 AND at_ms < $2", sql_int(c->who.id),
        sql_int(c->now_ms - REPLAY_AFTER_FINISH_MS));
    SQL(c->db, "INSERT INTO finishes VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        sql_ticket(&granted), sql_int(c->who.id), sql_int((int64_t)digest), sql_int(at_ms));
    json_int_t send_by_ms = at_ms + REPLAY_AFTER_FINISH_MS;
    return call_reply(c, 200, json_pack("{s:I}", "send_by_ms", send_by_ms));
}

static bool read_replay(call *c, submission *sent) {
    sr_bytes body = c->asked->body;
    sr_error error;
    sent->replay = body.size ? sr_player_create(body.data, body.size, &error) : NULL;
    if (body.size == 0) {
        return object_with(&c->against, REASON_NOT_REPLAY, "it is empty");
    }
    if (!sent->replay) {
        reason why = reason_of_name(sr_status_name(error.status));
        why = reason_http_status(why) ? why : REASON_DAMAGED;
        why = error.status == SR_ERROR_NO_MEMORY ? REASON_UNAVAILABLE : why;
        return object_with(&c->against, why, "%s", error.message);
    }
    if (sr_player_claim(sent->replay)->truncated) {
        return object(&c->against, REASON_TRUNCATED);
    }
    crypto_generichash(sent->content, sizeof sent->content, body.data, body.size, NULL, 0);
    sent->admitted =
        admission_check(&c->played, &sent->granted, sent->replay, &sent->stored.against);
    return !sent->admitted || fingerprint_take(body, &sent->inputs, NULL) ||
           object(&c->against, REASON_UNAVAILABLE);
}

/* Finds the run if it was sent before: with this ticket, or with another of its period unless it
 * was then turned down for something that a new ticket can mend. */
static bool find_earlier(call *c, const submission *sent, int64_t *id) {
    sql_value content = sql_blob(sent->content, sizeof sent->content);
    if (SQL(c->db, "SELECT id, content FROM runs WHERE ticket = $1", sql_ticket(&sent->granted))) {
        *id = store_int(c->db, 0);
        sr_bytes stored = store_column(c->db, 1).bytes;
        bool same = stored.size == sizeof sent->content &&
                    memcmp(stored.data, sent->content, stored.size) == 0;
        return same || object(&c->against, REASON_TICKET_USED);
    }
    bool found = SQL(c->db,
                     "SELECT id, board, period FROM runs WHERE content = $1 AND player = $2"
                     " AND (status <> $3 OR reason = 'removed')",
                     content, sql_int(c->who.id), sql_int(RUN_REJECTED));
    for (; found && !*id; found = store_next(c->db)) {
        if (store_int(c->db, 1) == c->played.board.id &&
            strcmp(store_text(c->db, 2), c->played.period.name) == 0) {
            *id = store_int(c->db, 0);
        }
    }
    return true;
}

static int64_t insert_run(call *c, const submission *sent) {
    const objection *against = &sent->stored.against;
    bool inserted =
        SQL(c->db,
            "INSERT INTO runs (board, period, rules, player, ticket, content, received_ms, ticks,"
            " status, reason, message, build, score, stats, place, reason_on_arrival)"
            " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 0, '{}', $13, $10)"
            " RETURNING id",
            sql_int(c->played.board.id), sql_text(c->played.period.name),
            sql_int(c->played.release.rules), sql_int(c->who.id), sql_ticket(&sent->granted),
            sql_blob(sent->content, sizeof sent->content), sql_int(c->now_ms),
            sql_int(sr_player_claim(sent->replay)->ticks),
            sql_int(sent->admitted ? RUN_PENDING : RUN_REJECTED),
            sql_text(reason_name(against->reason)), sql_text(against->message),
            sql_text(c->played.release.build), sql_blob(NULL, 0));
    int64_t id = inserted ? store_int(c->db, 0) : 0;
    SQL(c->db, "INSERT INTO replays VALUES ($1, $2)", sql_int(id),
        sql_blob(c->asked->body.data, c->asked->body.size));
    SQL(c->db, "DELETE FROM finishes WHERE ticket = $1", sql_ticket(&sent->granted));
    return id;
}

static bool store_run(call *c, submission *sent, int64_t *id) {
    int64_t finish_ms = 0;
    if (!find_finish(c, &sent->granted, sr_player_claim(sent->replay)->digest, &finish_ms)) {
        return false;
    }
    sent->admitted = sent->admitted && admission_check_time(&c->played, sent->replay,
                                                            finish_ms - sent->granted.issued_ms,
                                                            &sent->stored.against);
    if (sent->admitted && queue_length(c->db, c->played.board.id) >= c->shared->config.max_queue) {
        return object(&c->against, REASON_QUEUE_FULL);
    }
    *id = insert_run(c, sent);
    if (sent->admitted) {
        copies_remember(c->db, *id, &sent->inputs);
        queue_add(c->db, *id, c->played.board.id, c->now_ms);
        c->queued = true;
    }
    return true;
}

static bool take_run(call *c, submission *sent) {
    int64_t id = 0;
    if (!open_ticket(c, &sent->granted) || !read_replay(c, sent) || !call_write_as_player(c) ||
        !find_earlier(c, sent, &id)) {
        return false;
    }
    bool is_new = id == 0;
    if (is_new && !store_run(c, sent, &id)) {
        return false;
    }
    if (!run_find(c->db, id, &sent->stored)) {
        return object(&c->against, REASON_UNAVAILABLE);
    }
    if (is_new && !sent->admitted) {
        c->rejected = sent->stored;
    }
    return call_reply(c, is_new ? 202 : 200, run_describe(c->db, &sent->stored));
}

bool route_submit(call *c) {
    submission sent = {0};
    bool taken = take_run(c, &sent);
    fingerprint_free(&sent.inputs);
    sr_player_destroy(sent.replay);
    return taken;
}
