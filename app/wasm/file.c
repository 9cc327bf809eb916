#include "wasm/file.h"

#include "internal.h"

#define MAX_CODE_BYTES ((size_t)8 << 20)
#define MAX_TYPES 4096
#define MAX_VALUES_OF_TYPE 1000
#define MAX_TABLE_SIZE 100000
#define MISSING UINT32_MAX
#define SHOWN_NAME_BYTES 64

enum {
    FUNCTION_EXPORT = 0,
    MEMORY_EXPORT = 2
};
const char *const wasm_function_names[WASM_FUNCTION_COUNT] = {
    "sr_describe", "sr_init",    "sr_step",        "sr_hash",  "sr_draw",    "sr_save", "sr_load",
    "sr_values",   "sr_request", "sr_abi_version", "sr_pilot", "sr_printed", "sr_grow"};

typedef struct outline {
    sr_wasm_module module;
    sr_image image;
    uint32_t functions[WASM_FUNCTION_COUNT]; /* MISSING for one that is not exported */
} outline;

static bool past_limit(sr_error *error, size_t limit, const char *what) {
    return sr_fail(error, SR_ERROR_BAD_GAME, "the wasm module passes the limit of %zu %s", limit,
                   what);
}

bool wasm_file_is(sr_bytes bytes) {
    return bytes.size >= 4 && memcmp(bytes.data, "\0asm", 4) == 0;
}

static bool check_file(sr_bytes module, sr_error *error) {
    if (!wasm_file_is(module)) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "this is not a wasm module; give the NAME.wasm that `samerun build` makes");
    }
    return module.size <= WASM_MAX_FILE_BYTES ||
           past_limit(error, WASM_MAX_FILE_BYTES >> 20, "MiB");
}

static void append_name(sr_error *error, sr_bytes name) {
    for (size_t i = 0; i < name.size && i < SHOWN_NAME_BYTES; i++) {
        bool printable = name.data[i] >= ' ' && name.data[i] <= '~';
        sr_error_append(error, "%c", printable ? name.data[i] : '?');
    }
}

static bool check_imports(sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    if (sr_wasm_get_count(&in) == 0) {
        return sr_reader_done(&in) || sr_wasm_malformed(error);
    }
    sr_error_set(error, SR_ERROR_BAD_GAME, "the wasm module imports ");
    append_name(error, sr_wasm_get_sized(&in));
    sr_error_append(error, ".");
    append_name(error, sr_wasm_get_sized(&in));
    sr_error_append(error, ", and a game may have no imports: they would let the outside into a "
                           "run. Build it with `samerun build`");
    return false;
}

static bool check_types(const sr_wasm_module *module, sr_error *error) {
    if (module->type_count > MAX_TYPES) {
        return past_limit(error, MAX_TYPES, "function types");
    }
    for (uint32_t i = 0; i < module->type_count; i++) {
        if (module->types[i].params.size + module->types[i].results.size > MAX_VALUES_OF_TYPE) {
            return past_limit(error, MAX_VALUES_OF_TYPE, "parameters and results of a function");
        }
    }
    return true;
}

static bool check_table(sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    if (sr_wasm_get_count(&in) == 0) {
        return true;
    }
    sr_get_raw(&in, 2); /* the kind of element, and whether there is a maximum */
    return sr_wasm_get_number(&in) <= MAX_TABLE_SIZE ||
           past_limit(error, MAX_TABLE_SIZE, "table entries");
}

/* A few bytes can declare billions of locals, each of which would become a line of C. */
static bool check_locals(const sr_wasm_module *module, sr_error *error) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < module->function_count; i++) {
        count += module->functions[i].local_count;
    }
    return count <= MAX_CODE_BYTES || past_limit(error, MAX_CODE_BYTES, "locals in all");
}

/* Whether a function takes `parameter_count` (0 or 1) i32 and returns one. The host calls exports
 * as C functions, so it must be sure. */
