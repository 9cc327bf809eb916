#include "common/base64.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define VARIANT sodium_base64_VARIANT_ORIGINAL

json_t *json_of_base64(sr_bytes bytes) {
    size_t capacity = sodium_base64_encoded_len(bytes.size, VARIANT);
    char *text = malloc(capacity);
    json_t *json =
        text ? json_string(sodium_bin2base64(text, capacity, bytes.data, bytes.size, VARIANT))
             : NULL;
    free(text);
    return json;
}

bool base64_decode(const char *text, sr_bytes *bytes) {
    size_t length = strlen(text);
    uint8_t *data = malloc(length + 1);
    *bytes = (sr_bytes){data, 0};
    return data && sodium_base642bin(data, length + 1, text, length, NULL, &bytes->size, NULL,
                                     VARIANT) == 0;
}
