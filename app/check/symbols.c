#include "check/symbols.h"

#include "common/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ADDRESS_SIZE 20
#define MAX_ADDRESSES_AT_ONCE 40000

/* A program's `symbols` has a key for each address and each "@line:file" that has been looked up,
 * and under it the frames there: [file, function, line, column, owner], innermost first. */

static void add_frame(workshop *shop, json_t *list, const char *path, const char *function,
                      json_int_t line, json_int_t column) {
    const owned_file *file = owners_find(&shop->files, path && line > 0 ? path : "");
    json_array_append_new(list, json_pack("[o,o,I,I,i]",
                                          json_string_nocheck(file->shown ? file->shown : ""),
                                          json_string_nocheck(function ? function : ""), line,
                                          column, (int)file->owner));
}

static json_t *symbolize(const program *built, const words *questions) {
    words argv = {0};
    words_add_each(&argv, "llvm-symbolizer", "--output-style=JSON", "--obj", built->path);
    words_add_all(&argv, questions);
    /* With that variable set it would ask servers on the network. */
    process_desc desc = {.argv = words_array(&argv),
                         .environment = (const char *const[]){"DEBUGINFOD_URLS=", NULL}};
    process_result result;
    json_t *answers = process_run(&desc, &result, NULL) ? json_loads(result.output, 0, NULL) : NULL;
    process_result_free(&result);
    words_free(&argv);
    return answers;
}

static void look_up(workshop *shop, program *built, words *addresses) {
    json_t *answers = addresses->count > 0 ? symbolize(built, addresses) : NULL;
    for (size_t i = 0; i < json_array_size(answers) && i < addresses->count; i++) {
        json_t *list = json_object_get(built->symbols, addresses->items[i]);
        size_t depth;
        json_t *frame;
        json_array_foreach(json_object_get(json_array_get(answers, i), "Symbol"), depth, frame) {
            add_frame(shop, list, json_string_value(json_object_get(frame, "FileName")),
                      json_string_value(json_object_get(frame, "FunctionName")),
                      json_integer_value(json_object_get(frame, "Line")),
                      json_integer_value(json_object_get(frame, "Column")));
        }
    }
    json_decref(answers);
    words_free(addresses);
}

/* Takes the next address off a stack. */
static bool next_address(const char **stack, char address[ADDRESS_SIZE]) {
    size_t length = strcspn(*stack, " ");
    snprintf(address, ADDRESS_SIZE, "0x%.*s", (int)length, *stack);
    *stack += length + ((*stack)[length] != '\0');
    return length > 0;
}

static void collect_unknown(workshop *shop, program *built, const char *stack, words *unknown) {
    built->symbols = built->symbols ? built->symbols : json_object();
    if (stack[0] == '@' && !json_object_get(built->symbols, stack)) {
        char *colon;
        long line = strtol(stack + 1, &colon, 10);
        json_t *list = json_array();
        add_frame(shop, list, *colon ? colon + 1 : NULL, NULL, line, 0);
        json_object_set_new_nocheck(built->symbols, stack, list);
    }
    for (char address[ADDRESS_SIZE]; stack[0] != '@' && next_address(&stack, address);) {
        if (!json_object_get(built->symbols, address) && unknown->count < MAX_ADDRESSES_AT_ONCE) {
            json_object_set_new(built->symbols, words_add(unknown, "%s", address), json_array());
        }
    }
}

void symbols_prepare(workshop *shop, const trial *played) {
    words unknown = {0};
    for (size_t i = 0; i < played->record_count; i++) {
        collect_unknown(shop, played->built, played->records[i].stack, &unknown);
    }
    look_up(shop, played->built, &unknown);
}

static void add_known(const program *built, const char *key, frames *found) {
    size_t depth;
    json_t *frame;
    json_array_foreach(json_object_get(built->symbols, key), depth, frame) {
        check_place place;
        int owner = OWNER_SYSTEM;
        json_unpack(frame, "[ssiii]", &place.file, &place.function, &place.line, &place.column,
                    &owner);
        if (found->count == 0 && owner != OWNER_AUTHOR) {
            found->system_call =
                owner == OWNER_SYSTEM ? json_string_value(json_array_get(frame, 1)) : "";
        }
        if (owner != OWNER_SYSTEM && !found->innermost.file) {
            found->innermost = place;
        }
        if (owner == OWNER_AUTHOR && found->count < MAX_FRAMES) {
            found->places[found->count++] = place;
        }
    }
}

