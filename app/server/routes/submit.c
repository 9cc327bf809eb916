/* Spending a ticket: the reports of a run's progress and of its end, and its replay. */
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"
#include "server/boards/admission.h"
#include "server/boards/timing.h"
#include "server/routes/client_name.h"
#include "server/routes/routes.h"
#include "server/store/boards.h"
#include "server/store/evidence.h"
#include "server/store/finishes.h"
#include "server/store/queue.h"
#include "server/store/runs.h"
#include "server/verify/copies.h"

#include <sodium.h>

#define MAX_WAITED_MS (INT64_C(1) << 40)

/* What is worked out before the transaction that writes, so that other writers need not wait. */
typedef struct submission {
    ticket granted;
    sr_player *replay;
    run_receipts receipts;
    int64_t waited_ms, stamp_delay_ms;
    upload file;
    bool admitted;
    fingerprint inputs;
    run stored;
    json_t *pace; /* if its timing flags it */
} submission;

bool route_receipt(call *c) {
    char receipt[SR_RECEIPT_TEXT_SIZE];
    if (!receipt_issue(&c->shared->keys, c->asked->body, c->now_ms, receipt)) {
        return problem_set_detail(&c->cause, REASON_BAD_REQUEST,
                                  "the body must be a report, as sr_progress_poll gives it");
    }
    return call_reply_bytes(c, "text/plain", bytes_of_text(word_format("%s", receipt)));
}

static bool open_ticket(call *c, ticket *granted) {
    const char *text = call_query(c, "ticket");
    if (!text || !ticket_open(&c->shared->keys, text, granted) ||
        !board_find_id(c->db, granted->board, &c->played.board) ||
        !board_period_find_rules(c->db, granted->rules, granted->issued_ms, &c->played)) {
        return problem_set(&c->cause, REASON_BAD_TICKET);
    }
    return granted->player == c->who.id || problem_set(&c->cause, REASON_NOT_YOUR_TICKET);
}

/* When the run with this digest ended: when that was reported, or else now. */
static bool find_finish(call *c, const ticket *granted, uint64_t digest, int64_t *at_ms) {
    *at_ms = c->now_ms;
    finish reported;
    if (finish_find(c->db, granted, &reported) && reported.at_ms >= c->now_ms - DELIVERY_MS) {
        if (reported.digest != digest) {
            return problem_set_detail(
                &c->cause, REASON_TICKET_USED,
                "its finish was reported with digest %016llx, and this run has %016llx",
                (unsigned long long)reported.digest, (unsigned long long)digest);
        }
        *at_ms = reported.at_ms;
    }
    return true;
}

bool route_finish(call *c) {
    ticket granted;
    uint64_t digest = 0;
    int64_t at_ms = 0;
    if (!open_ticket(c, &granted) || !call_read_body(c)) {
        return false;
    }
    if (!digest_parse(json_text_at(c->body, "digest"), &digest)) {
        return problem_set_detail(&c->cause, REASON_BAD_REQUEST,
                                  "\"digest\" must be 16 hex digits");
    }
    if (!call_write_as_player(c) || !find_finish(c, &granted, digest, &at_ms)) {
        return false;
    }
    if (at_ms > board_period_closes_ms(&c->played)) {
        return problem_set(&c->cause, REASON_TICKET_EXPIRED);
    }
    /* Reports whose replay never came go as the player's next one is made. */
    finishes_delete_before(c->db, c->who.id, c->now_ms - DELIVERY_MS);
    finish_add(c->db, &granted, &(finish){digest, at_ms});
    json_int_t send_by_ms = at_ms + DELIVERY_MS;
    return call_reply(c, 200, json_pack("{s:I}", "send_by_ms", send_by_ms));
}

static void describe_submission(const call *c, sr_bytes body, submission *sent) {
    sent->file = (upload){.ticket_id = {sent->granted.id, sizeof sent->granted.id}, .replay = body};
    crypto_generichash(sent->file.content, sizeof sent->file.content, body.data, body.size, NULL,
                       0);
    client_name(c->asked->user_agent, sent->file.client);
    run *stored = &sent->stored;
    *stored = (run){
        .board = c->played.board.id,
        .rules = c->played.release.rules,
        .player = c->who.id,
        .received_ms = c->now_ms,
        .ticks = sr_player_claim(sent->replay)->ticks,
    };
    memcpy(stored->period, c->played.period.name, sizeof stored->period);
    snprintf(stored->build, sizeof stored->build, "%s", c->played.release.build);
}

