#include "cli/check_print.h"

#include "common/file.h"
#include "common/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SOURCE_BYTES (64u << 20)
#define MAX_QUOTED_BYTES 160
#define MAX_LISTED_FUNCTIONS 10

static const char *const status_names[] = {[CHECK_UNASKED] = "-",
                                           [CHECK_PASSED] = "passed",
                                           [CHECK_FAILED] = "failed",
                                           [CHECK_SKIPPED] = "skipped"};

size_t check_count(const check_report *report, bool warnings) {
    size_t count = 0;
    for (size_t i = 0; i < report->leak_count; i++) {
        count += report->leaks[i].is_warning == warnings;
    }
    return count;
}

static const char *when(words *texts, int32_t tick) {
    return tick < 0 ? "init" : words_add(texts, "tick %d", tick);
}

static const char *difference_text(words *texts, const check_difference *difference) {
    return words_add(texts, "after %s, %s is %s %s but %s %s", when(texts, difference->tick),
                     difference->field, difference->values[0], difference->conditions[0],
                     difference->values[1], difference->conditions[1]);
}

/* A pilot's leak, or a module's trap, shows only in a live run, which its seed gives again. */
static const char *command_for(words *texts, const check_desc *desc, const check_leak *leak) {
    const char *runs = leak->replay && strcmp(leak->probe, "pilot") != 0
                           ? words_add(texts, "--replay %s", words_quoted(texts, leak->replay))
                           : words_add(texts, "--seed %" PRIu64, desc->first_seed);
    return words_add(texts, "samerun check %s%s%s %s --probe %s%s",
                     words_quoted(texts, desc->folder), desc->out ? " -o " : "",
                     desc->out ? words_quoted(texts, desc->out) : "", runs, leak->probe,
                     desc->strict ? " --strict" : "");
}

static void print_source_line(check_place place) {
    sr_bytes source = {0};
    if (!place.file || !file_read(place.file, MAX_SOURCE_BYTES, &source, NULL)) {
        return;
    }
    const char *line = (const char *)source.data;
    for (int number = 1; line && number < place.line; number++) {
        line = strchr(line, '\n');
        line += line != NULL;
    }
    if (line) {
        line += strspn(line, " \t");
        size_t length = strcspn(line, "\r\n\033");
        printf("%6d | %.*s\n", place.line,
               length < MAX_QUOTED_BYTES ? (int)length : MAX_QUOTED_BYTES, line);
    }
    file_free(source);
}

static void print_note(const check_note *note) {
    if (note->place.file) {
        printf("%s:%d: note: %s\n", note->place.file, note->place.line, note->text);
        print_source_line(note->place);
    } else {
        printf("  note:  %s\n", note->text);
    }
}

static void print_leak(const check_desc *desc, const check_leak *leak, bool repeats_kind) {
    words texts = {0};
    const char *place = leak->place.file
                            ? words_add(&texts, "%s:%d", leak->place.file, leak->place.line)
                            : desc->folder;
    printf("%s: %s: %s [%s]\n", place, leak->is_warning ? "warning" : "error", leak->message,
           leak_kind_name(leak->kind));
    print_source_line(leak->place);
    printf("  where: %s%s%s (%s)\n", when(&texts, leak->tick), leak->field ? ", " : "",
           leak->field ? leak->field : "", leak->run);
    if (leak->difference.field) {
        printf("  what:  %s\n", difference_text(&texts, &leak->difference));
    }
    for (size_t i = 0; i < leak->note_count; i++) {
        print_note(&leak->notes[i]);
    }
    if (!repeats_kind) {
        printf("  cure:  %s\n", leak_kind_cure(leak->kind));
    }
    printf("  again: %s\n\n", command_for(&texts, desc, leak));
    words_free(&texts);
}

static const char *outcome_text(words *texts, const check_result *result) {
    if (result->status == CHECK_SKIPPED) {
        return result->reason;
    }
    if (!result->difference.field) {
        return "";
    }
    return words_add(
        texts, "%s, %s%s", when(texts, result->difference.tick), result->difference.field,
        result->place.file ? words_add(texts, ", %s:%d", result->place.file, result->place.line)
                           : "");
}

