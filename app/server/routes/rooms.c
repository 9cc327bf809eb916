/* Getting into a room: a request finds or makes it, on whichever server, and gives a pass for its
 * WebSocket. */
#include "server/store/rooms.h"
#include "common/json.h"
#include "common/list.h"
#include "server/matches/pass.h"
#include "server/routes/routes.h"
#include "server/store/boards.h"
#include "server/store/matches.h"
#include "server/store/players.h"

#include <ctype.h>
#include <sodium.h>

#define MAX_CODE_LENGTH 32
#define NEW_CODE_LENGTH 6
#define HTTP_SWITCHING_PROTOCOLS 101

static uint32_t count_players(const board_period *played) {
    uint32_t min_players = 0;
    uint32_t max_players = 0;
    terms_count_players(played, &min_players, &max_players);
    return max_players;
}

static bool find_period(call *c) {
    return (board_period_find_at(c->db, c->now_ms, &c->played) && count_players(&c->played) > 0) ||
           problem_set(&c->cause, REASON_NO_MATCHES);
}

/* People read codes out and type them, so case and spaces count for nothing. */
static bool read_code(call *c, char code[SR_ROOM_CODE_SIZE]) {
    const json_t *given = json_object_get(c->body, "room");
    bool is_valid = !given || json_is_null(given) || json_is_string(given);
    size_t length = 0;
    for (const char *at = json_text_at(c->body, "room"); is_valid && *at; at++) {
        unsigned char letter = (unsigned char)*at;
        is_valid = isspace(letter) ||
                   (length < MAX_CODE_LENGTH && (isalnum(letter) || strchr("-_", letter)));
        if (is_valid && !isspace(letter)) {
            code[length++] = (char)toupper(letter);
        }
    }
    code[length] = '\0';
    return is_valid || problem_set(&c->cause, REASON_BAD_ROOM);
}

static bool read_request(call *c, char code[SR_ROOM_CODE_SIZE]) {
    if (!board_find(c->db, c->subject, &c->played.board)) {
        return problem_set(&c->cause, REASON_NO_BOARD);
    }
    if (!find_period(c) || !call_read_body(c) || !read_code(c, code)) {
        return false;
    }
    const char *game = json_text_at(c->body, "game");
    return !*game || strcmp(game, c->played.release.game) == 0 ||
           problem_set_detail(&c->cause, REASON_BAD_REQUEST, "this board plays %s",
                              c->played.release.game);
}

