#include "rewrite/track.h"

#include "base/fail.h"

#define SLOT_BYTES 8u
#define WIDEST_STORE_BYTES 8u

/* The first byte of the map stands for the page of globals. */
#define MAP_OF_GAME 1u
#define GROWN_PAGES_AT SR_TRACK_STATE

#define FUNCTION_EXPORT 0

/* The functions that are added after the game's own, and before a wrapper for each export. Each
 * has a type of its own, added after the game's. */
typedef enum helper {
    MARK,
    COPY,
    FILL,
    GROW,
    GROW_FOR_HOST,
    LOAD_GLOBALS,
    STORE_GLOBALS,
    HELPER_COUNT
} helper;

static const struct {
    uint8_t params, results;
} helper_types[HELPER_COUNT] = {
    [MARK] = {2, 0}, [COPY] = {3, 0}, [FILL] = {3, 0}, [GROW] = {1, 1}, [GROW_FOR_HOST] = {1, 1}};

/* The locals that a barrier needs. A function gets only those that it uses, since each takes room
 * in its frame. */
typedef enum temporary {
    ADDRESS,
    I32_VALUE,
    I64_VALUE,
    F32_VALUE,
    F64_VALUE,
    TEMPORARY_COUNT
} temporary;

static const uint8_t temporary_types[TEMPORARY_COUNT] = {SR_WASM_I32, SR_WASM_I32, SR_WASM_I64,
                                                         SR_WASM_F32, SR_WASM_F64};

typedef struct added_locals {
    uint32_t first, count;
    uint8_t types[TEMPORARY_COUNT];
    uint8_t ranks[TEMPORARY_COUNT]; /* of each temporary in `types`, from 1; 0 if it is not there */
} added_locals;

typedef struct tracker {
    sr_wasm_module module;
    sr_image *image;
    uint32_t max_pages;
    uint32_t wrapper_count;
    sr_writer sections[SR_WASM_SECTION_KINDS]; /* those that are replaced */
    sr_writer body, head;
} tracker;

static void put_local(tracker *self, uint32_t index) {
    sr_wasm_put_indexed(&self->body, SR_WASM_LOCAL_GET, index);
}

static void put_with_constant(tracker *self, uint32_t op, uint32_t constant) {
    sr_wasm_put_i32(&self->body, constant);
    sr_wasm_put_op(&self->body, op);
}

static void put_call(tracker *self, helper called) {
    sr_wasm_put_indexed(&self->body, SR_WASM_CALL, self->module.function_count + called);
}

static void put_memory_size(tracker *self) {
    sr_wasm_put_i32(&self->body, 0);
    sr_wasm_put_access(&self->body, SR_WASM_I32_LOAD, 2, GROWN_PAGES_AT);
    put_with_constant(self, SR_WASM_I32_ADD, self->image->initial_pages);
}

/* Takes the number of one of the game's pages from the stack. */
static void put_mark(tracker *self) {
    sr_wasm_put_i32(&self->body, 1);
    sr_wasm_put_access(&self->body, SR_WASM_I32_STORE8, 0, MAP_OF_GAME);
}

/* ---- The game's functions ---- */

static uint32_t local_for(added_locals *added, temporary wanted) {
    if (added->ranks[wanted] == 0) {
        added->types[added->count++] = temporary_types[wanted];
        added->ranks[wanted] = (uint8_t)added->count;
    }
    return added->first + added->ranks[wanted] - 1;
}

static temporary temporary_for(uint32_t store) {
    switch (store) {
    case SR_WASM_I32_STORE:
    case SR_WASM_I32_STORE8:
    case SR_WASM_I32_STORE16:
        return I32_VALUE;
    case SR_WASM_F32_STORE:
        return F32_VALUE;
    case SR_WASM_F64_STORE:
        return F64_VALUE;
    default:
        return I64_VALUE;
    }
}

/* Leaves the store's operands as they were. An address that wraps marks the wrong page, but then
 * the store traps. */
