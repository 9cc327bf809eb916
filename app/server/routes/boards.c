#include "server/store/boards.h"
#include "common/json.h"
#include "server/boards/receipts.h"
#include "server/routes/routes.h"
#include "server/store/quotas.h"
#include "server/store/ranking.h"
#include "server/store/runs.h"

#define DEFAULT_PAGE_ENTRIES 100
#define MAX_PAGE_ENTRIES 500

static json_t *json_of_time(int64_t time_ms) {
    return time_ms == NEVER_MS ? json_null() : json_integer(time_ms);
}

/* What a board and its tickets both say. */
static void add_world(json_t *json, const server_keys *keys, const board_period *played) {
    json_object_set_new(json, "period", json_string(played->period.name));
    json_object_set_new(json, "seed", json_of_seed(board_period_seed(keys, played)));
    json_object_set_new(json, "rules", json_integer(played->release.rules));
    json_object_set_new(json, "build", json_of_build_path(played->release.build));
    json_object_set_new(json, "database", json_string(keys->database));
    const sr_pace_limits *pace = &played->board.pace;
    json_object_set_new(json, "late_percent", json_integer(pace->late_percent));
    json_object_set_new(json, "late_seconds", json_integer(pace->late_seconds));
    json_object_set_new(json, "max_pause_seconds", json_integer(pace->max_pause_seconds));
    json_object_set_new(json, "pauses_per_minute", json_integer(pace->pauses_per_minute));
}

static json_t *describe_matches(const board_period *played) {
    uint32_t min_players = 0;
    uint32_t max_players = 0;
    terms_count_players(played, &min_players, &max_players);
    return max_players
               ? json_pack("{s:i, s:i, s:b}", "min_players", (int)min_players, "max_players",
                           (int)max_players, "chance", played->release.has_chance)
               : json_null();
}

json_t *board_period_describe(const server_keys *keys, const board_period *played, int64_t now_ms) {
    const board *leaderboard = &played->board;
    json_t *json = json_pack("{s:s, s:s, s:s, s:s, s:s}", "name", leaderboard->name, "title",
                             board_period_title(played), "help", played->release.help, "game",
                             played->release.game, "cycle", cycle_names[leaderboard->cycle]);
    add_world(json, keys, played);
    json_object_set_new(json, "rate", json_integer(board_period_rate(played)));
    json_object_set_new(json, "ends_ms", json_of_time(played->period.end_ms));
    json_object_set_new(json, "now_ms", json_integer(now_ms));
    json_object_set_new(json, "grace_seconds", json_integer(leaderboard->grace_seconds));
    json_object_set(json, "order", json_object_get(leaderboard->settings, "order"));
    json_object_set_new(json, "timing", json_boolean(leaderboard->timing));
    json_object_set(json, "replays", json_object_get(leaderboard->settings, "replays"));
    json_object_set_new(json, "replays_open",
                        json_boolean(board_period_shows_replays(played, now_ms)));
    json_object_set_new(json, "attempts", json_integer(leaderboard->attempts));
    json_object_set_new(json, "params", terms_describe(played));
    json_object_set_new(json, "matches", describe_matches(played));
    json_object_set_new(json, "setup", json_string(leaderboard->setup));
    json_object_set_new(json, "max_setup_bytes", json_integer(leaderboard->max_setup_bytes));
    json_object_set_new(json, "max_seconds", json_integer(leaderboard->max_seconds));
    char stamp[STAMP_TEXT_SIZE];
    stamp_issue(keys, now_ms, stamp);
    json_object_set_new(json, "stamp", json_string(stamp));
    return json;
}

bool route_boards(call *c) {
    json_t *boards = json_array();
    for (int64_t id = 0; board_find_next(c->db, id, &c->played.board);
         board_period_free(&c->played)) {
        id = c->played.board.id;
        if (board_period_find_at(c->db, c->now_ms, &c->played)) {
            json_array_append_new(boards,
                                  board_period_describe(&c->shared->keys, &c->played, c->now_ms));
        }
    }
    return call_reply(c, 200, json_pack("{s:o}", "boards", boards));
}

bool call_find_period(call *c, const char *period_name) {
    if (!board_find(c->db, c->subject, &c->played.board)) {
        return problem_set(&c->cause, REASON_NO_BOARD);
    }
    bool found = period_name ? board_period_find_named(c->db, period_name, c->now_ms, &c->played)
                             : board_period_find_at(c->db, c->now_ms, &c->played);
    return found || problem_set(&c->cause, REASON_NO_PERIOD);
}

