/* Reading a board's ratings and matches. */
#include "server/store/matches.h"
#include "server/routes/routes.h"
#include "server/store/boards.h"

#define DEFAULT_PAGE_ENTRIES 25
#define MAX_PAGE_ENTRIES 100

static bool find_board(call *c, int64_t *limit) {
    *limit = DEFAULT_PAGE_ENTRIES;
    return ((board_find(c->db, c->subject, &c->played.board) &&
             board_period_find_at(c->db, c->now_ms, &c->played)) ||
            problem_set(&c->cause, REASON_NO_BOARD)) &&
           call_read_number(c, "limit", 1, MAX_PAGE_ENTRIES, limit);
}

/* One player alone has nobody to be rated against, and is ranked by their best score. */
bool route_ratings(call *c) {
    int64_t limit = 0;
    int64_t offset = 0;
    if (!find_board(c, &limit) || !call_read_number(c, "offset", 0, INT32_MAX, &offset)) {
        return false;
    }
    uint32_t min_players = 0;
    uint32_t max_players = 0;
    terms_count_players(&c->played, &min_players, &max_players);
    bool is_solo = max_players == 1;
    int64_t sign = is_solo && c->played.board.lower_wins ? -1 : 1;
    return call_reply(c, 200,
                      ratings_page(c->db, c->played.board.id, is_solo ? "score" : "rating", sign,
                                   c->who.id, offset, limit));
}

bool route_matches(call *c) {
    int64_t limit = 0;
    int64_t before = INT64_MAX;
    int64_t player_id = 0;
    return find_board(c, &limit) && call_read_number(c, "before", 1, INT64_MAX, &before) &&
           call_read_number(c, "player", 1, INT64_MAX, &player_id) &&
           call_reply(c, 200,
                      json_pack("{s:o}", "matches",
                                matches_page(c->db, c->played.board.id, player_id, before, limit)));
}

bool route_match(call *c) {
    int64_t id = 0;
    json_t *match = number_parse(c->subject, &id) ? match_describe(c->db, id) : NULL;
    return match ? call_reply(c, 200, match) : problem_set(&c->cause, REASON_NO_MATCH);
}

bool route_match_replay(call *c) {
    int64_t id = 0;
    sr_bytes replay = number_parse(c->subject, &id) ? match_load_replay(c->db, id) : (sr_bytes){0};
    return replay.data ? call_reply_bytes(c, "application/octet-stream", replay)
                       : problem_set_detail(&c->cause, REASON_NO_MATCH,
                                            "only a verified match has a replay");
}
