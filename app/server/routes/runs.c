#include "server/store/runs.h"
#include "server/routes/routes.h"
#include "server/store/boards.h"

bool call_find_run(call *c, run *found) {
    int64_t id = 0;
    return (number_parse(c->subject, &id) && run_find(c->db, id, found)) ||
           problem_set(&c->cause, REASON_NO_RUN);
}

bool route_run(call *c) {
    run found;
    return call_find_run(c, &found) && call_reply(c, 200, run_describe(c->db, &found));
}

/* Why only its player may have a run's replay, or NULL. Only a verified run is ever shown: anything
 * else would let the service host strangers' bytes. */
static const char *why_hidden(call *c, const run *found) {
    if (found->player_banned) {
        return "its player is banned";
    }
    switch (found->status) {
    case RUN_PENDING:
        return "it has not been verified yet";
    case RUN_FLAGGED:
        return "it is held for review";
    case RUN_REJECTED:
        return found->cause.reason == REASON_REMOVED ? "a moderator removed it" : "it was rejected";
    default:
        break;
    }
    if (!board_find_id(c->db, found->board, &c->played.board) ||
        !board_period_find_named(c->db, found->period, c->now_ms, &c->played)) {
        return "its board is gone";
    }
    if (board_period_shows_replays(&c->played, c->now_ms)) {
        return NULL;
    }
    return c->played.period.end_ms == NEVER_MS
               ? "this board keeps its replays secret, so that nobody can copy them"
               : "everyone can once its period has closed";
}

bool route_replay(call *c) {
    run found = {0};
    if (!call_find_run(c, &found)) {
        return false;
    }
    const char *hidden = found.player == c->who.id ? NULL : why_hidden(c, &found);
    if (hidden && !call_is_operator(c)) {
        return problem_set_detail(&c->cause, REASON_REPLAY_HIDDEN, "%s", hidden);
    }
    if (!run_has_replay(c->db, found.id)) {
        return problem_set(&c->cause, REASON_REPLAY_PRUNED);
    }
    return call_reply_bytes(c, "application/octet-stream", run_load_replay(c->db, found.id));
}
