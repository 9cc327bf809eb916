#include "rewrite/module.h"

#include "base/fail.h"

#include <stdlib.h>

static const uint8_t header[] = {0, 'a', 's', 'm', 1, 0, 0, 0};

static const uint8_t section_order[] = {SR_WASM_TYPES,      SR_WASM_IMPORTS,  SR_WASM_FUNCTIONS,
                                        SR_WASM_TABLES,     SR_WASM_MEMORIES, SR_WASM_GLOBALS,
                                        SR_WASM_EXPORTS,    SR_WASM_START,    SR_WASM_ELEMENTS,
                                        SR_WASM_DATA_COUNT, SR_WASM_CODE,     SR_WASM_DATA};

uint32_t sr_wasm_get_count(sr_reader *in) {
    return in->data ? sr_wasm_get_number(in) : 0;
}

sr_bytes sr_wasm_get_sized(sr_reader *in) {
    return sr_get_raw(in, sr_wasm_get_number(in));
}

uint64_t sr_wasm_get_constant(sr_reader *in) {
    sr_wasm_instruction constant;
    if (!sr_wasm_get_instruction(in, &constant, NULL) || constant.op < SR_WASM_I32_CONST ||
        constant.op > SR_WASM_F64_CONST || sr_get_u8(in) != SR_WASM_END) {
        in->failed = true;
        return 0;
    }
    return constant.value;
}

bool sr_wasm_find_sections(sr_bytes bytes, sr_bytes sections[SR_WASM_SECTION_KINDS],
                           sr_error *error) {
    memset(sections, 0, SR_WASM_SECTION_KINDS * sizeof *sections);
    sr_reader in = sr_reader_over(bytes);
    sr_bytes start = sr_get_raw(&in, sizeof header);
    if (in.failed || memcmp(start.data, header, sizeof header) != 0) {
        return sr_wasm_malformed(error);
    }
    while (in.left > 0) {
        uint8_t kind = sr_get_u8(&in);
        sr_bytes content = sr_wasm_get_sized(&in);
        if (in.failed || kind >= SR_WASM_SECTION_KINDS ||
            (kind != SR_WASM_CUSTOM && sections[kind].data)) {
            return sr_wasm_malformed(error);
        }
        sections[kind] = content;
    }
    return true;
}

/* Every item takes a byte at least, so a few bytes cannot ask for much memory. */
static void *allocate_list(sr_reader *in, size_t item_size, uint32_t *count) {
    *count = sr_wasm_get_count(in);
    if (*count > in->left) {
        in->failed = true;
        *count = 0;
    }
    return calloc((size_t)*count + 1, item_size);
}

static bool read_types(sr_wasm_module *module, sr_error *error) {
    sr_reader in = sr_reader_over(module->sections[SR_WASM_TYPES]);
    module->types = allocate_list(&in, sizeof *module->types, &module->type_count);
    if (!module->types) {
        return sr_fail_memory(error);
    }
    for (uint32_t i = 0; i < module->type_count; i++) {
        if (sr_get_u8(&in) != SR_WASM_FUNCTION_TYPE) {
            return sr_wasm_malformed(error);
        }
        module->types[i].params = sr_wasm_get_sized(&in);
        module->types[i].results = sr_wasm_get_sized(&in);
        if (module->types[i].results.size > 1) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "the wasm module has a function with several results, which a game may "
                           "not; build it without -mmultivalue");
        }
    }
    return sr_reader_done(&in) || sr_wasm_malformed(error);
}

static bool read_body(sr_wasm_function *function, size_t param_count, sr_bytes body,
                      sr_error *error) {
    sr_reader in = sr_reader_over(body);
    uint64_t count = param_count;
    for (uint32_t groups = sr_wasm_get_number(&in); groups > 0 && !in.failed; groups--) {
        count += sr_wasm_get_number(&in);
        sr_get_u8(&in);
    }
    if (in.failed) {
        return sr_wasm_malformed(error);
    }
    function->local_count = (uint32_t)count;
    function->locals = (sr_bytes){body.data, body.size - in.left};
    function->code = (sr_bytes){in.data, in.left};
    return count <= SR_WASM_MAX_LOCALS ||
           sr_fail(error, SR_ERROR_BAD_GAME,
                   "the wasm module passes the limit of %u locals in a function",
                   SR_WASM_MAX_LOCALS);
}

static bool read_functions(sr_wasm_module *module, sr_error *error) {
    sr_reader types = sr_reader_over(module->sections[SR_WASM_FUNCTIONS]);
    sr_reader bodies = sr_reader_over(module->sections[SR_WASM_CODE]);
    module->functions = allocate_list(&types, sizeof *module->functions, &module->function_count);
    if (!module->functions) {
        return sr_fail_memory(error);
    }
    if (sr_wasm_get_count(&bodies) != module->function_count) {
        return sr_wasm_malformed(error);
    }
    for (uint32_t i = 0; i < module->function_count; i++) {
        sr_wasm_function *function = &module->functions[i];
        function->type = sr_wasm_get_number(&types);
        if (function->type >= module->type_count) {
            return sr_wasm_malformed(error);
        }
        if (!read_body(function, module->types[function->type].params.size,
                       sr_wasm_get_sized(&bodies), error)) {
            return false;
        }
    }
    return (sr_reader_done(&types) && sr_reader_done(&bodies)) || sr_wasm_malformed(error);
}

bool sr_wasm_module_read_any(sr_wasm_module *module, sr_bytes bytes, sr_error *error) {
    *module = (sr_wasm_module){0};
    return sr_wasm_find_sections(bytes, module->sections, error) && read_types(module, error) &&
           read_functions(module, error);
}

bool sr_wasm_module_read(sr_wasm_module *module, sr_bytes bytes, sr_error *error) {
    bool is_read = sr_wasm_module_read_any(module, bytes, error);
    sr_reader imports = sr_reader_over(module->sections[SR_WASM_IMPORTS]);
    if (sr_wasm_get_count(&imports) > 0) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "the wasm module has imports, and a game may have none. Build it with "
                       "`samerun build`");
    }
    return is_read;
}

void sr_wasm_module_free(sr_wasm_module *module) {
    free(module->types);
    free(module->functions);
}

void sr_wasm_put_module(sr_writer *out, const sr_bytes sections[SR_WASM_SECTION_KINDS]) {
    sr_put_raw(out, header, sizeof header);
    for (size_t i = 0; i < sizeof section_order; i++) {
        sr_bytes content = sections[section_order[i]];
        if (content.data) {
            sr_put_u8(out, section_order[i]);
            sr_put_blob(out, content.data, content.size);
        }
    }
}

void sr_wasm_put_longer_list(sr_writer *out, sr_bytes list, uint32_t extra) {
    sr_reader in = sr_reader_over(list);
    sr_put_varint(out, (uint64_t)sr_wasm_get_count(&in) + extra);
    sr_put_raw(out, in.data, in.left);
}

void sr_wasm_put_locals(sr_writer *out, sr_bytes locals, sr_bytes extra) {
    sr_wasm_put_longer_list(out, locals, (uint32_t)extra.size);
    for (size_t i = 0; i < extra.size; i++) {
        sr_put_u8(out, 1);
        sr_put_u8(out, extra.data[i]);
    }
}

void sr_wasm_put_body(sr_writer *code, sr_writer *body) {
    sr_put_blob(code, body->data, body->size);
    code->failed |= body->failed;
    sr_writer_clear(body);
}