static void put_barrier(tracker *self, const sr_wasm_instruction *store, added_locals *added) {
    uint32_t address = local_for(added, ADDRESS);
    uint32_t value = local_for(added, temporary_for(store->op));
    sr_wasm_put_indexed(&self->body, SR_WASM_LOCAL_SET, value);
    sr_wasm_put_indexed(&self->body, SR_WASM_LOCAL_TEE, address);
    if (store->value + WIDEST_STORE_BYTES > SR_TRACK_SPILL_BYTES) {
        put_with_constant(self, SR_WASM_I32_ADD, (uint32_t)store->value);
    }
    put_with_constant(self, SR_WASM_I32_SHR_U, SR_PAGE_BITS);
    put_mark(self);
    put_local(self, address);
    put_local(self, value);
}

static void put_tracked(tracker *self, const sr_wasm_instruction *instruction,
                        added_locals *added) {
    uint32_t op = instruction->op;
    if (sr_wasm_is_store(op)) {
        put_barrier(self, instruction, added);
    }
    if (sr_wasm_is_access(op)) {
        /* An offset too large to shift is outside any memory, and stays so. */
        uint64_t offset = instruction->value + (uint64_t)SR_TRACK_SHIFT;
        sr_wasm_put_access(&self->body, op, instruction->index,
                           offset < UINT32_MAX ? (uint32_t)offset : UINT32_MAX);
    } else if (op == SR_WASM_MEMORY_SIZE) {
        put_memory_size(self);
    } else if (op == SR_WASM_MEMORY_GROW) {
        put_call(self, GROW);
    } else if (op == SR_WASM_MEMORY_COPY || op == SR_WASM_MEMORY_FILL) {
        put_call(self, op == SR_WASM_MEMORY_COPY ? COPY : FILL);
    } else {
        sr_wasm_put_instruction(&self->body, instruction);
    }
}

static bool track_function(tracker *self, const sr_wasm_function *function, sr_error *error) {
    added_locals added = {.first = function->local_count};
    sr_reader in = sr_reader_over(function->code);
    while (in.left > 0) {
        sr_wasm_instruction instruction;
        if (!sr_wasm_get_instruction(&in, &instruction, error)) {
            return false;
        }
        put_tracked(self, &instruction, &added);
    }
    sr_wasm_put_locals(&self->head, function->locals, (sr_bytes){added.types, added.count});
    sr_put_raw(&self->head, self->body.data, self->body.size);
    self->head.failed |= self->body.failed;
    sr_writer_clear(&self->body);
    sr_wasm_put_body(&self->sections[SR_WASM_CODE], &self->head);
    return true;
}

/* ---- The added functions ---- */

/* Each has two i32 locals after its parameters. */
static void begin_function(tracker *self, uint32_t type) {
    sr_put_varint(&self->sections[SR_WASM_FUNCTIONS], type);
    sr_wasm_put_locals(&self->body, (sr_bytes){0}, (sr_bytes){temporary_types, 2});
}

static void begin_helper(tracker *self, helper which) {
    sr_writer *types = &self->sections[SR_WASM_TYPES];
    static const uint8_t values[] = {SR_WASM_I32, SR_WASM_I32, SR_WASM_I32};
    sr_put_u8(types, SR_WASM_FUNCTION_TYPE);
    sr_put_blob(types, values, helper_types[which].params);
    sr_put_blob(types, values, helper_types[which].results);
    begin_function(self, self->module.type_count + which);
}

static void end_function(tracker *self) {
    sr_wasm_put_op(&self->body, SR_WASM_END);
    sr_wasm_put_body(&self->sections[SR_WASM_CODE], &self->body);
}

/* (address, size): for (page = address >> 12; page <= (address + size) >> 12; page++) mark it. */
static void add_mark(tracker *self) {
    enum {
        START,
        SIZE,
        PAGE,
        LAST
    };
    sr_writer *out = &self->body;
    begin_helper(self, MARK);
    put_local(self, START);
    put_with_constant(self, SR_WASM_I32_SHR_U, SR_PAGE_BITS);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_SET, PAGE);
    put_local(self, START);
    put_local(self, SIZE);
    sr_wasm_put_op(out, SR_WASM_I32_ADD);
    put_with_constant(self, SR_WASM_I32_SHR_U, SR_PAGE_BITS);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_SET, LAST);
    sr_wasm_put_indexed(out, SR_WASM_LOOP, SR_WASM_NOTHING);
    put_local(self, PAGE);
    put_mark(self);
    put_local(self, PAGE);
    put_with_constant(self, SR_WASM_I32_ADD, 1);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_TEE, PAGE);
    put_local(self, LAST);
    sr_wasm_put_op(out, SR_WASM_I32_LE_U);
    sr_wasm_put_indexed(out, SR_WASM_BR_IF, 0);
    sr_wasm_put_op(out, SR_WASM_END);
    end_function(self);
}

