#include "rewrite/instruction.h"

#include "base/fail.h"

#define PREFIX 0xfcu
#define NO_OPCODE 0xffffu

typedef enum immediates {
    NONE,
    INDEX,
    BLOCK_TYPE,
    LABELS,
    TYPE_AND_TABLE,
    ACCESS,
    MEMORY,
    TWO_MEMORIES,
    SIGNED,
    FOUR_BYTES,
    EIGHT_BYTES
} immediates;

/* Runs of opcodes that have one form, in order. */
static const struct form {
    uint16_t first, last;
    uint8_t immediates, pops, pushes;
} forms[] = {
    {0x00, 0x01, NONE, 0, 0},           /* unreachable, nop */
    {0x02, 0x03, BLOCK_TYPE, 0, 0},     /* block, loop */
    {0x04, 0x04, BLOCK_TYPE, 1, 0},     /* if */
    {0x05, 0x05, NONE, 0, 0},           /* else */
    {0x0b, 0x0b, NONE, 0, 0},           /* end */
    {0x0c, 0x0c, INDEX, 0, 0},          /* br */
    {0x0d, 0x0d, INDEX, 1, 0},          /* br_if */
    {0x0e, 0x0e, LABELS, 1, 0},         /* br_table */
    {0x0f, 0x0f, NONE, 0, 0},           /* return */
    {0x10, 0x10, INDEX, 0, 0},          /* call */
    {0x11, 0x11, TYPE_AND_TABLE, 1, 0}, /* call_indirect */
    {0x1a, 0x1a, NONE, 1, 0},           /* drop */
    {0x1b, 0x1b, NONE, 3, 1},           /* select */
    {0x20, 0x20, INDEX, 0, 1},          /* local.get */
    {0x21, 0x21, INDEX, 1, 0},          /* local.set */
    {0x22, 0x22, INDEX, 1, 1},          /* local.tee */
    {0x23, 0x23, INDEX, 0, 1},          /* global.get */
    {0x24, 0x24, INDEX, 1, 0},          /* global.set */
    {0x28, 0x35, ACCESS, 1, 1},         /* loads */
    {0x36, 0x3e, ACCESS, 2, 0},         /* stores */
    {0x3f, 0x3f, MEMORY, 0, 1},         /* memory.size */
    {0x40, 0x40, MEMORY, 1, 1},         /* memory.grow */
    {0x41, 0x42, SIGNED, 0, 1},         /* i32.const, i64.const */
    {0x43, 0x43, FOUR_BYTES, 0, 1},     /* f32.const */
    {0x44, 0x44, EIGHT_BYTES, 0, 1},    /* f64.const */
    {0x45, 0x45, NONE, 1, 1},           /* i32.eqz */
    {0x46, 0x4f, NONE, 2, 1},           /* i32 comparisons */
    {0x50, 0x50, NONE, 1, 1},           /* i64.eqz */
    {0x51, 0x66, NONE, 2, 1},           /* the other comparisons */
    {0x67, 0x69, NONE, 1, 1},           /* i32 arithmetic */
    {0x6a, 0x78, NONE, 2, 1},
    {0x79, 0x7b, NONE, 1, 1}, /* i64 arithmetic */
    {0x7c, 0x8a, NONE, 2, 1},
    {0x8b, 0x91, NONE, 1, 1}, /* f32 arithmetic */
    {0x92, 0x98, NONE, 2, 1},
    {0x99, 0x9f, NONE, 1, 1}, /* f64 arithmetic */
    {0xa0, 0xa6, NONE, 2, 1},
    {0xa7, 0xc4, NONE, 1, 1},             /* conversions, sign extension */
    {0xfc00, 0xfc07, NONE, 1, 1},         /* saturating conversions */
    {0xfc0a, 0xfc0a, TWO_MEMORIES, 3, 0}, /* memory.copy */
    {0xfc0b, 0xfc0b, MEMORY, 3, 0},       /* memory.fill */
};

static const struct form *form_of(uint32_t op) {
    size_t low = 0;
    size_t high = sizeof forms / sizeof forms[0] - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (op > forms[middle].last) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return op >= forms[low].first && op <= forms[low].last ? &forms[low] : NULL;
}

static const char *feature_of(uint32_t op) {
    if (op == 0xfd) {
        return "SIMD";
    }
    if (op == 0xfe) {
        return "threads";
    }
    if (op == 0x12 || op == 0x13) {
        return "tail calls";
    }
    if ((op >= 0x06 && op <= 0x0a) || op == 0x18 || op == 0x19 || op == 0x1f) {
        return "exceptions";
    }
    if (op == 0xfc08 || op == 0xfc09 || (op >= 0xfc0c && op <= 0xfc0e)) {
        return "passive segments or copies between tables";
    }
    bool of_references = op == 0x1c || op == 0x25 || op == 0x26 || (op >= 0xd0 && op <= 0xd2) ||
                         (op >= 0xfc0f && op <= 0xfc11);
    return of_references ? "reference types" : NULL;
}

bool sr_wasm_malformed(sr_error *error) {
    return sr_fail(error, SR_ERROR_BAD_GAME,
                   "the wasm module is damaged or cut short; build or copy it again");
}

