#include "wasm/spins.h"

#include "common/list.h"
#include "wasm/file.h"

/* What a loop's code, read from the top, has done with a local. */
typedef struct local_use {
    uint32_t set_in_depth; /* of the open block that has surely set it in this pass, or 0 */
    bool is_set, is_read_unset;
} local_use;

static bool has_effect(uint32_t op) {
    return sr_wasm_is_store(op) || op == SR_WASM_CALL || op == SR_WASM_CALL_INDIRECT ||
           op == SR_WASM_GLOBAL_SET || op == SR_WASM_MEMORY_GROW || op == SR_WASM_MEMORY_COPY ||
           op == SR_WASM_MEMORY_FILL;
}

/* Which functions, by a call's number for them, only read and call nothing. */
typedef struct callees {
    uint32_t count;
    bool *only_reads;
    uint32_t yield; /* the one to add calls of */
} callees;

static bool only_reads(const sr_wasm_function *function) {
    sr_reader in = sr_reader_over(function->code);
    sr_wasm_instruction next;
    while (in.left > 0) {
        if (!sr_wasm_get_instruction(&in, &next, NULL) || has_effect(next.op)) {
            return false;
        }
    }
    return true;
}

/* A linked module imports only functions, and they come first. */
static void find_readers(const sr_wasm_module *module, callees *called) {
    sr_reader imports = sr_reader_over(module->sections[SR_WASM_IMPORTS]);
    uint32_t first = sr_wasm_get_count(&imports);
    called->count = first + module->function_count;
    called->only_reads = list_allocate(called->count + 1, sizeof(bool));
    for (uint32_t i = 0; i < module->function_count; i++) {
        called->only_reads[first + i] = only_reads(&module->functions[i]);
    }
}

static bool calls_a_reader(const sr_wasm_instruction *call, const callees *called) {
    return call->op == SR_WASM_CALL && call->index < called->count &&
           called->only_reads[call->index];
}

/* Returns whether the local may carry a value from one pass to the next. */
static bool note_use(local_use *use, bool sets, uint32_t depth) {
    use->is_set |= sets;
    if (use->set_in_depth == 0) {
        use->set_in_depth = sets ? depth : 0;
        use->is_read_unset |= !sets;
    }
    return use->is_set && use->is_read_unset;
}

/* A branch may have skipped what the block sets. */
static void leave_block(local_use *uses, uint32_t local_count, uint32_t depth) {
    for (local_use *use = uses; use < uses + local_count; use++) {
        use->set_in_depth = use->set_in_depth == depth ? 0 : use->set_in_depth;
    }
}

/* Whether no pass of the loop whose body starts at `in` can leave anything for the next. */
static bool changes_nothing(sr_reader in, const callees *called, local_use *uses,
                            uint32_t local_count) {
    memset(uses, 0, local_count * sizeof *uses);
    sr_wasm_instruction next;
    for (uint32_t depth = 1; depth > 0;) {
        if (!sr_wasm_get_instruction(&in, &next, NULL) ||
            (has_effect(next.op) && !calls_a_reader(&next, called))) {
            return false;
        }
        if (next.op >= SR_WASM_LOCAL_GET && next.op <= SR_WASM_LOCAL_TEE &&
            (next.index >= local_count ||
             note_use(&uses[next.index], next.op != SR_WASM_LOCAL_GET, depth))) {
            return false;
        }
        if (next.op == SR_WASM_END || next.op == SR_WASM_ELSE) {
            leave_block(uses, local_count, depth);
        }
        depth += next.op == SR_WASM_BLOCK || next.op == SR_WASM_LOOP || next.op == SR_WASM_IF;
        depth -= next.op == SR_WASM_END;
    }
    return true;
}

static void put_set(sr_writer *body, uint32_t local, bool value) {
    sr_wasm_put_i32(body, value);
    sr_wasm_put_indexed(body, SR_WASM_LOCAL_SET, local);
}

/* The first pass makes no call, so that a program which would not have hung plays as it did. */
static void put_spin(sr_writer *body, const sr_wasm_instruction *loop, uint32_t repeats,
                     uint32_t callee) {
    put_set(body, repeats, false);
    sr_wasm_put_instruction(body, loop);
    sr_wasm_put_indexed(body, SR_WASM_LOCAL_GET, repeats);
    sr_wasm_put_indexed(body, SR_WASM_IF, SR_WASM_NOTHING);
    sr_wasm_put_indexed(body, SR_WASM_CALL, callee);
    sr_wasm_put_op(body, SR_WASM_END);
    put_set(body, repeats, true);
}

static bool put_function(const sr_wasm_function *function, const callees *called, sr_writer *body,
                         sr_error *error) {
    local_use *uses = list_allocate(function->local_count + 1, sizeof *uses);
    sr_wasm_put_locals(body, function->locals, (sr_bytes){&(const uint8_t){SR_WASM_I32}, 1});
    sr_reader in = sr_reader_over(function->code);
    sr_wasm_instruction instruction;
    bool ok = true;
    while (in.left > 0 && (ok = sr_wasm_get_instruction(&in, &instruction, error))) {
        if (instruction.op == SR_WASM_LOOP &&
            changes_nothing(in, called, uses, function->local_count)) {
            put_spin(body, &instruction, function->local_count, called->yield);
        } else {
            sr_wasm_put_instruction(body, &instruction);
        }
    }
    free(uses);
    return ok;
}

bool wasm_spins_add_calls(sr_bytes module, const char *export, sr_writer *out, sr_error *error) {
    sr_wasm_module read = {0};
    sr_writer code = {0};
    sr_writer body = {0};
    callees called = {0};
    bool ok = sr_wasm_module_read_any(&read, module, error) &&
              wasm_file_find_function(&read, export, &called.yield, error);
    if (ok) {
        find_readers(&read, &called);
    }
    sr_put_varint(&code, read.function_count);
    for (uint32_t i = 0; ok && i < read.function_count; i++) {
        ok = put_function(&read.functions[i], &called, &body, error);
        sr_wasm_put_body(&code, &body);
    }
    if (ok) {
        read.sections[SR_WASM_CODE] = sr_writer_bytes(&code);
        sr_wasm_put_module(out, read.sections);
        ok = !(out->failed || code.failed) || sr_fail_memory(error);
    }
    free(called.only_reads);
    sr_writer_free(&body);
    sr_writer_free(&code);
    sr_wasm_module_free(&read);
    return ok;
}