/* A parameter's address, shifted. One that would wrap into the map stays outside the memory. */
static void put_shifted(tracker *self, uint32_t param) {
    put_local(self, param);
    put_with_constant(self, SR_WASM_I32_ADD, SR_TRACK_SHIFT);
    sr_wasm_put_i32(&self->body, UINT32_MAX);
    put_local(self, param);
    put_with_constant(self, SR_WASM_I32_LT_U, UINT32_MAX - SR_TRACK_SHIFT);
    sr_wasm_put_op(&self->body, SR_WASM_SELECT);
}

/* (to, from or byte, size). Either instruction writes nothing if it traps. */
static void add_bulk(tracker *self, helper which) {
    begin_helper(self, which);
    put_shifted(self, 0);
    if (which == COPY) {
        put_shifted(self, 1);
    } else {
        put_local(self, 1);
    }
    put_local(self, 2);
    sr_wasm_put_op(&self->body, which == COPY ? SR_WASM_MEMORY_COPY : SR_WASM_MEMORY_FILL);
    put_local(self, 0);
    put_local(self, 2);
    put_call(self, MARK);
    end_function(self);
}

static void put_fail_if(tracker *self) {
    sr_wasm_put_indexed(&self->body, SR_WASM_IF, SR_WASM_NOTHING);
    sr_wasm_put_i32(&self->body, UINT32_MAX);
    sr_wasm_put_op(&self->body, SR_WASM_RETURN);
    sr_wasm_put_op(&self->body, SR_WASM_END);
}

/* memory.grow, which first uses up the pages that the real memory has from a later time. */
static void add_grow(tracker *self) {
    enum {
        PAGES,
        BEFORE,
        MISSING
    };
    sr_writer *out = &self->body;
    begin_helper(self, GROW);
    put_local(self, PAGES);
    sr_wasm_put_i32(out, self->max_pages);
    put_memory_size(self);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_TEE, BEFORE);
    sr_wasm_put_op(out, SR_WASM_I32_SUB);
    sr_wasm_put_op(out, SR_WASM_I32_GT_U);
    put_fail_if(self);

    put_local(self, BEFORE);
    put_local(self, PAGES);
    sr_wasm_put_op(out, SR_WASM_I32_ADD);
    put_with_constant(self, SR_WASM_I32_ADD, SR_TRACK_SHIFT_PAGES);
    sr_wasm_put_op(out, SR_WASM_MEMORY_SIZE);
    sr_wasm_put_op(out, SR_WASM_I32_SUB);
    sr_wasm_put_indexed(out, SR_WASM_LOCAL_TEE, MISSING);
    put_with_constant(self, SR_WASM_I32_GT_S, 0);
    sr_wasm_put_indexed(out, SR_WASM_IF, SR_WASM_NOTHING);
    put_local(self, MISSING);
    sr_wasm_put_op(out, SR_WASM_MEMORY_GROW);
    put_with_constant(self, SR_WASM_I32_LT_S, 0);
    put_fail_if(self);
    sr_wasm_put_op(out, SR_WASM_END);

    sr_wasm_put_i32(out, 0);
    put_local(self, BEFORE);
    put_local(self, PAGES);
    sr_wasm_put_op(out, SR_WASM_I32_ADD);
    put_with_constant(self, SR_WASM_I32_SUB, self->image->initial_pages);
    sr_wasm_put_access(out, SR_WASM_I32_STORE, 2, GROWN_PAGES_AT);
    put_local(self, BEFORE);
    end_function(self);
}

static void add_grow_for_host(tracker *self) {
    begin_helper(self, GROW_FOR_HOST);
    put_local(self, 0);
    sr_wasm_put_op(&self->body, SR_WASM_MEMORY_GROW);
    end_function(self);
}