static bool has_type(const sr_wasm_module *module, uint32_t function, size_t parameter_count) {
    if (function >= module->function_count) {
        return false;
    }
    const sr_wasm_type *type = &module->types[module->functions[function].type];
    return type->results.size == 1 && type->results.data[0] == SR_WASM_I32 &&
           type->params.size == parameter_count &&
           (parameter_count == 0 || type->params.data[0] == SR_WASM_I32);
}

static bool find_export(sr_bytes section, const char *wanted, uint8_t wanted_kind, uint32_t *index,
                        sr_error *error) {
    sr_reader in = sr_reader_over(section);
    for (uint32_t left = sr_wasm_get_count(&in); left > 0; left--) {
        sr_bytes name = sr_wasm_get_sized(&in);
        uint8_t kind = sr_get_u8(&in);
        *index = sr_wasm_get_number(&in);
        if (in.failed) {
            return sr_wasm_malformed(error);
        }
        if (kind == wanted_kind && name.size == strlen(wanted) &&
            memcmp(name.data, wanted, name.size) == 0) {
            return true;
        }
    }
    return sr_fail(error, SR_ERROR_BAD_GAME,
                   "the wasm module does not export %s, so it is not a Samerun game. Build it with "
                   "`samerun build`",
                   wanted);
}

bool wasm_file_find_function(const sr_wasm_module *module, const char *name, uint32_t *index,
                             sr_error *error) {
    return find_export(module->sections[SR_WASM_EXPORTS], name, FUNCTION_EXPORT, index, error);
}

static bool check_exports(outline *found, sr_error *error) {
    sr_bytes section = found->module.sections[SR_WASM_EXPORTS];
    for (int i = WASM_FUNCTION_COUNT - 1; i >= 0; i--) {
        const char *name = wasm_function_names[i];
        bool is_required = i < WASM_REQUIRED_COUNT;
        if (!find_export(section, name, FUNCTION_EXPORT, &found->functions[i],
                         is_required ? error : NULL)) {
            if (is_required) {
                return false;
            }
            found->functions[i] = MISSING;
        } else if (!has_type(&found->module, found->functions[i], i == WASM_ABI_VERSION ? 0 : 1)) {
            return sr_fail(error, SR_ERROR_BAD_GAME, "the wasm module's %s has the wrong type",
                           name);
        }
    }
    uint32_t memory = 0;
    return find_export(section, "memory", MEMORY_EXPORT, &memory, error) &&
           (memory == 0 || sr_wasm_malformed(error));
}

/* The sizes come first, so that no module makes the reader allocate much. */
static bool check_sections(sr_bytes module, sr_error *error) {
    sr_bytes sections[SR_WASM_SECTION_KINDS];
    if (!check_file(module, error) || !sr_wasm_find_sections(module, sections, error)) {
        return false;
    }
    size_t code_bytes = sections[SR_WASM_TYPES].size + sections[SR_WASM_FUNCTIONS].size +
                        sections[SR_WASM_CODE].size;
    return (code_bytes <= MAX_CODE_BYTES ||
            past_limit(error, MAX_CODE_BYTES >> 20, "MiB of code")) &&
           check_imports(sections[SR_WASM_IMPORTS], error) &&
           check_table(sections[SR_WASM_TABLES], error);
}

/* Free it either way. */
static bool read_outline(sr_bytes bytes, outline *found, sr_error *error) {
    *found = (outline){0};
    sr_wasm_module *module = &found->module;
    return check_sections(bytes, error) && sr_wasm_module_read(module, bytes, error) &&
           check_types(module, error) && check_locals(module, error) &&
           check_exports(found, error) && sr_image_read(&found->image, module->sections, error);
}

static void free_outline(outline *found) {
    sr_wasm_module_free(&found->module);
    sr_image_free(&found->image);
}

