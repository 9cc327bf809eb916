/* Samerun's values as JSON, the same for the command line and the service. */
#ifndef APP_COMMON_JSON_H
#define APP_COMMON_JSON_H

#include <samerun/run.h>

#include <jansson.h>

/* Flags for json_dump*: one line, on which 0.03 is not 0.029999999999999999. */
#define JSON_DIGITS 15
#define JSON_LINE (JSON_COMPACT | JSON_REAL_PRECISION(JSON_DIGITS))

/* Strings, since JSON numbers lose 64-bit integers: a seed in decimal, a digest as 16 hex digits.
 */
json_t *json_of_seed(uint64_t seed);
json_t *json_of_digest(uint64_t digest);
bool seed_parse(const char *text, uint64_t *seed);
bool digest_parse(const char *text, uint64_t *digest);

/* Two hex digits a byte. */
json_t *json_of_hex(sr_bytes bytes);

/* Any text as a string; bytes that are not UTF-8, as in a path, become '?'. */
json_t *json_of_text(const char *text);

/* A member of an object: "" or 0 if it is missing, or of another type. */
const char *json_text_at(const json_t *object, const char *key);
long long json_integer_at(const json_t *object, const char *key);

/* A parameter's value as a number, and {"name": number, …}. Both read back exactly: fixed point
 * that needs more than JSON_DIGITS becomes a string. */
json_t *json_of_param(sr_param_kind kind, int64_t value);
json_t *json_of_params(const sr_param *params, uint32_t count);

/* Reads a number, or a string such as "21:9", as a value of that kind. */
bool param_of_json(const json_t *json, sr_param_kind kind, int64_t *value);

/* {"name": number, …} */
json_t *json_of_stats(const sr_result *result);

/* What `verify --json` prints. */
json_t *json_of_verdict(const sr_verdict *verdict);

/* {"ok": false, "reason", "message"} */
json_t *json_of_failure(const char *reason, const char *message);

/* json_loadb, for text that may start with a byte order mark. */
json_t *json_of_saved_text(const char *text, size_t size, size_t flags, json_error_t *why);

/* Reads a file that a person may have saved, as JSON. Errors name the line. */
json_t *json_read_file(const char *path, size_t max_bytes, sr_error *error);

#endif
