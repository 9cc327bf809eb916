#include "wasm/spins.h"

#include "common/list.h"
#include "wasm/file.h"

/* What a loop's code, read from the top, first does with a local. */
typedef enum local_use {
    LOCAL_UNUSED,
    LOCAL_READ,
    LOCAL_WRITTEN
} local_use;

static bool has_effect(uint32_t op) {
    return sr_wasm_is_store(op) || op == SR_WASM_CALL || op == SR_WASM_CALL_INDIRECT ||
           op == SR_WASM_GLOBAL_SET || op == SR_WASM_MEMORY_GROW || op == SR_WASM_MEMORY_COPY ||
           op == SR_WASM_MEMORY_FILL;
}

/* Whether no pass of the loop whose body starts at `in` leaves anything for the next. A local that
 * is set in only one branch can fool this, which costs no more than a needless call. */
static bool changes_nothing(sr_reader in, uint8_t *uses, uint32_t local_count) {
    memset(uses, LOCAL_UNUSED, local_count);
    sr_wasm_instruction next;
    for (uint32_t depth = 1; depth > 0;) {
        if (!sr_wasm_get_instruction(&in, &next, NULL) || has_effect(next.op)) {
            return false;
        }
        depth += next.op == SR_WASM_BLOCK || next.op == SR_WASM_LOOP || next.op == SR_WASM_IF;
        depth -= next.op == SR_WASM_END;
        if (next.op < SR_WASM_LOCAL_GET || next.op > SR_WASM_LOCAL_TEE) {
            continue;
        }
        bool writes = next.op != SR_WASM_LOCAL_GET;
        if (next.index >= local_count || (writes && uses[next.index] == LOCAL_READ)) {
            return false;
        }
        if (uses[next.index] == LOCAL_UNUSED) {
            uses[next.index] = writes ? LOCAL_WRITTEN : LOCAL_READ;
        }
    }
    return true;
}

static bool put_function(const sr_wasm_function *function, uint32_t callee, sr_writer *body,
                         sr_error *error) {
    uint8_t *uses = list_allocate(function->local_count + 1, sizeof *uses);
    sr_wasm_put_locals(body, function->locals, (sr_bytes){0});
    sr_reader in = sr_reader_over(function->code);
    sr_wasm_instruction instruction;
    bool ok = true;
    while (in.left > 0 && (ok = sr_wasm_get_instruction(&in, &instruction, error))) {
        sr_wasm_put_instruction(body, &instruction);
        if (instruction.op == SR_WASM_LOOP && changes_nothing(in, uses, function->local_count)) {
            sr_wasm_put_indexed(body, SR_WASM_CALL, callee);
        }
    }
    free(uses);
    return ok;
}

bool wasm_spins_add_calls(sr_bytes module, const char *export, sr_writer *out, sr_error *error) {
    sr_wasm_module read = {0};
    sr_writer code = {0};
    sr_writer body = {0};
    uint32_t callee = 0;
    bool ok = sr_wasm_module_read_any(&read, module, error) &&
              wasm_file_find_function(&read, export, &callee, error);
    sr_put_varint(&code, read.function_count);
    for (uint32_t i = 0; ok && i < read.function_count; i++) {
        ok = put_function(&read.functions[i], callee, &body, error);
        sr_wasm_put_body(&code, &body);
    }
    if (ok) {
        read.sections[SR_WASM_CODE] = sr_writer_bytes(&code);
        sr_wasm_put_module(out, read.sections);
        ok = !(out->failed || code.failed) || sr_fail_memory(error);
    }
    sr_writer_free(&body);
    sr_writer_free(&code);
    sr_wasm_module_free(&read);
    return ok;
}