/* Leaves `*player_id` at 0 if the page is not to be around anybody. */
static bool read_around(call *c, int64_t *player_id) {
    const char *text = call_query(c, "around");
    if (text && strcmp(text, "me") == 0) {
        *player_id = c->who.id;
        return c->who.id || problem_set(&c->cause, REASON_UNAUTHORIZED);
    }
    return call_read_number(c, "around", 1, INT64_MAX, player_id);
}

/* What explains why the player who asks is not on the board, or not as high as they expect. */
static json_t *describe_own_standing(call *c) {
    run withheld;
    bool found = run_find(c->db, run_find_withheld(c->db, &c->played, c->who.id), &withheld);
    json_int_t used = attempts_count(c->db, &c->played, c->who.id, (sr_bytes){0});
    return json_pack("{s:b, s:o, s:I}", "banned", c->who.banned, "withheld",
                     found ? run_describe(c->db, &withheld) : json_null(), "attempts_used", used);
}

bool route_board(call *c) {
    int64_t limit = DEFAULT_PAGE_ENTRIES;
    int64_t offset = 0;
    int64_t around = 0;
    if (!call_find_period(c, call_query(c, "period")) ||
        !call_read_number(c, "limit", 1, MAX_PAGE_ENTRIES, &limit) ||
        !call_read_number(c, "offset", 0, INT32_MAX, &offset) || !read_around(c, &around)) {
        return false;
    }
    ranking of = {c->played.board.id, c->played.period.name};
    int64_t total = ranking_total(c->db, of);
    if (around) {
        int64_t run_id = 0;
        int64_t rank = ranking_rank(c->db, of, around, &run_id);
        offset = rank - 1 - limit / 2;
        offset = offset < total - limit ? offset : total - limit;
        offset = offset > 0 ? offset : 0;
        offset = rank ? offset : total;
    }
    json_t *json = board_period_describe(&c->shared->keys, &c->played, c->now_ms);
    json_object_set_new(json, "total", json_integer(total));
    json_object_set_new(json, "me", c->who.id ? describe_own_standing(c) : json_null());
    json_object_set_new(json, "entries",
                        offset < total ? ranking_page(c->db, of, offset, limit) : json_array());
    return call_reply(c, 200, json);
}

bool route_periods(call *c) {
    return call_find_period(c, NULL) &&
           call_reply(c, 200,
                      json_pack("{s:o}", "periods", ranking_periods(c->db, c->played.board.id)));
}

/* A ticket dates from its stamp, so one that comes late is as good as one from before the run. */
static bool find_ticket_period(call *c, int64_t *issued_ms) {
    const char *stamp = json_text_at(c->body, "stamp");
    *issued_ms = c->now_ms;
    if (!board_find(c->db, c->subject, &c->played.board)) {
        return problem_set(&c->cause, REASON_NO_BOARD);
    }
    if (*stamp && !stamp_open(&c->shared->keys, stamp, issued_ms)) {
        return problem_set_detail(&c->cause, REASON_BAD_TICKET,
                                  "its stamp is not from this service");
    }
    return board_period_find_at(c->db, *issued_ms, &c->played) ||
           problem_set(&c->cause, REASON_NO_PERIOD);
}

bool route_ticket(call *c) {
    int64_t issued_ms = 0;
    if (!call_read_body(c) || !find_ticket_period(c, &issued_ms)) {
        return false;
    }
    const board_period *played = &c->played;
    if (played->release.has_chance) {
        return problem_set(&c->cause, REASON_MATCHES_ONLY);
    }
    ticket issued = {
        .board = played->board.id,
        .player = c->who.id,
        .rules = played->release.rules,
        .issued_ms = issued_ms,
        .seed = board_period_seed(&c->shared->keys, played),
    };
    json_t *json = json_pack("{s:s}", "board", played->board.name);
    if (!terms_grant(played, c->body, json, issued.terms, &c->cause)) {
        json_decref(json);
        return false;
    }
    char text[TICKET_TEXT_SIZE];
    ticket_issue(&c->shared->keys, &issued, json_text_at(c->body, "key"), text);
    if (!call_spend_attempt(c, &issued)) {
        json_decref(json);
        return false;
    }
    json_object_set_new(json, "ticket", json_string(text));
    add_world(json, &c->shared->keys, played);
    json_object_set_new(json, "expires_ms", json_of_time(board_period_closes_ms(played)));
    return call_reply(c, 201, json);
}
