#include "loader/wasm_file.h"

#include "run/fail.h"

#define MAX_CODE_BYTES ((size_t)8 << 20)
#define MAX_TYPES 4096
#define MAX_VALUES_OF_TYPE 1000
#define MAX_LOCALS 50000
#define MAX_TABLE_SIZE 100000
#define SHOWN_NAME_BYTES 64

enum {
    CUSTOM = 0,
    TYPES = 1,
    IMPORTS = 2,
    FUNCTIONS = 3,
    TABLES = 4,
    EXPORTS = 7,
    CODE = 10
};
enum {
    SECTION_KINDS = 13
};
enum {
    FUNCTION_EXPORT = 0,
    MEMORY_EXPORT = 2
};
enum {
    FUNCTION_TYPE = 0x60,
    I32 = 0x7f
};

static const uint8_t header[] = {0, 'a', 's', 'm', 1, 0, 0, 0};

const char *const wasm_function_names[WASM_FUNCTION_COUNT] = {
    "sr_describe", "sr_init", "sr_step",   "sr_hash",    "sr_draw",
    "sr_save",     "sr_load", "sr_values", "sr_request", "sr_abi_version"};

typedef struct outline {
    sr_bytes sections[SECTION_KINDS]; /* `data` is NULL for one that is not there */
    uint32_t functions[WASM_FUNCTION_COUNT];
} outline;

/* LEB128, which in wasm may be padded. */
static uint32_t get_number(sr_reader *in) {
    uint64_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        uint8_t byte = sr_get_u8(in);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && value <= UINT32_MAX) {
            return (uint32_t)value;
        }
    }
    in->failed = true;
    return 0;
}

static sr_bytes get_sized(sr_reader *in) {
    return sr_get_raw(in, get_number(in));
}

/* The length of a list; 0 for a section that is not there. */
static uint32_t get_count(sr_reader *in) {
    return in->data ? get_number(in) : 0;
}

static bool malformed(sr_error *error) {
    return sr_fail(error, SR_ERROR_BAD_GAME,
                   "the wasm module is damaged or cut short; build or copy it again");
}

static bool past_limit(sr_error *error, size_t limit, const char *what) {
    return sr_fail(error, SR_ERROR_BAD_GAME, "the wasm module passes the limit of %zu %s", limit,
                   what);
}

bool wasm_file_is(sr_bytes bytes) {
    return bytes.size >= 4 && memcmp(bytes.data, header, 4) == 0;
}

static bool find_sections(sr_bytes module, outline *found, sr_error *error) {
    if (!wasm_file_is(module)) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "this is not a wasm module; give the NAME.wasm that `samerun build` makes");
    }
    if (module.size > WASM_MAX_FILE_BYTES) {
        return past_limit(error, WASM_MAX_FILE_BYTES >> 20, "MiB");
    }
    sr_reader in = sr_reader_over(module);
    sr_bytes start = sr_get_raw(&in, sizeof header);
    if (in.failed || memcmp(start.data, header, sizeof header) != 0) {
        return malformed(error);
    }
    while (in.left > 0) {
        uint8_t kind = sr_get_u8(&in);
        sr_bytes content = get_sized(&in);
        if (in.failed || kind >= SECTION_KINDS || (kind != CUSTOM && found->sections[kind].data)) {
            return malformed(error);
        }
        found->sections[kind] = content;
    }
    return true;
}

static void append_name(sr_error *error, sr_bytes name) {
    for (size_t i = 0; i < name.size && i < SHOWN_NAME_BYTES; i++) {
        bool printable = name.data[i] >= ' ' && name.data[i] <= '~';
        sr_error_append(error, "%c", printable ? name.data[i] : '?');
    }
}

static bool check_imports(sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    if (get_count(&in) == 0) {
        return sr_reader_done(&in) || malformed(error);
    }
    sr_error_set(error, SR_ERROR_BAD_GAME, "the wasm module imports ");
    append_name(error, get_sized(&in));
    sr_error_append(error, ".");
    append_name(error, get_sized(&in));
    sr_error_append(error, ", and a game may have no imports: they would let the outside into a "
                           "run. Build it with `samerun build`");
    return false;
}

static bool check_types(sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    uint32_t count = get_count(&in);
    if (count > MAX_TYPES) {
        return past_limit(error, MAX_TYPES, "function types");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sr_get_u8(&in) != FUNCTION_TYPE) {
            return malformed(error);
        }
        size_t parameters = get_sized(&in).size;
        if (parameters + get_sized(&in).size > MAX_VALUES_OF_TYPE) {
            return past_limit(error, MAX_VALUES_OF_TYPE, "parameters and results of a function");
        }
    }
    return sr_reader_done(&in) || malformed(error);
}

static bool check_table(sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    if (get_count(&in) == 0) {
        return true;
    }
    sr_get_raw(&in, 2); /* the kind of element, and whether there is a maximum */
    return get_number(&in) <= MAX_TABLE_SIZE || past_limit(error, MAX_TABLE_SIZE, "table entries");
}

