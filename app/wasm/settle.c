#include "wasm/settle.h"

#include "common/list.h"
#include "wasm/calls.h"
#include "wasm/values.h"

/* The smallest stack that a game meets is that of a Chromium worker, 500 KiB; a page and Node have
 * about 1 MiB, and the sandbox 8. The rest is for the host's frames below the game's. A frame
 * weighs what the largest take, those of V8's baseline compiler: a slot for each local and operand,
 * some 48 bytes of its own, and as much again for the values that this rewrite and the write
 * barrier add. Changing any of these changes where a newly built game traps. */
#define STACK_BYTES (448u << 10)
#define FRAME_BYTES 96u
#define SLOT_BYTES 8u

#define CANONICAL_F32 UINT32_C(0x7fc00000)
#define CANONICAL_F64 UINT64_C(0x7ff8000000000000)

static const uint8_t temporaries[] = {SR_WASM_F32, SR_WASM_F64};

typedef struct settler {
    sr_wasm_module module;
    wasm_values *values;
    uint32_t *frame_bytes;
    bool *recursive;
    uint32_t stack_left; /* the number of the global that counts it */
    sr_writer globals, code, body;
} settler;

/* x == x ? x : NaN, of the value on the stack. */
static void put_canonical(sr_writer *out, sr_wasm_value_type type, uint32_t first_temporary) {
    bool wide = type == SR_WASM_F64;
    uint32_t temporary = first_temporary + wide;
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_TEE, temporary);
    sr_wasm_put_op(out, wide ? SR_WASM_F64_CONST : SR_WASM_F32_CONST);
    sr_put_le(out, wide ? CANONICAL_F64 : CANONICAL_F32, wide ? 8 : 4);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_GET, temporary);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_GET, temporary);
    sr_wasm_put_op(out, wide ? SR_WASM_F64_EQ : SR_WASM_F32_EQ);
    sr_wasm_put_op(out, SR_WASM_SELECT);
}

static void put_count(settler *self, uint32_t function, uint32_t op) {
    sr_wasm_put_indexed(&self->body, SR_WASM_GLOBAL_GET, self->stack_left);
    sr_wasm_put_i32(&self->body, self->frame_bytes[function]);
    sr_wasm_put_op(&self->body, op);
    sr_wasm_put_indexed(&self->body, SR_WASM_GLOBAL_SET, self->stack_left);
}

/* The body goes into a block, so that a branch out of the function comes by the count at its end.
 */
static void put_entry(settler *self, uint32_t function) {
    sr_writer *out = &self->body;
    put_count(self, function, SR_WASM_I32_SUB);
    sr_wasm_put_indexed(out, SR_WASM_GLOBAL_GET, self->stack_left);
    sr_wasm_put_i32(out, 0);
    sr_wasm_put_op(out, SR_WASM_I32_LT_S);
    sr_wasm_put_indexed(out, SR_WASM_IF, SR_WASM_NOTHING);
    sr_wasm_put_i32(out, 0);
    sr_wasm_put_i32(out, SR_TOO_DEEP_MARK);
    sr_wasm_put_access(out, SR_WASM_I32_STORE, 2, 0);
    sr_wasm_put_op(out, SR_WASM_UNREACHABLE);
    sr_wasm_put_op(out, SR_WASM_END);

    sr_bytes results = self->module.types[self->module.functions[function].type].results;
    sr_wasm_put_op(out, SR_WASM_BLOCK);
    sr_put_u8(out, results.size > 0 ? results.data[0] : SR_WASM_NOTHING);
}