bool wasm_file_image(sr_bytes module, sr_image *image, sr_error *error) {
    outline found;
    bool ok = read_outline(module, &found, error);
    sr_wasm_module_free(&found.module);
    *image = found.image;
    return ok;
}

bool wasm_file_check(sr_bytes module, sr_error *error) {
    sr_image image;
    bool ok = wasm_file_image(module, &image, error);
    sr_image_free(&image);
    return ok;
}

static void put_export(sr_writer *out, const char *name, uint8_t kind, uint32_t index) {
    sr_put_text(out, name);
    sr_wasm_put_indexed(out, kind, index);
}

static void put_known_exports(sr_writer *out, const outline *found) {
    uint32_t count = 1;
    for (int i = 0; i < WASM_FUNCTION_COUNT; i++) {
        count += found->functions[i] != MISSING;
    }
    sr_put_varint(out, count);
    put_export(out, "memory", MEMORY_EXPORT, 0);
    for (int i = 0; i < WASM_FUNCTION_COUNT; i++) {
        if (found->functions[i] != MISSING) {
            put_export(out, wasm_function_names[i], FUNCTION_EXPORT, found->functions[i]);
        }
    }
}

/* Writes the module with this memory, and with `data` as its data section unless that is NULL. */
static bool put_module(sr_writer *out, outline *found, uint32_t pages, uint32_t max_pages,
                       sr_bytes data, sr_error *error) {
    uint8_t room[SR_WASM_MEMORY_SECTION_BYTES];
    sr_writer memory = sr_writer_over(room, sizeof room);
    sr_wasm_put_memory(&memory, pages, max_pages);
    sr_bytes *sections = found->module.sections;
    sections[SR_WASM_MEMORIES] = sr_writer_bytes(&memory);
    sections[SR_WASM_DATA] = data;
    sections[SR_WASM_DATA_COUNT] = (sr_bytes){0};
    sr_wasm_put_module(out, sections);
    return !out->failed || sr_fail_memory(error);
}

bool wasm_file_split(sr_bytes module, sr_writer *code, sr_error *error) {
    uint8_t room[32 * (WASM_FUNCTION_COUNT + 1)];
    sr_writer exports = sr_writer_over(room, sizeof room);
    outline found;
    bool ok = read_outline(module, &found, error);
    if (ok) {
        put_known_exports(&exports, &found);
        found.module.sections[SR_WASM_EXPORTS] = sr_writer_bytes(&exports);
        ok = put_module(code, &found, 0, SR_WASM_MAX_PAGES, (sr_bytes){0}, error);
    }
    free_outline(&found);
    return ok;
}

static bool append_data(outline *found, sr_bytes data, sr_writer *out, sr_error *error) {
    const sr_image *image = &found->image;
    size_t pages = image->initial_pages + (data.size + WASM_PAGE_BYTES - 1) / WASM_PAGE_BYTES;
    if (pages > image->max_pages || pages > SR_WASM_MAX_PAGES / 2) {
        return sr_fail(error, SR_ERROR_TOO_LARGE,
                       "the game's memory has no room for its %zu bytes of data", data.size);
    }
    sr_writer section = {0};
    sr_wasm_put_longer_list(&section, found->module.sections[SR_WASM_DATA], 1);
    sr_put_u8(&section, 0); /* an active segment */
    sr_wasm_put_i32(&section, image->initial_pages * SR_WASM_PAGE_BYTES);
    sr_wasm_put_op(&section, SR_WASM_END);
    sr_put_blob(&section, data.data, data.size);
    out->failed |= section.failed;
    bool ok =
        put_module(out, found, (uint32_t)pages, image->max_pages, sr_writer_bytes(&section), error);
    sr_writer_free(&section);
    return ok;
}

bool wasm_file_append_data(sr_bytes module, sr_bytes data, sr_writer *out, sr_error *error) {
    outline found;
    bool ok = read_outline(module, &found, error) && append_data(&found, data, out, error);
    free_outline(&found);
    return ok;
}
