#include "common/json.h"
#include "server/ranking.h"
#include "server/routes/routes.h"

#define DEFAULT_PAGE_ENTRIES 100
#define MAX_PAGE_ENTRIES 500

static json_t *json_of_time(int64_t time_ms) {
    return time_ms == NEVER_MS ? json_null() : json_integer(time_ms);
}

/* What a board and its tickets both say. */
static void add_world(json_t *json, const server_keys *keys, const season *played) {
    json_object_set_new(json, "period", json_string(played->period.name));
    json_object_set_new(json, "seed", json_of_seed(season_seed(keys, played)));
    json_object_set_new(json, "rules", json_integer(played->release.rules));
    json_object_set_new(json, "build", json_of_build_path(played->release.build));
}

json_t *season_describe(const server_keys *keys, const season *played, int64_t now_ms) {
    const board *ruled = &played->board;
    json_t *json = json_pack("{s:s, s:s, s:s, s:s, s:s}", "name", ruled->name, "title",
                             season_title(played), "help", played->release.help, "game",
                             played->release.game, "cycle", cycle_names[ruled->cycle]);
    add_world(json, keys, played);
    json_object_set_new(json, "rate", json_integer(season_rate(played)));
    json_object_set_new(json, "ends_ms", json_of_time(played->period.end_ms));
    json_object_set_new(json, "now_ms", json_integer(now_ms));
    json_object_set_new(json, "grace_seconds", json_integer(ruled->grace_seconds));
    json_object_set(json, "order", json_object_get(ruled->settings, "order"));
    json_object_set_new(json, "timing", json_boolean(ruled->timing));
    json_object_set(json, "replays", json_object_get(ruled->settings, "replays"));
    json_object_set_new(json, "params", terms_describe(played));
    json_object_set_new(json, "setup", json_string(ruled->setup));
    json_object_set_new(json, "max_setup_bytes", json_integer(ruled->max_setup_bytes));
    json_object_set_new(json, "max_seconds", json_integer(ruled->max_seconds));
    json_object_set_new(json, "max_pause_seconds", json_integer(ruled->max_pause_seconds));
    return json;
}

bool route_boards(call *c) {
    json_t *boards = json_array();
    for (int64_t id = 0; board_find_next(c->db, id, &c->played.board); season_free(&c->played)) {
        id = c->played.board.id;
        if (season_find_at(c->db, c->now_ms, &c->played)) {
            json_array_append_new(boards, season_describe(&c->shared->keys, &c->played, c->now_ms));
        }
    }
    return call_reply(c, 200, json_pack("{s:o}", "boards", boards));
}

static bool find_season(call *c, const char *period_name) {
    if (!board_find(c->db, c->subject, &c->played.board)) {
        return object(&c->against, REASON_NO_BOARD);
    }
    bool found = period_name ? season_find_named(c->db, period_name, c->now_ms, &c->played)
                             : season_find_at(c->db, c->now_ms, &c->played);
    return found || object(&c->against, REASON_NO_PERIOD);
}

static bool read_number(call *c, const char *key, int64_t min, int64_t max, int64_t *number) {
    const char *text = call_query(c, key);
    return !text || (number_parse(text, number) && *number >= min && *number <= max) ||
           object_with(&c->against, REASON_BAD_REQUEST,
                       "%s must be a whole number from %lld to %lld", key, (long long)min,
                       (long long)max);
}

/* Leaves `*player_id` at 0 if the page is not to be around anybody. */
static bool read_around(call *c, int64_t *player_id) {
    const char *text = call_query(c, "around");
    if (text && strcmp(text, "me") == 0) {
        *player_id = c->who.id;
        return c->who.id || object(&c->against, REASON_UNAUTHORIZED);
    }
    return read_number(c, "around", 1, INT64_MAX, player_id);
}

bool route_board(call *c) {
    int64_t limit = DEFAULT_PAGE_ENTRIES;
    int64_t offset = 0;
    int64_t around = 0;
    if (!find_season(c, call_query(c, "period")) ||
        !read_number(c, "limit", 1, MAX_PAGE_ENTRIES, &limit) ||
        !read_number(c, "offset", 0, INT32_MAX, &offset) || !read_around(c, &around)) {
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
    json_t *json = season_describe(&c->shared->keys, &c->played, c->now_ms);
    json_object_set_new(json, "total", json_integer(total));
    json_object_set_new(json, "entries",
                        offset < total ? ranking_page(c->db, of, offset, limit) : json_array());
    return call_reply(c, 200, json);
}

bool route_periods(call *c) {
    return find_season(c, NULL) &&
           call_reply(c, 200,
                      json_pack("{s:o}", "periods", ranking_periods(c->db, c->played.board.id)));
}

bool route_ticket(call *c) {
    if (!find_season(c, NULL) || !call_read_body(c)) {
        return false;
    }
    const season *played = &c->played;
    ticket issued = {
        .board = played->board.id,
        .player = c->who.id,
        .rules = played->release.rules,
        .issued_ms = c->now_ms,
        .seed = season_seed(&c->shared->keys, played),
    };
    json_t *json = json_pack("{s:s}", "board", played->board.name);
    if (!terms_grant(played, c->body, json, issued.terms, &c->against)) {
        json_decref(json);
        return false;
    }
    char text[TICKET_TEXT_SIZE];
    ticket_issue(&c->shared->keys, &issued, text);
    json_object_set_new(json, "ticket", json_string(text));
    add_world(json, &c->shared->keys, played);
    json_object_set_new(json, "expires_ms", json_of_time(season_closes_ms(played)));
    return call_reply(c, 201, json);
}
