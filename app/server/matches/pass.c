#include "server/matches/pass.h"

#include <sodium.h>

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING
#define BODY_BYTES (4 * sizeof(uint64_t))
#define PASS_BYTES (BODY_BYTES + crypto_auth_BYTES)

_Static_assert(sodium_base64_ENCODED_LEN(PASS_BYTES, BASE64) <= PASS_TEXT_SIZE, "it fits");

void pass_issue(const server_keys *keys, const pass *issued, char text[PASS_TEXT_SIZE]) {
    uint8_t bytes[PASS_BYTES];
    sr_writer out = sr_writer_over(bytes, BODY_BYTES);
    sr_put_u64(&out, (uint64_t)issued->room);
    sr_put_u64(&out, (uint64_t)issued->player);
    sr_put_u64(&out, (uint64_t)issued->match);
    sr_put_u64(&out, (uint64_t)issued->expires_ms);
    crypto_auth(bytes + BODY_BYTES, bytes, BODY_BYTES, keys->passes);
    sodium_bin2base64(text, PASS_TEXT_SIZE, bytes, sizeof bytes, BASE64);
}

bool pass_open(const server_keys *keys, const char *text, pass *opened) {
    uint8_t bytes[PASS_BYTES];
    size_t size = 0;
    if (sodium_base642bin(bytes, sizeof bytes, text, strlen(text), NULL, &size, NULL, BASE64) ||
        size != sizeof bytes ||
        crypto_auth_verify(bytes + BODY_BYTES, bytes, BODY_BYTES, keys->passes) != 0) {
        return false;
    }
    sr_reader in = sr_reader_over((sr_bytes){bytes, BODY_BYTES});
    opened->room = (int64_t)sr_get_u64(&in);
    opened->player = (int64_t)sr_get_u64(&in);
    opened->match = (int64_t)sr_get_u64(&in);
    opened->expires_ms = (int64_t)sr_get_u64(&in);
    return true;
}
