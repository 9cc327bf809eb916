#include "server/store/players.h"
#include "common/json.h"
#include "server/routes/routes.h"

static bool read_name(call *c, char name[PLAYER_NAME_SIZE]) {
    return player_name_read(json_text_at(c->body, "name"), name) ||
           problem_set(&c->cause, REASON_BAD_NAME);
}

json_t *json_of_player(const player *who, const char *token) {
    return json_pack("{s:I, s:s, s:s*}", "id", (json_int_t)who->id, "name", who->name, "token",
                     token);
}

static bool reply_with_token(call *c, int status, const player *who, bool revoke) {
    char token[TOKEN_TEXT_SIZE];
    player_add_token(c->db, who->id, revoke, token);
    return call_reply(c, status, json_of_player(who, token));
}

bool call_players_name_themselves(call *c) {
    return !c->shared->config.studio_only || problem_set(&c->cause, REASON_STUDIO_ONLY);
}

bool route_join(call *c) {
    player made = {0};
    if (!call_players_name_themselves(c) || !call_read_body(c) || !read_name(c, made.name) ||
        !call_limit(c, "join", c->asked->address, c->shared->config.join_rate)) {
        return false;
    }
    store_begin_writing(c->db);
    player_add(c->db, &made, NULL);
    return reply_with_token(c, 201, &made, false);
}

bool route_studio_player(call *c) {
    if (!call_read_body(c)) {
        return false;
    }
    const char *account = NULL;
    int revoke = 0;
    if (json_unpack(c->body, "{s:s, s?b}", "account", &account, "revoke", &revoke) != 0 ||
        !*account || strlen(account) > MAX_ACCOUNT_BYTES) {
        return problem_set_detail(
            &c->cause, REASON_BAD_REQUEST,
            "\"account\" must be a text of 1 to %d bytes, and \"revoke\" a boolean",
            MAX_ACCOUNT_BYTES);
    }
    store_begin_writing(c->db);
    player who = {0};
    bool known = player_lock_account(c->db, account, &who);
    if ((!known || json_object_get(c->body, "name")) && !read_name(c, who.name)) {
        return false;
    }
    if (known) {
        player_rename(c->db, &who);
    } else {
        player_add(c->db, &who, account);
    }
    return reply_with_token(c, known ? 200 : 201, &who, revoke);
}

bool route_me(call *c) {
    return call_reply(c, 200, json_of_player(&c->who, NULL));
}

bool route_rename(call *c) {
    player renamed = c->who;
    if (!call_players_name_themselves(c) || !call_read_body(c) || !read_name(c, renamed.name) ||
        !call_write_as_player(c)) {
        return false;
    }
    player_rename(c->db, &renamed);
    return call_reply(c, 200, json_of_player(&renamed, NULL));
}
