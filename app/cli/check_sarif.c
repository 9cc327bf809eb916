#include "cli/check_print.h"

#include "common/json.h"

#include <ctype.h>
#include <string.h>

/* A relative path stays so, since a code host reads it from the repository's root. */
static json_t *uri_of(const char *path) {
    words parts = {0};
    const char *uri = path[0] == '/' ? "file://" : "";
    for (path += strncmp(path, "./", 2) == 0 ? 2 : 0; *path; path++) {
        unsigned char byte = (unsigned char)*path;
        uri = (byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte)
                  ? words_add(&parts, "%s%c", uri, byte)
                  : words_add(&parts, "%s%%%02X", uri, byte);
    }
    json_t *text = json_string(uri);
    words_free(&parts);
    return text;
}

static json_t *location_of(check_place place, const char *message) {
    return json_pack("{s:{s:{s:o},s:{s:i}},s:o*}", "physicalLocation", "artifactLocation", "uri",
                     uri_of(place.file), "region", "startLine", place.line, "message",
                     message ? json_pack("{s:o}", "text", json_of_text(message)) : NULL);
}

/* GitHub refuses a result with no location, so one that has no line is put on `whole`. */
static json_t *result_of(const check_leak *leak, const char *whole) {
    words texts = {0};
    json_t *related = json_array();
    const char *message = check_leak_message(&texts, leak);
    for (const check_note *note = leak->notes; note < leak->notes + leak->note_count; note++) {
        if (note->place.file) {
            json_t *location = location_of(note->place, note->text);
            json_object_set_new(location, "id", json_integer(note - leak->notes));
            json_array_append_new(related, location);
        } else {
            message = words_add(&texts, "%s; %s", message, note->text);
        }
    }
    check_place place = leak->place.file ? leak->place : (check_place){whole, .line = 1};
    json_t *result = json_pack(
        "{s:s,s:i,s:s,s:{s:o},s:[o],s:o}", "ruleId", leak_kind_name(leak->kind), "ruleIndex",
        (int)leak->kind, "level", leak->is_warning ? "warning" : "error", "message", "text",
        json_of_text(message), "locations", location_of(place, NULL), "relatedLocations", related);
    words_free(&texts);
    return result;
}

json_t *check_sarif(const check_desc *desc, const check_report *report) {
    json_t *rules = json_array();
    for (leak_kind kind = 0; kind < LEAK_KIND_COUNT; kind++) {
        json_array_append_new(rules, json_pack("{s:s,s:{s:s},s:{s:s}}", "id", leak_kind_name(kind),
                                               "shortDescription", "text", leak_kind_summary(kind),
                                               "help", "text", leak_kind_cure(kind)));
    }
    json_t *results = json_array();
    for (size_t i = 0; i < report->leak_count; i++) {
        json_array_append_new(results, result_of(&report->leaks[i], desc->folder));
    }
    return json_pack("{s:s,s:s,s:[{s:{s:{s:s,s:s,s:o}},s:o}]}", "$schema",
                     "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs",
                     "tool", "driver", "name", "samerun check", "version", SR_VERSION, "rules",
                     rules, "results", results);
}