frames symbols_frames(workshop *shop, program *built, const char *stack) {
    words unknown = {0};
    collect_unknown(shop, built, stack, &unknown);
    look_up(shop, built, &unknown);
    frames found = {.system_call = ""};
    if (stack[0] == '@') {
        add_known(built, stack, &found);
        return found;
    }
    for (char address[ADDRESS_SIZE]; next_address(&stack, address);) {
        add_known(built, address, &found);
    }
    return found;
}

check_place symbols_place(workshop *shop, program *built, const char *stack) {
    frames found = symbols_frames(shop, built, stack);
    return found.count > 0 ? found.places[0] : found.innermost;
}

char *symbols_variable(const program *built, uint64_t address) {
    words question = {0};
    words_add(&question, "DATA 0x%" PRIx64, address);
    json_t *answers = symbolize(built, &question);
    const char *name = "";
    json_unpack(answers, "[{s:{s:s}}]", "Data", "Name", &name);
    /* A function's static is "function.name" to clang, and "name.0" to gcc. */
    const char *dot = strchr(name, '.');
    name = dot && (dot[1] < '0' || dot[1] > '9') ? dot + 1 : name;
    const char *scope = strrchr(name, ':');
    name = scope ? scope + 1 : name;
    char *found = name[0] ? word_format("%.*s", (int)strcspn(name, "."), name) : NULL;
    json_decref(answers);
    words_free(&question);
    return found;
}

/* What follows "(" in an attribute of one entry of llvm-dwarfdump's listing, or NULL. */
static const char *attribute(const char *entry, const char *name) {
    const char *found = strstr(entry, name);
    found = found ? strchr(found, '(') : NULL;
    return found ? found + 1 + (found[1] == '"') : NULL;
}

static uint64_t number_attribute(const char *entry, const char *name) {
    const char *text = attribute(entry, name);
    return text ? strtoull(text, NULL, 0) : UINT64_MAX;
}

/* A schema has its typedef's name. The struct's own tag may be another, or none, so a struct of the
 * right size will do if no better is found. */
static char *find_member(char *listing, const char *struct_name, uint32_t struct_size,
                         uint64_t offset) {
    char *best = NULL;
    int best_rank = 0;
    int rank = 0; /* of the struct whose members are being listed */
    for (char *entry = listing, *end; (end = strstr(entry, "\n\n")); entry = end + 2) {
        *end = '\0';
        const char *name = attribute(entry, "DW_AT_name");
        int length = name ? (int)strcspn(name, "\"") : 0;
        if (strstr(entry, "DW_TAG_structure_type") || strstr(entry, "DW_TAG_class_type")) {
            bool is_named = name && (size_t)length == strlen(struct_name) &&
                            strncmp(name, struct_name, (size_t)length) == 0;
            rank = number_attribute(entry, "DW_AT_byte_size") != struct_size ? 0
                   : is_named                                                ? 3
                   : name                                                    ? 1
                                                                             : 2;
            rank = rank > best_rank ? rank : 0;
        } else if (rank > 0 && name && strstr(entry, "DW_TAG_member") &&
                   number_attribute(entry, "DW_AT_data_member_location") <= offset) {
            free(best);
            best = word_format("%.*s", length, name);
            best_rank = rank;
        }
    }
    return best;
}

char *symbols_member(const program *built, const char *struct_name, uint32_t struct_size,
                     uint64_t offset) {
    words argv = {0};
    words_add_each(&argv, "llvm-dwarfdump", "--debug-info");
    words_add_all(&argv, &built->game_objects);
    process_result result;
    char *member = process_run(&(process_desc){.argv = words_array(&argv)}, &result, NULL)
                       ? find_member(result.output, struct_name, struct_size, offset)
                       : NULL;
    process_result_free(&result);
    words_free(&argv);
    return member;
}
