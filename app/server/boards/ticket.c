#include "server/boards/ticket.h"

#include "internal.h"

#include <sodium.h>
#include <stdio.h>

#define TICKET_VERSION 1
#define BODY_BYTES (1 + TICKET_ID_BYTES + 5 * sizeof(uint64_t) + TERMS_HASH_BYTES)
#define TICKET_BYTES (BODY_BYTES + crypto_auth_BYTES)
#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

_Static_assert(sodium_base64_ENCODED_LEN(TICKET_BYTES, BASE64) <= TICKET_TEXT_SIZE, "it fits");

bool keys_load(store *db, server_keys *keys) {
    uint8_t secret[crypto_kdf_KEYBYTES];
    if (!store_read_secret(db, secret, sizeof secret)) {
        return false;
    }
    crypto_kdf_derive_from_key(keys->seeds, KEY_BYTES, 1, "samerun_", secret);
    crypto_kdf_derive_from_key(keys->tickets, KEY_BYTES, 2, "samerun_", secret);
    crypto_kdf_derive_from_key(keys->receipts, KEY_BYTES, 3, "samerun_", secret);
    uint8_t database[KEY_BYTES];
    crypto_kdf_derive_from_key(database, KEY_BYTES, 4, "samerun_", secret);
    sodium_bin2hex(keys->database, sizeof keys->database, database, DATABASE_ID_BYTES);
    crypto_kdf_derive_from_key(keys->passes, KEY_BYTES, 5, "samerun_", secret);
    return true;
}

uint64_t board_period_seed(const server_keys *keys, const board_period *played) {
    char name[BOARD_NAME_SIZE + PERIOD_NAME_SIZE];
    snprintf(name, sizeof name, "%s/%s", played->board.name, played->period.name);
    uint8_t hash[crypto_auth_BYTES];
    crypto_auth(hash, (const uint8_t *)name, strlen(name), keys->seeds);
    return sr_load_le(hash, sizeof(uint64_t));
}

static void choose_id(ticket *issued, const char *key) {
    if (!*key) {
        randombytes_buf(issued->id, sizeof issued->id);
        return;
    }
    uint8_t scope[3 * sizeof(uint64_t)];
    sr_writer out = sr_writer_over(scope, sizeof scope);
    sr_put_u64(&out, (uint64_t)issued->board);
    sr_put_u64(&out, (uint64_t)issued->player);
    sr_put_u64(&out, issued->seed);
    crypto_generichash(issued->id, sizeof issued->id, (const uint8_t *)key, strlen(key), scope,
                       sizeof scope);
}

void ticket_issue(const server_keys *keys, ticket *issued, const char *key,
                  char text[TICKET_TEXT_SIZE]) {
    choose_id(issued, key);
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
