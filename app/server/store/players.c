#include "server/store/players.h"

#include "server/store/sql.h"

#include <sodium.h>

#define MAX_TOKENS_A_PLAYER 16

typedef struct token_hash {
    uint8_t bytes[crypto_hash_sha256_BYTES];
} token_hash;

/* A token is 256 random bits, so a fast hash without salt is enough. */
static token_hash hash_token(const char *token) {
    token_hash hash;
    crypto_hash_sha256(hash.bytes, (const uint8_t *)token, strlen(token));
    return hash;
}

static token_hash make_token(char token[TOKEN_TEXT_SIZE]) {
    uint8_t bytes[TOKEN_TEXT_SIZE / 2];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(token, TOKEN_TEXT_SIZE, bytes, sizeof bytes);
    return hash_token(token);
}

#define SELECT_PLAYER "SELECT id, name, banned FROM players WHERE id = "

static bool read_player(store *db, bool row, player *found) {
    if (row) {
        found->id = store_int(db, 0);
        store_copy_text(db, 1, found->name, sizeof found->name);
        found->banned = store_int(db, 2) != 0;
    }
    return row;
}

bool player_find(store *db, int64_t id, player *found) {
    return read_player(db, SQL(db, SELECT_PLAYER "$1", sql_int(id)), found);
}

bool player_find_token(store *db, const char *token, player *found) {
    token_hash hash = hash_token(token);
    bool row = SQL(db, SELECT_PLAYER "(SELECT player FROM tokens WHERE hash = $1)",
                   sql_blob(&hash, sizeof hash));
    return read_player(db, row, found);
}

bool player_lock(store *db, int64_t id, player *found) {
    store_lock(db, STORE_LOCK_PLAYER, id);
    return player_find(db, id, found);
}

bool player_lock_account(store *db, const char *account, player *found) {
    store_lock(db, STORE_LOCK_NAME, (int64_t)sr_load_le(hash_token(account).bytes, 8));
    return SQL(db, "SELECT player FROM accounts WHERE account = $1", sql_text(account)) &&
           player_lock(db, store_int(db, 0), found);
}

void player_add(store *db, player *made, const char *account) {
    if (SQL(db, "INSERT INTO players (name, banned) VALUES ($1, 0) RETURNING id",
            sql_text(made->name))) {
        made->id = store_int(db, 0);
    }
    if (account) {
        SQL(db, "INSERT INTO accounts VALUES ($1, $2)", sql_text(account), sql_int(made->id));
    }
}

void player_rename(store *db, const player *renamed) {
    SQL(db, "UPDATE players SET name = $2 WHERE id = $1", sql_int(renamed->id),
        sql_text(renamed->name));
}

/* Tokens and codes are counted apart, so that asking for codes signs no device out. */
static void add_secret(store *db, int64_t id, token_hash hash, bool is_code) {
    SQL(db, "INSERT INTO tokens (hash, player, is_code) VALUES ($1, $2, $3)",
        sql_blob(&hash, sizeof hash), sql_int(id), sql_int(is_code));
    SQL(db,
        "DELETE FROM tokens WHERE player = $1 AND is_code = $2 AND id <= (SELECT id FROM tokens"
        " WHERE player = $1 AND is_code = $2 ORDER BY id DESC LIMIT 1 OFFSET $3)",
        sql_int(id), sql_int(is_code), sql_int(MAX_TOKENS_A_PLAYER));
}

void player_add_token(store *db, int64_t id, bool revoke, char token[TOKEN_TEXT_SIZE]) {
    if (revoke) {
        SQL(db, "DELETE FROM tokens WHERE player = $1", sql_int(id));
    }
    add_secret(db, id, make_token(token), false);
}

void player_add_code(store *db, int64_t id, const char *code) {
    add_secret(db, id, hash_token(code), true);
}

void key_add(store *db, const char *name, key_role role, char key[TOKEN_TEXT_SIZE]) {
    token_hash hash = make_token(key);
    key_remove(db, name);
    SQL(db, "INSERT INTO studio_keys VALUES ($1, $2, $3)", sql_text(name),
        sql_blob(&hash, sizeof hash), sql_int(role));
}

bool key_remove(store *db, const char *name) {
    return SQL(db, "DELETE FROM studio_keys WHERE name = $1 RETURNING 1", sql_text(name));
}

bool key_is_valid(store *db, const char *key, key_role role) {
    token_hash hash = hash_token(key);
    return SQL(db, "SELECT 1 FROM studio_keys WHERE hash = $1 AND role = $2",
               sql_blob(&hash, sizeof hash), sql_int(role));
}

bool keys_exist(store *db, key_role role) {
    return SQL(db, "SELECT 1 FROM studio_keys WHERE role = $1 LIMIT 1", sql_int(role));
}

void player_set_banned(store *db, int64_t id, bool banned) {
    SQL(db, "UPDATE players SET banned = $2 WHERE id = $1", sql_int(id), sql_int(banned));
}

void player_delete(store *db, int64_t id) {
    static const char *const deletions[] = {
        DELETE_RUNS("SELECT id FROM runs WHERE player = $1"),
        "UPDATE seats SET player = 0 WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM uploads WHERE player = $1",
        "DELETE FROM attempts WHERE player = $1",
        "DELETE FROM finishes WHERE player = $1",
        "DELETE FROM tokens WHERE player = $1",
        "DELETE FROM accounts WHERE player = $1",
        "DELETE FROM players WHERE id = $1",
    };
    for (size_t i = 0; i < sizeof deletions / sizeof deletions[0]; i++) {
        SQL(db, deletions[i], sql_int(id));
    }
}

json_t *players_search(store *db, const char *name_or_account) {
    json_t *players = json_array();
    for (bool row = SQL(db,
                        "SELECT id, name, banned FROM players WHERE name = $1"
                        " OR id IN (SELECT player FROM accounts WHERE account = $1) ORDER BY id",
                        sql_text(name_or_account));
         row; row = store_next(db)) {
        json_array_append_new(
            players, json_pack("{s:I, s:s, s:b}", "id", (json_int_t)store_int(db, 0), "name",
                               store_text(db, 1), "banned", store_int(db, 2) != 0));
    }
    return players;
}
