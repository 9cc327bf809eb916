/* What keeps one player from using up the service, or more than their share of a board. */
#include "server/store/quotas.h"
#include "common/words.h"
#include "server/routes/routes.h"
#include "server/store/queue.h"
#include "server/store/rejects.h"

#include <stdlib.h>

#define MAX_EXTRA_BYTES 4096
#define MAX_TIMING_BYTES 21 /* three varints below 2^48 */

/* About what a run's rows take besides its replay. */
#define ROW_BYTES 1024

/* Anyone can join again, so an address has a quota too, of this many players'. */
#define QUOTAS_AN_ADDRESS 64
#define PLAYERS_TO_FILL_A_QUEUE 10

/* Boards serve replays, so these would otherwise be a place to publish anything. */
bool call_check_extras(call *c, sr_bytes replay) {
    sr_reader in = sr_reader_over(replay);
    sr_preamble_get(&in, NULL);
    size_t extra_bytes = 0;
    for (uint8_t last_tag = 0; in.left > 0 && !in.failed;) {
        size_t before = in.left;
        sr_section section = sr_section_get(&in, true);
        bool recorded = section.tag == SR_SECTION_TIMING && last_tag == SR_SECTION_TICKS &&
                        section.payload.size <= MAX_TIMING_BYTES;
        extra_bytes += section.tag >= SR_SECTION_FIRST_OPTIONAL && !recorded ? before - in.left : 0;
        last_tag = section.tag;
    }
    return extra_bytes <= MAX_EXTRA_BYTES ||
           problem_set_detail(&c->cause, REASON_TOO_LARGE,
                              "the replay has %zu bytes of optional sections, and may have %d",
                              extra_bytes, MAX_EXTRA_BYTES);
}

static int64_t upload_bytes(const call *c) {
    return (int64_t)c->asked->body.size + ROW_BYTES;
}

static bool check_queue(call *c) {
    int64_t most = c->shared->config.max_queue;
    int64_t own = queue_length_of_player(c->db, c->played.board.id, c->who.id);
    if (own * PLAYERS_TO_FILL_A_QUEUE >= most) {
        return problem_set_detail(&c->cause, REASON_QUEUE_FULL, "%lld of them are yours",
                                  (long long)own);
    }
    return queue_length(c->db, c->played.board.id) < most ||
           problem_set(&c->cause, REASON_QUEUE_FULL);
}

/* The upload that passes the quota is still taken, so that no replay is too large for it. */
static bool check_player_bytes(call *c, int64_t quota_bytes) {
    int64_t first_ms = 0;
    if (uploads_sum(c->db, c->who.id, c->now_ms - MS_PER_DAY, &first_ms) < quota_bytes) {
        return true;
    }
    c->answer->retry_after_seconds = (first_ms + MS_PER_DAY - c->now_ms) / MS_PER_SECOND + 1;
    return problem_set(&c->cause, REASON_QUOTA);
}

static bool check_address_bytes(call *c, int64_t quota_bytes) {
    const int64_t day_us = MS_PER_DAY * US_PER_MS;
    double share = (double)upload_bytes(c) / (double)(quota_bytes * QUOTAS_AN_ADDRESS);
    char *key = word_format("bytes %s", c->asked->address);
    c->answer->retry_after_seconds =
        limiter_spend(c->shared->limits, key, (int64_t)(share * (double)day_us), day_us, c->now_ms);
    free(key);
    return c->answer->retry_after_seconds == 0 ||
           problem_set_detail(&c->cause, REASON_QUOTA, "with the other players at your address");
}

bool call_check_quotas(call *c, const run *sent) {
    int64_t quota_bytes = c->shared->config.quota_mib << 20;
    return (sent->status != RUN_PENDING || check_queue(c)) &&
           (quota_bytes == 0 ||
            (check_player_bytes(c, quota_bytes) && check_address_bytes(c, quota_bytes)));
}

void call_count_upload(call *c, const run *stored) {
    upload_record(c->db, stored, upload_bytes(c));
    if (stored->status == RUN_REJECTED) {
        reject_add(c->db, stored->id, c->now_ms);
    }
}

/* Tickets count, and not runs: a try that goes badly would never be sent. */
bool call_spend_attempt(call *c, const ticket *issued) {
    sr_bytes id = {issued->id, sizeof issued->id};
    json_int_t allowed = c->played.board.attempts;
    if (allowed == 0) {
        return true;
    }
    if (!call_write_as_player(c)) {
        return false;
    }
    if (attempts_count(c->db, &c->played, c->who.id, id) >= allowed) {
        return problem_set_detail(&c->cause, REASON_NO_ATTEMPTS, "this board allows %lld", allowed);
    }
    attempt_record(c->db, &c->played, c->who.id, id);
    return true;
}