/* A few bytes can declare billions of locals, each of which would become a line of C. */
static bool check_code(sr_bytes section, sr_error *error) {
    if (section.size > MAX_CODE_BYTES) {
        return past_limit(error, MAX_CODE_BYTES >> 20, "MiB of code");
    }
    sr_reader in = sr_reader_over(section);
    uint64_t all_locals = 0;
    for (uint32_t left = get_count(&in); left > 0 && !in.failed; left--) {
        sr_reader body = sr_reader_over(get_sized(&in));
        uint64_t locals = 0;
        for (uint32_t groups = get_count(&body); groups > 0 && !body.failed; groups--) {
            locals += get_number(&body);
            sr_get_u8(&body);
        }
        if (locals > MAX_LOCALS) {
            return past_limit(error, MAX_LOCALS, "locals in a function");
        }
        all_locals += locals;
    }
    return all_locals <= MAX_CODE_BYTES || past_limit(error, MAX_CODE_BYTES, "locals in all");
}

/* Whether a function takes `parameter_count` (0 or 1) i32 and returns one. The host calls exports
 * as C functions, so it must be sure. */
static bool has_type(const outline *found, uint32_t function, size_t parameter_count) {
    sr_reader functions = sr_reader_over(found->sections[FUNCTIONS]);
    sr_reader types = sr_reader_over(found->sections[TYPES]);
    if (function >= get_count(&functions)) {
        return false;
    }
    uint32_t type = 0;
    for (uint32_t i = 0; i <= function && !functions.failed; i++) {
        type = get_number(&functions);
    }
    if (functions.failed || type >= get_count(&types)) {
        return false;
    }
    sr_bytes parameters = {0};
    sr_bytes results = {0};
    for (uint32_t i = 0; i <= type; i++) {
        sr_get_u8(&types);
        parameters = get_sized(&types);
        results = get_sized(&types);
    }
    return results.size == 1 && results.data[0] == I32 && parameters.size == parameter_count &&
           (parameter_count == 0 || parameters.data[0] == I32);
}

static bool find_export(sr_bytes section, const char *wanted, uint8_t wanted_kind, uint32_t *index,
                        sr_error *error) {
    sr_reader in = sr_reader_over(section);
    for (uint32_t left = get_count(&in); left > 0; left--) {
        sr_bytes name = get_sized(&in);
        uint8_t kind = sr_get_u8(&in);
        *index = get_number(&in);
        if (in.failed) {
            return malformed(error);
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

static bool check_exports(outline *found, sr_error *error) {
    sr_bytes section = found->sections[EXPORTS];
    for (int i = WASM_FUNCTION_COUNT - 1; i >= 0; i--) {
        const char *name = wasm_function_names[i];
        if (!find_export(section, name, FUNCTION_EXPORT, &found->functions[i], error)) {
            return false;
        }
        if (!has_type(found, found->functions[i], i == WASM_ABI_VERSION ? 0 : 1)) {
            return sr_fail(error, SR_ERROR_BAD_GAME, "the wasm module's %s has the wrong type",
                           name);
        }
    }
    uint32_t memory = 0;
    return find_export(section, "memory", MEMORY_EXPORT, &memory, error) &&
           (memory == 0 || malformed(error));
}

static bool read_outline(sr_bytes module, outline *found, sr_error *error) {
    *found = (outline){0};
    const sr_bytes *sections = found->sections;
    return find_sections(module, found, error) && check_imports(sections[IMPORTS], error) &&
           check_types(sections[TYPES], error) && check_table(sections[TABLES], error) &&
           check_code(sections[CODE], error) && check_exports(found, error);
}

bool wasm_file_check(sr_bytes module, sr_error *error) {
    outline found;
    return read_outline(module, &found, error);
}

static void put_export(sr_writer *out, const char *name, uint8_t kind, uint32_t index) {
    sr_put_text(out, name);
    sr_put_u8(out, kind);
    sr_put_varint(out, index);
}

bool wasm_file_clean(sr_bytes module, sr_writer *clean, sr_error *error) {
    outline found;
    if (!read_outline(module, &found, error)) {
        return false;
    }
    uint8_t room[32 * (WASM_FUNCTION_COUNT + 1)];
    sr_writer exports = sr_writer_over(room, sizeof room);
    sr_put_varint(&exports, WASM_FUNCTION_COUNT + 1);
    put_export(&exports, "memory", MEMORY_EXPORT, 0);
    for (int i = 0; i < WASM_FUNCTION_COUNT; i++) {
        put_export(&exports, wasm_function_names[i], FUNCTION_EXPORT, found.functions[i]);
    }

    sr_reader in = sr_reader_over(module);
    sr_put_raw(clean, sr_get_raw(&in, sizeof header).data, sizeof header);
    while (in.left > 0) {
        uint8_t kind = sr_get_u8(&in);
        sr_bytes content = get_sized(&in);
        if (kind == EXPORTS) {
            content = sr_writer_bytes(&exports);
        }
        if (kind != CUSTOM) {
            sr_put_u8(clean, kind);
            sr_put_blob(clean, content.data, content.size);
        }
    }
    return !clean->failed || sr_fail_memory(error);
}
