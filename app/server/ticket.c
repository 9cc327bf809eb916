#include "server/ticket.h"

#include "run/wire.h"

#include <sodium.h>
#include <stdio.h>

#define TICKET_VERSION 1
#define BODY_BYTES (1 + TICKET_ID_BYTES + 5 * sizeof(uint64_t) + TERMS_HASH_BYTES)
#define TICKET_BYTES (BODY_BYTES + crypto_auth_BYTES)
#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

_Static_assert(sodium_base64_ENCODED_LEN(TICKET_BYTES, BASE64) <= TICKET_TEXT_SIZE, "it fits");

bool keys_load(store *db, server_keys *keys) {
    bool found = store_query(db, "SELECT secret FROM secrets WHERE name = 'server'", NULL);
    sr_bytes secret = found ? store_column(db, 0).bytes : (sr_bytes){0};
    if (secret.size != crypto_kdf_KEYBYTES) {
        return store_fail(db, "the database has lost its secret: restore it from a backup");
    }
    crypto_kdf_derive_from_key(keys->seeds, KEY_BYTES, 1, "samerun_", secret.data);
    crypto_kdf_derive_from_key(keys->tickets, KEY_BYTES, 2, "samerun_", secret.data);
    return true;
}

uint64_t season_seed(const server_keys *keys, const season *played) {
    char name[BOARD_NAME_SIZE + PERIOD_NAME_SIZE];
    snprintf(name, sizeof name, "%s/%s", played->board.name, played->period.name);
    uint8_t hash[crypto_auth_BYTES];
    crypto_auth(hash, (const uint8_t *)name, strlen(name), keys->seeds);
    return sr_load_le(hash, sizeof(uint64_t));
}

void ticket_issue(const server_keys *keys, ticket *issued, char text[TICKET_TEXT_SIZE]) {
    randombytes_buf(issued->id, sizeof issued->id);
    uint8_t bytes[TICKET_BYTES];
    sr_writer out = sr_writer_over(bytes, BODY_BYTES);
    sr_put_u8(&out, TICKET_VERSION);
    sr_put_raw(&out, issued->id, sizeof issued->id);
    sr_put_u64(&out, (uint64_t)issued->board);
    sr_put_u64(&out, (uint64_t)issued->player);
    sr_put_u64(&out, (uint64_t)issued->rules);
    sr_put_u64(&out, (uint64_t)issued->issued_ms);
    sr_put_u64(&out, issued->seed);
    sr_put_raw(&out, issued->terms, sizeof issued->terms);
    crypto_auth(bytes + BODY_BYTES, bytes, BODY_BYTES, keys->tickets);
    sodium_bin2base64(text, TICKET_TEXT_SIZE, bytes, sizeof bytes, BASE64);
}

bool ticket_open(const server_keys *keys, const char *text, ticket *opened) {
    uint8_t bytes[TICKET_BYTES];
    size_t size = 0;
    if (sodium_base642bin(bytes, sizeof bytes, text, strlen(text), NULL, &size, NULL, BASE64) ||
        size != sizeof bytes ||
        crypto_auth_verify(bytes + BODY_BYTES, bytes, BODY_BYTES, keys->tickets) != 0 ||
        bytes[0] != TICKET_VERSION) {
        return false;
    }
    sr_reader in = sr_reader_over((sr_bytes){bytes + 1, BODY_BYTES - 1});
    memcpy(opened->id, sr_get_raw(&in, sizeof opened->id).data, sizeof opened->id);
    opened->board = (int64_t)sr_get_u64(&in);
    opened->player = (int64_t)sr_get_u64(&in);
    opened->rules = (int64_t)sr_get_u64(&in);
    opened->issued_ms = (int64_t)sr_get_u64(&in);
    opened->seed = sr_get_u64(&in);
    memcpy(opened->terms, sr_get_raw(&in, sizeof opened->terms).data, sizeof opened->terms);
    return true;
}