static bool refuse(const char *feature, sr_error *error) {
    return feature ? sr_fail(error, SR_ERROR_BAD_GAME,
                             "the wasm module uses %s, which a game may not; build it without the "
                             "compiler flag that turns them on",
                             feature)
                   : sr_wasm_malformed(error);
}

uint32_t sr_wasm_get_number(sr_reader *in) {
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

static uint64_t get_signed(sr_reader *in) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = sr_get_u8(in);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return (byte & 0x40) && shift < 57 ? value | UINT64_MAX << (shift + 7) : value;
        }
    }
    in->failed = true;
    return 0;
}

/* There is one memory and one table. */
static void get_zero(sr_reader *in) {
    if (sr_wasm_get_number(in) != 0) {
        in->failed = true;
    }
}

static void get_labels(sr_reader *in, sr_wasm_instruction *instruction) {
    uint32_t count = sr_wasm_get_number(in);
    sr_bytes rest = {in->data, in->left};
    for (instruction->index = 0; instruction->index <= count && !in->failed; instruction->index++) {
        sr_wasm_get_number(in);
    }
    instruction->labels = (sr_bytes){rest.data, rest.size - in->left};
}

static void get_immediates(sr_reader *in, immediates kind, sr_wasm_instruction *instruction) {
    switch (kind) {
    case NONE:
        break;
    case INDEX:
    case BLOCK_TYPE:
        instruction->index = sr_wasm_get_number(in);
        break;
    case LABELS:
        get_labels(in, instruction);
        break;
    case TYPE_AND_TABLE:
        instruction->index = sr_wasm_get_number(in);
        get_zero(in);
        break;
    case ACCESS:
        instruction->index = sr_wasm_get_number(in);
        instruction->value = sr_wasm_get_number(in);
        break;
    case TWO_MEMORIES:
        get_zero(in);
        get_zero(in);
        break;
    case MEMORY:
        get_zero(in);
        break;
    case SIGNED:
        instruction->value = get_signed(in);
        break;
    case FOUR_BYTES:
        instruction->value = sr_get_u32(in);
        break;
    case EIGHT_BYTES:
        instruction->value = sr_get_u64(in);
        break;
    }
}

/* Any other is the index of a type, which takes a longer form from 0x40 on. */
static bool is_plain_block_type(const sr_wasm_instruction *block) {
    return block->bytes.size == 2 &&
           (block->index == SR_WASM_NOTHING || block->index >= SR_WASM_F64);
}

bool sr_wasm_get_instruction(sr_reader *in, sr_wasm_instruction *instruction, sr_error *error) {
    sr_bytes rest = {in->data, in->left};
    uint32_t op = sr_get_u8(in);
    if (op == PREFIX) {
        uint32_t second = sr_wasm_get_number(in);
        op = second <= UINT8_MAX ? PREFIX << 8 | second : NO_OPCODE;
    }
    const struct form *form = form_of(op);
    if (!form) {
        return refuse(feature_of(op), error);
    }
    *instruction = (sr_wasm_instruction){.op = op, .pops = form->pops, .pushes = form->pushes};
    get_immediates(in, (immediates)form->immediates, instruction);
    instruction->bytes = (sr_bytes){rest.data, rest.size - in->left};
    if (in->failed) {
        return sr_wasm_malformed(error);
    }
    return form->immediates != BLOCK_TYPE || is_plain_block_type(instruction) ||
           refuse("blocks of several values", error);
}

void sr_wasm_put_instruction(sr_writer *out, const sr_wasm_instruction *instruction) {
    if (instruction->op == SR_WASM_CALL_INDIRECT) {
        sr_wasm_put_indexed(out, instruction->op, instruction->index);
        sr_put_u8(out, 0);
    } else {
        sr_put_raw(out, instruction->bytes.data, instruction->bytes.size);
    }
}

void sr_wasm_put_op(sr_writer *out, uint32_t op) {
    if (op > UINT8_MAX) {
        sr_put_u8(out, PREFIX);
    }
    sr_put_u8(out, op & UINT8_MAX);
    if (op == SR_WASM_MEMORY_COPY) {
        sr_put_u16(out, 0);
    } else if (op == SR_WASM_MEMORY_FILL || op == SR_WASM_MEMORY_SIZE ||
               op == SR_WASM_MEMORY_GROW) {
        sr_put_u8(out, 0);
    }
}

void sr_wasm_put_indexed(sr_writer *out, uint32_t op, uint32_t index) {
    sr_put_u8(out, op);
    sr_put_varint(out, index);
}

void sr_wasm_put_access(sr_writer *out, uint32_t op, uint32_t alignment, uint32_t offset) {
    sr_wasm_put_indexed(out, op, alignment);
    sr_put_varint(out, offset);
}

static void put_signed(sr_writer *out, uint32_t op, int64_t value) {
    sr_put_u8(out, op);
    for (; value < -0x40 || value >= 0x40; value >>= 7) {
        sr_put_u8(out, (uint32_t)(value & 0x7f) | 0x80);
    }
    sr_put_u8(out, (uint32_t)(value & 0x7f));
}

void sr_wasm_put_i32(sr_writer *out, uint32_t value) {
    put_signed(out, SR_WASM_I32_CONST, (int32_t)value);
}

void sr_wasm_put_i64(sr_writer *out, uint64_t value) {
    put_signed(out, SR_WASM_I64_CONST, (int64_t)value);
}
