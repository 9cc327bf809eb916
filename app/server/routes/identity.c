/* Ways back to a player whose token has been lost: a cookie, and a recovery code. */
#include "common/json.h"
#include "server/routes/routes.h"
#include "server/store/players.h"

#include <ctype.h>
#include <sodium.h>

/* As long as a browser keeps any. Each visit sets it anew. */
#define COOKIE_SECONDS (400 * 24 * 3600)
#define COOKIE_NAME_SIZE 32

/* Crockford's base 32: 100 bits in five groups of four, without letters that look like digits. */
#define CODE_ALPHABET "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
#define CODE_CHARACTERS 20
#define CODE_GROUP 4

bool route_database(call *c) {
    return call_reply(c, 200, json_pack("{s:s}", "id", c->shared->keys.database));
}

/* Cookies know no ports, and a database that is served by mistake must not overwrite another's. */
static size_t name_cookie(const call *c, char name[COOKIE_NAME_SIZE]) {
    return (size_t)snprintf(name, COOKIE_NAME_SIZE, "samerun_%s=", c->shared->keys.database);
}

/* Safari clears what scripts have stored after a week away, but not a cookie that the server set.
 * With no Path it goes only to /v1/me, wherever a proxy has put that, and one route reads it. */
bool route_set_cookie(call *c) {
    char name[COOKIE_NAME_SIZE];
    name_cookie(c, name);
    snprintf(c->answer->set_cookie, sizeof c->answer->set_cookie, "%s%s; Max-Age=%d; HttpOnly; %s",
             name, c->token, COOKIE_SECONDS,
             call_query(c, "secure") ? "Secure; SameSite=None; Partitioned" : "SameSite=Lax");
    return route_me(c);
}

bool route_read_cookie(call *c) {
    char name[COOKIE_NAME_SIZE];
    size_t length = name_cookie(c, name);
    const char *found = c->asked->cookie ? strstr(c->asked->cookie, name) : NULL;
    const char *value = found ? found + length : "";
    char token[TOKEN_TEXT_SIZE];
    snprintf(token, sizeof token, "%.*s", (int)strcspn(value, ";"), value);
    /* A first visit has no cookie, which is no error. */
    bool known = *token && player_find_token(c->db, token, &c->who);
    return call_reply(c, 200,
                      json_pack("{s:o?}", "player", known ? json_of_player(&c->who, token) : NULL));
}

bool route_make_code(call *c) {
    if (!call_players_name_themselves(c) || !call_write_as_player(c)) {
        return false;
    }
    char code[CODE_CHARACTERS + 1] = "";
    char shown[2 * CODE_CHARACTERS] = "";
    for (size_t i = 0, at = 0; i < CODE_CHARACTERS; i++) {
        if (i > 0 && i % CODE_GROUP == 0) {
            shown[at++] = '-';
        }
        shown[at++] = code[i] = CODE_ALPHABET[randombytes_uniform(sizeof CODE_ALPHABET - 1)];
    }
    player_add_code(c->db, c->who.id, code);
    return call_reply(c, 201, json_pack("{s:s}", "code", shown));
}

/* Takes a code as people type it: in either case, with any separators, and with O, I or L for 0
 * or 1. */
static bool read_code(const char *typed, char code[CODE_CHARACTERS + 1]) {
    size_t length = 0;
    for (; *typed && length <= CODE_CHARACTERS; typed++) {
        int character = toupper((unsigned char)*typed);
        character = character == 'O' ? '0' : character;
        character = character == 'I' || character == 'L' ? '1' : character;
        if (isalnum(character)) {
            code[length++] = (char)character;
        }
    }
    code[CODE_CHARACTERS] = '\0';
    return length == CODE_CHARACTERS;
}

bool route_recover(call *c) {
    char code[CODE_CHARACTERS + 1];
    if (!call_players_name_themselves(c) || !call_read_body(c)) {
        return false;
    }
    if (!read_code(json_text_at(c->body, "code"), code) ||
        !player_find_token(c->db, code, &c->who)) {
        return problem_set(&c->cause, REASON_BAD_CODE);
    }
    if (!call_write_as_player(c)) {
        return false;
    }
    char token[TOKEN_TEXT_SIZE];
    player_add_token(c->db, c->who.id, false, token);
    return call_reply(c, 200, json_of_player(&c->who, token));
}
