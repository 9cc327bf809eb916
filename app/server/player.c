#include "server/player.h"

#include "run/wire.h"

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

static uint32_t take_character(const char **text) {
    uint8_t first = (uint8_t) * (*text)++;
    int following = (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    uint32_t character = following ? first & (0x3FU >> following) : first;
    for (; following > 0; following--) {
        character = character << 6 | ((uint8_t) * (*text)++ & 0x3FU);
    }
    return character;
}

/* Control characters, line breaks, and the marks that embed, override or isolate a direction. */
static bool disturbs_text(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Spaces of any width, and the byte order mark. */
static bool is_blank(uint32_t character) {
    return character == ' ' || character == 0xA0 || (character >= 0x2000 && character <= 0x200B) ||
           character == 0x3000 || character == 0xFEFF;
}

/* Unicode's default ignorable code points, and other characters that are drawn as empty. Next to
 * visible ones they have their uses, as in emoji and Persian, so they are kept. */
static bool is_invisible(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {0xAD, 0xAD},       {0x34F, 0x34F},     {0x61C, 0x61C},     {0x115F, 0x1160},
        {0x1680, 0x1680},   {0x17B4, 0x17B5},   {0x180B, 0x180F},   {0x200B, 0x200F},
        {0x202F, 0x202F},   {0x205F, 0x206F},   {0x2800, 0x2800},   {0x3164, 0x3164},
        {0xFE00, 0xFE0F},   {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFFC},   {0x13441, 0x13442},
        {0x1BCA0, 0x1BCA3}, {0x1D159, 0x1D159}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool player_name_read(const char *text, char name[PLAYER_NAME_SIZE]) {
    const char *start = NULL;
    const char *end = NULL;
    size_t count = 0;
    bool shows = false;
    for (const char *next = text; *next;) {
        const char *here = next;
        uint32_t character = take_character(&next);
        if (!is_blank(character)) {
            start = start ? start : here;
            end = next;
            shows = shows || !is_invisible(character);
        }
        count += start != NULL;
        if (disturbs_text(character) || (end == next && count > PLAYER_NAME_CHARACTERS)) {
            return false;
        }
    }
    if (shows) {
        memcpy(name, start, (size_t)(end - start));
        name[end - start] = '\0';
    }
    return shows;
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

void player_add_token(store *db, int64_t id, bool revoke, char token[TOKEN_TEXT_SIZE]) {
    token_hash hash = make_token(token);
    SQL(db, "INSERT INTO tokens (hash, player) VALUES ($1, $2)", sql_blob(&hash, sizeof hash),
        sql_int(id));
    SQL(db,
        "DELETE FROM tokens WHERE player = $1 AND id <="
        " (SELECT id FROM tokens WHERE player = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)",
        sql_int(id), sql_int(revoke ? 1 : MAX_TOKENS_A_PLAYER));
}

void studio_key_add(store *db, const char *name, char key[TOKEN_TEXT_SIZE]) {
    token_hash hash = make_token(key);
    studio_key_remove(db, name);
    SQL(db, "INSERT INTO studio_keys VALUES ($1, $2)", sql_text(name),
        sql_blob(&hash, sizeof hash));
}

bool studio_key_remove(store *db, const char *name) {
    return SQL(db, "DELETE FROM studio_keys WHERE name = $1 RETURNING 1", sql_text(name));
}

bool studio_key_is_valid(store *db, const char *key) {
    token_hash hash = hash_token(key);
    return SQL(db, "SELECT 1 FROM studio_keys WHERE hash = $1", sql_blob(&hash, sizeof hash));
}