/* A slot holds its global's bits XOR its first value, so that the page starts as zeros. */
static void put_global_move(tracker *self, helper which, uint32_t global, uint8_t type,
                            uint64_t first_value, uint32_t slot) {
    sr_writer *out = &self->body;
    bool wide = type == SR_WASM_I64 || type == SR_WASM_F64;
    bool is_float = type == SR_WASM_F32 || type == SR_WASM_F64;
    sr_wasm_put_i32(out, 0);
    if (which == LOAD_GLOBALS) {
        sr_wasm_put_access(out, wide ? SR_WASM_I64_LOAD : SR_WASM_I32_LOAD, 2, slot);
    } else {
        sr_wasm_put_indexed(out, SR_WASM_GLOBAL_GET, global);
        if (is_float) {
            sr_wasm_put_op(out, wide ? SR_WASM_I64_REINTERPRET : SR_WASM_I32_REINTERPRET);
        }
    }
    if (wide) {
        sr_wasm_put_i64(out, first_value);
        sr_wasm_put_op(out, SR_WASM_I64_XOR);
    } else {
        put_with_constant(self, SR_WASM_I32_XOR, (uint32_t)first_value);
    }
    if (which == STORE_GLOBALS) {
        sr_wasm_put_access(out, wide ? SR_WASM_I64_STORE : SR_WASM_I32_STORE, 2, slot);
        return;
    }
    if (is_float) {
        sr_wasm_put_op(out, wide ? SR_WASM_F64_REINTERPRET : SR_WASM_F32_REINTERPRET);
    }
    sr_wasm_put_indexed(out, SR_WASM_GLOBAL_SET, global);
}

static bool add_global_moves(tracker *self, helper which, sr_error *error) {
    begin_helper(self, which);
    sr_reader in = sr_reader_over(self->module.sections[SR_WASM_GLOBALS]);
    uint32_t count = sr_wasm_get_count(&in);
    uint32_t slot = GROWN_PAGES_AT;
    for (uint32_t i = 0; i < count && !in.failed; i++) {
        uint8_t type = sr_get_u8(&in);
        bool is_mutable = sr_get_u8(&in) != 0;
        uint64_t first_value = sr_wasm_get_constant(&in);
        if (!is_mutable) {
            continue;
        }
        slot += SLOT_BYTES;
        if (slot == SR_TRACK_SHIFT) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "the wasm module passes the limit of %u mutable globals",
                           SR_PAGE_BYTES / SLOT_BYTES - 1);
        }
        put_global_move(self, which, i, type, first_value, slot);
    }
    end_function(self);
    return sr_reader_done(&in) || sr_wasm_malformed(error);
}

static void add_wrapper(tracker *self, uint32_t function, sr_bytes name) {
    static const char request[] = "sr_request";
    uint32_t type = self->module.functions[function].type;
    uint32_t param_count = (uint32_t)self->module.types[type].params.size;
    begin_function(self, type);
    put_call(self, LOAD_GLOBALS);
    for (uint32_t i = 0; i < param_count; i++) {
        put_local(self, i);
    }
    sr_wasm_put_indexed(&self->body, SR_WASM_CALL, function);
    put_call(self, STORE_GLOBALS);
    if (name.size == strlen(request) && memcmp(name.data, request, name.size) == 0) {
        /* The host is about to write to the buffer, and has no barrier. */
        sr_wasm_put_indexed(&self->body, SR_WASM_LOCAL_TEE, param_count);
        put_local(self, 0);
        put_call(self, MARK);
        put_local(self, param_count);
    }
    end_function(self);
}

/* ---- The sections ---- */

