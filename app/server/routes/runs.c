#include "server/routes/routes.h"

static bool find_run(call *c, run *found) {
    int64_t id = 0;
    return (number_parse(c->subject, &id) && run_find(c->db, id, found)) ||
           object(&c->against, REASON_NO_RUN);
}

bool route_run(call *c) {
    run found;
    return find_run(c, &found) && call_reply(c, 200, run_describe(c->db, &found));
}

/* Only a verified run is shown: anything else would let the service host strangers' bytes. */
static bool is_public(call *c, const run *found) {
    player author;
    if (found->status != RUN_VERIFIED || !player_find(c->db, found->player, &author) ||
        author.banned || !board_find_id(c->db, found->board, &c->played.board)) {
        return false;
    }
    return !c->played.board.hides_replays ||
           (season_find_named(c->db, found->period, c->now_ms, &c->played) &&
            c->now_ms > season_closes_ms(&c->played));
}

bool route_replay(call *c) {
    run found = {0};
    if (!find_run(c, &found)) {
        return false;
    }
    if (found.player != c->who.id && !is_public(c, &found)) {
        return object(&c->against, REASON_REPLAY_HIDDEN);
    }
    return call_reply_bytes(c, "application/octet-stream", run_load_replay(c->db, found.id));
}