static void settle_function(settler *self, uint32_t index) {
    const sr_wasm_function *function = &self->module.functions[index];
    const bool *seen = self->values[index].seen;
    bool has_floats = memchr(seen, true, function->code.size) != NULL;
    sr_wasm_put_locals(&self->body, function->locals,
                       (sr_bytes){temporaries, has_floats ? sizeof temporaries : 0});
    if (self->recursive[index]) {
        put_entry(self, index);
    }
    sr_reader in = sr_reader_over(function->code);
    sr_wasm_instruction instruction;
    while (in.left > 0 && sr_wasm_get_instruction(&in, &instruction, NULL)) {
        if (instruction.op == SR_WASM_RETURN && self->recursive[index]) {
            put_count(self, index, SR_WASM_I32_ADD);
        }
        sr_wasm_put_instruction(&self->body, &instruction);
        if (seen[instruction.bytes.data - function->code.data]) {
            put_canonical(&self->body, wasm_arithmetic_type(instruction.op), function->local_count);
        }
    }
    if (self->recursive[index]) {
        put_count(self, index, SR_WASM_I32_ADD);
        sr_wasm_put_op(&self->body, SR_WASM_END);
    }
    sr_wasm_put_body(&self->code, &self->body);
}

static bool weigh_frames(settler *self, sr_error *error) {
    for (uint32_t i = 0; i < self->module.function_count; i++) {
        const sr_wasm_function *function = &self->module.functions[i];
        if (!wasm_values_follow(&self->module, function, &self->values[i], error)) {
            return false;
        }
        uint64_t slots = (uint64_t)function->local_count + self->values[i].most_operands;
        uint64_t bytes = FRAME_BYTES + SLOT_BYTES * slots;
        self->frame_bytes[i] = bytes < STACK_BYTES ? (uint32_t)bytes : STACK_BYTES;
    }
    return true;
}

/* Only recursive functions count as they run, so that the others cost nothing: the most that those
 * can take is set aside from the start. */
static bool add_counter(settler *self, sr_error *error) {
    uint64_t fixed_bytes = 0;
    if (!wasm_calls_find_recursion(&self->module, self->frame_bytes, self->recursive, &fixed_bytes,
                                   error)) {
        return false;
    }
    if (fixed_bytes >= STACK_BYTES) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "the game's calls may take more than the %u KiB of stack that every browser "
                       "has; split its largest functions, and compile them optimised",
                       STACK_BYTES >> 10);
    }
    sr_bytes globals = self->module.sections[SR_WASM_GLOBALS];
    sr_reader in = sr_reader_over(globals);
    self->stack_left = sr_wasm_get_count(&in);
    sr_wasm_put_longer_list(&self->globals, globals, 1);
    sr_put_u8(&self->globals, SR_WASM_I32);
    sr_put_u8(&self->globals, true); /* mutable */
    sr_wasm_put_i32(&self->globals, STACK_BYTES - (uint32_t)fixed_bytes);
    sr_wasm_put_op(&self->globals, SR_WASM_END);
    return true;
}

static bool put_module(settler *self, sr_writer *out, sr_error *error) {
    sr_put_varint(&self->code, self->module.function_count);
    for (uint32_t i = 0; i < self->module.function_count; i++) {
        settle_function(self, i);
    }
    self->module.sections[SR_WASM_GLOBALS] = sr_writer_bytes(&self->globals);
    self->module.sections[SR_WASM_CODE] = sr_writer_bytes(&self->code);
    sr_wasm_put_module(out, self->module.sections);
    return !(out->failed || self->globals.failed || self->code.failed) || sr_fail_memory(error);
}

bool wasm_settle(sr_bytes module, sr_writer *out, sr_error *error) {
    settler self = {0};
    bool ok = sr_wasm_module_read(&self.module, module, error);
    size_t count = self.module.function_count;
    self.values = list_allocate(count + 1, sizeof *self.values);
    self.frame_bytes = list_allocate(count + 1, sizeof *self.frame_bytes);
    self.recursive = list_allocate(count + 1, sizeof *self.recursive);
    ok = ok && weigh_frames(&self, error) && add_counter(&self, error) &&
         put_module(&self, out, error);

    for (size_t i = 0; i < count; i++) {
        free(self.values[i].seen);
    }
    free(self.values);
    free(self.frame_bytes);
    free(self.recursive);
    sr_writer_free(&self.globals);
    sr_writer_free(&self.code);
    sr_writer_free(&self.body);
    sr_wasm_module_free(&self.module);
    return ok;
}