static void print_matrix(const check_report *report) {
    words texts = {0};
    printf("%-14s %-8s %s\n", "build", "replays", "snapshots");
    for (const check_result *row = report->results; row < report->results + report->result_count;
         row++) {
        const char *outcome = outcome_text(&texts, row);
        if (row->in_matrix) {
            printf("%-14s %-8s %-*s%s\n", row->name, status_names[row->status], outcome[0] ? 10 : 0,
                   status_names[row->snapshot], outcome);
        }
    }
    putchar('\n');
    words_free(&texts);
}

static void print_probes(const check_report *report) {
    words texts = {0};
    for (const check_result *each = report->results; each < report->results + report->result_count;
         each++) {
        const char *outcome = outcome_text(&texts, each);
        printf("%-19s %-8s %s%s%s\n", each->name, status_names[each->status], each->condition,
               outcome[0] ? ": " : "", outcome);
    }
    putchar('\n');
    words_free(&texts);
}

static bool is_skipped_for(const check_result *result, const char *reason) {
    return result->status == CHECK_SKIPPED && strcmp(result->reason, reason) == 0;
}

/* One line for each reason. Returns how many probes were skipped. */
static size_t print_skipped(const check_report *report) {
    const check_result *end = report->results + report->result_count;
    size_t count = 0;
    for (const check_result *each = report->results; each < end; each++) {
        bool is_first = each->status == CHECK_SKIPPED;
        count += is_first;
        for (const check_result *earlier = report->results; is_first && earlier < each; earlier++) {
            is_first = !is_skipped_for(earlier, each->reason);
        }
        for (const check_result *same = each; is_first && same < end; same++) {
            if (is_skipped_for(same, each->reason)) {
                printf("%s%s", same == each ? "skipped " : ", ", same->name);
            }
        }
        if (is_first) {
            printf(": %s\n", each->reason);
        }
    }
    return count;
}