/* Without letters that look like digits, or vowels that could spell a word. */
static void make_code(call *c, char code[SR_ROOM_CODE_SIZE]) {
    static const char alphabet[] = "BCDFGHJKMNPQRTVWX346789";
    room_entry taken;
    do {
        for (int i = 0; i < NEW_CODE_LENGTH; i++) {
            code[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
        }
        code[NEW_CODE_LENGTH] = '\0';
    } while (room_find_code(c->db, c->played.board.id, code, c->now_ms, &taken));
}

static bool make_room(call *c, const char *code, bool is_quick, room_entry *made) {
    if (c->shared->is_stopping) {
        return problem_set(&c->cause, REASON_BUSY);
    }
    uint32_t max_players = count_players(&c->played);
    *made = (room_entry){.board = c->played.board.id,
                         .rules = c->played.release.rules,
                         .host = c->shared->host,
                         .is_quick = is_quick && max_players > 1,
                         .free_seats = max_players - 1};
    snprintf(made->code, sizeof made->code, "%s", code);
    if (!*code) {
        make_code(c, made->code);
    }
    service_renew_lease(c->shared, c->db);
    room_add(c->db, made, c->now_ms + PASS_LIFE_MS);
    return true;
}

static bool find_match(call *c, int64_t match_id, room_entry *found) {
    if (room_find_match(c->db, c->played.board.id, match_id, c->now_ms, found)) {
        return true;
    }
    json_t *match = match_describe(c->db, match_id);
    reason why = strcmp(json_text_at(match, "status"), "verified") == 0 ? REASON_MATCH_OVER
                 : match                                                ? REASON_MATCH_VOID
                                                                        : REASON_NO_MATCH;
    json_decref(match);
    return problem_set(&c->cause, why);
}

/* A client that states its rules version is turned away now, and not when it would lose by it. */
static bool reply_with_pass(call *c, const room_entry *room, int64_t player_id, int64_t match_id) {
    int64_t rules = json_integer_at(c->body, "rules");
    if (rules && rules != room->rules) {
        return problem_set(&c->cause, REASON_OUTDATED);
    }
    char text[PASS_TEXT_SIZE];
    pass_issue(&c->shared->keys, &(pass){room->id, player_id, match_id, c->now_ms + PASS_LIFE_MS},
               text);
    bool is_here = room->host == c->shared->host && !c->shared->config.match_url;
    return call_reply(
        c, 201,
        json_pack("{s:s?, s:o}", "room", player_id ? room->code : NULL, "socket",
                  json_sprintf("%s/v1/room?pass=%s", is_here ? "" : room->url, text)));
}

bool route_enter_room(call *c) {
    char code[SR_ROOM_CODE_SIZE] = "";
    room_entry room;
    if (!read_request(c, code)) {
        return false;
    }
    int64_t board_id = c->played.board.id;
    int64_t match_id = json_integer_at(c->body, "match");
    if (match_id) {
        return (match_has_player(c->db, match_id, c->who.id) ||
                problem_set(&c->cause, REASON_NO_MATCH)) &&
               find_match(c, match_id, &room) && reply_with_pass(c, &room, c->who.id, match_id);
    }
    bool is_quick = !*code && !json_is_true(json_object_get(c->body, "private"));
    store_begin_writing(c->db);
    rooms_lock(c->db, board_id);
    bool exists =
        is_quick ? room_take_quick_seat(c->db, board_id, c->played.release.rules, c->now_ms, &room)
                 : room_find_code(c->db, board_id, code, c->now_ms, &room);
    return (exists || make_room(c, code, is_quick, &room)) &&
           reply_with_pass(c, &room, c->who.id, 0);
}

bool route_watch_room(call *c) {
    char code[SR_ROOM_CODE_SIZE] = "";
    room_entry room;
    if (!read_request(c, code)) {
        return false;
    }
    int64_t match_id = json_integer_at(c->body, "match");
    bool found = match_id ? find_match(c, match_id, &room)
                          : room_find_code(c->db, c->played.board.id, code, c->now_ms, &room) ||
                                problem_set(&c->cause, REASON_NO_ROOM);
    return found && reply_with_pass(c, &room, 0, match_id);
}

static bool identify(call *c, int64_t player_id, entrant *who) {
    if (!player_find(c->db, player_id, &who->who) || who->who.banned) {
        return problem_set(&c->cause, REASON_BANNED);
    }
    rating_entry entry;
    rating_find(c->db, who->room.board, player_id, &entry);
    who->rating = who->max_players > 1 ? skill_rating(entry.skill) : 0;
    return true;
}

bool route_room_socket(call *c) {
    const char *text = call_query(c, "pass");
    pass shown;
    if (!text || !pass_open(&c->shared->keys, text, &shown) || shown.expires_ms < c->now_ms) {
        return problem_set(&c->cause, REASON_BAD_PASS);
    }
    if (!c->asked->is_websocket) {
        return problem_set_detail(&c->cause, REASON_BAD_REQUEST,
                                  "it asks for no WebSocket; a proxy must pass Upgrade on");
    }
    entrant who = {.match = shown.match};
    if (!room_find_id(c->db, shown.room, c->now_ms, &who.room) ||
        who.room.host != c->shared->host ||
        !board_find_id(c->db, who.room.board, &c->played.board) ||
        !release_find(c->db, who.room.board, who.room.rules, &c->played.release)) {
        return problem_set(&c->cause, REASON_NO_ROOM);
    }
    terms_count_players(&c->played, &who.min_players, &who.max_players);
    if (shown.player && !identify(c, shown.player, &who)) {
        return false;
    }
    c->answer->status = HTTP_SWITCHING_PROTOCOLS;
    c->answer->upgrade = memcpy(list_allocate(1, sizeof who), &who, sizeof who);
    return true;
}
