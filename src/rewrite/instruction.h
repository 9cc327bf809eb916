/* Reading and writing wasm instructions: those of WebAssembly 1.0, sign extension, saturating
 * conversions, memory.copy and memory.fill. */
#ifndef SR_REWRITE_INSTRUCTION_H
#define SR_REWRITE_INSTRUCTION_H

#include "base/wire.h"

#include <samerun/error.h>

typedef enum sr_wasm_value_type {
    SR_WASM_NOTHING = 0x40, /* as the type of a block */
    SR_WASM_F64 = 0x7c,
    SR_WASM_F32 = 0x7d,
    SR_WASM_I64 = 0x7e,
    SR_WASM_I32 = 0x7f
} sr_wasm_value_type;

/* The opcodes that a rewriter looks for or writes. A prefix is the high byte. */
enum {
    SR_WASM_UNREACHABLE = 0x00,
    SR_WASM_BLOCK = 0x02,
    SR_WASM_LOOP = 0x03,
    SR_WASM_IF = 0x04,
    SR_WASM_ELSE = 0x05,
    SR_WASM_END = 0x0b,
    SR_WASM_BR = 0x0c,
    SR_WASM_BR_IF = 0x0d,
    SR_WASM_BR_TABLE = 0x0e,
    SR_WASM_RETURN = 0x0f,
    SR_WASM_CALL = 0x10,
    SR_WASM_CALL_INDIRECT = 0x11,
    SR_WASM_SELECT = 0x1b,
    SR_WASM_LOCAL_GET = 0x20,
    SR_WASM_LOCAL_SET = 0x21,
    SR_WASM_LOCAL_TEE = 0x22,
    SR_WASM_GLOBAL_GET = 0x23,
    SR_WASM_GLOBAL_SET = 0x24,
    SR_WASM_I32_LOAD = 0x28,
    SR_WASM_I64_LOAD = 0x29,
    SR_WASM_I32_STORE = 0x36,
    SR_WASM_I64_STORE = 0x37,
    SR_WASM_F32_STORE = 0x38,
    SR_WASM_F64_STORE = 0x39,
    SR_WASM_I32_STORE8 = 0x3a,
    SR_WASM_I32_STORE16 = 0x3b,
    SR_WASM_I64_STORE32 = 0x3e,
    SR_WASM_MEMORY_SIZE = 0x3f,
    SR_WASM_MEMORY_GROW = 0x40,
    SR_WASM_I32_CONST = 0x41,
    SR_WASM_I64_CONST = 0x42,
    SR_WASM_F32_CONST = 0x43,
    SR_WASM_F64_CONST = 0x44,
    SR_WASM_I32_LT_S = 0x48,
    SR_WASM_I32_LT_U = 0x49,
    SR_WASM_I32_GT_S = 0x4a,
    SR_WASM_I32_GT_U = 0x4b,
    SR_WASM_I32_LE_U = 0x4d,
    SR_WASM_F32_EQ = 0x5b,
    SR_WASM_F64_EQ = 0x61,
    SR_WASM_I32_ADD = 0x6a,
    SR_WASM_I32_SUB = 0x6b,
    SR_WASM_I32_XOR = 0x73,
    SR_WASM_I32_SHR_U = 0x76,
    SR_WASM_I64_XOR = 0x85,
    SR_WASM_F32_ABS = 0x8b,
    SR_WASM_F32_COPYSIGN = 0x98,
    SR_WASM_F64_ABS = 0x99,
    SR_WASM_F64_COPYSIGN = 0xa6,
    SR_WASM_F32_DEMOTE = 0xb6,
    SR_WASM_F64_PROMOTE = 0xbb,
    SR_WASM_I32_REINTERPRET = 0xbc,
    SR_WASM_I64_REINTERPRET = 0xbd,
    SR_WASM_F32_REINTERPRET = 0xbe,
    SR_WASM_F64_REINTERPRET = 0xbf,
    SR_WASM_MEMORY_COPY = 0xfc0a,
    SR_WASM_MEMORY_FILL = 0xfc0b
};

typedef struct sr_wasm_instruction {
    uint32_t op;
    sr_bytes bytes; /* all of it */
    /* A label, function, type, local or global; an access's alignment; a block's type; or the
     * number of br_table's labels, its default included. */
    uint32_t index;
    uint64_t value;  /* an access's offset, or a constant's bits */
    sr_bytes labels; /* of br_table */
    /* Operands and results, but for those that a function's or a label's type adds. */
    uint8_t pops, pushes;
} sr_wasm_instruction;

/* An unsigned LEB128, which in wasm may be padded. */
uint32_t sr_wasm_get_number(sr_reader *in);

/* Fails with SR_ERROR_BAD_GAME, and names the feature if it is one that a game may not use. */
bool sr_wasm_get_instruction(sr_reader *in, sr_wasm_instruction *instruction, sr_error *error);

/* Fails with the words for any module that cannot be read. */
bool sr_wasm_malformed(sr_error *error);

static inline bool sr_wasm_is_store(uint32_t op) {
    return op >= SR_WASM_I32_STORE && op <= SR_WASM_I64_STORE32;
}

static inline bool sr_wasm_is_access(uint32_t op) {
    return op >= SR_WASM_I32_LOAD && op <= SR_WASM_I64_STORE32;
}

/* Writes an instruction as it was, but for a padded table index, which needs reference types. */
void sr_wasm_put_instruction(sr_writer *out, const sr_wasm_instruction *instruction);

/* An instruction with no immediate, or only the index of the memory. */
void sr_wasm_put_op(sr_writer *out, uint32_t op);
void sr_wasm_put_indexed(sr_writer *out, uint32_t op, uint32_t index);
void sr_wasm_put_access(sr_writer *out, uint32_t op, uint32_t alignment, uint32_t offset);
void sr_wasm_put_i32(sr_writer *out, uint32_t value);
void sr_wasm_put_i64(sr_writer *out, uint64_t value);

#endif