/* Counts the exported functions or, if `wrap`, points their exports at wrappers. */
static bool visit_exports(tracker *self, bool wrap, sr_error *error) {
    sr_reader in = sr_reader_over(self->module.sections[SR_WASM_EXPORTS]);
    sr_writer *out = &self->sections[SR_WASM_EXPORTS];
    uint32_t count = sr_wasm_get_count(&in);
    sr_writer_clear(out);
    sr_put_varint(out, (uint64_t)count + 1);
    sr_put_text(out, "sr_grow");
    sr_wasm_put_indexed(out, FUNCTION_EXPORT, self->module.function_count + GROW_FOR_HOST);
    self->wrapper_count = 0;
    for (; count > 0 && !in.failed; count--) {
        sr_bytes name = sr_wasm_get_sized(&in);
        uint8_t kind = sr_get_u8(&in);
        uint32_t index = sr_wasm_get_number(&in);
        if (kind == FUNCTION_EXPORT) {
            if (index >= self->module.function_count) {
                return sr_wasm_malformed(error);
            }
            if (wrap) {
                add_wrapper(self, index, name);
            }
            index = self->module.function_count + HELPER_COUNT + self->wrapper_count++;
        }
        sr_put_blob(out, name.data, name.size);
        sr_wasm_put_indexed(out, kind, index);
    }
    return sr_reader_done(&in) || sr_wasm_malformed(error);
}

/* The game's own maximum is kept by GROW. */
static bool enlarge_memory(tracker *self, sr_error *error) {
    const sr_image *image = self->image;
    self->max_pages = image->max_pages < SR_TRACK_MAX_PAGES ? image->max_pages : SR_TRACK_MAX_PAGES;
    sr_wasm_put_memory(&self->sections[SR_WASM_MEMORIES],
                       image->initial_pages + SR_TRACK_SHIFT_PAGES, SR_WASM_MAX_PAGES);
    return image->initial_pages <= self->max_pages ||
           sr_fail(error, SR_ERROR_BAD_GAME, "the wasm module starts with 4 GiB of memory");
}

static bool rewrite_code(tracker *self, sr_error *error) {
    const sr_wasm_module *module = &self->module;
    if (!visit_exports(self, false, error)) {
        return false;
    }
    uint32_t added = HELPER_COUNT + self->wrapper_count;
    sr_writer *sections = self->sections;
    sr_wasm_put_longer_list(&sections[SR_WASM_TYPES], module->sections[SR_WASM_TYPES],
                            HELPER_COUNT);
    sr_wasm_put_longer_list(&sections[SR_WASM_FUNCTIONS], module->sections[SR_WASM_FUNCTIONS],
                            added);
    sr_put_varint(&sections[SR_WASM_CODE], module->function_count + added);
    for (uint32_t i = 0; i < module->function_count; i++) {
        if (!track_function(self, &module->functions[i], error)) {
            return false;
        }
    }
    add_mark(self);
    add_bulk(self, COPY);
    add_bulk(self, FILL);
    add_grow(self);
    add_grow_for_host(self);
    return add_global_moves(self, LOAD_GLOBALS, error) &&
           add_global_moves(self, STORE_GLOBALS, error) && visit_exports(self, true, error);
}

static bool put_module(tracker *self, sr_writer *out, sr_error *error) {
    sr_bytes *sections = self->module.sections;
    sections[SR_WASM_DATA] = sections[SR_WASM_DATA_COUNT] = (sr_bytes){0};
    for (int i = 0; i < SR_WASM_SECTION_KINDS; i++) {
        out->failed |= self->sections[i].failed;
        if (self->sections[i].data) {
            sections[i] = sr_writer_bytes(&self->sections[i]);
        }
    }
    sr_wasm_put_module(out, sections);
    return !out->failed || sr_fail_memory(error);
}

bool sr_wasm_track(sr_bytes module, sr_writer *out, sr_image *image, sr_error *error) {
    *image = (sr_image){0};
    tracker self = {.image = image};
    const sr_bytes *sections = self.module.sections;
    bool ok = sr_wasm_module_read(&self.module, module, error) &&
              (!sections[SR_WASM_START].data ||
               sr_fail(error, SR_ERROR_BAD_GAME,
                       "the wasm module has a start function, and a game may have none. Build it "
                       "with `samerun build`")) &&
              sr_image_read(image, sections, error) && enlarge_memory(&self, error) &&
              rewrite_code(&self, error) && put_module(&self, out, error);
    for (int i = 0; i < SR_WASM_SECTION_KINDS; i++) {
        sr_writer_free(&self.sections[i]);
    }
    sr_writer_free(&self.body);
    sr_writer_free(&self.head);
    sr_wasm_module_free(&self.module);
    return ok;
}