static const char *counted(words *texts, size_t count, const char *noun) {
    return count == 0 ? words_add(texts, "no %ss", noun)
                      : words_add(texts, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_coverage(const check_coverage *coverage, bool lists_all) {
    if (coverage->reason) {
        printf("coverage: unknown, as %s\n", coverage->reason);
        return;
    }
    printf("coverage: %zu of the %zu lines that init and step can reach (%zu%%)\n",
           coverage->reached, coverage->lines,
           coverage->lines ? 100 * coverage->reached / coverage->lines : 100);
    size_t count = coverage->missed_function_count;
    for (size_t i = 0; i < count && (lists_all || i < MAX_LISTED_FUNCTIONS); i++) {
        const check_place *place = &coverage->missed_functions[i];
        printf("%s:%d: note: no run reached %s\n", place->file, place->line, place->function);
    }
    if (!lists_all && count > MAX_LISTED_FUNCTIONS) {
        printf("  and %zu more functions, which --verbose lists\n", count - MAX_LISTED_FUNCTIONS);
    }
}

void check_print(const check_desc *desc, const check_report *report, bool lists_probes) {
    for (size_t i = 0; i < report->leak_count; i++) {
        print_leak(desc, &report->leaks[i],
                   i > 0 && report->leaks[i - 1].kind == report->leaks[i].kind);
    }
    if (lists_probes) {
        print_probes(report);
    }
    if (desc->matrix) {
        print_matrix(report);
    }
    print_coverage(&report->coverage, lists_probes);
    if (report->ended_runs == 0 && desc->replays.count == 0) {
        printf("no run came to its end: the longest was stopped after %" PRIu32
               " ticks, and --ticks plays further\n",
               report->longest_ticks);
    }
    size_t skipped = print_skipped(report);
    size_t warnings = check_count(report, true);
    words texts = {0};
    printf("%s: %s%s%s in %s on %s (%" PRIu64 " ticks)%s\n", report->game,
           counted(&texts, check_count(report, false), "leak"), warnings ? " and " : "",
           warnings ? counted(&texts, warnings, "warning") : "",
           counted(&texts, report->result_count - skipped, "probe"),
           counted(&texts, report->runs, "run"), report->ticks,
           skipped ? words_add(&texts, "; %zu skipped", skipped) : "");
    words_free(&texts);
}

static json_t *json_of_optional(const char *text) {
    return text ? json_of_text(text) : json_null();
}

static void set_place(json_t *object, check_place place) {
    json_object_set_new(object, "file", json_of_optional(place.file));
    json_object_set_new(object, "line", place.file ? json_integer(place.line) : json_null());
}

static json_t *json_of_values(const check_difference *difference) {
    json_t *values = json_array();
    for (int i = 0; difference->field && i < 2; i++) {
        json_array_append_new(values,
                              json_pack("{s:o,s:o}", "value", json_of_text(difference->values[i]),
                                        "when", json_of_text(difference->conditions[i])));
    }
    return values;
}

const char *check_leak_message(words *texts, const check_leak *leak) {
    return leak->difference.field ? words_add(texts, "%s: %s", leak->message,
                                              difference_text(texts, &leak->difference))
                                  : leak->message;
}

static json_t *json_of_leak(const check_desc *desc, const check_leak *leak) {
    words texts = {0};
    json_t *notes = json_array();
    for (size_t i = 0; i < leak->note_count; i++) {
        json_t *note = json_pack("{s:o}", "message", json_of_text(leak->notes[i].text));
        set_place(note, leak->notes[i].place);
        json_array_append_new(notes, note);
    }
    const char *message = check_leak_message(&texts, leak);
    json_t *object = json_pack("{s:s,s:i,s:o}", "kind", leak_kind_name(leak->kind), "tick",
                               leak->tick, "field", json_of_optional(leak->field));
    set_place(object, leak->place);
    json_object_update_new(
        object, json_pack("{s:o,s:o,s:o,s:s,s:s,s:o,s:o}", "message", json_of_text(message),
                          "values", json_of_values(&leak->difference), "notes", notes, "cure",
                          leak_kind_cure(leak->kind), "probe", leak->probe, "replay",
                          json_of_optional(leak->replay), "command",
                          json_of_text(command_for(&texts, desc, leak))));
    words_free(&texts);
    return object;
}

static json_t *json_of_result(const check_result *result) {
    json_t *object = json_pack("{s:s,s:s,s:o*,s:s*}", "name", result->name, "status",
                               status_names[result->status], "reason",
                               result->reason ? json_of_text(result->reason) : NULL, "snapshots",
                               result->snapshot ? status_names[result->snapshot] : NULL);
    if (result->difference.field) {
        json_object_update_new(object, json_pack("{s:i,s:o,s:o}", "tick", result->difference.tick,
                                                 "field", json_of_text(result->difference.field),
                                                 "values", json_of_values(&result->difference)));
        set_place(object, result->place);
    }
    return object;
}

static json_t *json_of_places(const check_place *places, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *object = json_pack("{s:o}", "function", json_of_text(places[i].function));
        set_place(object, places[i]);
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *json_of_coverage(const check_coverage *coverage) {
    if (coverage->reason) {
        return json_null();
    }
    return json_pack("{s:I,s:I,s:o,s:o}", "lines", (json_int_t)coverage->lines, "reached",
                     (json_int_t)coverage->reached, "unreached_functions",
                     json_of_places(coverage->missed_functions, coverage->missed_function_count),
                     "unreached_lines",
                     json_of_places(coverage->missed_lines, coverage->missed_line_count));
}

json_t *check_json(const check_desc *desc, const check_report *report) {
    json_t *object =
        json_pack("{s:b,s:o,s:I,s:I,s:[],s:[],s:[],s:[],s:o*}", "ok",
                  check_count(report, false) == 0, "game", json_of_text(report->game), "runs",
                  (json_int_t)report->runs, "ticks", (json_int_t)report->ticks, "leaks", "warnings",
                  "skipped", "probes", "matrix", desc->matrix ? json_array() : NULL);
    json_object_set_new(object, "ended_runs", json_integer(report->ended_runs));
    json_object_set_new(object, "coverage", json_of_coverage(&report->coverage));
    for (const check_leak *leak = report->leaks; leak < report->leaks + report->leak_count;
         leak++) {
        json_array_append_new(json_object_get(object, leak->is_warning ? "warnings" : "leaks"),
                              json_of_leak(desc, leak));
    }
    for (const check_result *each = report->results; each < report->results + report->result_count;
         each++) {
        json_array_append_new(json_object_get(object, each->in_matrix ? "matrix" : "probes"),
                              json_of_result(each));
        if (each->status == CHECK_SKIPPED) {
            json_array_append_new(json_object_get(object, "skipped"), json_of_result(each));
        }
    }
    return object;
}