static bool read_replay(call *c, sr_bytes body, submission *sent) {
    sr_error error;
    sent->replay = body.size ? sr_player_create(body.data, body.size, &error) : NULL;
    if (body.size == 0) {
        return problem_set_detail(&c->cause, REASON_NOT_REPLAY, "it is empty");
    }
    if (!sent->replay) {
        reason why = reason_of_name(sr_status_name(error.status));
        why = reason_http_status(why) ? why : REASON_DAMAGED;
        why = error.status == SR_ERROR_NO_MEMORY ? REASON_UNAVAILABLE : why;
        return problem_set_detail(&c->cause, why, "%s", error.message);
    }
    if (sr_player_claim(sent->replay)->truncated) {
        return problem_set(&c->cause, REASON_TRUNCATED);
    }
    if (!call_check_extras(c, body)) {
        return false;
    }
    describe_submission(c, body, sent);
    sent->admitted = admission_check(&c->played, &sent->granted, sent->replay, &sent->stored.cause);
    return !sent->admitted || fingerprint_take(body, &sent->inputs, NULL) ||
           problem_set(&c->cause, REASON_UNAVAILABLE);
}

/* The body is the run's receipts, if it has any, and then its replay. */
static bool read_upload(call *c, submission *sent) {
    sr_reader body = sr_reader_over(c->asked->body);
    int64_t receipts_bytes = 0;
    if (!call_read_number(c, "receipts_bytes", 0, (int64_t)body.left, &receipts_bytes) ||
        !call_read_number(c, "waited_ms", 0, MAX_WAITED_MS, &sent->waited_ms) ||
        !call_read_number(c, "stamp_delay_ms", 0, MAX_WAITED_MS, &sent->stamp_delay_ms)) {
        return false;
    }
    sr_bytes receipts = sr_get_raw(&body, (size_t)receipts_bytes);
    return read_replay(c, (sr_bytes){body.data, body.left}, sent) &&
           (!sent->admitted || run_receipts_read(&c->shared->keys, receipts, sent->replay,
                                                 &sent->receipts, &c->cause));
}

/* Finds the run if it was sent before: with this ticket, or with another of its period unless it
 * was then turned down for something that a new ticket can mend. */
static bool find_earlier(call *c, const submission *sent, int64_t *id) {
    bool same = false;
    *id = run_find_by_ticket(c->db, &sent->file, &same);
    if (*id) {
        return same || problem_set(&c->cause, REASON_TICKET_USED);
    }
    *id = run_find_by_content(c->db, &sent->stored, &sent->file);
    return true;
}

/* Returns false if the run is refused. One that is rejected or flagged is still stored. */
static bool check_time(call *c, submission *sent) {
    timing_evidence evidence = {sent->replay,    &sent->receipts,      sent->granted.issued_ms,
                                sent->waited_ms, sent->stamp_delay_ms, 0};
    if (!find_finish(c, &sent->granted, sr_player_claim(sent->replay)->digest, &evidence.end_ms)) {
        return false;
    }
    bool expired = evidence.end_ms > board_period_closes_ms(&c->played);
    if (sent->admitted) {
        timing_outcome outcome =
            timing_judge(&c->played, &evidence, c->shared->history, c->db, &sent->stored.cause);
        sent->admitted = outcome == TIMING_ADMITTED;
        expired = outcome == TIMING_EXPIRED;
        if (sent->admitted && sent->stored.cause.reason) {
            sent->pace = timing_describe(&c->played, &evidence);
        }
    }
    return !expired || problem_set(&c->cause, REASON_TICKET_EXPIRED);
}

static bool store_run(call *c, submission *sent, int64_t *id) {
    if (!check_time(c, sent)) {
        return false;
    }
    sent->stored.status = sent->admitted ? RUN_PENDING : RUN_REJECTED;
    if (!call_check_quotas(c, &sent->stored)) {
        return false;
    }
    *id = sent->stored.id = run_insert(c->db, &sent->stored, &sent->file);
    call_count_upload(c, &sent->stored);
    finish_delete(c->db, &sent->granted);
    if (sent->pace) {
        evidence_store(c->db, *id, EVIDENCE_PACE, json_incref(sent->pace));
    }
    if (sent->admitted) {
        copies_remember(c->db, &sent->stored, &sent->inputs);
        queue_add(c->db, *id, c->played.board.id, c->now_ms);
        c->queued = true;
    }
    return true;
}

static bool take_run(call *c, submission *sent) {
    int64_t id = 0;
    if (!open_ticket(c, &sent->granted) || !read_upload(c, sent) || !call_write_as_player(c) ||
        !find_earlier(c, sent, &id)) {
        return false;
    }
    bool is_new = id == 0;
    if (is_new && !store_run(c, sent, &id)) {
        return false;
    }
    if (!run_find(c->db, id, &sent->stored)) {
        return problem_set(&c->cause, REASON_UNAVAILABLE);
    }
    if (is_new && !sent->admitted) {
        c->rejected = sent->stored;
    }
    return call_reply(c, is_new ? 202 : 200, run_describe(c->db, &sent->stored));
}

bool route_submit(call *c) {
    submission sent = {0};
    bool taken = take_run(c, &sent);
    json_decref(sent.pace);
    fingerprint_free(&sent.inputs);
    run_receipts_free(&sent.receipts);
    sr_player_destroy(sent.replay);
    return taken;
}
