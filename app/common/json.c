#include "common/json.h"

#include "common/file.h"
#include "internal.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdlib.h>

#define DIGEST_DIGITS 16
#define FRACTION_BITS 32

json_t *json_of_seed(uint64_t seed) {
    return json_sprintf("%" PRIu64, seed);
}

json_t *json_of_digest(uint64_t digest) {
    return json_sprintf("%016" PRIx64, digest);
}

/* strtoull alone would take spaces, signs and "0x". */
static bool parse_digits(const char *text, const char *digits, int base, uint64_t *value) {
    if (!text || text[0] == '\0' || text[strspn(text, digits)] != '\0') {
        return false;
    }
    errno = 0;
    *value = strtoull(text, NULL, base);
    return errno == 0;
}

bool seed_parse(const char *text, uint64_t *seed) {
    return parse_digits(text, "0123456789", 10, seed);
}

bool digest_parse(const char *text, uint64_t *digest) {
    return parse_digits(text, "0123456789abcdefABCDEF", 16, digest) &&
           strlen(text) == DIGEST_DIGITS;
}

json_t *json_of_hex(sr_bytes bytes) {
    size_t capacity = 2 * bytes.size + 1;
    char *hex = malloc(capacity);
    json_t *string = json_string(hex ? sodium_bin2hex(hex, capacity, bytes.data, bytes.size) : "");
    free(hex);
    return string;
}

json_t *json_of_text(const char *text) {
    json_t *string = json_string(text);
    char *ascii = string || !text ? NULL : strdup(text);
    if (!ascii) {
        return string;
    }
    for (char *c = ascii; *c; c++) {
        if ((unsigned char)*c > '~') {
            *c = '?';
        }
    }
    string = json_string(ascii);
    free(ascii);
    return string;
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool round_exactly(double real, int64_t *value) {
    if (!(fabs(real) < 0x1p62)) {
        return false;
    }
    *value = llrint(real);
    return true;
}

json_t *json_of_param(sr_param_kind kind, int64_t value) {
    if (kind != SR_PARAM_FX) {
        return json_integer(value);
    }
    if (value % SR_FX_ONE == 0) {
        return json_integer(value / SR_FX_ONE);
    }
    char text[SR_VALUE_TEXT_SIZE];
    double real = strtod(sr_param_format(kind, value, text), NULL);
    int64_t read_back;
    bool exact = strlen(text) <= JSON_DIGITS + 1 &&
                 round_exactly(ldexp(real, FRACTION_BITS), &read_back) && read_back == value;
    return exact ? json_real(real) : json_string(text);
}

json_t *json_of_params(const sr_param *params, uint32_t count) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < count; i++) {
        json_object_set_new(object, params[i].name, json_of_param(params[i].kind, params[i].value));
    }
    return object;
}

bool param_of_json(const json_t *json, sr_param_kind kind, int64_t *value) {
    if (json_is_string(json)) {
        return sr_param_parse_value(json_string_value(json), kind, value);
    }
    if (kind != SR_PARAM_FX && json_is_integer(json)) {
        *value = json_integer_value(json);
        return true;
    }
    double real = json_number_value(json);
    if (kind == SR_PARAM_FX) {
        return json_is_number(json) && round_exactly(ldexp(real, FRACTION_BITS), value);
    }
    return json_is_number(json) && real == floor(real) && round_exactly(real, value);
}

json_t *json_of_stats(const sr_result *result) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < result->stat_count; i++) {
        json_object_set_new(object, result->stats[i].name, json_integer(result->stats[i].value));
    }
    return object;
}

json_t *json_of_verdict(const sr_verdict *verdict) {
    const sr_error *error = &verdict->error;
    json_t *object =
        json_pack("{sb sI sI sb so so}", "ok", error->status == SR_OK, "score",
                  (json_int_t)verdict->result.score, "ticks", (json_int_t)verdict->ticks,
                  "finished", verdict->result.ended, "digest", json_of_digest(verdict->digest),
                  "stats", json_of_stats(&verdict->result));
    if (error->status != SR_OK) {
        json_object_set_new(object, "reason", json_string(sr_status_name(error->status)));
        json_object_set_new(object, "message", json_of_text(error->message));
    }
    if (error->status == SR_ERROR_DESYNC) {
        json_object_set_new(
            object, "parted",
            json_pack("{si si}", "from", verdict->parted_from, "to", verdict->parted_to));
    }
    return object;
}

json_t *json_of_failure(const char *reason, const char *message) {
    return json_pack("{sb so so}", "ok", false, "reason", json_of_text(reason), "message",
                     json_of_text(message));
}

json_t *json_of_saved_text(const char *text, size_t size, size_t flags, json_error_t *why) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_size = sizeof byte_order_mark - 1;
    bool is_marked = size >= mark_size && memcmp(text, byte_order_mark, mark_size) == 0;
    size_t skipped = is_marked ? mark_size : 0;
    return json_loadb(text + skipped, size - skipped, flags, why);
}

json_t *json_read_file(const char *path, size_t max_bytes, sr_error *error) {
    sr_bytes bytes;
    if (!file_read(path, max_bytes, &bytes, error)) {
        return NULL;
    }
    json_error_t why;
    json_t *json =
        json_of_saved_text((const char *)bytes.data, bytes.size, JSON_REJECT_DUPLICATES, &why);
    if (!json) {
        sr_error_set(error, SR_ERROR_INVALID, "%s:%d:%d: this is not JSON in UTF-8: %s", path,
                     why.line, why.column, why.text);
    }
    file_free(bytes);
    return json;
}
